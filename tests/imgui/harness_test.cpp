#include <tests/imgui/support/ui.hpp>

#include <doctest/doctest.h>

#include <string>

namespace {

TEST_CASE("the harness reads where text is, at any scale, and leaves out what is clipped") {
    for (const float scale : {1.0F, 1.25F, 2.0F}) {
        test::Ui ui(
            [] {
                ImGui::SetCursorPos({30, 40});
                ImGui::TextUnformatted("two  words");
                ImGui::SameLine();
                ImGui::TextUnformatted("beside");
                ImGui::PushClipRect({0, 0}, {800, 100}, true);
                ImGui::GetWindowDrawList()->AddText({0, 100}, IM_COL32_WHITE, "clipped");
                ImGui::PopClipRect();
            },
            {.scale = scale});
        CHECK(ui.screen() == "two  words\nbeside\n");
        CHECK(ui.find("two").min.x == 30);
        CHECK(ui.find("two").min.y == 40);
    }
}

TEST_CASE("the harness drives stock widgets by wheel, keyboard and gamepad") {
    std::string pressed;
    float scroll = 0;
    test::Ui ui([&] {
        for (const char* name : {"a", "b", "c"}) {
            if (ImGui::Button(name)) pressed += name;
        }
        ImGui::Dummy({10, 2000});
        scroll = ImGui::GetScrollY();
    });
    ui.click("a");
    ui.press(test::Key::down);
    ui.press(test::Key::space);
    ui.press(test::Key::pad_down);
    ui.press(test::Key::pad_accept);
    CHECK(pressed == "abc");
    ui.wheel(-1);
    CHECK(scroll == 65);
}

}  // namespace
