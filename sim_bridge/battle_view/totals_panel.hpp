#pragma once

#include <sim_bridge/battle_view/running_totals.hpp>
#include <sim_bridge/battle_view/wording.hpp>

// Threads: draw only on the thread that runs ImGui, which must also own the battle.

namespace sim_bridge::battle_view {

/// Draws each team's damage, healing and kills: a section each by unit, by weapon and by skill.
void draw_totals(RunningTotals& running, const Wording& words);

}  // namespace sim_bridge::battle_view
