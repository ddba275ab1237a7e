#pragma once

#include <sim_bridge/state/fields.hpp>
#include <sim_bridge/state/names.hpp>
#include <sim_bridge/state/schema.hpp>

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What `Names` holds, which is also its stored form. docs/formats.md describes it.
namespace sim_bridge {

SIM_BRIDGE_FIELDS_OF(Meaning, row_of, none, indexed_by, when, is, first_only, x_bits)
SIM_BRIDGE_FIELDS_OF(EntityFields, name, noun, position, team, lanes, id, pool, number_bits, host,
                     host_lane)

namespace detail {

template <class T>
using ByName = std::map<std::string, T, std::less<>>;
using RowNames = std::map<std::int64_t, std::string>;

struct FieldMeanings {
    std::optional<Meaning> otherwise;
    std::map<std::int64_t, Meaning> cases;  ///< By `is`. All have one `when`.

    SIM_BRIDGE_FIELDS(FieldMeanings, otherwise, cases)
};

struct NamedEntities {
    std::string path;
    EntityFields fields;

    /// What references to these entities call them.
    [[nodiscard]] const std::string& pool() const noexcept {
        return fields.pool.empty() ? path : fields.pool;
    }

    SIM_BRIDGE_FIELDS(NamedEntities, path, fields)
};

struct NameBook {
    ByName<RowNames> tables;
    std::vector<NamedEntities> entities;
    ByName<ByName<FieldMeanings>> types;  ///< By type, then by field. No field is the type itself.

    /// The meaning of the field that a value lies in, or null.
    [[nodiscard]] const Meaning* of_field(const Value& value) const;
    /// The meaning of a value itself, which is not a filled optional. Null when it has none.
    [[nodiscard]] const Meaning* of_value(const Value& value) const;
    /// The table whose row a value is, given `of_value`. Empty when there is none.
    [[nodiscard]] static std::string_view table_of(const Value& value, const Meaning& meaning);
    /// The first table of entities with that path or pool, or null.
    [[nodiscard]] const NamedEntities* find_entities(std::string_view name) const;

    SIM_BRIDGE_FIELDS(NameBook, tables, entities, types)
};

inline constexpr std::size_t max_name_fields = 4;

/// `text` as a name: one line of valid UTF-8, of limited length.
std::string fit_to_show(std::string_view text);
/// What `Names::field` calls a type. Empty for most.
std::string_view declared_name(const Type& type) noexcept;
/// Whether the field after one of this type can be reached in O(1), as `Meaning::when` must be.
bool is_quick_to_skip(const Schema& schema, const Type& type) noexcept;
/// The value of an integer or an enum, widened by its sign.
std::optional<std::int64_t> whole_number(const Value& value) noexcept;
/// Whether a number is a float or fixed-point, so that `Meaning::none` is a value and not its bits.
bool has_fraction(const Value& value) noexcept;
/// Whether a value, which is not a filled optional, stands for nothing.
bool is_none(const Value& value, const Meaning& meaning) noexcept;

/// Splits the pattern of an entity's name into its plain text and the paths in its braces.
void split_pattern(std::string_view pattern, uikit::CallbackRef<void(std::string_view)> text,
                   uikit::CallbackRef<void(std::string_view)> field);
/// The one or two paths of `EntityFields::position`.
std::pair<std::string_view, std::string_view> split_position(std::string_view position) noexcept;

}  // namespace detail
}  // namespace sim_bridge
