#include <uikit/imgui/box_selection.hpp>

#include <cstdio>
#include <vector>

using uikit::BoxSelection;

const std::vector<BoxSelection::Candidate> units{
    {.key = 1, .center = {2, 2}, .radius = 0.5F, .priority = 1},
    {.key = 2, .center = {4, 3}, .radius = 0.5F, .priority = 1},
    {.key = 3, .center = {5, 2}, .radius = 0.5F},  // an enemy
};

void offer_units(BoxSelection::Offer offer) {
    for (const BoxSelection::Candidate& unit : units) offer(unit);
}

// With Dear ImGui, once a frame.
void draw_field(BoxSelection& selection) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::InvisibleButton("field", {640, 360});
    uikit::imgui::box_selection(selection, offer_units, {.origin = corner, .scale = 32});
}

// With any other source of input.
int main() {
    BoxSelection selection;
    selection.update({.position = {0, 0}, .down = true}, offer_units);
    selection.update({.position = {6, 6}, .down = false}, offer_units);
    for (const BoxSelection::Key key : selection.keys()) std::printf("%d\n", static_cast<int>(key));
}
