#pragma once

#include <demo_app/app.hpp>

#include <cstdio>

namespace demo {

/// Plays the main job without a player: fights a battle, collects its loot and looks at it in the
/// bag. It tells `out` what happened, and stops early after `most_frames` or when asked to quit.
void play_tour(App& app, int most_frames, std::FILE* out);

}  // namespace demo
