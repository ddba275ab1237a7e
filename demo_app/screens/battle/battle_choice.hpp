#pragma once

#include <demo_app/screens/screen.hpp>

namespace demo {

/// What a screen shows in place of a battle before the first one: a button to start each scenario.
void draw_battle_choice(const ScreenContext& context);

}  // namespace demo
