#pragma once

#include <sim_bridge/state/detail/codec.hpp>

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

// Sequences, sets and maps are recognised by their members, so their headers stay out of here and a
// game's own containers work too.

namespace sim_bridge {

template <class First, class Second>
auto declare_fields(Tag<std::pair<First, Second>>, auto& self, auto&& visit) {
    return visit("pair", "first, second", self.first, self.second);
}
SIM_BRIDGE_FIELDS_OF(std::monostate)

namespace detail {

template <class T>
concept Text = !Customised<T> && std::same_as<typename T::traits_type, std::char_traits<char>> &&
               requires(T& text) { text.assign("", 0); };
template <class T>
concept Map = !Customised<T> && requires { typename T::mapped_type; };
template <class T>
concept MultiMap = Map<T> && requires(T& map) {
    typename T::node_type;
    { map.emplace() } -> std::same_as<typename T::iterator>;
};
template <class T>
concept Unordered = !Customised<T> && requires { typename T::hasher; };
template <class T>
concept Set = !Customised<T> && !Map<T> && requires { typename T::key_type; };
template <class T>
concept Sequence = !Customised<T> && !Text<T> && requires(T& list) { list.resize(list.size()); };

/// Orders the keys of an unordered container: by `<`, or by their bytes where they have none.
template <class Key>
bool key_less(const Key& a, const Key& b) {
    if constexpr (requires { a < b; }) {
        return a < b;
    } else {
        const auto bytes_of = [](const Key& key) {
            std::string bytes(detail::measure(key), '\0');
            Codec<Key>::write(bytes.data(), key);
            return bytes;
        };
        return bytes_of(a) < bytes_of(b);
    }
}

/// Visits a container in an order that is the same under every standard library.
template <class T, class Visit>
void in_stable_order(const T& container, Visit visit) {
    if constexpr (Unordered<T>) {
        std::vector<const typename T::value_type*> sorted;
        sorted.reserve(container.size());
        for (const auto& entry : container) sorted.push_back(&entry);
        std::sort(sorted.begin(), sorted.end(), [](const auto* a, const auto* b) {
            if constexpr (Map<T>) {
                return key_less(a->first, b->first);
            } else {
                return key_less(*a, *b);
            }
        });
        for (const auto* entry : sorted) visit(*entry);
    } else {
        for (const auto& entry : container) visit(entry);
    }
}

template <Text T>
struct Codec<T> {
    static constexpr std::size_t fixed = 0;

    static std::size_t measure(const T& text) { return sizeof(Count) + text.size(); }
    static char* write(char* out, const T& text) {
        return std::copy_n(text.data(), text.size(), put(out, static_cast<Count>(text.size())));
    }
    static void read(Reader& in, T& text) {
        const auto size = in.take<Count>();
        text.assign(in.at, size);
        in.at += size;
    }
    static TypeIndex describe(SchemaBuilder& builder) { return builder.scalar(Kind::text, 0); }
};

template <class T>
    requires(Sequence<T> || Set<T>)
struct Codec<T> {
    using Element = typename T::value_type;
    static constexpr std::size_t fixed = 0;

    static std::size_t measure(const T& list) {
        std::size_t size = sizeof(Count) + list.size() * Codec<Element>::fixed;
        if constexpr (Codec<Element>::fixed == 0) {
            for (const Element& element : list) size += Codec<Element>::measure(element);
        }
        return size;
    }
    static char* write(char* out, const T& list) {
        out = put(out, static_cast<Count>(list.size()));
        if constexpr (std::is_arithmetic_v<Element> && requires { list.data(); }) {
            return std::copy_n(reinterpret_cast<const char*>(list.data()),
                               list.size() * sizeof(Element), out);
        } else if constexpr (Set<T>) {
            in_stable_order(list,
                            [&](const Element& one) { out = Codec<Element>::write(out, one); });
            return out;
        } else {
            for (const Element& element : list) out = Codec<Element>::write(out, element);
            return out;
        }
    }
    static void read(Reader& in, T& list) {
        const auto count = in.take<Count>();
        if constexpr (Set<T> || std::is_same_v<Element, bool>) {
            list.clear();
            for (Count i = 0; i < count; ++i) {
                Element element{};
                Codec<Element>::read(in, element);
                list.insert(list.end(), std::move(element));
            }
        } else {
            list.resize(count);
            for (Element& element : list) Codec<Element>::read(in, element);
        }
    }
    static TypeIndex describe(SchemaBuilder& builder) {
        const TypeIndex list = builder.container(Kind::list, {Codec<Element>::describe});
        return Unordered<T> ? builder.unordered(list) : list;
    }
};

template <class T, class Element, std::size_t N>
struct ArrayCodec {
    static_assert(N > 0, "an array in a sim's state needs at least one element");
    static constexpr std::size_t fixed = N * Codec<Element>::fixed;

