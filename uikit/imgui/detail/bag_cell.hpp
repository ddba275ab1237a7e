#pragma once

#include <uikit/imgui/bag_grid.hpp>

/// How a bag grid looks when the game replaces nothing.
namespace uikit::imgui::detail {

/// At the cursor. `entry` is null for an empty slot.
void draw_bag_cell(const Catalog& catalog, const Entry* entry, const Icon& icon, ImVec2 size,
                   const Translator& tr);
void draw_bag_tooltip(const Catalog& catalog, const Entry& entry, const Translator& tr);

}  // namespace uikit::imgui::detail
