#include <uikit/imgui/detail/compat.hpp>

#include <uikit/core/message.hpp>

#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

static_assert(IMGUI_VERSION_NUM >= 18600, "uikit needs Dear ImGui 1.86 or later");

// Input became a queue of events in 1.87, and the gamepad's buttons became keys.
#define UIKIT_IMGUI_INPUT_EVENTS (IMGUI_VERSION_NUM >= 18700)
// Since 1.92 a font is baked for each size, as its glyphs are first drawn.
#define UIKIT_IMGUI_BAKED_FONTS (IMGUI_VERSION_NUM >= 19200)
// Since 1.89 the wheel is a key that an item can own.
#define UIKIT_IMGUI_KEY_OWNERS (IMGUI_VERSION_NUM >= 18900)
// 1.91.4 renamed the navigation highlight to cursor, and turned its flag around.
#define UIKIT_IMGUI_NAV_CURSOR (IMGUI_VERSION_NUM >= 19140)

namespace uikit::imgui::compat {
namespace {

/// An `ImGuiKey`, or in 1.86 an `ImGuiNavInput` for a gamepad button.
auto native(Key key) {
    // clang-format off
    static constexpr std::array keys{
        ImGuiKey_Tab, ImGuiKey_LeftArrow, ImGuiKey_RightArrow, ImGuiKey_UpArrow, ImGuiKey_DownArrow,
        ImGuiKey_PageUp, ImGuiKey_PageDown, ImGuiKey_Home, ImGuiKey_End, ImGuiKey_Backspace,
        ImGuiKey_Space, ImGuiKey_Enter, ImGuiKey_Escape, ImGuiKey_A};
    static constexpr std::array buttons{
#if UIKIT_IMGUI_INPUT_EVENTS
        ImGuiKey_GamepadDpadLeft, ImGuiKey_GamepadDpadRight, ImGuiKey_GamepadDpadUp,
        ImGuiKey_GamepadDpadDown, ImGuiKey_GamepadFaceDown, ImGuiKey_GamepadFaceRight,
        ImGuiKey_GamepadFaceUp, ImGuiKey_GamepadL1, ImGuiKey_GamepadR1};
#else
        ImGuiNavInput_DpadLeft, ImGuiNavInput_DpadRight, ImGuiNavInput_DpadUp,
        ImGuiNavInput_DpadDown, ImGuiNavInput_Activate, ImGuiNavInput_Cancel,
        ImGuiNavInput_Input, ImGuiNavInput_FocusPrev, ImGuiNavInput_FocusNext};
#endif
    // clang-format on
    const auto index = static_cast<std::size_t>(key);
    if (key < Key::pad_left) return static_cast<ImGuiKey>(keys.at(index));
    return static_cast<ImGuiKey>(buttons.at(index - static_cast<std::size_t>(Key::pad_left)));
}

template <class Font>
void visit_glyphs(const Font& font, float size, CallbackRef<void(const Glyph&)> visit) {
    const float space = font.IndexAdvanceX.Size > ' ' ? font.IndexAdvanceX[' '] : 0.0F;
    for (const ImFontGlyph& glyph : font.Glyphs) {
        if (!glyph.Visible || glyph.X0 == glyph.X1) continue;
        visit({.character = static_cast<char32_t>(glyph.Codepoint),
               .min = {glyph.X0, glyph.Y0},
               .max = {glyph.X1, glyph.Y1},
               .uv_min = {glyph.U0, glyph.V0},
               .uv_max = {glyph.U1, glyph.V1},
               .advance = glyph.AdvanceX,
               .space_advance = space,
               .line_height = size});
    }
}

}  // namespace

#if UIKIT_IMGUI_INPUT_EVENTS

bool pressed(Key key, bool repeat) {
    return ImGui::IsKeyPressed(native(key), repeat);
}

ImVec2 left_stick() {
    const auto tilt = [](ImGuiKey key) { return ImGui::GetKeyData(key)->AnalogValue; };
    return {tilt(ImGuiKey_GamepadLStickRight) - tilt(ImGuiKey_GamepadLStickLeft),
            tilt(ImGuiKey_GamepadLStickDown) - tilt(ImGuiKey_GamepadLStickUp)};
}

void feed_key(Key key, bool down) {
#if IMGUI_VERSION_NUM >= 18900
    const ImGuiKey modifier = key == Key::ctrl ? ImGuiMod_Ctrl : ImGuiMod_Shift;
#else
    const ImGuiKey modifier = key == Key::ctrl ? ImGuiKey_ModCtrl : ImGuiKey_ModShift;
#endif
    ImGui::GetIO().AddKeyEvent(key == Key::ctrl || key == Key::shift ? modifier : native(key),
                               down);
}

