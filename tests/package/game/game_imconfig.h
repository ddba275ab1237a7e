#pragma once

// The widgets must compile whatever a game has switched off.
#define IMGUI_DISABLE_DEMO_WINDOWS
