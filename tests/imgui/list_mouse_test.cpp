#include <tests/imgui/list_scene.hpp>
#include <tests/support/allocations.hpp>
#include <uikit/imgui/list.hpp>

#include <doctest/doctest.h>

#include <vector>

namespace {

using test::Key;
using test::ListScene;
using uikit::Index;

constexpr Index ten_quadrillion = 10'000'000'000'000'000;

TEST_CASE("a list of 10^16 rows moves by the pixel under the wheel and a drag") {
    ListScene scene({.count = ten_quadrillion, .row_size = 24, .glide_seconds = 0});
    const Index row = ten_quadrillion - 1000;
    scene.list.scroll_to(row - 10);
    scene.ui.move_mouse({100, 100});
    CHECK(scene.y_of(row) == 240);
    scene.ui.wheel(-1);
    CHECK(scene.y_of(row) == 240 - 65);
    scene.ui.mouse_down();
    scene.ui.move_mouse({100, 120});
    CHECK(scene.y_of(row) == 175 + 20);
    scene.ui.move_mouse({100, 119});
    CHECK(scene.y_of(row) == 175 + 19);
    scene.ui.mouse_up();
    CHECK(scene.events.clicked == uikit::no_row);
}

TEST_CASE("the scrollbar's thumb can be grabbed, and reaches both ends of 10^16 rows") {
    for (const bool measured : {false, true}) {
        ListScene scene({.count = ten_quadrillion, .row_size = 40, .measured = measured});
        scene.ui.drag({293, 15}, {293, 500});
        CHECK(scene.y_of(ten_quadrillion - 1) == (measured ? 400 - 13 : 400 - 40));
        scene.ui.drag({293, 385}, {100, -50});
        CHECK(scene.y_of(0) == 0);

        scene.list.scroll_to(ten_quadrillion / 2 + 7);
        scene.ui.click(ImVec2{293, 203});
        CHECK(scene.y_of(ten_quadrillion / 2 + 7) == 0);
        scene.ui.click(ImVec2{293, 300});
        CHECK(scene.list.fraction() == doctest::Approx(0.765).epsilon(0.01));
    }
}

TEST_CASE("a fling glides on, and a press catches it without clicking") {
    ListScene scene({.count = 1000, .selection = uikit::SelectionMode::single});
    scene.ui.drag({100, 300}, {100, 100}, 10);
    const double released = scene.list.offset_of(0);
    scene.ui.frame(5);
    CHECK(scene.list.offset_of(0) < released - 40);
    scene.ui.click(ImVec2{100, 100});
    CHECK(!scene.list.moving());
    CHECK(scene.list.selection().empty());
}

TEST_CASE("a list that is hidden in mid-drag is at rest when it returns") {
    uikit::VirtualList list({.count = 1000});
    bool shown = true;
    test::Ui ui([&] {
        if (shown) uikit::imgui::list("rows", list, test::draw_row_name);
    });
    ui.move_mouse({100, 300});
    ui.mouse_down();
    ui.move_mouse({100, 200});
    shown = false;
    ui.mouse_up();
    shown = true;
    ui.frame(5);
    CHECK(list.offset_of(0) == -100);
    CHECK(!list.moving());
}

TEST_CASE("clicks select one row, toggle with Ctrl and take a range with Shift") {
    ListScene scene({.count = 100, .selection = uikit::SelectionMode::multiple});
    const auto selected = [&] {
        const auto ranges = scene.list.selection().ranges();
        return std::vector(ranges.begin(), ranges.end());
    };
    scene.ui.click("row 2");
    CHECK(scene.events.clicked == 2);
    CHECK(scene.events.selection_changed);
    scene.ui.hold(Key::shift);
    scene.ui.click("row 6");
    scene.ui.hold(Key::shift, false);
    scene.ui.hold(Key::ctrl);
    scene.ui.click("row 4");
    scene.ui.hold(Key::ctrl, false);
    CHECK(selected() == std::vector<uikit::RowRange>{{2, 4}, {5, 7}});

    scene.ui.click("row 3", ImGuiMouseButton_Right);
    CHECK(scene.events.right_clicked == 3);
    CHECK(selected().size() == 2);
    CHECK(scene.events.activated == uikit::no_row);
    scene.ui.double_click(scene.ui.find("row 9").middle);
    CHECK(scene.events.activated == 9);
    CHECK(selected() == std::vector<uikit::RowRange>{{9, 10}});
}

TEST_CASE("a drag takes over from a row's button, but not from a slider or a drag source") {
    ListScene scene({.count = 100, .row_size = 40, .glide_seconds = 0});
    int presses = 0;
    int volume = 0;
    scene.draw_row = [&](Index) {
        presses += ImGui::Button("buy", {60, 40}) ? 1 : 0;
        ImGui::SameLine(100);
        ImGui::VSliderInt("##volume", {40, 40}, &volume, 0, 9);
        ImGui::SameLine(200);
        ImGui::Button("item", {60, 40});
        if (ImGui::BeginDragDropSource()) {
            ImGui::SetDragDropPayload("item", nullptr, 0);
            ImGui::EndDragDropSource();
        }
    };
    scene.ui.drag({120, 230}, {120, 150});
    CHECK(volume == 9);
    scene.ui.drag({220, 230}, {220, 150});
    CHECK(scene.list.at_start());
    scene.ui.drag({20, 230}, {20, 150});
    CHECK(scene.list.offset_of(0) == -80);
    CHECK(presses == 0);
    scene.ui.click(ImVec2{20, 20});
    CHECK(presses == 1);
    CHECK(scene.focus() == 2);
    CHECK(scene.events.clicked == uikit::no_row);
}

TEST_CASE("in a scrolling window, the wheel moves either the list or the window") {
    uikit::VirtualList list({.count = 1000});
    float page = 0;
    test::Ui ui([&] {
        ImGui::Dummy({10, 100});
        uikit::imgui::list("rows", list, test::draw_row_name, {.size = {300, 400}});
        ImGui::Dummy({10, 2000});
        page = ImGui::GetScrollY();
    });
    SUBCASE("the list under the mouse") {
        ui.move_mouse({100, 200});
        ui.wheel(-2);
        CHECK(list.offset_of(0) == -130);
        CHECK(page == 0);
    }
    SUBCASE("the window, even as the list slides under the mouse") {
        ui.move_mouse({100, 50});
        for (int notch = 0; notch < 4; ++notch) ui.wheel(-1);
        CHECK(page == 260);
        CHECK(list.at_start());
    }
    SUBCASE("the window, when the list has nothing to scroll") {
        list.set_count(3);
        ui.move_mouse({100, 200});
        ui.wheel(-1);
        CHECK(page == 65);
    }
}

TEST_CASE("a carousel inside a list takes the wheel and sideways drags, and leaves the rest") {
    ListScene scene({.count = 50, .row_size = 100, .glide_seconds = 0});
    uikit::VirtualList cards(
        {.count = 50, .row_size = 90, .axis = uikit::Axis::horizontal, .glide_seconds = 0});
    uikit::imgui::ListStyle style{.scrollbar = false};
    scene.draw_row = [&](Index row) {
        if (row == 2) uikit::imgui::list("cards", cards, test::draw_row_name, style);
    };
    scene.ui.move_mouse({100, 250});
    scene.ui.wheel(-1);
    scene.ui.drag({200, 250}, {150, 250});
    CHECK(cards.offset_of(0) == -65 - 50);
    CHECK(scene.list.at_start());

    scene.ui.drag({200, 280}, {200, 260});
    style.any_wheel = false;
    scene.ui.move_mouse({100, 200});
    scene.ui.wheel(-1);
    CHECK(scene.list.offset_of(0) == -20 - 65);
    CHECK(cards.offset_of(0) == -115);
    scene.ui.wheel(0, -1);
    CHECK(cards.offset_of(0) == -180);
}

TEST_CASE("each notch of the wheel turns a snapping carousel by one card") {
    ListScene scene({.count = 5,
                     .row_size = 200,
                     .axis = uikit::Axis::horizontal,
                     .loop = true,
                     .snap = uikit::Align::start});
    scene.ui.move_mouse({100, 100});
    scene.ui.wheel(1);
    scene.ui.wheel(1);
    scene.ui.frame(20);
    CHECK(scene.ui.find("row 3").min.x == 0);
}

TEST_CASE("dragging the rows does not move their window, and a disabled list ignores input") {
    uikit::VirtualList list({.count = 1000, .glide_seconds = 0});
    bool disabled = false;
    ImVec2 corner;
    test::Ui ui(
        [&] {
            ImGui::SetNextWindowPos({50, 50}, ImGuiCond_Once);
            ImGui::SetNextWindowSize({300, 300});
            ImGui::Begin("bag");
            corner = ImGui::GetWindowPos();
            ImGui::BeginDisabled(disabled);
            uikit::imgui::list("rows", list, test::draw_row_name);
            ImGui::EndDisabled();
            ImGui::End();
        },
        {.window = false});
    ui.drag({200, 250}, {210, 200});
    CHECK(list.offset_of(0) == -50);
    CHECK(corner.y == 50);
    disabled = true;
    ui.wheel(-1);
    ui.press(Key::end);
    CHECK(list.offset_of(0) == -50);
}

TEST_CASE("a warm scrolling frame of the widget allocates nothing") {
    for (const bool measured : {false, true}) {
        ListScene scene({.count = ten_quadrillion,
                         .measured = measured,
                         .max_measured = 100,
                         .selection = uikit::SelectionMode::single});
        scene.list.scroll_to(ten_quadrillion / 2);
        scene.ui.click(ImVec2{100, 100});
        for (int notch = 0; notch < 40; ++notch) scene.ui.wheel(-1);
        const Index before = scene.list.visible().first;
        const test::Allocations allocations;
        for (int notch = 0; notch < 40; ++notch) scene.ui.wheel(-1);
        CHECK(allocations.count() == 0);
        CHECK(scene.list.visible().first >= before + 130);
    }
}

}  // namespace

TEST_CASE("what a row draws outside itself is cut off only with clip_rows") {
    test::ListScene scene({.count = 1, .row_size = 20});
    scene.draw_row = [](uikit::Index) {
        ImGui::GetWindowDrawList()->AddText({10, 100}, IM_COL32_WHITE, "spilt");
    };
    scene.ui.frame();
    CHECK(scene.ui.shows("spilt"));
    scene.style.clip_rows = true;
    scene.ui.frame();
    CHECK_FALSE(scene.ui.shows("spilt"));
}
