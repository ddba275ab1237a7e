#include <tests/imgui/support/backend.hpp>

#include <uikit/core/message.hpp>

#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <cstddef>

// Input became a queue of events in 1.87, and the gamepad's buttons became keys.
#define UIKIT_IMGUI_INPUT_EVENTS (IMGUI_VERSION_NUM >= 18700)
// Since 1.92 a font is baked for each size, as its glyphs are first drawn.
#define UIKIT_IMGUI_BAKED_FONTS (IMGUI_VERSION_NUM >= 19200)

namespace test {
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
void visit_glyphs(const Font& font, float size, uikit::CallbackRef<void(const Glyph&)> visit) {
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

void for_each_glyph(uikit::CallbackRef<void(const Glyph&)> visit) {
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

}  // namespace test
