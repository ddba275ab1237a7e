#pragma once

#include <sim_bridge/state/detail/containers.hpp>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

// The standard types that are stored as something plainer. A game's own `Stored` for one comes
// first. Most are recognised by their members, so that their headers stay out of here.

namespace sim_bridge {

/// A tuple is a record whose fields are called 0, 1 and so on.
template <class... Ts>
auto declare_fields(Tag<std::tuple<Ts...>>, auto& self, auto&& visit) {
    static const std::string names = detail::numbered_names(sizeof...(Ts));
    return std::apply([&](auto&... fields) { return visit("tuple", names.c_str(), fields...); },
                      self);
}

namespace detail {

template <class T>
concept Bitset = !Customised<T> && requires(T& bits) {
    bits.flip().to_ullong();
    std::integral_constant<std::size_t, T().size()>();
};
template <class T>
concept Queue = !Customised<T> && !Sequence<T> && requires(T& queue) {
    typename T::container_type;
    queue.pop();
};
template <class T>
concept Duration = !Customised<T> && requires(const T& time) {
    typename T::period;
    T(time.count());
};
template <class T>
concept TimePoint = !Customised<T> && requires(const T& time) { T(time.time_since_epoch()); };

/// An array of bools, so that a diff names the bit and `Meaning::indexed_by` can name each.
template <Bitset T>
struct Codec<T> {
    static constexpr std::size_t fixed = T().size();
    static_assert(fixed > 0, "a bitset in a sim's state needs at least one bit");

    static char* write(char* out, const T& bits) {
        for (std::size_t i = 0; i < fixed; ++i) out = put<bool>(out, bits[i]);
        return out;
    }
    static void read(Reader& in, T& bits) {
        for (std::size_t i = 0; i < fixed; ++i) bits[i] = in.take<bool>();
    }
    static TypeIndex describe(SchemaBuilder& builder) {
        return builder.container(Kind::list, {Codec<bool>::describe}, fixed);
    }
};

/// An optional. A restore keeps the object, and so its address, where there is one.
template <class T>
    requires(!Customised<std::unique_ptr<T>>)
struct Codec<std::unique_ptr<T>> {
    static constexpr std::size_t fixed = 0;

    static std::size_t measure(const std::unique_ptr<T>& value) {
        return 1 + (value ? detail::measure(*value) : 0);
    }
    static char* write(char* out, const std::unique_ptr<T>& value) {
        static_assert(!std::is_polymorphic_v<T> || std::is_final_v<T>,
                      "A pointer to a base class would lose the derived class's fields. Hold a "
                      "std::variant of the classes, or specialise sim_bridge::Stored.");
        out = put(out, value != nullptr);
        return value ? Codec<T>::write(out, *value) : out;
    }
    static void read(Reader& in, std::unique_ptr<T>& value) {
        if (!in.take<bool>()) return value.reset();
        if (!value) value = std::make_unique<T>();
        Codec<T>::read(in, *value);
    }
    static TypeIndex describe(SchemaBuilder& builder) {
        return builder.container(Kind::optional, {Codec<T>::describe});
    }
};

/// The container inside a queue, a stack or a priority queue. A heap is kept as it lies, since that
/// decides the order of equal elements.
template <Queue T>
struct Codec<T> {
    using Container = typename T::container_type;
    static constexpr std::size_t fixed = 0;

    static std::size_t measure(const T& queue) {
        return detail::measure(queue.*Inside::container());
    }
    static char* write(char* out, const T& queue) {
        return Codec<Container>::write(out, queue.*Inside::container());
    }
    static void read(Reader& in, T& queue) {
        Container& elements = queue.*Inside::container();
        Codec<Container>::read(in, elements);
        if constexpr (requires { typename T::value_compare; }) {
            // An edit may have changed a priority.
            auto& before = queue.*Inside::compare();
            in.run([&] {
                if (std::is_heap(elements.begin(), elements.end(), before)) return;
                std::make_heap(elements.begin(), elements.end(), before);
            });
        }
    }
    static TypeIndex describe(SchemaBuilder& builder) {
        return Codec<Container>::describe(builder);
    }

private:
    // The standard makes these members protected.
    struct Inside : T {
        static constexpr auto container() { return &Inside::c; }
        static constexpr auto compare() { return &Inside::comp; }
    };
};

/// A map from each key to the list of its rows, so that diffs and paths go by key.
template <MultiMap T>
struct Codec<T> {
    using Key = typename T::key_type;
    using Row = typename T::mapped_type;
    using Iterator = typename T::const_iterator;
    static constexpr std::size_t fixed = 0;

