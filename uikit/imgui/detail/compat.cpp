#include <uikit/imgui/detail/compat.hpp>

#include <uikit/imgui/keys.hpp>

#include <imgui_internal.h>

#include <utility>

static_assert(IMGUI_VERSION_NUM >= 18600, "uikit needs Dear ImGui 1.86 or later");

// Since 1.89 the wheel is a key that an item can own.
#define UIKIT_IMGUI_KEY_OWNERS (IMGUI_VERSION_NUM >= 18900)
// 1.91.4 renamed the navigation highlight to cursor, and turned its flag around.
#define UIKIT_IMGUI_NAV_CURSOR (IMGUI_VERSION_NUM >= 19140)
// Since 1.92 a draw command refers to a texture that the renderer may have yet to make.
#define UIKIT_IMGUI_TEXTURE_REFS (IMGUI_VERSION_NUM >= 19200)

namespace uikit::imgui::compat {
namespace {

/// Once a row, so quicker than ImGui's bytewise hash. Keys with one upper half never collide.
inline ImGuiID id_within(ImGuiID outer, std::uint64_t key) {
    const auto upper = static_cast<ImGuiID>((key >> 32U) * 0x9E3779B97F4A7C15U >> 32U);
    return (outer + upper + static_cast<ImGuiID>(key) + 1) * 0x9E3779B1U;
}

inline void lay_out_within(ImGuiWindow& window, ImVec2 min, ImVec2 max, float text_baseline) {
    window.WorkRect = window.ParentWorkRect = window.ContentRegionRect = {min, max};
    window.DC.CursorPos = window.DC.CursorPosPrevLine = min;
    window.DC.Indent.x = window.DC.GroupOffset.x = min.x - window.Pos.x;
    window.DC.CurrLineSize = window.DC.PrevLineSize = {};
    window.DC.CurrLineTextBaseOffset = text_baseline;
#if IMGUI_VERSION_NUM >= 18900
    window.DC.IsSameLine = window.DC.IsSetPos = false;
#endif
}

}  // namespace

void add_frame(ImVec2 min, ImVec2 max, ImU32 color, float rounding, float thickness) {
    add_frame(*ImGui::GetWindowDrawList(), min, max, color, rounding, thickness);
}

void add_frame(ImDrawList& canvas, ImVec2 min, ImVec2 max, ImU32 color, float rounding,
               float thickness) {
#if IMGUI_VERSION_NUM >= 19280  // it swapped the thickness and the flags
    canvas.AddRect(min, max, color, rounding, thickness);
#else
    canvas.AddRect(min, max, color, rounding, 0, thickness);
#endif
}

void stroke_path(ImU32 color, float thickness) {
#if IMGUI_VERSION_NUM >= 19280
    ImGui::GetWindowDrawList()->PathStroke(color, thickness);
#else
    ImGui::GetWindowDrawList()->PathStroke(color, 0, thickness);
#endif
}

bool disabled() {
    return (GImGui->CurrentItemFlags & ImGuiItemFlags_Disabled) != 0;
}

ImGuiStorage& context_storage() {
    return GImGui->CurrentWindowStack.front().Window->StateStorage;  // NewFrame's own window
}

void open_popup_at(const char* id, ImVec2 position) {
    ImGui::OpenPopup(id);
    GImGui->OpenPopupStack.back().OpenPopupPos = position;
}

void push_id(std::uint64_t key) {
    ImVector<ImGuiID>& stack = GImGui->CurrentWindow->IDStack;
    const ImGuiID id = id_within(stack.back(), key);
    if (stack.Size == stack.Capacity) return ImGui::PushOverrideID(id);  // which grows the stack
    stack.Data[stack.Size++] = id;
}

void store_uint64(ImGuiID id, std::uint64_t value) {
    ImGui::GetStateStorage()->SetInt(id, static_cast<int>(value));
    ImGui::GetStateStorage()->SetInt(~id, static_cast<int>(value >> 32U));
}

std::uint64_t stored_uint64(ImGuiID id, std::uint64_t fallback) {
    const int low = ImGui::GetStateStorage()->GetInt(id, static_cast<int>(fallback));
    const int high = ImGui::GetStateStorage()->GetInt(~id, static_cast<int>(fallback >> 32U));
    return static_cast<std::uint64_t>(high) << 32U | static_cast<std::uint32_t>(low);
}

void at_shutdown(void* object, void (*destroy)(void*)) {
    using Owned = std::pair<void*, void (*)(void*)>;
    ImGuiContextHook hook;
    hook.Type = ImGuiContextHookType_Shutdown;
    hook.UserData = new Owned(object, destroy);
    hook.Callback = [](ImGuiContext*, ImGuiContextHook* called) {
        const auto* owned = static_cast<Owned*>(called->UserData);
        owned->second(owned->first);
        delete owned;
    };
    ImGui::AddContextHook(GImGui, &hook);
}

ListNotes& list_notes() {
    auto& notes = context_object<ListNotes>(0x726f7773);  // "rows"
    if (std::exchange(notes.frame, GImGui->FrameCount) != GImGui->FrameCount) notes.rows_drawn = 0;
    return notes;
}

void place_tooltip_beside(ImVec2 min, ImVec2 max) {
    const ImVec2 middle = ImGui::GetMainViewport()->GetCenter();
    const float gap = GImGui->Style.ItemSpacing.x;
    const bool to_left = max.x > middle.x;
    const bool upwards = min.y > middle.y;
    ImGui::SetNextWindowPos({to_left ? max.x : max.x + gap, upwards ? min.y - gap : max.y + gap},
                            ImGuiCond_Always, {to_left ? 1.0F : 0.0F, upwards ? 1.0F : 0.0F});
}

#if UIKIT_IMGUI_TEXTURE_REFS

bool same_texture(const ImDrawCmd& a, const ImDrawCmd& b) {
    return a.TexRef._TexData == b.TexRef._TexData && a.TexRef._TexID == b.TexRef._TexID;
}

void push_texture(const ImDrawCmd& command) {
    ImGui::GetWindowDrawList()->PushTexture(command.TexRef);
}

void pop_texture() {
    ImGui::GetWindowDrawList()->PopTexture();
}

#else

bool same_texture(const ImDrawCmd& a, const ImDrawCmd& b) {
    return a.TextureId == b.TextureId;
}

void push_texture(const ImDrawCmd& command) {
    ImGui::GetWindowDrawList()->PushTextureID(command.TextureId);
}

void pop_texture() {
    ImGui::GetWindowDrawList()->PopTextureID();
}

#endif

void set_layout_area(ImVec2 min, ImVec2 max, float text_baseline) {
    lay_out_within(*GImGui->CurrentWindow, min, max, text_baseline);
}

void begin_next_row(std::uint64_t key, const ImVec2& min, const ImVec2& max) {
    ImGuiWindow& window = *GImGui->CurrentWindow;
    ImGuiID* const top = window.IDStack.end() - 1;
    *top = id_within(top[-1], key);
    lay_out_within(window, min, max, 0);
}

ImVec2 take_extent(ImVec2 restart) {
    return std::exchange(GImGui->CurrentWindow->DC.CursorMaxPos, restart);
}

bool mouse_is_over_window() {
    return ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows |
                                  ImGuiHoveredFlags_NoPopupHierarchy |
                                  ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
}

bool mouse_is_free() {
    return GImGui->HoveredId == 0 && GImGui->ActiveId == 0 && ImGui::IsWindowHovered();
}

bool mouse_can_be_taken() {
    const ImGuiContext& g = *GImGui;
    if (g.DragDropActive || g.MovingWindow != nullptr) return false;
    if (g.ActiveId == 0) return true;
    // Widgets that follow the mouse are the ones that also take arrow keys while they are active.
    return g.ActiveIdUsingNavDirMask == 0 &&
           g.ActiveId != ImGui::GetWindowScrollbarID(g.ActiveIdWindow, ImGuiAxis_X) &&
           g.ActiveId != ImGui::GetWindowScrollbarID(g.ActiveIdWindow, ImGuiAxis_Y);
}

void capture_mouse(ImGuiID id, bool firmly) {
    ImGui::FocusWindow(GImGui->CurrentWindow);
    ImGui::SetActiveID(id, GImGui->CurrentWindow);
    if (firmly) GImGui->ActiveIdUsingNavDirMask = (1U << ImGuiDir_COUNT) - 1;
}

Capture capture_of(ImGuiID id) {
    if (GImGui->ActiveId != id) return Capture::none;
    if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        ImGui::KeepAliveID(id);
        return Capture::held;
    }
    ImGui::ClearActiveID();
    return Capture::released;
}

