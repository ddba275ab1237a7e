#pragma once

#include <sim_bridge/state/detail/macros.hpp>

/// A type names its fields once. Snapshots, hashes, diffs, replays and the inspector's rows all
/// come from that list.
///
/// A field may be a `bool`, an integer, a `float` or `double` (kept by its bits), an enum, a
/// `uikit::Id`, a random engine, a string, a bitset, a duration, a time point, a declared type, a
/// type with a `Stored` or `Keyed` specialisation, or an optional, `unique_ptr`, variant, pair,
/// tuple or standard container of those. Use fixed-width integers: `long` and `size_t` differ
/// between platforms.
///
/// A declared type may have a public `after_restore()`, or a free `after_restore(Type&)`, which
/// runs once its fields are restored. It rebuilds caches, and may return a `uikit::Result<>` to
/// refuse values that came from a file or an edit.

/// Declares a type's fields. Write it inside the type, in any section. Leaving a member out fails
/// the build. A trailing `_` is dropped from a name. A class template passes its bare name.
///
///     struct Unit {
///         std::int32_t health;
///         Vec2 position;
///         SIM_BRIDGE_FIELDS(Unit, health, position)
///     };
#define SIM_BRIDGE_FIELDS(Type, ...) SIM_BRIDGE_DETAIL_FIELDS(friend, Type, (), __VA_ARGS__)

/// Declares the fields of a type that also has members that are not state, such as caches and
/// constant rules. Those members are listed in parentheses, and a restore leaves them alone.
///
///     SIM_BRIDGE_FIELDS_EXCEPT(World, (grid_, rules_), units_, random_)
#define SIM_BRIDGE_FIELDS_EXCEPT(Type, not_state, ...) \
    SIM_BRIDGE_DETAIL_FIELDS(friend, Type, not_state, __VA_ARGS__)

/// Declares the fields of a type whose public base class is a declared type. Several bases go in
/// parentheses. Each is stored as a field of its name: `boss.Unit.health`. Leaving a member out
/// fails the build only for an aggregate; the sync test finds it in other types.
///
///     struct Boss : Unit {
///         std::int32_t phase;
///         SIM_BRIDGE_FIELDS_DERIVED(Boss, Unit, phase)
///     };
#define SIM_BRIDGE_FIELDS_DERIVED(Type, bases, ...) \
    SIM_BRIDGE_DETAIL_DERIVED(friend, Type, bases, (), __VA_ARGS__)
#define SIM_BRIDGE_FIELDS_DERIVED_EXCEPT(Type, bases, not_state, ...) \
    SIM_BRIDGE_DETAIL_DERIVED(friend, Type, bases, not_state, __VA_ARGS__)

/// Declare the fields of a type from outside it. Write these macros in the type's namespace, or in
/// `sim_bridge`.
#define SIM_BRIDGE_FIELDS_OF(Type, ...) SIM_BRIDGE_DETAIL_FIELDS(, Type, (), __VA_ARGS__)
#define SIM_BRIDGE_FIELDS_OF_EXCEPT(Type, not_state, ...) \
    SIM_BRIDGE_DETAIL_FIELDS(, Type, not_state, __VA_ARGS__)
#define SIM_BRIDGE_FIELDS_OF_DERIVED(Type, bases, ...) \
    SIM_BRIDGE_DETAIL_DERIVED(, Type, bases, (), __VA_ARGS__)

/// Names an enum's values, in its namespace. A restore then refuses any other value, and leaving
/// one out is a `-Wswitch` warning. An enum without this, such as a set of flags, is a plain
/// integer.
#define SIM_BRIDGE_ENUM(Type, ...) SIM_BRIDGE_DETAIL_ENUM(Type, __VA_ARGS__)

namespace sim_bridge {

/// Selects a type's declaration. Where no macro fits, write what they expand to. Only the sync test
/// then finds a member that was left out.
///
///     auto declare_fields(sim_bridge::Tag<Boss>, auto& self, auto&& visit) {
///         return visit("Boss", "health, phase", self.health, self.phase);
///     }
template <class T>
struct Tag {};

/// Specialise `Stored` to store one type as another, such as your own number as its raw integer.
///
///     template <>
///     struct sim_bridge::Stored<Fixed> {
///         // Optional, up to 2^32: the value is shown as raw / scale.
///         static constexpr std::int64_t scale = 65536;
///         static std::int64_t get(const Fixed& value) { return value.raw; }
///         static void set(Fixed& value, std::int64_t raw) { value.raw = raw; }
///     };
///
/// `get` may return a reference, and `set` a `uikit::Result<>`. A type that is stored as an integer
/// may have a `static constexpr std::string_view name`, for `Names::field` to know it by.
template <class T>
struct Stored;

/// Specialise `Keyed` for your own store of entities. Diffs match its rows by key, and the
/// inspector shows it as a table. For EnTT, use <sim_bridge/state/entt.hpp>.
///
///     template <>
///     struct sim_bridge::Keyed<Registry> {
///         using Key = Entity;
///         using Row = Components;
///         static void each(const Registry&, auto&& visit);  // calls visit(key, row) for every row
///         static void clear(Registry&);
///         static void insert(Registry&, Key, Row&&);        // may return a uikit::Result<>
///         static std::size_t size(const Registry&);         // optional: spares a pass of `each`
///     };
///
/// The order of `each` is part of the state, and a restore inserts in that order.
template <class T>
struct Keyed;

namespace detail {

/// What `Keyed::each` gives for a `Row`: the row, or a view with the same fields that spares a
/// copy.
template <class Row>
struct Lent {
    using Type = Row;
};

}  // namespace detail

}  // namespace sim_bridge
