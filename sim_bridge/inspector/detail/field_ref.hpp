#pragma once

#include <sim_bridge/state/namer.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace sim_bridge::detail {

/// A place in a sim's state that means the same at every tick. One inside an entity stays with that
/// entity, even where its row moves along a list.
struct FieldRef {
    std::string path{};   ///< As `Value::find` takes it. Empty for the whole state.
    std::string label{};  ///< The path in names.
    /// How much of `path` leads to the row that holds the field. 0 outside any row.
    std::size_t row_size = 0;
    EntityRef entity{};
    /// Whether the entity's row has to be looked up, because `path` may lead to another.
    bool moves = false;

    /// The field at a path, raw or in names, of the state that `namer` looks at.
    static FieldRef of(const Namer& namer, std::string_view path);

    /// The field in the state that `namer` looks at, or an absent value.
    [[nodiscard]] Value find(const Namer& namer) const;
    /// Brings `path`, `label` and `entity` up to date with the state that `namer` looks at.
    void follow(const Namer& namer);
    [[nodiscard]] bool empty() const noexcept { return path.empty() && !entity; }
};

}  // namespace sim_bridge::detail
