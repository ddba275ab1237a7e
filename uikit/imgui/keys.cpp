#include <uikit/imgui/keys.hpp>

#include <imgui_internal.h>

#include <array>
#include <cstddef>

// Input became a queue of events in 1.87, and the gamepad's buttons became keys.
#define UIKIT_IMGUI_PAD_KEYS (IMGUI_VERSION_NUM >= 18700)
// 1.91 added the setting that swaps the buttons that accept and cancel.
#define UIKIT_IMGUI_PAD_SWAP (IMGUI_VERSION_NUM >= 19100)

namespace uikit::imgui {
namespace {

/// By `Key`: an `ImGuiKey`, or in 1.86 an `ImGuiNavInput` for a gamepad button.
// clang-format off
constexpr std::array<int, 21> imgui_keys{
    ImGuiKey_LeftArrow, ImGuiKey_RightArrow, ImGuiKey_UpArrow, ImGuiKey_DownArrow,
    ImGuiKey_PageUp, ImGuiKey_PageDown, ImGuiKey_Home, ImGuiKey_End,
    ImGuiKey_Space, ImGuiKey_Enter, ImGuiKey_Escape, ImGuiKey_A,
#if UIKIT_IMGUI_PAD_KEYS
    ImGuiKey_GamepadDpadLeft, ImGuiKey_GamepadDpadRight, ImGuiKey_GamepadDpadUp,
    ImGuiKey_GamepadDpadDown, ImGuiKey_GamepadFaceDown, ImGuiKey_GamepadFaceUp,
    ImGuiKey_GamepadL1, ImGuiKey_GamepadR1, ImGuiKey_GamepadFaceRight};
#else
    ImGuiNavInput_DpadLeft, ImGuiNavInput_DpadRight, ImGuiNavInput_DpadUp,
    ImGuiNavInput_DpadDown, ImGuiNavInput_Activate, ImGuiNavInput_Input,
    ImGuiNavInput_FocusPrev, ImGuiNavInput_FocusNext, ImGuiNavInput_Cancel};
#endif
// clang-format on

}  // namespace

bool key_pressed(Key key, bool repeat) {
    const int code = imgui_keys[static_cast<std::size_t>(key)];
#if UIKIT_IMGUI_PAD_SWAP
    if (ImGui::GetIO().ConfigNavSwapGamepadButtons) {
        if (key == Key::pad_accept) return ImGui::IsKeyPressed(ImGuiKey_GamepadFaceRight, repeat);
        if (key == Key::pad_cancel) return ImGui::IsKeyPressed(ImGuiKey_GamepadFaceDown, repeat);
    }
#endif
#if UIKIT_IMGUI_PAD_KEYS
    return ImGui::IsKeyPressed(static_cast<ImGuiKey>(code), repeat);
#else
    if (key < Key::pad_left) return ImGui::IsKeyPressed(ImGui::GetKeyIndex(code), repeat);
    // 1.86 passes Space, Enter and Escape off as these three buttons.
    if (key == Key::pad_accept || key == Key::pad_extra || key == Key::pad_cancel) {
        const ImGuiKey twin = key == Key::pad_accept  ? ImGuiKey_Space
                              : key == Key::pad_extra ? ImGuiKey_Enter
                                                      : ImGuiKey_Escape;
        if (ImGui::IsKeyDown(ImGui::GetKeyIndex(twin))) return false;
    }
    return ImGui::IsNavInputTest(code,
                                 repeat ? ImGuiInputReadMode_Repeat : ImGuiInputReadMode_Pressed);
#endif
}

ImVec2 left_stick() {
#if UIKIT_IMGUI_PAD_KEYS
    const auto tilt = [](ImGuiKey key) { return ImGui::GetKeyData(key)->AnalogValue; };
    return {tilt(ImGuiKey_GamepadLStickRight) - tilt(ImGuiKey_GamepadLStickLeft),
            tilt(ImGuiKey_GamepadLStickDown) - tilt(ImGuiKey_GamepadLStickUp)};
#else
    const auto& tilt = ImGui::GetIO().NavInputs;
    return {tilt[ImGuiNavInput_LStickRight] - tilt[ImGuiNavInput_LStickLeft],
            tilt[ImGuiNavInput_LStickDown] - tilt[ImGuiNavInput_LStickUp]};
#endif
}

}  // namespace uikit::imgui
