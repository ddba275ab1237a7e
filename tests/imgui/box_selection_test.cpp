#include <uikit/imgui/box_selection.hpp>

#include <tests/imgui/support/ui.hpp>
#include <tests/support/allocations.hpp>
#include <tests/support/checks.hpp>

#include <limits>
#include <vector>

namespace {

using uikit::BoxSelection;

/// Three of ours and an enemy in a row, drawn at x = 100, 200, 300 and 400, and y = 100.
struct SelectionField {
    using Keys = std::vector<BoxSelection::Key>;

    std::vector<BoxSelection::Candidate> units{{1, {1, 1}, 0.2F, 'a', 1},
                                               {2, {2, 1}, 0.2F, 'b', 1},
                                               {3, {3, 1}, 0.2F, 'a', 1},
                                               {4, {4, 1}, 0.2F, 'e', 0}};
    BoxSelection selection;
    ImVec2 origin;
    float scale = 100;
    int changes = 0;
    test::Ui ui{[this] {
        ImGui::InvisibleButton("field", {500, 300});
        const auto candidates = [&](BoxSelection::Offer offer) {
            for (const auto& unit : units) offer(unit);
        };
        if (uikit::imgui::box_selection(selection, candidates, {.origin = origin, .scale = scale}))
            ++changes;
        ImGui::Button("Elsewhere");
    }};

    [[nodiscard]] Keys keys() const { return {selection.keys().begin(), selection.keys().end()}; }
    void begin_drag(ImVec2 from, ImVec2 to) {
        ui.move_mouse(from);
        ui.mouse_down();
        ui.move_mouse(to);
    }
};

}  // namespace

TEST_CASE_FIXTURE(SelectionField,
                  "a click selects one unit, Shift flips one, and the ground none") {
    ui.click({105, 95});
    ui.click({100, 100});
    CHECK(keys() == Keys{1});
    CHECK(changes == 1);
    ui.hold(test::Key::shift);
    for (const float x : {400.0F, 200.0F, 100.0F, 250.0F}) ui.click({x, 100});
    CHECK(keys() == Keys{2, 4});
    ui.hold(test::Key::shift, false);
    ui.click("Elsewhere");
    CHECK(keys() == Keys{2, 4});
    ui.click({250, 100});
    CHECK(keys().empty());
}

TEST_CASE_FIXTURE(SelectionField,
                  "a box takes what it touches, and the enemy only when it is alone") {
    ui.drag({450, 150}, {215, 50});
    CHECK(keys() == Keys{2, 3});
    ui.drag({350, 50}, {700, 500});
    CHECK(keys() == Keys{4});
    ui.hold(test::Key::shift);
    ui.drag({50, 50}, {150, 150});
    CHECK(keys() == Keys{1, 4});
}

TEST_CASE_FIXTURE(SelectionField, "a double click takes every unit of the kind") {
    ui.double_click({300, 100});
    CHECK(keys() == Keys{1, 3});
    ui.hold(test::Key::shift);
    ui.double_click({200, 100});
    CHECK(keys() == Keys{1, 2, 3});
}

TEST_CASE_FIXTURE(SelectionField, "a box previews its catch, and Escape drops it") {
    ui.click({400, 100});
    begin_drag({50, 50}, {250, 150});
    CHECK((selection.highlights(2) && !selection.highlights(3)));
    ui.press(test::Key::escape);
    CHECK_FALSE(selection.box());
    ui.mouse_up();
    CHECK(keys() == Keys{4});
}

TEST_CASE_FIXTURE(SelectionField, "a box stays anchored to the ground while the camera pans") {
    begin_drag({50, 50}, {150, 150});
    origin.x = -200;
    ui.mouse_up();
    CHECK(keys() == Keys{1, 2, 3});
}

TEST_CASE_FIXTURE(SelectionField,
                  "a click takes the nearest of two units, even if it then walks off") {
    units[1].center.x = 1.1F;
    begin_drag({108, 100}, {110, 101});
    CHECK(selection.hovered() == 2);
    units[1].center.x = 2;
    ui.mouse_up();
    CHECK(keys() == Keys{2});
}

TEST_CASE_FIXTURE(SelectionField, "a drag that starts outside the field selects nothing") {
    ui.drag({600, 20}, {50, 150});
    CHECK(changes == 0);
}

TEST_CASE_FIXTURE(SelectionField,
                  "the game sets and prunes a selection, and a warm drag allocates nothing") {
    selection.select(Keys{3, 1, 3, 2});
    CHECK(selection.keep_if([](BoxSelection::Key key) { return key != 2; }));
    CHECK(keys() == Keys{1, 3});
    ui.drag({50, 50}, {450, 150});
    begin_drag({50, 50}, {450, 150});
    const test::Allocations allocations;
    ui.frame(3);
    CHECK(allocations.count() == 0);
}

TEST_CASE_FIXTURE(SelectionField, "a camera with no size or no place leaves the selection alone") {
    ui.click({100, 100});
    begin_drag({150, 50}, {350, 150});
    scale = 0;
    ui.mouse_up();
    scale = 100;
    origin.x = std::numeric_limits<float>::quiet_NaN();
    ui.click({300, 100});
    CHECK(keys() == Keys{1});
}

TEST_CASE_FIXTURE(SelectionField, "a unit that dies under the pressed button is not selected") {
    ui.move_mouse({200, 100});
    ui.mouse_down();
    selection.keep_if([](BoxSelection::Key key) { return key != 2; });
    ui.mouse_up();
    CHECK(keys().empty());
}