bool wheel_is_over_window() {
    const ImGuiContext& g = *GImGui;
    if (!mouse_is_over_window()) return false;
    const auto scrolls = [](const ImGuiWindow* window) {
        return window != nullptr && (window->Flags & ImGuiWindowFlags_NoScrollWithMouse) == 0 &&
               (window->ScrollMax.x > 0 || window->ScrollMax.y > 0);
    };
    for (const ImGuiWindow* child = g.HoveredWindow; child != nullptr && child != g.CurrentWindow;
         child = child->ParentWindow) {
        if (scrolls(child)) return false;
    }
    return !scrolls(g.WheelingWindow);
}

#if UIKIT_IMGUI_KEY_OWNERS

bool wheel_is_claimed() {
    return ImGui::GetKeyOwner(ImGuiKey_MouseWheelY) != ~ImGuiID{0};
}

bool claim_wheel(ImGuiID id) {
    const ImGuiID owner =
        GImGui->KeysOwnerData[ImGuiKey_MouseWheelY - ImGuiKey_NamedKey_BEGIN].OwnerNext;
    if (owner != id && owner != ~ImGuiID{0}) return false;
    ImGui::SetKeyOwner(ImGuiKey_MouseWheelX, id);
    ImGui::SetKeyOwner(ImGuiKey_MouseWheelY, id);
    return true;
}

