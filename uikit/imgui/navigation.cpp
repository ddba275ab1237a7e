#include <uikit/imgui/navigation.hpp>

#include <uikit/core/assert.hpp>
#include <uikit/imgui/detail/compat.hpp>
#include <uikit/imgui/keys.hpp>

#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>
#include <optional>
#include <utility>

// ImGui looks for an arrow's target in one window, and has the answer at the end of the frame. So a
// walk across windows is a chain of its own requests, one a frame: out to the parent while there is
// no target, and then in while the target is a child window.

namespace uikit::imgui {
namespace {

constexpr ImGuiID navigation_hooks = 0x6e617669;  // "navi"

/// Where the focus is. `rect` is on the screen.
struct FocusPlace {
    ImGuiWindow* window = nullptr;
    ImGuiID item = 0;
    ImRect rect{};
};

/// The item that a request for a window's first item has found. 1.89.6 moved the field.
template <class Context>
ImGuiID& first_item_found(Context& g) {
    if constexpr (requires { g.NavInitResultId; }) {
        return g.NavInitResultId;
    } else {
        return g.NavInitResult.ID;
    }
}

FocusPlace focus_place() {
    ImGuiWindow* window = GImGui->NavWindow;
    if (window == nullptr) return {};
    return {window, GImGui->NavId,
            ImGui::WindowRectRelToAbs(window, window->NavRectRel[ImGuiNavLayer_Main])};
}

void put_focus(const FocusPlace& place) {
    ImGui::NavMoveRequestCancel();
    first_item_found(*GImGui) = 0;
    ImGui::FocusWindow(place.window);
    ImGui::SetNavID(place.item, ImGuiNavLayer_Main, 0,
                    ImGui::WindowRectAbsToRel(place.window, place.rect));
}

ImGuiWindow* child_window(const ImGuiWindow& parent, ImGuiID item) {
    for (ImGuiWindow* child : parent.DC.ChildWindows) {
        if (item != 0 && child->ChildId == item) return child;
    }
    return nullptr;
}

/// Null for a window that an arrow cannot leave.
ImGuiWindow* parent_window(const ImGuiWindow& window) {
    const bool is_child = (window.Flags & ImGuiWindowFlags_ChildWindow) != 0 &&
                          (window.Flags & ImGuiWindowFlags_Popup) == 0;
    return is_child ? window.ParentWindow : nullptr;
}

bool is_upright(ImGuiDir way) {
    return way == ImGuiDir_Up || way == ImGuiDir_Down;
}

/// A point on the top or bottom edge of `box`, as near to `x` as it can be.
ImRect point_on_edge(const ImRect& box, bool top, float x) {
    const ImVec2 point{std::max(box.Min.x, std::min(x, box.Max.x)), top ? box.Min.y : box.Max.y};
    return {point, point};
}

/// False while an arrow repeats, so that holding one stops at the edge.
bool arrow_went_down() {
    constexpr std::array arrows{Key::left,     Key::right,     Key::up,     Key::down,
                                Key::pad_left, Key::pad_right, Key::pad_up, Key::pad_down};
    return std::ranges::any_of(arrows, [](Key key) { return key_pressed(key, false); });
}

/// ImGui stops at such a window even if it has no item, and no scrollbar.
bool overflows(const ImGuiWindow& window) {
    return window.ScrollMax.y > 0;
}

/// Shows more of the text past a window's first or last item, if there is any.
bool scroll_on(ImGuiWindow& window, ImGuiDir way) {
    constexpr ImGuiWindowFlags fixed =
        ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
    if ((window.Flags & fixed) == fixed) return false;
    const float room = way == ImGuiDir_Up ? window.Scroll.y : window.ScrollMax.y - window.Scroll.y;
    if (!is_upright(way) || !overflows(window) || room < GImGui->FontSize) return false;
    const float step = std::floor(window.InnerRect.GetHeight() / 3);
    ImGui::SetScrollY(&window, window.Scroll.y + (way == ImGuiDir_Up ? -step : step));
    return true;
}

class Navigator {
public:
    /// Null until `enable_navigation`.
    static Navigator* of_this_context() {
        for (const ImGuiContextHook& hook : GImGui->Hooks) {
            if (hook.Owner == navigation_hooks) return static_cast<Navigator*>(hook.UserData);
        }
        return nullptr;
    }