    static std::size_t measure(const T& array) {
        std::size_t size = 0;
        for (const Element& element : array) size += detail::measure(element);
        return size;
    }
    static char* write(char* out, const T& array) {
        if constexpr (std::is_arithmetic_v<Element>) {
            std::memcpy(out, std::data(array), fixed);
            return out + fixed;
        } else {
            for (const Element& element : array) out = Codec<Element>::write(out, element);
            return out;
        }
    }
    static void read(Reader& in, T& array) {
        for (Element& element : array) Codec<Element>::read(in, element);
    }
    static TypeIndex describe(SchemaBuilder& builder) {
        return builder.container(Kind::list, {Codec<Element>::describe}, N);
    }
};

template <class Element, std::size_t N>
struct Codec<std::array<Element, N>> : ArrayCodec<std::array<Element, N>, Element, N> {};
template <class Element, std::size_t N>
struct Codec<Element[N]> : ArrayCodec<Element[N], Element, N> {};

template <class T>
struct MapRows {
    using Key = typename T::key_type;
    using Row = typename T::mapped_type;

    static void each(const T& map, auto&& visit) {
        in_stable_order(map, [&](const auto& entry) { visit(entry.first, entry.second); });
    }
    static std::size_t size(const T& map) { return map.size(); }
    static void clear(T& map) { map.clear(); }
    static void insert(T& map, Key key, Row&& row) { map.emplace(std::move(key), std::move(row)); }
};

template <class T>
    requires((Map<T> && !MultiMap<T>) || HasKeyed<T>)
struct Codec<T> {
    using Rows = std::conditional_t<HasKeyed<T>, Keyed<T>, MapRows<T>>;
    using Key = typename Rows::Key;
    using Row = typename Rows::Row;
    using LentRow = typename Lent<Row>::Type;
    static constexpr std::size_t fixed = 0;

    static std::size_t measure(const T& table) {
        std::size_t size = sizeof(Count);
        if constexpr (Codec<Key>::fixed != 0 && Codec<LentRow>::fixed != 0 &&
                      requires { Rows::size(table); }) {
            size += Rows::size(table) * (Codec<Key>::fixed + Codec<LentRow>::fixed);
        } else {
            Rows::each(table, [&](const Key& key, const LentRow& row) {
                size += detail::measure(key) + detail::measure(row);
            });
        }
        return size;
    }
    static char* write(char* start, const T& table) {
        char* out = start + sizeof(Count);
        Count count = 0;
        Rows::each(table, [&](const Key& key, const LentRow& row) {
            out = Codec<LentRow>::write(Codec<Key>::write(out, key), row);
            ++count;
        });
        put(start, count);
        return out;
    }
    static void read(Reader& in, T& table) {
        Rows::clear(table);
        for (auto left = in.take<Count>(); left > 0; --left) {
            Key key{};
            Row row{};
            Codec<Key>::read(in, key);
            Codec<Row>::read(in, row);
            in.run([&] { return Rows::insert(table, std::move(key), std::move(row)); });
        }
        in.restored(table);
    }
    static TypeIndex describe(SchemaBuilder& builder) {
        const TypeIndex map =
            builder.container(Kind::map, {Codec<Key>::describe, Codec<Row>::describe});
        return Unordered<T> ? builder.unordered(map) : map;
    }
};

template <class T>
struct Codec<std::optional<T>> {
    static constexpr std::size_t fixed = 0;

    static std::size_t measure(const std::optional<T>& value) {
        return 1 + (value ? detail::measure(*value) : 0);
    }
    static char* write(char* out, const std::optional<T>& value) {
        out = put(out, value.has_value());
        return value ? Codec<T>::write(out, *value) : out;
    }
    static void read(Reader& in, std::optional<T>& value) {
        if (!in.take<bool>()) return value.reset();
        if (!value) value = T{};
        Codec<T>::read(in, *value);
    }
    static TypeIndex describe(SchemaBuilder& builder) {
        return builder.container(Kind::optional, {Codec<T>::describe});
    }
};

template <class... Ts>
struct Codec<std::variant<Ts...>> {
    static_assert(sizeof...(Ts) <= 256, "a variant in a sim's state has at most 256 alternatives");
    using Variant = std::variant<Ts...>;
    using Indices = std::index_sequence_for<Ts...>;
    static constexpr std::size_t fixed = 0;

    static std::size_t measure(const Variant& value) { return measure(value, Indices{}); }
    static char* write(char* out, const Variant& value) {
        return write(put(out, static_cast<std::uint8_t>(value.index())), value, Indices{});
    }
    static void read(Reader& in, Variant& value) {
        read(in, in.take<std::uint8_t>(), value, Indices{});
    }
    static TypeIndex describe(SchemaBuilder& builder) {
        return builder.container(Kind::variant, {Codec<Ts>::describe...});
    }

private:
    // Folds, because std::visit costs several times as much to compile.
    template <std::size_t... I>
    static std::size_t measure(const Variant& value, std::index_sequence<I...>) {
        return ((value.index() == I ? detail::measure(*std::get_if<I>(&value)) : 0) + ... + 1);
    }
    template <std::size_t... I>
    static char* write(char* out, const Variant& value, std::index_sequence<I...>) {
        ((out = value.index() == I ? Codec<Ts>::write(out, *std::get_if<I>(&value)) : out), ...);
        return out;
    }
    template <std::size_t... I>
    static void read(Reader& in, std::size_t index, Variant& value, std::index_sequence<I...>) {
        ((index == I ? Codec<Ts>::read(in, value.template emplace<I>(Ts{})) : void()), ...);
    }
};

}  // namespace detail
}  // namespace sim_bridge
