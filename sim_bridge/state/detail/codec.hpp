#pragma once

#include <sim_bridge/state/fields.hpp>
#include <sim_bridge/state/schema.hpp>
#include <uikit/core/id.hpp>
#include <uikit/core/random.hpp>
#include <uikit/core/result.hpp>

#include <concepts>
#include <cstddef>
#include <cstring>
#include <optional>
#include <type_traits>
#include <utility>

namespace sim_bridge {

SIM_BRIDGE_FIELDS_OF(uikit::Random, state, increment)

namespace detail {

/// Reads bytes that `check_bytes` accepted. It goes on after a refusal, and keeps the first.
struct Reader {
    const char* at;
    std::optional<uikit::Error> refusal{};

    template <class Number>
    Number take() noexcept {
        at += sizeof(Number);
        return load<Number>(at - sizeof(Number));
    }

    /// Runs a user's hook, which returns nothing or a result. None runs on refused data.
    template <class Hook>
    void run(Hook hook) {
        if (refusal) return;
        if constexpr (std::is_void_v<decltype(hook())>) {
            hook();
        } else if (const auto result = hook(); !result) {
            refusal = result.error();
        }
    }

    template <class T>
    void restored(T& value) {
        if constexpr (requires { value.after_restore(); }) {
            run([&] { return value.after_restore(); });
        } else if constexpr (requires { after_restore(value); }) {
            run([&] { return after_restore(value); });
        }
    }
};

/// How one type is kept. Each specialisation has:
///   fixed               the bytes of every value, or 0 when that varies
///   measure(value)      the bytes of this value; needed only when `fixed` is 0
///   write(out, value)   returns the end. Measuring first spares it every capacity check.
///   read(in, value)     reuses the value's memory where it can
///   describe(builder)
template <class T>
struct Codec {
    static_assert(sizeof(T) == 0,
                  "This type cannot be part of a sim's state yet. Declare it with "
                  "SIM_BRIDGE_FIELDS, specialise sim_bridge::Stored for it, or list the member as "
                  "not state with SIM_BRIDGE_FIELDS_EXCEPT. Only a unique_ptr can be state: for "
                  "other pointers keep an id.");
};

template <class T>
std::size_t measure(const T& value) {
    if constexpr (Codec<T>::fixed != 0) {
        return Codec<T>::fixed;
    } else {
        return Codec<T>::measure(value);
    }
}

template <class Number>
char* put(char* out, Number number) noexcept {
    std::memcpy(out, &number, sizeof number);
    return out + sizeof number;
}

template <class T>
concept HasStored = requires(const T& value) { Stored<T>::get(value); };
template <class T>
concept HasKeyed = requires { typename Keyed<T>::Row; };

/// A visitor that only yields the fixed size of the fields, as a type.
struct FixedSize {
    template <class... Fields>
    auto operator()(const char*, const char*, const Fields&...) const {
        constexpr bool all_fixed = ((Codec<Fields>::fixed != 0) && ...);
        constexpr std::size_t sum = (Codec<Fields>::fixed + ... + (sizeof...(Fields) == 0 ? 1 : 0));
        return std::integral_constant<std::size_t, all_fixed ? sum : 0>{};
    }
};

struct Ignore {
    template <class... Parts>
    void operator()(const Parts&...) const {}
};

template <class T>
concept HasFields = requires(T& value) { declare_fields(Tag<T>{}, value, Ignore{}); };
template <class T>
concept HasNames = requires { declare_enum(Tag<T>{}, Ignore{}); };
template <class T>
concept Customised = HasStored<T> || HasKeyed<T> || HasFields<T>;

template <class T>
    requires(std::is_arithmetic_v<T> && sizeof(T) <= 8 && !std::is_same_v<T, long double> &&
             !std::is_same_v<T, wchar_t>)
struct Codec<T> {
    static constexpr std::size_t fixed = sizeof(T);

    static char* write(char* out, T value) noexcept {
        std::memcpy(out, &value, sizeof value);
        return out + sizeof value;
    }
    static void read(Reader& in, T& value) noexcept {
        std::memcpy(&value, in.at, sizeof value);
        in.at += sizeof value;
    }
    static TypeIndex describe(SchemaBuilder& builder) {
        if (std::is_same_v<T, bool>) return builder.scalar(Kind::boolean, fixed);
        if (std::is_floating_point_v<T>) return builder.scalar(Kind::floating, fixed);
        // Whether a plain char has a sign depends on the platform.
        return builder.scalar(Kind::integer, fixed,
                              std::is_signed_v<T> && !std::is_same_v<T, char>);
    }
};

template <class T>
    requires(std::is_enum_v<T> && !HasStored<T>)
struct Codec<T> {
    using Integer = std::underlying_type_t<T>;
    static constexpr std::size_t fixed = sizeof(T);

