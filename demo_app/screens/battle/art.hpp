#pragma once

#include <sim_bridge/battle_view/scene.hpp>

#include <imgui.h>

#include <cstdint>
#include <string_view>

/// How the things of a battle look. Everything is shapes, so it is sharp at any zoom.
namespace demo::art {

ImU32 team_color(sim_bridge::battle::Team team);

/// Cosmetic randomness in [0, 1), which the sim never sees.
float noise(std::uint32_t a, std::uint32_t b);

void ellipse(ImDrawList& canvas, ImVec2 center, float radius, ImU32 color, float thickness = 0);

struct Pose {
    ImVec2 center{};
    float radius = 0;
    sim_bridge::battle_view::Spot heading{1, 0};
    ImU32 color = 0;
    float stride = 0;  ///< From -1 to 1 and back while it walks.
    float swing = 0;   ///< 1 as it strikes, then falling to 0.
    float flash = 0;   ///< Likewise when it is struck.
    float opacity = 1;
};

void unit(ImDrawList& canvas, const sim_bridge::battle::UnitRule& rule, const Pose& pose);
/// The same unit in three boxes at most, for armies and for a distant camera.
void tiny_unit(ImDrawList& canvas, const sim_bridge::battle::UnitRule& rule, const Pose& pose);
/// A body that crumbles into specks as `progress` goes from 0 to 1.
void dissolve(ImDrawList& canvas, const sim_bridge::battle::UnitRule& rule, Pose pose,
              float progress, std::uint32_t seed);

/// The colour and the sign of a buff, a skill, a projectile or an effect follow from words in its
/// id, such as "frost" or "shield". So new content needs no new drawing.
ImU32 element_color(std::string_view id);
void emblem(ImDrawList& canvas, std::string_view id, ImVec2 center, float radius);

}  // namespace demo::art