void feed_left_stick(ImVec2 tilt) {
    const auto feed = [](ImGuiKey key, float amount) {
        ImGui::GetIO().AddKeyAnalogEvent(key, amount > 0, std::max(amount, 0.0F));
    };
    feed(ImGuiKey_GamepadLStickLeft, -tilt.x);
    feed(ImGuiKey_GamepadLStickRight, tilt.x);
    feed(ImGuiKey_GamepadLStickUp, -tilt.y);
    feed(ImGuiKey_GamepadLStickDown, tilt.y);
}

void feed_mouse_position(ImVec2 position) {
    ImGui::GetIO().AddMousePosEvent(position.x, position.y);
}

void feed_mouse_button(ImGuiMouseButton button, bool down) {
    ImGui::GetIO().AddMouseButtonEvent(button, down);
}

void feed_wheel(ImVec2 notches) {
    ImGui::GetIO().AddMouseWheelEvent(notches.x, notches.y);
}

#else

bool pressed(Key key, bool repeat) {
    if (key < Key::pad_left) return ImGui::IsKeyPressed(ImGui::GetKeyIndex(native(key)), repeat);
    return ImGui::IsNavInputTest(native(key),
                                 repeat ? ImGuiInputReadMode_Repeat : ImGuiInputReadMode_Pressed);
}

ImVec2 left_stick() {
    const auto& tilt = ImGui::GetIO().NavInputs;
    return {tilt[ImGuiNavInput_LStickRight] - tilt[ImGuiNavInput_LStickLeft],
            tilt[ImGuiNavInput_LStickDown] - tilt[ImGuiNavInput_LStickUp]};
}

void feed_key(Key key, bool down) {
    ImGuiIO& io = ImGui::GetIO();
    if (key == Key::ctrl) {
        io.KeyCtrl = down;
    } else if (key == Key::shift) {
        io.KeyShift = down;
    } else if (key >= Key::pad_left) {
        io.NavInputs[native(key)] = down ? 1.0F : 0.0F;
    } else {
        int& code = io.KeyMap[native(key)];
        if (code < 0) code = native(key);  // no backend has mapped the keys
        io.KeysDown[code] = down;
    }
}

void feed_left_stick(ImVec2 tilt) {
    auto& inputs = ImGui::GetIO().NavInputs;
    inputs[ImGuiNavInput_LStickLeft] = std::max(-tilt.x, 0.0F);
    inputs[ImGuiNavInput_LStickRight] = std::max(tilt.x, 0.0F);
    inputs[ImGuiNavInput_LStickUp] = std::max(-tilt.y, 0.0F);
    inputs[ImGuiNavInput_LStickDown] = std::max(tilt.y, 0.0F);
}

void feed_mouse_position(ImVec2 position) {
    ImGui::GetIO().MousePos = position;
}

void feed_mouse_button(ImGuiMouseButton button, bool down) {
    ImGui::GetIO().MouseDown[button] = down;
}

void feed_wheel(ImVec2 notches) {
    ImGui::GetIO().MouseWheelH += notches.x;
    ImGui::GetIO().MouseWheel += notches.y;
}

#endif

void for_each_glyph(CallbackRef<void(const Glyph&)> visit) {
    const ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
#if UIKIT_IMGUI_BAKED_FONTS
    for (int i = 0; i < atlas.Builder->BakedPool.Size; ++i) {
        const ImFontBaked& baked = atlas.Builder->BakedPool[i];
        if (!baked.WantDestroy) visit_glyphs(baked, baked.Size, visit);
    }
#else
    for (const ImFont* font : atlas.Fonts) visit_glyphs(*font, font->FontSize, visit);
#endif
}

bool uses_font_atlas(const ImDrawCmd& command) {
#if UIKIT_IMGUI_BAKED_FONTS
    return command.TexRef._TexData == ImGui::GetIO().Fonts->TexData;
#else
    return command.TextureId == ImGui::GetIO().Fonts->TexID;
#endif
}

void build_font_without_renderer(std::string_view extra) {
    constexpr int size = 13;
    ImGuiIO& io = ImGui::GetIO();
    ImFontConfig config;
    config.SizePixels = size;
    config.OversampleH = 1;
    config.PixelSnapH = true;
#if UIKIT_IMGUI_BAKED_FONTS
    io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
#endif
    ImFont* font = io.Fonts->AddFontDefault(&config);
    while (!extra.empty()) {
        const uikit::detail::CodePoint character = uikit::detail::first_code_point(extra);
        extra.remove_prefix(character.size);
        if (character.value <= 0xFF) continue;  // the default font has Latin-1
#if UIKIT_IMGUI_BAKED_FONTS
        ImFontGlyph glyph;
        glyph.Codepoint = character.value & 0x1FFFFFU;
        glyph.Visible = 1;
        glyph.AdvanceX = glyph.X1 = glyph.Y1 = size;
        glyph.PackId = io.Fonts->AddCustomRect(size, size);
        ImFontAtlasBakedAddFontGlyph(io.Fonts, font->GetFontBaked(size), nullptr, &glyph);
#else
        io.Fonts->AddCustomRectFontGlyph(font, static_cast<ImWchar>(character.value), size, size,
                                         size);
#endif
    }
#if !UIKIT_IMGUI_BAKED_FONTS
    io.Fonts->Build();
#endif
}