    static char* write(char* out, T value) noexcept { return put(out, value); }
    static void read(Reader& in, T& value) noexcept { value = in.take<T>(); }
    static TypeIndex describe(SchemaBuilder& builder) {
        if constexpr (HasNames<T>) {
            return declare_enum(Tag<T>{}, [&](const char* name, const char* names, auto... values) {
                return builder.enumeration(Codec<Integer>::describe, name, names,
                                           {static_cast<std::int64_t>(values)...});
            });
        } else {
            return Codec<Integer>::describe(builder);
        }
    }
};

template <class IdTag>
struct Codec<uikit::Id<IdTag>> {
    static constexpr std::size_t fixed = 8;

    static char* write(char* out, uikit::Id<IdTag> id) noexcept {
        return put(put(out, id.index), id.generation);
    }
    static void read(Reader& in, uikit::Id<IdTag>& id) noexcept {
        id.index = in.take<std::uint32_t>();
        id.generation = in.take<std::uint32_t>();
    }
    static TypeIndex describe(SchemaBuilder& builder) { return builder.scalar(Kind::id, fixed); }
};

template <HasStored T>
struct Codec<T> {
    using As = std::remove_cvref_t<decltype(Stored<T>::get(std::declval<const T&>()))>;
    static constexpr std::size_t fixed = Codec<As>::fixed;

    static std::size_t measure(const T& value) { return detail::measure(Stored<T>::get(value)); }
    static char* write(char* out, const T& value) {
        return Codec<As>::write(out, Stored<T>::get(value));
    }
    static void read(Reader& in, T& value) {
        As stored{};
        Codec<As>::read(in, stored);
        in.run([&] { return Stored<T>::set(value, std::move(stored)); });
    }
    static TypeIndex describe(SchemaBuilder& builder) {
        if constexpr (requires { Stored<T>::name; }) {
            return builder.named(describe_unnamed(builder), Stored<T>::name);
        } else {
            return describe_unnamed(builder);
        }
    }

private:
    static TypeIndex describe_unnamed(SchemaBuilder& builder) {
        if constexpr (requires { Stored<T>::scale; }) {
            static_assert(std::is_integral_v<As> && Stored<T>::scale >= 1 &&
                              Stored<T>::scale <= std::int64_t{1} << 32,
                          "a scale is from 1 to 2^32, and applies to an integer");
            return builder.scaled(Codec<As>::describe, Stored<T>::scale);
        } else {
            return Codec<As>::describe(builder);
        }
    }
};

// Named visitors rather than lambdas: records with the same field types share their code.
struct MeasureFields {
    template <class... Fields>
    std::size_t operator()(const char*, const char*, const Fields&... fields) const {
        return (detail::measure(fields) + ... + 0);
    }
};

struct WriteFields {
    char* start;

    template <class... Fields>
    char* operator()(const char*, const char*, const Fields&... fields) const {
        char* out = start;
        if constexpr (sizeof...(Fields) == 0) *out++ = 0;
        ((out = Codec<Fields>::write(out, fields)), ...);
        return out;
    }
};

struct ReadFields {
    Reader& in;

    template <class... Fields>
    void operator()(const char*, const char*, Fields&... fields) const {
        if constexpr (sizeof...(Fields) == 0) ++in.at;
        (Codec<Fields>::read(in, fields), ...);
    }
};

struct DescribeFields {
    SchemaBuilder& builder;
    SchemaBuilder::Describe self;
    std::size_t size;

    template <class... Fields>
    TypeIndex operator()(const char* name, const char* names, const Fields&...) const {
        return builder.record(self, size, name, names, {Codec<Fields>::describe...});
    }
};

template <class T>
    requires(HasFields<T> && !HasStored<T> && !HasKeyed<T>)
struct Codec<T> {
    static constexpr std::size_t fixed =
        decltype(declare_fields(Tag<T>{}, std::declval<const T&>(), FixedSize{}))::value;

    static std::size_t measure(const T& value) {
        return declare_fields(Tag<T>{}, value, MeasureFields{});
    }
    static char* write(char* out, const T& value) {
        return declare_fields(Tag<T>{}, value, WriteFields{out});
    }
    static void read(Reader& in, T& value) {
        declare_fields(Tag<T>{}, value, ReadFields{in});
        in.restored(value);
    }
    static TypeIndex describe(SchemaBuilder& builder) {
        // The visitor looks only at the fields' types, so T need not be constructible here.
        union Unborn {
            Unborn() : nothing() {}
            ~Unborn() {}  // NOLINT(modernize-use-equals-default): that would be deleted
            char nothing;
            T value;
        };
        static const Unborn unborn;
        return declare_fields(Tag<T>{}, unborn.value, DescribeFields{builder, describe, fixed});
    }
};

}  // namespace detail
}  // namespace sim_bridge
