#pragma once

#include <sim_bridge/state/detail/codec.hpp>
#include <uikit/core/callback.hpp>
#include <uikit/core/result.hpp>

#include <algorithm>
#include <cstdint>
#include <istream>
#include <ostream>
#include <span>
#include <string_view>
#include <vector>

// The standard random engines show their state only to a stream, so they are stored as that text.
namespace sim_bridge::detail {

template <class T>
concept RandomEngine = !Customised<T> && requires(T& engine, std::ostream& out, std::istream& in) {
    typename T::result_type;
    engine.seed();
    engine.discard(1);
    out << engine;
    in >> engine;
};

#ifdef __GLIBCXX__
inline constexpr bool engine_text_has_index = true;
#else
inline constexpr bool engine_text_has_index = false;
#endif

/// Returns the size of what `print` writes, and puts that at `out` unless it is null.
std::size_t print_engine(char* out, uikit::CallbackRef<void(std::ostream&)> print);
/// Whether `scan` reads all of `text` without failing.
bool scan_engine(std::string_view text, uikit::CallbackRef<void(std::istream&)> scan);
/// The numbers in an engine's text. Empty if it holds anything else.
std::vector<std::uint64_t> engine_words(std::string_view text);

/// Whether an engine can be in that state. A stream checks nothing: it would take an index out of
/// range, or the zeros from which a distribution never returns.
template <class T>
bool is_engine_state(std::span<const std::uint64_t> words) {
    const auto in_range = [](std::uint64_t word) {
        return word - (T::min)() <= (T::max)() - (T::min)();
    };
    if constexpr (requires(const T& engine) { engine.base(); }) {
        using Base = std::remove_cvref_t<decltype(std::declval<const T&>().base())>;
        if constexpr (requires { T::table_size; }) {
            if (words.size() <= T::table_size) return false;
            if (!std::ranges::all_of(words.last(T::table_size + 1), in_range)) return false;
        }
        return is_engine_state<Base>(words);
    } else if constexpr (requires { T::long_lag; }) {
        // After the lags comes a carry, and in libstdc++ an index.
        return words.size() > T::long_lag && words[T::long_lag] <= 1 &&
               (!engine_text_has_index || words.size() == T::long_lag + 1 ||
                words[T::long_lag + 1] < T::long_lag);
    } else if constexpr (requires { T::state_size; }) {
        return words.size() >= T::state_size &&
               std::ranges::any_of(words.subspan(1, T::state_size - 1),
                                   [](std::uint64_t word) { return word != 0; });
    } else if constexpr (requires { T::multiplier; }) {
        return !words.empty() && in_range(words[0]);
    } else {
        return true;
    }
}

template <RandomEngine T>
struct Codec<T> {
    static constexpr std::size_t fixed = 0;

    static std::size_t measure(const T& engine) { return sizeof(Count) + print(nullptr, engine); }
    static char* write(char* out, const T& engine) {
        const std::size_t size = print(out + sizeof(Count), engine);
        return put(out, static_cast<Count>(size)) + size;
    }
    static void read(Reader& in, T& engine) {
        const auto size = in.take<Count>();
        const std::string_view text(std::exchange(in.at, in.at + size), size);
        in.run([&]() -> uikit::Result<> {
            if (is_engine_state<T>(engine_words(text)) &&
                scan_engine(text, [&](std::istream& stream) { stream >> engine; })) {
                return {};
            }
            return uikit::Error(
                "a random engine's state is damaged, or is of another engine or "
                "another standard library");
        });
    }
    static TypeIndex describe(SchemaBuilder& builder) { return builder.scalar(Kind::text, 0); }

private:
    static std::size_t print(char* out, const T& engine) {
        return print_engine(out, [&](std::ostream& stream) { stream << engine; });
    }
};

}  // namespace sim_bridge::detail
