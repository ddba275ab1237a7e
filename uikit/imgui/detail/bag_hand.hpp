#pragma once

#include <uikit/inventory/inventory.hpp>
#include <uikit/list/virtual_list.hpp>

#include <imgui.h>

#include <optional>
#include <vector>

namespace uikit::imgui::detail {

/// The stack that the keyboard or the gamepad carries from cell to cell, and from grid to grid.
/// Each ImGui context has one hand. Grids are named by the ids of their child windows.
class Hand {
public:
    /// What the hand does at a grid's focused cell in this frame.
    struct Gesture {
        Entry part;  ///< The carried entry, with the count that is carried.
        bool lets_go = false;
    };

    [[nodiscard]] static Hand& of_this_context();

    /// Call it just before the grid's list, to which it gives the focus if the hand has come there.
    void before_grid(ImGuiID grid, const VirtualList& cells);
    /// Call it just after the list, with the entry in the focused cell, or null. It reads the keys,
    /// and gives a gesture while the hand holds something over this grid.
    std::optional<Gesture> after_grid(ImGuiID grid, const Inventory& inventory, VirtualList& cells,
                                      const Entry* focused);

private:
    struct Area {
        ImGuiID grid;
        ImVec2 min, max;
        int frame;
    };

    void pick_up(ImGuiID grid, const Inventory& inventory, const Entry& entry);
    std::optional<Gesture> carry(VirtualList& cells, const Entry* focused);
    /// Goes to the nearest other grid in the direction of an arrow that is pressed.
    void cross_over(const Area& from);

    const Inventory* inventory_ = nullptr;
    EntryId entry_{};  // no id while the hand is empty
    Count count_ = 0;
    ImGuiID grid_ = 0;
    int last_frame_ = 0;  // in which `grid_` was drawn, or the hand left for it
    bool is_arriving_ = false;
    std::vector<Area> areas_;  // of the grids that the hand could go to

    // Of the grid that is being drawn, from before its list read the keys.
    bool has_keys_ = false;
    Index old_focus_ = no_row;
};

}  // namespace uikit::imgui::detail
