#include <uikit/imgui/navigation.hpp>

#include <tests/imgui/list_scene.hpp>
#include <tests/support/allocations.hpp>
#include <uikit/imgui/badge.hpp>
#include <uikit/imgui/canvas.hpp>

#include <doctest/doctest.h>

#include <initializer_list>
#include <string>
#include <utility>

namespace {

namespace imgui = uikit::imgui;
using test::Key;

/// A menu on the left. On the right, a panel that holds a button, a list and a nested panel.
struct TwoPanels {
    TwoPanels() {
        imgui::enable_navigation();
        ui.frame(3);
        ui.click("one");
        pressed.clear();
    }

    void button(const char* name) {
        if (ImGui::Button(name)) pressed += name;
        if (imgui::has_focus()) focused = name;
    }

    void draw() {
        focused.clear();
        ImGui::BeginChild("menu", {100, 0});
        for (const char* name : {"one", "two", "three"}) button(name);
        ImGui::EndChild();
        ImGui::SameLine();
        ImGui::BeginChild("page");
        button("top");
        imgui::list("rows", rows,
                    [this](uikit::Index row) {
                        test::draw_row_name(row);
                        if (imgui::has_focus()) focused = test::row_name(row);
                    },
                    {.size = {300, 100}});
        if (std::exchange(wants_list, false)) imgui::focus_item();
        ImGui::BeginChild("foot");
        button("keep");
        if (has_claim) button("claim");
        ImGui::EndChild();
        ImGui::EndChild();
        backs += counts_backs && imgui::back_pressed() ? 1 : 0;
        if (claims_back) imgui::claim_back();
    }

    /// What has the focus after each press.
    std::string walk(std::initializer_list<Key> keys) {
        std::string stops;
        for (const Key key : keys) {
            ui.press(key);
            stops += (stops.empty() ? "" : ", ") + focused;
        }
        return stops;
    }