bool begin_tooltip() {
#if IMGUI_VERSION_NUM >= 18940
    return ImGui::BeginTooltip();
#else
    ImGui::BeginTooltip();
    return true;
#endif
}

void add_frame(ImVec2 min, ImVec2 max, ImU32 color, float rounding, float thickness) {
#if IMGUI_VERSION_NUM >= 19280  // it swapped the thickness and the flags
    ImGui::GetWindowDrawList()->AddRect(min, max, color, rounding, thickness);
#else
    ImGui::GetWindowDrawList()->AddRect(min, max, color, rounding, 0, thickness);
#endif
}

bool disabled() {
    return (GImGui->CurrentItemFlags & ImGuiItemFlags_Disabled) != 0;
}

void push_id(std::uint64_t key) {
    // Once a row, so quicker than ImGui's bytewise hash. Keys with one upper half never collide.
    ImVector<ImGuiID>& stack = GImGui->CurrentWindow->IDStack;
    const auto upper = static_cast<ImGuiID>((key >> 32U) * 0x9E3779B97F4A7C15U >> 32U);
    const ImGuiID id = (stack.back() + upper + static_cast<ImGuiID>(key) + 1) * 0x9E3779B1U;
    if (stack.Size == stack.Capacity) return ImGui::PushOverrideID(id);  // which grows the stack
    stack.Data[stack.Size++] = id;
}

void set_layout_area(ImVec2 min, ImVec2 max, float text_baseline) {
    ImGuiWindow& window = *GImGui->CurrentWindow;
    window.WorkRect = window.ParentWorkRect = window.ContentRegionRect = {min, max};
    window.DC.CursorPos = window.DC.CursorPosPrevLine = min;
    window.DC.Indent.x = window.DC.GroupOffset.x = min.x - window.Pos.x;
    window.DC.CurrLineSize = window.DC.PrevLineSize = {};
    window.DC.CurrLineTextBaseOffset = text_baseline;
#if IMGUI_VERSION_NUM >= 18900
    window.DC.IsSameLine = window.DC.IsSetPos = false;
#endif
}

ImVec2 take_extent(ImVec2 restart) {
    return std::exchange(GImGui->CurrentWindow->DC.CursorMaxPos, restart);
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

void grip_mouse(ImGuiID id, bool firmly) {
    ImGui::FocusWindow(GImGui->CurrentWindow);
    ImGui::SetActiveID(id, GImGui->CurrentWindow);
    if (firmly) GImGui->ActiveIdUsingNavDirMask = (1U << ImGuiDir_COUNT) - 1;
}

Grip grip_of(ImGuiID id) {
    if (GImGui->ActiveId != id) return Grip::none;
    if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        ImGui::KeepAliveID(id);
        return Grip::held;
    }
    ImGui::ClearActiveID();
    return Grip::released;
}

bool wheel_is_here() {
    const ImGuiContext& g = *GImGui;
    if (!ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows |
                                ImGuiHoveredFlags_NoPopupHierarchy |
                                ImGuiHoveredFlags_AllowWhenBlockedByActiveItem)) {
        return false;
    }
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

void add_nav_stop(ImGuiID id, ImVec2 min, ImVec2 max) {
    ImGui::ItemAdd({min, max}, id);
}

ImGuiID nav_item() {
    return GImGui->NavId;
}

void set_nav_item(ImGuiID id, bool show_cursor) {
    ImGui::FocusWindow(GImGui->CurrentWindow);
    ImGui::SetFocusID(id, GImGui->CurrentWindow);
#if UIKIT_IMGUI_NAV_CURSOR
    GImGui->NavCursorVisible = show_cursor;
#else
    GImGui->NavDisableHighlight = !show_cursor;
#endif
}

bool nav_is_on_its_way() {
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
    const bool pages =
        pressed(Key::page_up) || pressed(Key::page_down) || pressed(Key::home) || pressed(Key::end);
    if (pages || (way == ImGuiDir_Left || way == ImGuiDir_Right ? horizontal : vertical)) {
        ImGui::NavMoveRequestCancel();
    }
}

}  // namespace uikit::imgui::compat
