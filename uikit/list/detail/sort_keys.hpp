#pragma once

#include <uikit/list/detail/column.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

namespace uikit::detail {

/// `std::isnan`, whose header does not compile under Windows' `min` macro.
template <class Number>
constexpr bool is_nan(Number number) noexcept {
    return number != number;  // NOLINT(misc-redundant-expression)
}

/// The lowest and highest of some numbers.
struct DigitRange {
    void add(std::uint64_t digit) noexcept {
        lowest = (std::min)(lowest, digit);
        highest = (std::max)(highest, digit);
    }

    std::uint64_t lowest = ~std::uint64_t{0};
    std::uint64_t highest = 0;
};

/// The sort key of each of a view's items, of a type that only the caller knows.
class SortKeys {
public:
    /// A key's digits are unsigned numbers that sort as the key does, as far as they go. They let
    /// a view sort with few comparisons or none.
    static constexpr std::size_t max_digits = 6;
    struct Digits {
        std::size_t count = 0;
        bool exact = false;                           ///< Whether keys with equal digits are equal.
        std::array<DigitRange, max_digits> ranges{};  ///< Over every key that was read.
    };
    static constexpr std::size_t batch_size = 128;

    SortKeys() = default;
    SortKeys(const SortKeys&) = delete;
    SortKeys& operator=(const SortKeys&) = delete;
    virtual ~SortKeys() = default;

    [[nodiscard]] virtual bool less(std::size_t a, std::size_t b) const = 0;
    /// Asks the host for the keys of `items`, which are in ascending order.
    virtual void read(std::span<const std::uint32_t> items) = 0;
    /// The same for an item that has a key. Returns whether the new one sorts differently.
    virtual bool read_again(std::size_t item) = 0;
    [[nodiscard]] const Digits& digits() const noexcept { return digits_; }
    /// Writes the digits of up to `batch_size` items: all the first digits, and then from
    /// `out[batch_size]` the second, and so on.
    virtual void write_digits(std::span<const std::uint32_t> items,
                              std::uint64_t* out) const noexcept = 0;
    /// Destroys a few thousand keys. Returns false once none is left.
    virtual bool discard_some() noexcept = 0;

    // As the items' container changes.
    virtual void insert(std::size_t first, std::size_t count) = 0;
    virtual void erase(std::size_t first, std::size_t count) = 0;
    virtual void swap(std::size_t a, std::size_t b) = 0;

    bool is_built_in = false;  ///< The keys are the kit's own, and call nothing of the game's.

protected:
    Digits digits_;
};

/// A `T` that points into nothing of the host's, whose items may move while the key is kept.
template <class T>
struct OwnedKey {
    using Type = std::conditional_t<std::is_convertible_v<T, std::string_view>, std::string, T>;
};
template <template <class...> class Tuple, class... Parts>
    requires requires { std::tuple_size<Tuple<Parts...>>::value; }
struct OwnedKey<Tuple<Parts...>> {
    using Type = Tuple<typename OwnedKey<std::decay_t<Parts>>::Type...>;
};

/// The key that is kept for what `F` returns.
template <class F, class Item>
using SortKey = typename OwnedKey<std::decay_t<std::invoke_result_t<F&, Item>>>::Type;

/// An enum that has no order of the game's own.
template <class T>
concept PlainEnum = std::is_enum_v<T> && !requires(T value) { operator<(value, value); } &&
                    !requires(T value) { operator<=>(value, value); };

template <class T>
inline constexpr bool has_reals = std::is_floating_point_v<T>;
template <class A, class B>
inline constexpr bool has_reals<std::pair<A, B>> = has_reals<A> || has_reals<B>;
template <class... Parts>
inline constexpr bool has_reals<std::tuple<Parts...>> =
    std::disjunction_v<std::bool_constant<has_reals<Parts>>...>;

/// `a < b`, but with NaN above every number, where `<` would make it equal to all of them.
template <class T>
bool key_less(const T& a, const T& b) {
    if constexpr (!has_reals<T>) {
        return a < b;
    } else if constexpr (std::is_floating_point_v<T>) {
        return a < b || (is_nan(b) && !is_nan(a));
    } else {
        bool is_less = false;
        const auto decides = [&](const auto& left, const auto& right) {
            is_less = key_less(left, right);
            return is_less || key_less(right, left);
        };
        return [&]<std::size_t... Part>(std::index_sequence<Part...>) {
            return (decides(std::get<Part>(a), std::get<Part>(b)) || ...) && is_less;
        }(std::make_index_sequence<std::tuple_size_v<T>>());
    }
}

/// Calls `take(index, digit)` with a key's digits. Each `add` returns whether the digits hold all
/// of the part, so that the next part counts.
template <class Take>
struct DigitReader {
    bool put(std::uint64_t digit) noexcept {
        if (count == SortKeys::max_digits) return false;
        take(count++, digit);
        return true;
    }
    template <class T>
    bool add([[maybe_unused]] const T& part) noexcept {
        constexpr std::uint64_t sign = std::uint64_t{1} << 63U;
        if constexpr (PlainEnum<T>) {
            return add(static_cast<std::underlying_type_t<T>>(part));
        } else if constexpr (std::is_integral_v<T> && sizeof(T) <= 8) {
            return put(static_cast<std::uint64_t>(part) ^ (std::is_signed_v<T> ? sign : 0));
        } else if constexpr (std::is_same_v<T, float>) {
            if (is_nan(part)) return put(~std::uint32_t{0});
            const auto bits = std::bit_cast<std::uint32_t>(part == 0 ? 0.0F : part);  // not -0
            return put(bits >> 31U != 0 ? ~bits : bits | 1U << 31U);
        } else if constexpr (std::is_same_v<T, double>) {
            if (is_nan(part)) return put(~std::uint64_t{0});
            const auto bits = std::bit_cast<std::uint64_t>(part == 0 ? 0.0 : part);
            return put(bits >= sign ? ~bits : bits | sign);
        } else {
            return false;
        }
    }
    bool add(const std::string& part) noexcept {
        std::uint64_t start = 0;
        for (std::size_t at = 0; at < 8; ++at)
            start = start << 8U | (at < part.size() ? static_cast<unsigned char>(part[at]) : 0U);
        put(start);
        return false;
    }
    template <class A, class B>
    bool add(const std::pair<A, B>& parts) noexcept {
        return add(parts.first) && add(parts.second);
    }
    template <class... Parts>
    bool add(const std::tuple<Parts...>& parts) noexcept {
        return std::apply([&](const Parts&... part) { return (add(part) && ...); }, parts);
    }

