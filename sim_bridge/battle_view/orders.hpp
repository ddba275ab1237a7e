#pragma once

#include <sim_bridge/battle/battle.hpp>

#include <span>
#include <vector>

// Threads: any thread may call this while the battle does not step.

namespace sim_bridge::battle_view {

/// One player's gesture as commands: `order` once for each of `units` that is `order.team`'s, alive
/// and not a structure. `Battle::dry_run` says whether each would be obeyed.
///
/// For `move` and `march` each unit gets a point of its own, in a square around `order.point` that
/// keeps who is left and right, front and back. O(n log n).
[[nodiscard]] std::vector<battle::Command> group_order(const battle::Battle& battle,
                                                       std::span<const Entity> units,
                                                       const battle::Command& order);

}  // namespace sim_bridge::battle_view
