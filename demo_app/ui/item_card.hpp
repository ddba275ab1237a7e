#pragma once

#include <demo_app/game/equipment.hpp>

#include <imgui.h>

/// The pieces that the bag and the shop draw items with.
namespace demo::ui {

/// For `BagGridHooks::cell`: the tile, the count and the "new" mark, and the name unless it is
/// square.
void item_cell(const Content& content, const uikit::Entry& entry, ImVec2 size, bool show_mark);
/// The tile and the name, then the item's bonuses and description. It wraps `width` from here.
void item_card(const Content& content, uikit::ItemId item, float width);
/// "Attack +5%" and the like, two to a line. Those that are 0 are left out.
void bonus_lines(const Bonus& bonus, float width);
/// A coin and a number, as one ImGui item.
void price_tag(uikit::Count gold, ImU32 tint);
float price_tag_width(uikit::Count gold);

}  // namespace demo::ui