    Take take;
    std::size_t count = 0;
};

/// Returns the number of digits, and whether they are exact.
template <class Key, class Take>
std::pair<std::size_t, bool> read_digits(const Key& key, Take take) noexcept {
    DigitReader<Take> reader{take};
    const bool exact = reader.add(key);
    return {reader.count, exact};
}

template <class F>
class SortKeysFrom final : public SortKeys {
public:
    SortKeysFrom(F key_of, std::pmr::memory_resource* memory)
        : key_of_(std::move(key_of)), cells_(memory) {
        std::tie(digits_.count, digits_.exact) =
            read_digits(Key{}, [](std::size_t, std::uint64_t) {});
    }

    [[nodiscard]] bool less(std::size_t a, std::size_t b) const override {
        return key_less(cells_[a].key, cells_[b].key);
    }
    void read(std::span<const std::uint32_t> items) override {
        if (!items.empty()) cells_.at(items.back());
        for (const std::uint32_t item : items) keep(item, static_cast<Key>(key_of_(item)));
    }
    bool read_again(std::size_t item) override {
        Key fresh = static_cast<Key>(key_of_(item));
        const Key& key = cells_[item].key;
        const bool differs = key_less(key, fresh) || key_less(fresh, key);
        keep(item, std::move(fresh));
        return differs;
    }
    void write_digits(std::span<const std::uint32_t> items,
                      std::uint64_t* out) const noexcept override {
        for (const std::uint32_t item : items) {
            read_digits(cells_[item].key, [column = out++](std::size_t index, std::uint64_t digit) {
                column[index * batch_size] = digit;
            });
        }
    }
    bool discard_some() noexcept override {
        cells_.truncate(cells_.size() - (std::min)(cells_.size(), Column<Cell>::page_size));
        return cells_.size() > 0;
    }
    void insert(std::size_t first, std::size_t count) override { cells_.insert(first, count); }
    void erase(std::size_t first, std::size_t count) override { cells_.erase(first, count); }
    void swap(std::size_t a, std::size_t b) override { cells_.swap(a, b); }

private:
    using Key = SortKey<F, std::size_t>;
    struct Cell {  // since a vector of `bool` has no references
        Key key{};
    };

    void keep(std::size_t item, Key&& key) {
        read_digits(key, [this](std::size_t index, std::uint64_t digit) {
            digits_.ranges[index].add(digit);
        });
        cells_[item].key = std::move(key);
    }

    F key_of_;
    Column<Cell> cells_;
};

}  // namespace uikit::detail