    void begin_frame() {
        // Since 1.89.6, ImGui drops a click on an item that the focus reached in the same frame.
        if (ImGui::IsAnyMouseDown()) GImGui->NavJustMovedToId = 0;
        read_back();
        keep_stick_from_scrolling();
        if (step_ == Step::none) read_accept();
        if (step_ == Step::seeking && --frames_to_wait_ < 0 && GImGui->NavWindow != nullptr) {
            ImGui::NavInitWindow(GImGui->NavWindow, true);
        }
        last_ = focus_place();
    }

    void end_frame() {
        const ImGuiContext& g = *GImGui;
        const Step step = std::exchange(step_, Step::none);
        if (const auto asked = std::exchange(asked_, {})) {
            go_to(*asked);
        } else if (g.NavWindow != nullptr && g.NavWindowingTarget == nullptr &&
                   g.NavLayer == ImGuiNavLayer_Main) {
            walk_on(ImGui::IsAnyMouseDown() ? Step::none : step);
        }
        last_ = focus_place();
        was_editing_ = g.ActiveId != 0;
    }

    void ask_for(const FocusPlace& place) { asked_ = place; }
    void claim_back() { back_is_claimed_ = true; }
    void claim_stick() { stick_is_claimed_ = true; }
    [[nodiscard]] bool moving() const { return step_ != Step::none || asked_; }
    [[nodiscard]] bool goes_back_from(const ImGuiWindow* root) const { return root == back_from_; }

private:
    /// What the coming frame does for the walk.
    enum class Step {
        none,
        leaving,   ///< Looks for the neighbour of a child window.
        entering,  ///< Looks for the item nearest to the edge that the arrow came in by.
        seeking,   ///< Looks for a window's first item.
        arriving,  ///< Shows whether the item is still there.
    };

    void read_back() {
        const bool claimed = std::exchange(back_is_claimed_, false);
        back_from_ = nullptr;
        const bool pressed = key_pressed(Key::escape, false) ||
                             (compat::gamepad_navigates() && key_pressed(Key::pad_cancel, false));
        if (!pressed || last_.window == nullptr || was_editing_) return;
        if (!claimed) {
            back_from_ = last_.window->RootWindow;
            whole_child_ = GImGui->NavId;
        } else if (GImGui->NavWindow != nullptr &&
                   GImGui->NavWindow->RootWindow == last_.window->RootWindow) {
            put_focus(last_);  // ImGui has left the child window
        }
    }

    /// ImGui has only set the scroll's target so far.
    void keep_stick_from_scrolling() {
        if (!std::exchange(stick_is_claimed_, false) || GImGui->NavWindow == nullptr) return;
        const ImVec2 tilt = left_stick();
        if (tilt.x != 0) GImGui->NavWindow->ScrollTarget.x = FLT_MAX;
        if (tilt.y != 0) GImGui->NavWindow->ScrollTarget.y = FLT_MAX;
    }

    static void read_accept() {
        ImGuiContext& g = *GImGui;
        const bool enter = (g.IO.ConfigFlags & ImGuiConfigFlags_NavEnableKeyboard) != 0 &&
                           key_pressed(Key::enter, false);
        const bool accept = compat::gamepad_navigates() && key_pressed(Key::pad_accept, false);
        if ((!enter && !accept) || !g.IO.NavActive || g.ActiveId != 0) return;
#if IMGUI_VERSION_NUM < 18940  // Enter only began to edit text
        if (enter && g.NavActivateInputId != 0) {
            g.NavActivateId = g.NavActivateDownId = g.NavActivatePressedId = g.NavId;
        }
#endif
        g.NavInputSource = ImGuiInputSource_Keyboard;  // a text field ignores a gamepad's press
        compat::show_nav_cursor(true);
    }

    void go_to(const FocusPlace& place) {
        const auto& popups = GImGui->OpenPopupStack;
        if (!popups.empty() && popups.back().Window != place.window->RootWindow) return;
        if (hid_cursor_) compat::show_nav_cursor(true);
        hid_cursor_ = false;
        whole_child_ = 0;
        put_focus(place);
        ImGui::ScrollToRect(place.window, place.rect);
        if (ImGuiWindow* child = child_window(*place.window, place.item)) enter(*child);
    }

