#include <uikit/imgui/detail/bag_hand.hpp>

#include <uikit/imgui/detail/compat.hpp>
#include <uikit/imgui/keys.hpp>
#include <uikit/imgui/navigation.hpp>

#include <algorithm>
#include <cfloat>
#include <cmath>

namespace uikit::imgui::detail {
namespace {

bool either_pressed(Key key, Key button) {
    return key_pressed(key, false) || (compat::gamepad_navigates() && key_pressed(button, false));
}

/// The direction of the arrow that went down in this frame, or (0, 0).
ImVec2 pressed_arrow() {
    if (either_pressed(Key::left, Key::pad_left)) return {-1, 0};
    if (either_pressed(Key::right, Key::pad_right)) return {1, 0};
    if (either_pressed(Key::up, Key::pad_up)) return {0, -1};
    return {0, either_pressed(Key::down, Key::pad_down) ? 1.0F : 0.0F};
}

}  // namespace

Hand& Hand::of_this_context() {
    return compat::context_object<Hand>(0x68616e64);  // "hand"
}

void Hand::before_grid(ImGuiID grid, const VirtualList& cells) {
    const int frame = ImGui::GetFrameCount();
    if (last_frame_ < frame - 1 || ImGui::IsAnyMouseDown()) entry_ = {};
    has_keys_ = compat::child_is_focused(grid) && !ImGui::IsAnyItemActive() && !compat::disabled();
    old_focus_ = cells.selection().focus();
    // A grid waits for the next frame, or the arrow that sent the hand would move it there too.
    if (!entry_ || grid != grid_ || last_frame_ == frame) return;

    last_frame_ = frame;
    if (is_arriving_) {
        ImGui::SetNextWindowFocus();
    } else if (!has_keys_) {
        entry_ = {};
        // Cancelling has made ImGui leave the grid, where the player only meant to let go.
        if (compat::nav_item() == grid) ImGui::SetNextWindowFocus();
    }
}

std::optional<Hand::Gesture> Hand::after_grid(ImGuiID grid, const Inventory& inventory,
                                              VirtualList& cells, const Entry* focused) {
    if (!entry_) {
        if (!has_keys_ || focused == nullptr || !either_pressed(Key::space, Key::pad_extra)) {
            return std::nullopt;
        }
        pick_up(grid, inventory, *focused);
        has_keys_ = false;  // that press is spent
    }
    if (&inventory != inventory_ || compat::disabled()) return std::nullopt;

    const int frame = ImGui::GetFrameCount();
    const Area area{grid, ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), frame};
    std::erase_if(areas_,
                  [&](const Area& old) { return old.grid == grid || old.frame < frame - 1; });
    if (ImGui::IsItemVisible()) areas_.push_back(area);
    if (grid != grid_ || (is_arriving_ && !compat::child_is_focused(grid))) return std::nullopt;

    is_arriving_ = false;
    claim_back();
    compat::cancel_nav_move(true, true);  // the hand goes only to other grids
    const auto gesture = carry(cells, focused);
    if (entry_ && has_keys_ && cells.selection().focus() == old_focus_) cross_over(area);
    return gesture;
}

void Hand::pick_up(ImGuiID grid, const Inventory& inventory, const Entry& entry) {
    inventory_ = &inventory;
    entry_ = entry.id;
    count_ = ImGui::GetIO().KeyShift ? entry.count - entry.count / 2 : entry.count;
    grid_ = grid;
    last_frame_ = ImGui::GetFrameCount();
    is_arriving_ = false;
}

std::optional<Hand::Gesture> Hand::carry(VirtualList& cells, const Entry* focused) {
    // The cell under the hand is selected, although the list takes Space to deselect it.
    const Index focus = cells.selection().focus();
    cells.selection().pick(focus != no_row ? focus : cells.visible().first);

    const Entry* held = inventory_->find(entry_);
    const bool grabs = has_keys_ && either_pressed(Key::space, Key::pad_extra);
    const bool accepts = has_keys_ && either_pressed(Key::enter, Key::pad_accept);
    const bool halves = grabs && focused == held;
    if (held != nullptr) count_ = std::min(count_, held->count);
    const bool cancels = has_keys_ && either_pressed(Key::escape, Key::pad_cancel);
    if (held == nullptr || cancels || (halves && count_ == 1)) {
        entry_ = {};
        return std::nullopt;
    }
    if (halves) count_ -= count_ / 2;

    Gesture gesture{*held, accepts || (grabs && !halves)};
    gesture.part.count = count_;
    if (gesture.lets_go) entry_ = {};
    return gesture;
}

void Hand::cross_over(const Area& from) {
    const ImVec2 way = pressed_arrow();
    if (way.x == 0 && way.y == 0) return;
    float nearest = FLT_MAX;
    for (const Area& to : areas_) {
        // The gaps between the two grids, which are negative where they overlap.
        const float across = std::max(to.min.x - from.max.x, from.min.x - to.max.x);
        const float down = std::max(to.min.y - from.max.y, from.min.y - to.max.y);
        const float ahead = way.x * (to.min.x - from.min.x) + way.y * (to.min.y - from.min.y);
        const float distance = std::hypot(std::max(across, 0.0F), std::max(down, 0.0F));
        if (ahead <= 0 || (way.x != 0 ? across : down) < 0 || distance >= nearest) continue;
        nearest = distance;
        grid_ = to.grid;
        is_arriving_ = true;
    }
}

}  // namespace uikit::imgui::detail
