#include <tests/imgui/list_scene.hpp>
#include <uikit/imgui/list.hpp>
#include <uikit/imgui/text.hpp>

#include <doctest/doctest.h>

#include <string>

namespace {

using test::Key;
using test::ListScene;
using uikit::Index;

TEST_CASE("focus row 5, wheel to row 500, press Down: row 6 is focused and in view") {
    ListScene scene({.count = 1000});
    scene.ui.click("row 5");
    scene.ui.wheel(-154);
    REQUIRE(scene.shows(501));
    scene.ui.press(Key::down);
    CHECK(scene.focus() == 6);
    CHECK(scene.y_of(6) == 0);
}

TEST_CASE("arrows, pages, Home, End and Ctrl+A work through 10^16 rows") {
    constexpr Index count = 10'000'000'000'000'000;
    for (const bool imgui_navigation : {true, false}) {
        ListScene scene({.count = count, .selection = uikit::SelectionMode::multiple});
        if (!imgui_navigation) ImGui::GetIO().ConfigFlags = 0;
        scene.ui.click("row 0");
        scene.ui.press(Key::page_down);
        CHECK(scene.focus() == 20);
        CHECK(scene.y_of(20) == 380);
        scene.ui.press(Key::end);
        CHECK(scene.y_of(count - 1) == 380);
        scene.ui.press(Key::page_up);
        scene.ui.press(Key::shift, Key::up);
        CHECK(scene.focus() == count - 22);
        CHECK(scene.list.selection().count() == 2);
        scene.ui.press(Key::ctrl, Key::a);
        CHECK(scene.list.selection().count() == count);
        scene.ui.press(Key::home);
        scene.ui.press(Key::ctrl, Key::down);
        scene.ui.press(Key::space);
        CHECK(scene.list.selection().count() == 2);
        scene.ui.press(Key::enter);
        CHECK(scene.events.activated == 1);
    }
}

TEST_CASE("a gamepad alone enters a list, works it and leaves") {
    uikit::VirtualList list({.count = 1000, .selection = uikit::SelectionMode::multiple});
    Index activated = uikit::no_row;
    std::string pressed;
    test::Ui ui([&] {
        if (ImGui::Button("before")) pressed += "before ";
        const auto events =
            uikit::imgui::list("rows", list, test::draw_row_name, {.size = {300, 400}});
        if (events.activated != uikit::no_row) activated = events.activated;
        if (ImGui::Button("after")) pressed += "after ";
    });
    ui.click("before");
    for (const Key key : {Key::pad_down, Key::pad_accept}) ui.press(key);
    CHECK(activated == uikit::no_row);
    CHECK(list.selection().focus() == 0);
    for (const Key key :
         {Key::pad_extra, Key::pad_down, Key::pad_next, Key::pad_extra, Key::pad_accept}) {
        ui.press(key);
    }
    CHECK(activated == 21);
    CHECK(list.selection().count() == 2);

    const double before = list.offset_of(0);
    ui.tilt_stick({0, 1});
    ui.frame(30);
    ui.tilt_stick({});
    CHECK(before - list.offset_of(0) == doctest::Approx(650));

    for (const Key key : {Key::pad_cancel, Key::pad_down, Key::pad_accept}) ui.press(key);
    CHECK(pressed == "before after ");
}

TEST_CASE("with ImGui's gamepad navigation off, the pad does nothing") {
    ListScene scene({.count = 1000, .selection = uikit::SelectionMode::multiple});
    scene.ui.click("row 3");
    ImGui::GetIO().ConfigFlags &= ~ImGuiConfigFlags_NavEnableGamepad;
    scene.ui.tilt_stick({0, 1});
    for (const Key key : {Key::pad_down, Key::pad_next, Key::pad_extra, Key::pad_accept})
        scene.ui.press(key);
    CHECK(scene.focus() == 3);
    CHECK(scene.list.selection().contains(3));
    CHECK(scene.events.activated == uikit::no_row);
    CHECK(scene.list.at_start());
}

#if IMGUI_VERSION_NUM >= 19100
TEST_CASE("with ImGui's buttons swapped, the other one activates") {
    ListScene scene({.count = 10});
    ImGui::GetIO().ConfigNavSwapGamepadButtons = true;
    scene.ui.click("row 3");
    scene.ui.press(Key::pad_cancel);
    CHECK(scene.events.activated == 3);
    scene.ui.press(Key::pad_down);
    scene.ui.press(Key::pad_accept);
    CHECK(scene.events.activated == 3);
}
#endif

TEST_CASE("Space only toggles, and Enter only activates") {
    ListScene scene({.count = 10, .selection = uikit::SelectionMode::multiple});
    scene.ui.click("row 3");
    scene.ui.press(Key::space);
    CHECK(scene.list.selection().empty());
    CHECK(scene.events.activated == uikit::no_row);
    scene.ui.press(Key::enter);
    CHECK(scene.list.selection().empty());
    CHECK(scene.events.activated == 3);
}

TEST_CASE("with every chapter collapsed, the gamepad can still open one") {
    for (const int columns : {0, 4}) {
        ListScene scene(
            {.count = 5, .columns = columns, .selection = uikit::SelectionMode::single});
        scene.list.set_sections([](Index row) { return row; });
        for (const Key key : {Key::pad_down, Key::pad_accept}) scene.ui.press(key);  // enters it
        for (int press = 0; press < 9; ++press) scene.ui.press(Key::pad_down);
        scene.ui.press(Key::pad_up);
        scene.ui.press(Key::pad_accept);
        CHECK(scene.events.activated == 3);
        CHECK(scene.list.selection().empty());
        CHECK(!scene.events.selection_changed);
    }
}

TEST_CASE("Right goes to the focused row's own button, and Down goes on from that row") {
    ListScene scene({.count = 1000, .row_size = 24});
    Index bought = uikit::no_row;
    scene.draw_row = [&](Index row) {
        test::draw_row_name(row);
        ImGui::SameLine(100);
        if (ImGui::Button("buy")) bought = row;
    };
    scene.ui.click("row 3");
    for (const Key key : {Key::down, Key::right, Key::space}) scene.ui.press(key);
    CHECK(bought == 4);
    for (const Key key : {Key::down, Key::enter}) scene.ui.press(key);
    CHECK(scene.events.activated == 5);
    CHECK(bought == 4);
}

TEST_CASE("a text field in a row keeps the keys, and stays with its item as rows arrive above") {
    ListScene scene({.count = 100, .row_size = 24});
    Index edited = 3;
    std::string note;
    scene.draw_row = [&](Index row) {
        std::string other;
        uikit::imgui::search_box("note", row == edited ? note : other, test::row_name(row));
    };
    scene.ui.click("row 3");
    scene.ui.type("bc");
    scene.list.insert(1, 2);
    edited += 2;
    scene.ui.press(Key::home);
    scene.ui.type("a");
    CHECK(note == "abc");
    CHECK(scene.focus() == 5);
}

TEST_CASE("all four arrows move through a grid") {
    ListScene scene({.count = 10, .row_size = 50, .columns = 4});
    scene.ui.click("row 1");
    for (const Key key : {Key::right, Key::down, Key::right}) scene.ui.press(key);
    CHECK(scene.focus() == 7);
    scene.ui.press(Key::down);
    CHECK(scene.focus() == 9);
    for (const Key key : {Key::pad_left, Key::pad_up}) scene.ui.press(key);
    CHECK(scene.focus() == 4);
}

}  // namespace
