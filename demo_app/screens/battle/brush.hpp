#pragma once

#include <demo_app/ui/theme.hpp>

#include <imgui.h>

#include <algorithm>
#include <initializer_list>
#include <string_view>

/// What the drawings of units and of emblems share.
namespace demo::art {

inline constexpr ImU32 outline = IM_COL32(14, 18, 24, 255);
inline constexpr ImU32 skin = IM_COL32(240, 204, 168, 255);
inline constexpr ImU32 iron = IM_COL32(206, 214, 228, 255);
inline constexpr ImU32 wood = IM_COL32(168, 118, 70, 255);
inline constexpr ImU32 stone = IM_COL32(132, 136, 150, 255);

/// Draws in units of a radius, with +x ahead and +y down.
struct Brush {
    ImDrawList& canvas;
    ImVec2 origin;
    float unit;
    float side = 1;
    float flash = 0;
    float opacity = 1;

    [[nodiscard]] ImVec2 at(ImVec2 p) const {
        return {origin.x + p.x * unit * side, origin.y + p.y * unit};
    }
    [[nodiscard]] ImU32 paint(ImU32 color) const {
        return flash <= 0 && opacity >= 1
                   ? color
                   : ui::with_alpha(ui::mix(color, IM_COL32_WHITE, flash), opacity);
    }
    /// Convex and clockwise. ImGui smooths only such edges, so a mirrored shape is reversed.
    void fill(ImU32 color, std::initializer_list<ImVec2> points) const {
        for (std::size_t i = 0; i < points.size(); ++i) {
            canvas.PathLineTo(at(points.begin()[side > 0 ? i : points.size() - 1 - i]));
        }
        canvas.PathFillConvex(paint(color));
    }
    void box(ImU32 color, ImVec2 from, ImVec2 to) const {
        fill(color, {from, {to.x, from.y}, to, {from.x, to.y}});
    }
    void stroke(ImU32 color, float width, std::initializer_list<ImVec2> points) const {
        for (const ImVec2 point : points) canvas.PathLineTo(at(point));
        canvas.PathStroke(paint(color), 0, std::max(width * unit, 1.0F));
    }
    void disc(ImU32 color, ImVec2 center, float radius) const {
        canvas.AddCircleFilled(at(center), radius * unit, paint(color));
    }
};

/// Whether `id` contains one of `words`.
inline bool names(std::string_view id, std::initializer_list<std::string_view> words) {
    return std::any_of(words.begin(), words.end(), [&](std::string_view word) {
        return id.find(word) != std::string_view::npos;
    });
}

}  // namespace demo::art
