#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/inventory/bag_view.hpp>
#include <uikit/inventory/inventory.hpp>
#include <uikit/list/virtual_list.hpp>
#include <uikit/text/translator.hpp>

#include <imgui.h>

#include <memory>
#include <optional>
#include <string_view>

// Threads: use a grid on the thread that runs ImGui, which must also own the inventory.

namespace uikit::imgui {

/// A part of one of the game's textures.
struct Icon {
    ImTextureID texture{};  ///< With no texture, the cell shows the item's name.
    ImVec2 uv_min{0, 0};
    ImVec2 uv_max{1, 1};
};

/// The game's own drawing. Each hook is optional. Only `menu` may change the inventory.
struct BagGridHooks {
    /// Gives the picture that the default cell shows for an item.
    Callback<Icon(const Item&)> icon{};
    /// Draws a whole cell, also under the pointer during a drag. It is called with the cursor
    /// at the top left corner, and a null entry for an empty slot.
    Callback<void(const Entry* entry, ImVec2 size)> cell{};
    Callback<void(const Entry&)> tooltip{};  ///< Draws the tooltip's contents.
    Callback<void(const Entry&)> menu{};     ///< Draws the context menu's contents.
    /// Draws a group's header, such as with `tree_row`, once `cells()` shows a `GroupedView` of the
    /// grid's view.
    Callback<void(Index row)> header{};
};

struct BagGridStyle {
    ImVec2 size{};  ///< The grid's size, as for `ImGui::BeginChild`.
    /// A cell's size in pixels. A width of 0 is four lines of text, and a height of 0 is the width.
    ImVec2 cell_size{};
    bool stretch = false;       ///< Widen cells to use up what is left of a line.
    int columns = 0;            ///< The cells in a line. With 0, as many as fit.
    bool drag_and_drop = true;  ///< Whether stacks can be carried, by mouse, keyboard or gamepad.
    std::string_view empty_text{};  ///< Shown while a view has no rows.
    bool tooltip_on_focus = true;   ///< Show the tooltip for the keyboard and the gamepad too.
    /// As `ListStyle::toggle_rows`, once `cells()` has `SelectionMode::multiple`. Nothing is
    /// carried.
    bool toggle_cells = false;
};

/// What the player did in this frame.
struct BagGridEvents {
    EntryId hovered{};  ///< Under the mouse or, while the keys are in use, in the focused cell.
    EntryId clicked{};
    EntryId activated{};  ///< Double click, Enter, or the gamepad's accept button.
    /// A drop or a split. The grid only reads: give this to `Trade::apply`, or to the server.
    std::optional<BagMove> move{};
};

/// The state of one grid: keep it from frame to frame.
class BagGrid {
public:
    /// Shows a bag slot by slot, empty ones included.
    BagGrid(const Inventory& inventory, BagId bag, BagGridHooks hooks = {});
    /// Shows the rows of `view`. The view may be moved, and the grid is empty once it is destroyed.
    BagGrid(const Inventory& inventory, BagView& view, BagGridHooks hooks = {});
    BagGrid(BagGrid&& other) noexcept;
    BagGrid& operator=(BagGrid&& other) noexcept;
    ~BagGrid();

    /// The entry in the selected cell, or null. Valid until the inventory changes.
    [[nodiscard]] const Entry* selected() const;
    /// The grid's list, for scrolling and selecting from code.
    [[nodiscard]] VirtualList& cells() noexcept;

private:
    friend BagGridEvents bag_grid(std::string_view id, BagGrid& grid, const BagGridStyle& style,
                                  const Translator& tr);
    class State;
    std::unique_ptr<State> state_;
};

/// Draws the grid, at the cost of its visible cells. Dragging takes a stack to any grid of the same
/// inventory, or half of it with Shift, and the target shows whether the drop would be refused.
/// Space or the gamepad's upper face button picks the focused stack up, and arrows carry it.
/// `tr` translates the default cell, tooltip and menu, with the items' names.
BagGridEvents bag_grid(std::string_view id, BagGrid& grid, const BagGridStyle& style = {},
                       const Translator& tr = {});

/// The default context menu's slider and button, for a menu of the game's own. It gives the split
/// when the button is pressed, and is disabled for a single item.
std::optional<BagMove> split_controls(const Entry& entry, std::string_view label = "Split");

/// Makes the last item a drop target, such as a hotbar or a bin. It gives what was dropped on it in
/// this frame, with `count` set to the part that was dragged.
std::optional<Entry> dropped_entry(const Inventory& inventory);

}  // namespace uikit::imgui