    void walk_on(Step step) {
        ImGuiContext& g = *GImGui;
        ImGuiWindow& window = *g.NavWindow;
        if (g.NavId != whole_child_) whole_child_ = 0;
        if (g.NavIdIsAlive) barren_ = nullptr;
        if (std::exchange(hid_cursor_, false) && step != Step::none) compat::show_nav_cursor(true);

        if (step == Step::seeking && frames_to_wait_ >= 0) {
            step_ = step;
        } else if (g.NavMoveSubmitted && g.NavMoveDir != ImGuiDir_None) {
            follow_arrow(window, step);
        } else if (first_item_found(g) != 0) {
            if (step != Step::none) step_ = Step::arriving;
        } else if (step == Step::none && compat::nav_cursor_color() == 0) {
            return;
        } else if (ImGuiWindow* child = window.Active ? child_window(window, g.NavId) : nullptr) {
            if (g.NavId != whole_child_) enter(*child);
        } else if (!g.NavIdIsAlive && &window == last_.window && g.NavId == last_.item) {
            recover(window, step);
        }
    }

    void follow_arrow(ImGuiWindow& window, Step step) {
        const ImGuiContext& g = *GImGui;
        const ImGuiDir way = g.NavMoveDir;
        const bool walking = step == Step::leaving || step == Step::entering;
        if (!walking) origin_ = focus_place();
        const ImGuiNavItemData& target =
            g.NavMoveResultLocal.ID != 0 ? g.NavMoveResultLocal : g.NavMoveResultOther;

        if (target.ID != 0) {
            if (ImGuiWindow* child = child_window(*target.Window, target.ID)) {
                ImGui::ScrollToRect(target.Window, child->Rect());
                enter(*child, way);
            } else if (walking) {
                step_ = Step::arriving;
            }
        } else if (step == Step::entering) {
            seek_first_item(window);
        } else if (!walking && (scroll_on(window, way) || !arrow_went_down())) {
            return;
        } else if (ImGuiWindow* parent = parent_window(window)) {
            const ImRect box = window.Rect();
            const ImRect from =
                is_upright(way) ? point_on_edge(box, way == ImGuiDir_Up, origin_.rect.Min.x) : box;
            look_from({parent, window.ChildId, from}, way, Step::leaving);
        } else if (walking) {
            put_focus(origin_);
            step_ = Step::arriving;
        }
    }

    /// From the side, the focus returns to where it last was in the window.
    void enter(ImGuiWindow& window, ImGuiDir way = ImGuiDir_None) {
        ImGuiWindow& parent = *window.ParentWindow;
        parent.NavLastIds[ImGuiNavLayer_Main] = window.ChildId;
        const ImGuiID last = window.NavLastIds[ImGuiNavLayer_Main];
        if (is_upright(way)) {
            const ImRect from =
                point_on_edge(window.InnerRect, way == ImGuiDir_Down, origin_.rect.Min.x);
            return look_from({&window, window.ID, from}, way, Step::entering);
        }
        if (way != ImGuiDir_None) compat::show_nav_cursor(true);
        if (ImGuiWindow* child = child_window(window, last)) return enter(*child);
        if (last == 0) return seek_first_item(window);
        put_focus({&window, last,
                   ImGui::WindowRectRelToAbs(&window, window.NavRectRel[ImGuiNavLayer_Main])});
        step_ = Step::arriving;
    }

    void look_from(const FocusPlace& place, ImGuiDir way, Step step) {
        const ImGuiScrollFlags scrolling = GImGui->NavMoveScrollFlags;
        put_focus(place);
        ImGui::NavMoveRequestForward(way, way, ImGuiNavMoveFlags_None, scrolling);
        compat::show_nav_cursor(false);  // or it would flash around each window on the way
        hid_cursor_ = true;
        step_ = step;
    }

    void seek_first_item(ImGuiWindow& window) {
        put_focus({&window, 0, window.InnerRect});
        // A new child window becomes an item of its parent a frame late, at each level.
        frames_to_wait_ = window.DC.NavLayersActiveMask == 0 && !overflows(window) ? 3 : 0;
        step_ = Step::seeking;
    }