#else

bool wheel_is_claimed() {
    return GImGui->HoveredIdPreviousFrameUsingMouseWheel;
}

bool claim_wheel(ImGuiID id) {
    if (GImGui->HoveredIdUsingMouseWheel) return false;
    if (GImGui->HoveredId == 0) ImGui::SetHoveredID(id);  // only a hovered item can claim it
    GImGui->HoveredIdUsingMouseWheel = true;
    return true;
}

#endif

bool gamepad_navigates() {
    const ImGuiIO& io = ImGui::GetIO();
    return (io.ConfigFlags & ImGuiConfigFlags_NavEnableGamepad) != 0 &&
           (io.BackendFlags & ImGuiBackendFlags_HasGamepad) != 0 &&
           GImGui->NavWindowingTarget == nullptr;
}

void add_nav_stop(ImGuiID id, ImVec2 min, ImVec2 max) {
    ImGui::ItemAdd({min, max}, id);
}

bool child_is_focused(ImGuiID child) {
    return GImGui->NavWindow != nullptr && GImGui->NavWindow->ChildId == child;
}

ImGuiID nav_item() {
    return GImGui->NavId;
}

void set_nav_item(ImGuiID id, bool show_cursor) {
    ImGui::FocusWindow(GImGui->CurrentWindow);
    ImGui::SetFocusID(id, GImGui->CurrentWindow);
    show_nav_cursor(show_cursor);
}

void show_nav_cursor(bool show) {
#if UIKIT_IMGUI_NAV_CURSOR
    GImGui->NavCursorVisible = show;
    GImGui->NavHighlightItemUnderNav |= show;
#else
    GImGui->NavDisableHighlight = !show;
    GImGui->NavDisableMouseHover |= show;
#endif
}

bool keys_are_in_use() {
#if UIKIT_IMGUI_NAV_CURSOR
    return GImGui->NavCursorVisible && GImGui->NavHighlightItemUnderNav;
#else
    return !GImGui->NavDisableHighlight && GImGui->NavDisableMouseHover;
#endif
}

bool nav_target_pending() {
    return GImGui->NavJustMovedToId != 0 && !GImGui->NavIdIsAlive;
}

ImU32 nav_cursor_color() {
#if UIKIT_IMGUI_NAV_CURSOR
    return GImGui->NavCursorVisible ? ImGui::GetColorU32(ImGuiCol_NavCursor) : 0;
#else
    return GImGui->NavDisableHighlight ? 0 : ImGui::GetColorU32(ImGuiCol_NavHighlight);
#endif
}

void cancel_nav_move(bool horizontal, bool vertical) {
    const ImGuiDir way = GImGui->NavMoveDir;
    if (way == ImGuiDir_None) return;
    const bool pages = key_pressed(Key::page_up) || key_pressed(Key::page_down) ||
                       key_pressed(Key::home) || key_pressed(Key::end);
    if (pages || (way == ImGuiDir_Left || way == ImGuiDir_Right ? horizontal : vertical)) {
        ImGui::NavMoveRequestCancel();
    }
}

}  // namespace uikit::imgui::compat
