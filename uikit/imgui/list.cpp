#include <uikit/imgui/list.hpp>

#include <uikit/imgui/detail/compat.hpp>
#include <uikit/imgui/detail/list_frame.hpp>
#include <uikit/imgui/panel_parts.hpp>
#include <uikit/imgui/text.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace uikit::imgui {
namespace {

using detail::Box;
using detail::ListFrame;

Box inside_of_window(bool border) {
    const float inset = border ? std::ceil(ImGui::GetStyle().ChildBorderSize) : 0;
    const ImVec2 corner = ImGui::GetWindowPos();
    const ImVec2 size = ImGui::GetWindowSize();
    const ImVec2 min{corner.x + inset, corner.y + inset};
    return {min,
            {min.x + std::max(std::floor(size.x - 2 * inset), 0.0F),
             min.y + std::max(std::floor(size.y - 2 * inset), 0.0F)}};
}

void draw_empty_text(const ListFrame& frame) {
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    ImVec2 corner{frame.view.min.x + padding.x, frame.view.min.y + padding.y};
    frame.along_of(corner) += std::round(frame.list.overscroll());
    compat::set_layout_area(corner, frame.view.max);
    text_wrapped(frame.style.empty_text, ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
}

/// An arc that closes as the player pulls, and turns while the list is refreshing.
void draw_spinner(const ListFrame& frame) {
    const VirtualList& rows = frame.list;
    const float pull = rows.options().pull_to_refresh;
    if (pull == 0 || !rows.at_start()) return;
    constexpr double turn = 2 * std::numbers::pi;
    const float gap = rows.overscroll();
    const float share = std::min(gap / pull, 1.0F);
    const double start = rows.refreshing() ? std::fmod(ImGui::GetTime(), 1.0) * turn : -turn / 4;
    const float radius = std::min(ImGui::GetFontSize() * 0.6F, gap / 3);
    ImVec2 centre{(frame.view.min.x + frame.view.max.x) / 2,
                  (frame.view.min.y + frame.view.max.y) / 2};
    frame.along_of(centre) = frame.along(frame.view.min) + gap / 2;

    const bool ready = share == 1 || rows.refreshing();
    ImGui::GetWindowDrawList()->PathArcTo(centre, radius, static_cast<float>(start),
                                          static_cast<float>(start + 0.8 * turn * share), 24);
    compat::stroke_path(ImGui::GetColorU32(ready ? ImGuiCol_CheckMark : ImGuiCol_TextDisabled),
                        radius / 3.5F);
}

}  // namespace

ListEvents list(std::string_view id, VirtualList& rows, CallbackRef<void(Index)> draw_row,
                const ListStyle& style) {
    // ImGui scrolls by a float, so its window never scrolls: it is told that the content fits.
    ImGui::SetNextWindowContentSize({1, 1});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    const bool shown =
        ImGui::BeginChild(Label("", id).c_str(), style.size, style.border,
                          ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PopStyleVar();

    ListFrame frame{.list = rows,
                    .style = style,
                    .vertical = rows.options().axis == Axis::vertical,
                    .enabled = !compat::disabled(),
                    .first_id = ImGui::GetID("list"),
                    .window = inside_of_window(style.border)};
    if (shown) {
        fit_viewport(frame);
        read_scrolling_input(frame);
        rows.advance(ImGui::GetIO().DeltaTime);

        detail::draw_rows(frame, draw_row);
        if (rows.overscroll() > 0 && style.spinner) draw_spinner(frame);
        if (rows.count() == 0 && !style.empty_text.empty()) draw_empty_text(frame);
        draw_scrollbar(frame);
        frame.events.hovered = detail::find_row(rows, frame.hovered_key, frame.events.hovered);
        frame.events.activated =
            detail::find_row(rows, frame.activated_key, rows.selection().focus());
        read_leftover_input(frame);
        toggle_tree_row(frame);
    }
    ImGui::EndChild();
    return frame.events;
}

ListEvents grid(std::string_view id, VirtualList& cells, CallbackRef<void(Index)> draw_cell,
                const ListStyle& style) {
    ListStyle clipped = style;
    clipped.clip_rows = true;
    return list(id, cells, draw_cell, clipped);
}

void detail::count_rows_drawn(int rows) {
    compat::list_notes().rows_drawn += rows;
}

Index rows_drawn() {
    return compat::list_notes().rows_drawn;
}

}  // namespace uikit::imgui