    /// The focused item was not drawn.
    void recover(ImGuiWindow& window, Step step) {
        if (window.Active && (window.Hidden || window.Appearing)) return;
        const bool has_items = window.Active && window.DC.NavLayersActiveMaskNext != 0;
        if (has_items && step != Step::seeking && &window != barren_)
            return seek_first_item(window);
        // The arrows scroll a window of text, and leave one whose items are all disabled.
        if (window.Active && (has_items || overflows(window))) {
            barren_ = GImGui->NavId == 0 ? &window : nullptr;
            if (barren_ == nullptr) put_focus({&window, 0, window.InnerRect});
            return;
        }
        ImGuiWindow* parent = parent_window(window);
        while (parent != nullptr && !parent->Active) parent = parent_window(*parent);
        if (parent != nullptr) seek_first_item(*parent);
    }

    Step step_ = Step::none;
    FocusPlace origin_;  // of the walk
    FocusPlace last_;    // at the last start or end of a frame
    std::optional<FocusPlace> asked_;
    int frames_to_wait_ = 0;
    bool hid_cursor_ = false;
    const ImGuiWindow* barren_ = nullptr;  // where the last search for an item found none
    ImGuiID whole_child_ = 0;              // which Escape has left, so that arrows can pass it
    const ImGuiWindow* back_from_ = nullptr;
    bool back_is_claimed_ = false;
    bool stick_is_claimed_ = false;
    bool was_editing_ = false;
};

template <void (Navigator::*Call)()>
void add_navigation_hook(ImGuiContextHookType when, Navigator* navigator) {
    ImGuiContextHook hook;
    hook.Type = when;
    hook.Owner = navigation_hooks;
    hook.UserData = navigator;
    hook.Callback = [](ImGuiContext*, ImGuiContextHook* called) {
        (static_cast<Navigator*>(called->UserData)->*Call)();
    };
    ImGui::AddContextHook(GImGui, &hook);
}

}  // namespace

void enable_navigation() {
    if (!UIKIT_EXPECT(GImGui != nullptr, "enable_navigation: call ImGui::CreateContext first") ||
        Navigator::of_this_context() != nullptr) {
        return;
    }
    auto* navigator = new Navigator();
    compat::at_shutdown(navigator, [](void* owned) { delete static_cast<Navigator*>(owned); });
    add_navigation_hook<&Navigator::begin_frame>(ImGuiContextHookType_NewFramePost, navigator);
    add_navigation_hook<&Navigator::end_frame>(ImGuiContextHookType_EndFramePre, navigator);
}

void focus_item() {
    Navigator* navigator = Navigator::of_this_context();
    if (!UIKIT_EXPECT(navigator, "focus_item: call enable_navigation first")) return;
    ImGuiWindow* window = GImGui->CurrentWindow;
    FocusPlace place{window, GImGui->LastItemData.ID, GImGui->LastItemData.Rect};
    // A child window has no id as an item in its first frame.
    if (const auto& children = window->DC.ChildWindows; place.item == 0 && !children.empty()) {
        const ImVec2 corner = children.back()->Pos;
        if (corner.x == place.rect.Min.x && corner.y == place.rect.Min.y) {
            place.item = children.back()->ChildId;
        }
    }
    if (place.item != 0) navigator->ask_for(place);
}

bool focus_visible() {
    return compat::keys_are_in_use();
}

bool has_focus() {
    return focus_visible() && (ImGui::IsItemFocused() || compat::list_notes().in_focused_row);
}

bool focus_is_moving() {
    const Navigator* navigator = Navigator::of_this_context();
    return navigator != nullptr && navigator->moving();
}

bool back_pressed() {
    const Navigator* navigator = Navigator::of_this_context();
    return UIKIT_EXPECT(navigator, "back_pressed: call enable_navigation first") &&
           navigator->goes_back_from(GImGui->CurrentWindow->RootWindow);
}

void claim_back() {
    if (Navigator* navigator = Navigator::of_this_context()) navigator->claim_back();
}

void claim_stick() {
    if (Navigator* navigator = Navigator::of_this_context()) navigator->claim_stick();
}

}  // namespace uikit::imgui
