#pragma once

#include <tests/imgui/support/ui.hpp>
#include <uikit/imgui/list.hpp>

#include <imgui.h>

#include <string>

namespace test {

inline std::string row_name(uikit::Index row) {
    return "row " + std::to_string(row);
}

/// Allocates nothing.
inline void draw_row_name(uikit::Index row) {
    ImGui::Text("row %lld", static_cast<long long>(row));
}

/// A list of 300 by 400 pixels at the top left of the screen, whose rows show their numbers.
struct ListScene {
    explicit ListScene(const uikit::ListOptions& options, UiOptions ui_options = {})
        : list(options), ui([this] { draw(); }, ui_options) {}

    void draw() {
        const auto now = uikit::imgui::list("rows", list, draw_row, style);
        if (now.clicked != uikit::no_row) events.clicked = now.clicked;
        if (now.activated != uikit::no_row) events.activated = now.activated;
        if (now.right_clicked != uikit::no_row) events.right_clicked = now.right_clicked;
        events.hovered = now.hovered;
        events.selection_changed |= now.selection_changed;
    }
    float y_of(uikit::Index row) { return ui.find(row_name(row)).min.y; }
    bool shows(uikit::Index row) { return ui.shows(row_name(row)); }
    [[nodiscard]] uikit::Index focus() const { return list.selection().focus(); }

    uikit::VirtualList list;
    uikit::imgui::ListStyle style{.size = {300, 400}};
    uikit::Callback<void(uikit::Index)> draw_row = draw_row_name;
    uikit::imgui::ListEvents events;  ///< The latest of each kind.
    Ui ui;
};

}  // namespace test