    uikit::VirtualList rows{{.count = 2, .selection = uikit::SelectionMode::single}};
    std::string pressed;
    std::string focused;
    bool has_claim = true;
    bool wants_list = false;
    bool claims_back = false;
    bool counts_backs = false;
    int backs = 0;
    test::Ui ui{[this] { draw(); }};
};

TEST_CASE_FIXTURE(TwoPanels, "arrows keep to a panel, and cross into the next at its edge") {
    CHECK(walk({Key::down, Key::down, Key::down, Key::left}) == "two, three, three, three");
    CHECK(walk({Key::right, Key::down, Key::down, Key::down, Key::down, Key::down}) ==
          "top, row 0, row 1, keep, claim, claim");
    CHECK(walk({Key::left, Key::right}) == "three, claim");
    CHECK(walk({Key::pad_up, Key::pad_up, Key::pad_up, Key::pad_up, Key::pad_left}) ==
          "keep, row 1, row 0, top, three");
    CHECK(pressed.empty());
}

TEST_CASE_FIXTURE(TwoPanels, "an arrow that is held stops at the end of a list") {
    rows.set_count(5);
    walk({Key::right, Key::down});
    ui.hold(Key::down);
    ui.frame(120);
    CHECK(focused == "row 4");
}

TEST_CASE_FIXTURE(TwoPanels, "Enter presses once, and first shows a focus that is hidden") {
    CHECK(walk({Key::enter}) == "one");
    CHECK(pressed.empty());
    ui.hold(Key::enter);
    ui.frame(60);
    CHECK(pressed == "one");
}

TEST_CASE_FIXTURE(TwoPanels, "the focus outlasts its item, and an empty list does not trap it") {
    rows.set_count(0);
    CHECK(walk({Key::right, Key::down, Key::down, Key::down}) == "top, , keep, claim");
    has_claim = false;
    ui.frame(5);
    CHECK(focused == "keep");
}

TEST_CASE_FIXTURE(TwoPanels, "after Escape, an arrow passes a long list") {
    rows.set_count(1'000'000);
    CHECK(walk({Key::right, Key::down, Key::escape, Key::down}) == "top, row 0, , keep");
}

TEST_CASE_FIXTURE(TwoPanels, "focus_item enters a list, and picks no row for a mouse user") {
    wants_list = true;
    ui.frame(6);
    CHECK(rows.selection().empty());
    CHECK(walk({Key::down, Key::down}) == "row 0, row 1");
}

TEST_CASE_FIXTURE(TwoPanels, "a claimed Escape moves no focus and is not a step back") {
    counts_backs = claims_back = true;
    CHECK(walk({Key::down, Key::escape, Key::pad_cancel}) == "two, two, two");
    CHECK(backs == 0);
    claims_back = false;
    ui.frame();
    walk({Key::escape, Key::pad_cancel});
    CHECK(backs == 2);
}

TEST_CASE("a focused badge says why it is lit, its own kind first, and then allocates nothing") {
    uikit::RedDots dots;
    const uikit::Dot home = dots.add_collection("home");
    dots.set(dots.add_module("mail", {.parent = home}), 7);
    dots.set(dots.add_module("gift", {.parent = home, .kind = uikit::DotKind::reward}), 2);
    dots.flush();
    dots.set_debug(true);
    test::Ui ui([&] {
        ImGui::Button("Quit");
        ImGui::Button("Home");
        imgui::badge(dots, home);
    });
    ui.click("Quit");
    CHECK_FALSE(ui.shows("home > gift = 2"));
    ui.press(Key::down);
    ui.frame(3);
    CHECK(ui.find("home > gift = 2").min.y < ui.find("home > mail = 7").min.y);
    const test::Allocations allocations;
    ui.frame(3);
    CHECK(allocations.count() == 0);
}

TEST_CASE("rows_drawn counts the rows of this frame's lists") {
    uikit::VirtualList rows({.count = 1'000'000, .row_size = 20});
    uikit::Index calls = 0;
    uikit::Index counted = 0;
    const test::Ui ui([&] {
        calls = 0;
        for (const char* id : {"a", "b"}) {
            imgui::list(id, rows, [&](uikit::Index) { ++calls; }, {.size = {100, 200}});
        }
        counted = imgui::rows_drawn();
    });
    CHECK(calls >= 20);
    CHECK(counted == calls);
}

TEST_CASE("arrows scroll through text that has no scrollbar, and go on past it") {
    bool has_arrived = false;
    test::Ui ui([&] {
        ImGui::Button("above");
        ImGui::BeginChild("story", {200, 100}, false, ImGuiWindowFlags_NoScrollbar);
        for (int line = 0; line < 10; ++line) ImGui::TextUnformatted("Once upon a time");
        ImGui::EndChild();
        ImGui::Button("below");
        has_arrived = imgui::has_focus();
    });
    imgui::enable_navigation();
    ui.click("above");
    for (int press = 0; press < 8; ++press) {
        ui.press(Key::down);
        ui.frame(8);
        CHECK_FALSE(imgui::focus_is_moving());
    }
    CHECK(has_arrived);
}

TEST_CASE("an arrow leaves a panel that cannot be scrolled, and does not scroll it") {
    bool has_arrived = false;
    float scroll = -1;
    test::Ui ui([&] {
        ImGui::BeginChild("hud", {200, 100}, false,
                          ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
        ImGui::Button("inside");
        ImGui::Dummy({150, 400});
        scroll = ImGui::GetScrollY();
        ImGui::EndChild();
        ImGui::Button("below");
        has_arrived = imgui::has_focus();
    });
    imgui::enable_navigation();
    ui.click("inside");
    ui.press(Key::down);
    ui.frame(8);
    CHECK(has_arrived);
    CHECK(scroll == 0);
}

TEST_CASE("the stick that pans a canvas does not scroll the page around it") {
    float pan = 0;
    float scroll = -1;
    test::Ui ui([&] {
        ImGui::BeginChild("page", {300, 200});
        ImGui::Button("Quit");
        imgui::canvas("map", {200, 100});
        pan += imgui::steering().pan.y;
        ImGui::Dummy({100, 900});
        scroll = ImGui::GetScrollY();
        ImGui::EndChild();
    });
    imgui::enable_navigation();
    ui.click("Quit");
    ui.press(Key::down);
    ui.tilt_stick({0, 1});
    ui.frame(10);
    CHECK(pan > 0);
    CHECK(scroll == 0);

    ui.tilt_stick({0, 0});
    ui.press(Key::up);
    ui.tilt_stick({0, 1});
    ui.frame(10);
    CHECK(scroll > 0);
}

TEST_CASE("keys, bumpers and the stick steer only the canvas that has the focus") {
    imgui::Steering sum;
    test::Ui ui([&] {
        ImGui::Button("Quit");
        imgui::canvas("map", {200, 100});
        const imgui::Steering now = imgui::steering();
        sum = {sum.zoom + now.zoom, {sum.pan.x + now.pan.x, sum.pan.y + now.pan.y}};
    });
    ui.click("Quit");
    ui.type("+d");
    CHECK_FALSE(sum);
    ui.press(Key::down);
    ui.type("++-d");
    ui.press(Key::pad_next);
    CHECK(sum.zoom == 2);
    CHECK(sum.pan.x > 0);
    CHECK(sum.pan.y == 0);
    ui.tilt_stick({0, -1});
    ui.frame(3);
    CHECK(sum.pan.y < 0);
}

TEST_CASE("an arrow goes on from the card that a carousel was turned to") {
    for (const bool loop : {true, false}) {
        test::ListScene scene({.count = 9,
                               .row_size = 100,
                               .axis = uikit::Axis::horizontal,
                               .loop = loop,
                               .snap = uikit::Align::center});
        scene.list.scroll_to(1, uikit::Align::center);
        scene.ui.frame();
        scene.ui.click("row 1");
        scene.list.scroll_by(400);
        scene.ui.frame(60);
        scene.ui.press(Key::right);
        CHECK(scene.focus() == 6);
        for (int press = 0; press < 6; ++press) scene.ui.press(Key::left);
        CHECK(scene.focus() == 0);
    }
}

}  // namespace