    static std::size_t measure(const T& map) {
        std::size_t size = sizeof(Count);
        each_key(map, [&](Iterator row, Iterator end) {
            size += detail::measure(row->first) + sizeof(Count);
            for (; row != end; ++row) size += detail::measure(row->second);
        });
        return size;
    }
    static char* write(char* start, const T& map) {
        char* out = start + sizeof(Count);
        Count keys = 0;
        const auto write_key = [&](Iterator row, Iterator end) {
            out = Codec<Key>::write(out, row->first);
            out = put(out, static_cast<Count>(std::distance(row, end)));
            for (; row != end; ++row) out = Codec<Row>::write(out, row->second);
            ++keys;
        };
        if constexpr (Unordered<T>) {
            std::vector<std::pair<Iterator, Iterator>> sorted;
            each_key(map, [&](Iterator first, Iterator end) { sorted.emplace_back(first, end); });
            std::sort(sorted.begin(), sorted.end(), [](const auto& a, const auto& b) {
                return key_less(a.first->first, b.first->first);
            });
            for (const auto& [first, end] : sorted) write_key(first, end);
        } else {
            each_key(map, write_key);
        }
        put(start, keys);
        return out;
    }
    static void read(Reader& in, T& map) {
        map.clear();
        for (auto keys = in.take<Count>(); keys > 0; --keys) {
            Key key{};
            Codec<Key>::read(in, key);
            // Where an unordered map puts a row among equal keys varies, so rows are read in place.
            const auto count = in.take<Count>();
            for (Count i = 0; i < count; ++i) map.emplace(key, Row{});
            auto [row, end] = map.equal_range(key);
            for (Count i = 0; i < count; ++i) {
                Row homeless{};  // of a key that equals nothing, such as a NaN
                Codec<Row>::read(in, row != end ? (row++)->second : homeless);
            }
        }
    }
    static TypeIndex describe(SchemaBuilder& builder) {
        const TypeIndex map =
            builder.container(Kind::map, {Codec<Key>::describe, Codec<std::vector<Row>>::describe});
        return Unordered<T> ? builder.unordered(map) : map;
    }

private:
    static void each_key(const T& map, auto&& visit) {
        for (Iterator first = map.begin(); first != map.end();) {
            const auto [same, after] = map.equal_range(first->first);
            const Iterator end = same == first && after != first ? after : std::next(first);
            visit(std::exchange(first, end), end);
        }
    }
};

/// The count of a duration. An integer is widened, since standard libraries differ in its width.
template <Duration T>
struct Codec<T> {
    using Rep = typename T::rep;
    using As =
        std::conditional_t<std::is_integral_v<Rep> && std::is_signed_v<Rep>, std::int64_t, Rep>;
    static constexpr std::size_t fixed = Codec<As>::fixed;

    static char* write(char* out, const T& time) { return Codec<As>::write(out, time.count()); }
    static void read(Reader& in, T& time) {
        As count{};
        Codec<As>::read(in, count);
        time = T(static_cast<Rep>(count));
    }
    static TypeIndex describe(SchemaBuilder& builder) { return Codec<As>::describe(builder); }
};

template <TimePoint T>
struct Codec<T> {
    using Since = typename T::duration;
    static constexpr std::size_t fixed = Codec<Since>::fixed;

    static char* write(char* out, const T& time) {
        return Codec<Since>::write(out, time.time_since_epoch());
    }
    static void read(Reader& in, T& time) {
        Since since{};
        Codec<Since>::read(in, since);
        time = T(since);
    }
    static TypeIndex describe(SchemaBuilder& builder) { return Codec<Since>::describe(builder); }
};

}  // namespace detail
}  // namespace sim_bridge
