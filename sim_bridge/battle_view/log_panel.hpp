#pragma once

#include <sim_bridge/battle_view/combat_log.hpp>
#include <sim_bridge/battle_view/wording.hpp>

#include <optional>

// Threads: draw only on the thread that runs ImGui, which must also own the battle.

namespace sim_bridge::battle_view {

/// Draws a log into the rest of the current window: its filters, its rows, and the working of the
/// hit or heal that is picked. With a `unit`, it offers to show only that unit's lines.
///
/// Returns the entry that was picked in this frame. Seek to its tick and select its unit.
std::optional<LogEntry> draw_combat_log(CombatLog& log, const Wording& words, Entity unit = {});

}  // namespace sim_bridge::battle_view
