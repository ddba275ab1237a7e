#pragma once

#include <demo_app/screens/battle/replay_list.hpp>
#include <demo_app/screens/screen.hpp>

namespace demo {

/// What a screen shows in place of a battle before the first one: a button for each scenario,
/// and one that opens `replays`.
void draw_battle_choice(const ScreenContext& context, ReplayList& replays);

}  // namespace demo
