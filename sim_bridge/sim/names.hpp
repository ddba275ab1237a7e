#pragma once

#include <sim_bridge/sim/attributes.hpp>
#include <sim_bridge/sim/behavior/tree.hpp>
#include <sim_bridge/sim/blackboard.hpp>
#include <sim_bridge/state/names.hpp>

#include <span>
#include <string_view>

// The `Names` of the building blocks, for a sim's `declare_names` to call. Each `path` is where
// the block is in the state.
namespace sim_bridge {

/// Names the rows of an `EntityTable`, and makes every `Entity` a reference. With a `host_lane`,
/// a row shows in a lane of its host, or of the entity in `fields.host`.
void name_entity_table(Names& names, std::string_view path, EntityFields fields);

/// Names the sources of `Attributes`, such as "can_move lock 3", and shows them in a lane.
void name_attributes(Names& names, std::string_view path, std::span<const AttributeRule> rules);
/// Names the values of a `Blackboard` after their keys.
void name_blackboard(Names& names, std::string_view path, const Keys& keys);
/// Shows each agent's state in `StateMachines` in a lane.
void name_state_machines(Names& names, std::string_view path);
/// Shows the tiles of every `Route` as points.
void name_routes(Names& names);

/// Names a tree's nodes, and gives the meaning of a field that holds a cursor of that tree. The
/// cursor is then shown as the node that is running.
[[nodiscard]] Meaning name_tree_cursor(Names& names, const TreeShape& tree);

}  // namespace sim_bridge
