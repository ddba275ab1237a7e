#include <uikit/imgui/text.hpp>

#include <tests/imgui/support/ui.hpp>
#include <tests/support/allocations.hpp>

#include <doctest/doctest.h>

#include <string>

namespace {

namespace imgui = uikit::imgui;

TEST_CASE("every text widget shows percent signs, hashes and Chinese as written") {
    for (const std::string name : {"100%s %n", "a##b", "###c", "#1 fan#", "金币 x2"}) {
        test::Ui ui(
            [&] {
                imgui::text(name);
                imgui::text_disabled(name);
                imgui::text_wrapped(name);
                imgui::button(name);
                imgui::tooltip(name);
                ImGui::Button(imgui::Label(name, "id").c_str());
                ImGui::PushID(1);
                imgui::selectable(name);
                ImGui::PopID();
                ImGui::PushID(2);
                imgui::tree_node(name, ImGuiTreeNodeFlags_CollapsingHeader);
                ImGui::PopID();
                std::string query;
                imgui::search_box("find", query, name);
            },
            {.glyphs = "金币"});
        ui.move_mouse(ui.texts().at(3).middle);
        std::string expected;
        for (int widget = 0; widget < 9; ++widget) expected += name + '\n';
        CHECK(ui.screen() == expected);
    }
}

TEST_CASE("labels that differ only before ### are different buttons") {
    std::string clicked;
    test::Ui ui([&] {
        for (const char* name : {"a###x", "b###x", ""}) {
            if (imgui::button(name)) clicked += name;
        }
    });
    ui.click("b###x");
    CHECK(clicked == "b###x");
}

TEST_CASE("a label with an id keeps its widget's state when the text changes") {
    std::string name = "Mail (1)";
    test::Ui ui([&] {
        if (ImGui::CollapsingHeader(imgui::Label(name, "mail").c_str())) imgui::text("open");
    });
    ui.click(name);
    name = "Mail (2)";
    ui.frame();
    CHECK(ui.screen() == "Mail (2)\nopen\n");
}

TEST_CASE("a label of any length is kept whole, and a short one allocates nothing") {
    for (const std::size_t size : {511U, 512U, 5000U}) {
        const std::string name(size, 'x');
        const test::Allocations allocations;
        const imgui::Label label(name);
        CHECK((allocations.count() == 0) == (size < 512));
        CHECK(label.c_str() == name);
    }
}

TEST_CASE("a search box edits a string of any length") {
    std::string query;
    int changes = 0;
    test::Ui ui([&] { changes += imgui::search_box("find", query) ? 1 : 0; });
    ui.click("Search");
    const std::string typed = "剑 " + std::string(300, 'a');
    ui.type(typed + "b");
    ui.press(test::Key::backspace);
    CHECK(query == typed);
    CHECK(changes == 2);
}

}  // namespace
