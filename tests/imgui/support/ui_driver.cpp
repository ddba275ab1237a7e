#include <tests/imgui/support/ui_driver.hpp>

#include <uikit/imgui/navigation.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <cstddef>
#include <utility>

namespace test {

void UiDriver::frame(int count) {
    for (int i = 0; i < count; ++i) {
        run_frame();
        hands_.wheel = {};
        hands_.typed.clear();
        texts_are_current_ = false;
    }
}

void UiDriver::feed_input() const {
    ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_HasGamepad;
    feed_mouse_position(hands_.mouse);
    for (std::size_t i = 0; i < hands_.buttons.size(); ++i) {
        feed_mouse_button(static_cast<int>(i), hands_.buttons[i]);
    }
    feed_wheel(hands_.wheel);
    ImGui::GetIO().AddInputCharactersUTF8(hands_.typed.c_str());
    for (std::size_t i = 0; i < hands_.keys.size(); ++i)
        feed_key(static_cast<Key>(i), hands_.keys[i]);
    feed_left_stick(hands_.stick);
}

void UiDriver::move_mouse(ImVec2 to) {
    hands_.mouse = to;
    frame(2);
}

void UiDriver::mouse_down(ImGuiMouseButton button) {
    hands_.buttons.at(static_cast<std::size_t>(button)) = true;
    frame();
}

void UiDriver::mouse_up(ImGuiMouseButton button) {
    hands_.buttons.at(static_cast<std::size_t>(button)) = false;
    frame(2);
}

void UiDriver::click(ImVec2 at, ImGuiMouseButton button) {
    move_mouse(at);
    ImGui::GetIO().MouseClickedTime[button] = -FLT_MAX;
    mouse_down(button);
    mouse_up(button);
}

void UiDriver::click(std::string_view text, ImGuiMouseButton button) {
    click(find(text).middle, button);
}

void UiDriver::double_click(ImVec2 at) {
    click(at);
    mouse_down();
    mouse_up();
}

void UiDriver::drag(ImVec2 from, ImVec2 to, int steps) {
    move_mouse(from);
    ImGui::GetIO().MouseClickedTime[0] = -FLT_MAX;
    mouse_down();
    for (int step = 1; step <= steps; ++step) {
        const float part = static_cast<float>(step) / static_cast<float>(steps);
        hands_.mouse = {from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part};
        frame();
    }
    mouse_up();
}

void UiDriver::wheel(float notches, float sideways) {
    hands_.wheel = {sideways, notches};
    frame(2);
}

void UiDriver::press(Key key) {
    hold(key);
    frame();
    hold(key, false);
    frame(2);
    for (int frames = 0; uikit::imgui::focus_is_moving(); ++frames) {
        REQUIRE_MESSAGE(frames < 20, "the focus does not come to rest");
        frame();
    }
}

void UiDriver::press(Key modifier, Key key) {
    hold(modifier);
    frame();
    press(key);
    hold(modifier, false);
    frame();
}

void UiDriver::type(std::string_view text) {
    hands_.typed = text;
    frame(2);
}

const std::vector<ShownText>& UiDriver::texts() {
    if (!std::exchange(texts_are_current_, true)) texts_ = read_screen_text(*ImGui::GetDrawData());
    return texts_;
}

std::string UiDriver::screen() {
    std::string lines;
    for (const ShownText& shown : texts()) lines.append(shown.text).append("\n");
    return lines;
}

bool UiDriver::shows(std::string_view text) {
    return std::any_of(texts().begin(), texts().end(),
                       [&](const ShownText& shown) { return shown.text == text; });
}

ShownText UiDriver::find(std::string_view text) {
    const bool whole = shows(text);
    for (const ShownText& shown : texts()) {
        if (whole ? shown.text == text : shown.text.find(text) != std::string::npos) return shown;
    }
    FAIL("\"" << text << "\" is not on the screen, which shows:\n" << screen());
    return {};
}

}  // namespace test
