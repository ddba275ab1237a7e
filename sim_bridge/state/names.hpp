#pragma once

#include <sim_bridge/state/value.hpp>
#include <uikit/core/result.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sim_bridge {

namespace detail {
struct NameBook;
}

/// What the numbers in a field stand for. It reaches through optionals, variants, lists and maps.
/// A table here is one of `Names::table`, or one of `Names::entities`, which makes a reference.
struct Meaning {
    std::string row_of{};                ///< The table whose rows the values are.
    std::optional<std::int64_t> none{};  ///< The value that stands for nothing.
    std::string indexed_by{};  ///< The table whose rows a list's positions or a map's keys are.

    /// The meaning holds only while the record's field `when` has the value `is`. Declare the field
    /// again for each other value.
    std::string when{};
    std::int64_t is = 0;

    bool first_only = false;  ///< An array stands for its first element, and the rest is private.
    std::uint8_t x_bits = 0;  ///< A number packs a point: x in this many low bits, and y above.
};

/// What the rows of a table of entities hold. Each field is a path within a row, and optional.
struct EntityFields {
    /// The field that names an entity, or a pattern of up to four: `"{skill} cast"`. The entity's
    /// number follows, as in "Shaman 20".
    std::string name{};
    std::string noun{};  ///< What an entity without a name is called, in place of the table's name.
    /// A record or array that starts with x and y, or two fields: `"at.x, at.z"`.
    std::string position{};
    std::string team{};
    std::vector<std::string> lanes{};  ///< Fields to draw along the timeline, such as a state.

    /// The field with the entity's id. Without it, the id is the row's key or position.
    std::string id{};
    /// Tables whose ids come from one pool share this name, which `Meaning::row_of` takes too.
    std::string pool{};
    /// How many low bits of an id are the number that people see, when the rest is a version.
    std::uint8_t number_bits = 0;

    /// The field with the entity that a row is attached to, as a buff is to its bearer. The row
    /// then shows in that entity's lane `host_lane`. Unless `Names::field` says what the field
    /// refers to, it is the first table of entities.
    std::string host{};
    std::string host_lane{};
};

/// What a sim's numbers stand for. A recording stores the names, and a `Namer` reads values with
/// them. They are no part of a snapshot, its hash or its layout.
///
///     void declare_names(sim_bridge::Names& names) const {
///         names.table("kinds", {"Goblin", "Shaman"});
///         names.entities("units", {.name = "kind", .position = "at", .team = "side"});
///         names.field("Unit.kind", {.row_of = "kinds"});
///         names.field("Unit.target", {.row_of = "units", .none = -1});
///     }
///
/// Copies are O(1) and independent. Any number of threads may read names while none changes them.
class Names {
public:
    static constexpr std::size_t max_bytes = 16U << 20U;  ///< Of all, as stored.
    static constexpr std::size_t max_name_length = 100;   ///< In characters. More is cut off.
    static constexpr std::size_t max_entity_tables = 256;
    static constexpr std::size_t max_lanes = 32;  ///< Of one table of entities.

    /// What `source.declare_names(names)` declares, or else a free `declare_names(source, names)`.
    /// Empty when there is neither.
    template <class T>
    static Names of(const T& source) {
        Names names;
        if constexpr (requires { source.declare_names(names); }) {
            source.declare_names(names);
        } else if constexpr (requires { declare_names(source, names); }) {
            declare_names(source, names);
        } else {
            static_assert(
                !requires(T& changing) { changing.declare_names(names); },
                "declare_names must be const or static");
        }
        return names;
    }

    /// Names the rows of a table, counted from 0. A name that repeats gets its number: `Wolf #7`.
    void table(std::string_view name, std::initializer_list<std::string_view> rows) {
        table<std::initializer_list<std::string_view>>(name, rows);
    }
    /// Names the rows of a table after a list, or after a map from numbers. `name_of` gives the
    /// name of an element, and may be a member pointer: `&Item::name`.
    template <class Rows, class NameOf = std::identity>
    void table(std::string_view name, const Rows& rows, NameOf name_of = {}) {
        std::map<std::int64_t, std::string> named;
        for (const auto& row : rows) {
            if constexpr (requires { typename Rows::mapped_type; }) {
                named.emplace(static_cast<std::int64_t>(row.first),
                              std::invoke(name_of, row.second));
            } else {
                named.emplace(static_cast<std::int64_t>(named.size()), std::invoke(name_of, row));
            }
        }
        set_table(name, std::move(named));
    }

    /// Says that the map or list at `path` in the state holds entities. `path` is the table's name.
    void entities(std::string_view path, EntityFields fields);

    /// Says what `Type.field` means, wherever that type is: in state, events, commands or setup.
    /// A type's name alone covers its every value, and `Id` every `uikit::Id`.
    void field(std::string_view field, const Meaning& meaning);
    void fields(std::initializer_list<std::string_view> fields, const Meaning& meaning);

    [[nodiscard]] bool empty() const noexcept { return book_ == nullptr; }

    /// Lists the declarations that are misspelt or do not suit the state's type, or those of
    /// `others`, such as events. A `Namer` ignores such a declaration. Only types are looked at.
    uikit::Result<> validate(const Value& state, std::initializer_list<Value> others = {}) const;

    // For the kit's own code. The bytes are a file's, and empty names have none.
    [[nodiscard]] std::string to_bytes() const;
    static uikit::Result<Names> parse(std::string_view bytes);
    [[nodiscard]] const detail::NameBook& book() const noexcept;

private:
    detail::NameBook& edit();
    void set_table(std::string_view name, std::map<std::int64_t, std::string> rows);

    std::shared_ptr<detail::NameBook> book_;
};

}  // namespace sim_bridge
