#pragma once

#include <sim_bridge/state/namer.hpp>
#include <sim_bridge/state/value.hpp>

#include <cstddef>
#include <string>
#include <vector>

namespace sim_bridge {

/// One field with two values. A side that lacks the field or the entity reads `absent`.
struct Difference {
    std::string path;  ///< The field, in the form that `Value::find` takes: `units[3:1].health`.
    std::string left;
    std::string right;
    /// `path` with its rows named, where any has a name: `units[Shaman 3].health`. In a text of
    /// several lines, it ends with the line that differs.
    std::string named_path{};
    EntityRef entity{};  ///< The entity whose row holds the field, if there is one.

    /// The difference as one line: `units[Shaman 3].health: 40 vs 41`.
    [[nodiscard]] std::string message() const;
    friend bool operator==(const Difference&, const Difference&) = default;
};

/// The first `limit` fields that differ, in declaration order. Fields are matched by name and rows
/// by key, so the two sides may come from different versions of a sim. A map of files by path is
/// compared line by line, and its files are followed through a renamed folder.
[[nodiscard]] std::vector<Difference> diff(const Value& left, const Value& right,
                                           std::size_t limit = 100);
/// The same differences, in the words of each side's namer, which looks at that side's state.
/// Entities in a list are matched by their `EntityFields::id`, and a path then holds the left
/// position.
[[nodiscard]] std::vector<Difference> diff(const Value& left, const Value& right,
                                           const Namer& left_namer, const Namer& right_namer,
                                           std::size_t limit = 100);

}  // namespace sim_bridge
