#include <uikit/imgui/list.hpp>

#include <uikit/imgui/detail/compat.hpp>
#include <uikit/imgui/detail/list_frame.hpp>
#include <uikit/imgui/text.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>

namespace uikit::imgui {
namespace {

using detail::Box;
using detail::ListFrame;

/// The nearest pixels. Halves are common, and the odd bias makes two edges that differ only by
/// rounding error agree on them.
inline std::array<float, 4> round_to_pixels(std::array<float, 4> edges) {
    // Each loop compiles to a few vector instructions; std::floor does not on plain x86-64.
    for (float& edge : edges) edge = std::min(edge + 0.503F, 1e9F);
    for (float& edge : edges) edge = std::max(edge, -1e9F);
    for (float& edge : edges) {
        const auto cut = static_cast<int>(edge);
        edge = static_cast<float>(cut - (static_cast<float>(cut) > edge ? 1 : 0));
    }
    return edges;
}

class RowPainter {
public:
    RowPainter(ListFrame& frame, CallbackRef<void(Index)> draw_row)
        : frame_(frame),
          list_(frame.list),
          draw_row_(draw_row),
          measured_(list_.options().measured),
          tints_(frame.style.highlight && list_.options().selection != SelectionMode::none),
          mouse_(ImGui::GetMousePos()) {}

    /// Lays out unmeasured rows out of sight, so that the frame that first shows them is right.
    void measure_new_rows() {
        if (!measured_) return;
        ImGui::PushID("unseen");
        constexpr int most_rounds = 100;  // each round may bring more rows into view
        bool found = true;
        for (int round = 0; found && round < most_rounds; ++round) {
            found = false;
            for (const Placement& placed : list_.placements()) {
                if (placed.row >= list_.count() || list_.is_measured(placed.row)) continue;
                lay_out_and_measure(placed.row, box_at(placed, frame_.length() + 1000));
                found = true;
            }
        }
        ImGui::PopID();
    }

    void draw() {
        std::span<const Placement> rows = list_.placements();
        add_nav_stop(rows);

        Box open = frame_.view;  // what the sticky header leaves
        const Placement* header = !rows.empty() && rows.back().sticky ? &rows.back() : nullptr;
        if (header != nullptr) {
            rows = rows.first(rows.size() - 1);
            frame_.along_of(open.min) = frame_.along(box_of(*header).max);
        }
        const bool hovered = frame_.enabled && compat::mouse_is_over_window();

        ImGui::PushClipRect(open.min, open.max, true);
        const bool mouse_in_rows = hovered && open.contains(mouse_);
        // A short loop shows a row more than once, and each lap needs ids of its own.
        const auto lap =
            static_cast<std::size_t>(std::clamp<Index>(list_.count(), 1, std::ssize(rows) + 1));
        for (std::size_t first = 0; first < rows.size(); first += lap) {
            if (first > 0) ImGui::PushID(static_cast<int>(first / lap));
            draw_rows(rows.subspan(first, std::min(lap, rows.size() - first)), mouse_in_rows);
            if (first > 0) ImGui::PopID();
        }
        ImGui::PopClipRect();
        if (header != nullptr) {
            ImGui::PushClipRect(frame_.view.min, frame_.view.max, true);
            draw_rows({header, 1}, hovered && frame_.view.contains(mouse_));
            ImGui::PopClipRect();
        }
    }

private:
    /// Each edge is rounded, not the size, so rows meet exactly at any scale.
    [[nodiscard]] Box box_of(const Placement& placed) const {
        const ImVec2 origin = frame_.view.min;
        const auto [left, top, right, bottom] = round_to_pixels(
            {placed.x, placed.y, placed.x + placed.width, placed.y + placed.height});
        return {{origin.x + left, origin.y + top}, {origin.x + right, origin.y + bottom}};
    }

    [[nodiscard]] Box box_at(Placement placed, double offset) const {
        (frame_.vertical ? placed.y : placed.x) = static_cast<float>(offset);
        return box_of(placed);
    }

    /// A sliver at the edge of the focused row, from which an arrow finds that row's widgets.
    void add_nav_stop(std::span<const Placement> rows) {
        Box stop = frame_.view;
        focus_ = ImGui::IsWindowFocused() ? list_.selection().focus() : no_row;
        if (focus_ != no_row) {
            const auto focused =
                std::find_if(rows.begin(), rows.end(),
                             [this](const Placement& each) { return each.row == focus_; });
            if (focused != rows.end()) stop = box_of(*focused);
        }
        frame_.across_of(stop.max) = frame_.across(stop.min) + 1;
        compat::add_nav_stop(frame_.id(detail::Part::focus), stop.min, stop.max);
        awaits_nav_ = compat::nav_target_pending();
    }

    void draw_rows(std::span<const Placement> rows, bool mouse_in_reach) {
        const bool plain = !measured_ && !tints_ && !frame_.style.clip_rows && !awaits_nav_;
        // Rounding is a long chain of steps. A row ahead, it runs while ImGui draws the row before.
        Box next = box_of(rows.front());
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const Placement& placed = rows[i];
            Box box = next;
            if (i + 1 < rows.size()) next = box_of(rows[i + 1]);
            const Index row = placed.row;
            if (row >= list_.count()) continue;  // an earlier row removed it
            if (resized_ && !placed.sticky && !list_.options().loop) [[unlikely]] {
                box = box_at(placed, list_.offset_of(row));
            }
            const bool hovered = mouse_in_reach && box.contains(mouse_);
            if (hovered) {
                frame_.events.hovered = row;
                frame_.hovered_key = list_.key(row);
            }
            if (plain && row != focus_) {
                lay_out(row, list_.key(row), box);
            } else {
                draw_decorated(placed, box, hovered);
            }
        }
    }

    /// A row with whatever goes around it: tint, clipping, measuring and the navigation cursor.
    void draw_decorated(const Placement& placed, const Box& box, bool hovered) {
        const Index row = placed.row;
        if (tints_) tint(row, box, hovered);

        if (frame_.style.clip_rows) ImGui::PushClipRect(box.min, box.max, true);
        const float size = lay_out_and_measure(row, box);
        if (frame_.style.clip_rows) ImGui::PopClipRect();
        if (measured_ && size != (frame_.vertical ? placed.height : placed.width)) resized_ = true;

        if (row == focus_ && compat::nav_item() == frame_.id(detail::Part::focus)) {
            ImGui::GetWindowDrawList()->AddRect(box.min, box.max, compat::nav_cursor_color(),
                                                ImGui::GetStyle().FrameRounding);
        }
        if (awaits_nav_ && !compat::nav_target_pending() && row < list_.count()) {
            awaits_nav_ = false;  // it came to a widget of this row
            list_.selection().pick(row, Pick::focus_only);
            list_.scroll_to(row, Align::nearest);
        }
    }

    void tint(Index row, const Box& box, bool hovered) const {
        const bool selected = list_.selection().contains(row);
        if ((!selected && !hovered) || list_.is_header(row)) return;
        const auto fill = [&box](ImU32 color) {
            ImGui::GetWindowDrawList()->AddRectFilled(box.min, box.max, color,
                                                      ImGui::GetStyle().FrameRounding);
        };
        if (selected) fill(ImGui::GetColorU32(ImGuiCol_Header));
        if (hovered) fill(ImGui::GetColorU32(ImGuiCol_HeaderHovered, 0.3F));
    }

    void lay_out(Index row, RowKey key, const Box& box) {
        compat::push_id(key);
        compat::set_layout_area(box.min, box.max);
        draw_row_(row);
        ImGui::PopID();
    }

    /// Returns the row's size, in a measured list.
    float lay_out_and_measure(Index row, const Box& box) {
        const RowKey key = list_.key(row);
        if (measured_) compat::take_extent(box.min);
        lay_out(row, key, box);
        if (!measured_) return 0;

        const float size =
            std::max(frame_.along(compat::take_extent(box.min)) - frame_.along(box.min), 1.0F);
        if (list_.key(row) == key) list_.measure(row, size);
        return size;
    }

    ListFrame& frame_;
    VirtualList& list_;
    CallbackRef<void(Index)> draw_row_;
    bool measured_;
    bool tints_;
    ImVec2 mouse_;
    Index focus_ = no_row;  // while the list has the keys
    bool awaits_nav_ = false;
    bool resized_ = false;
};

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
    compat::set_layout_area({frame.view.min.x + padding.x, frame.view.min.y + padding.y},
                            frame.view.max);
    text_wrapped(frame.style.empty_text, ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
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

        RowPainter painter(frame, draw_row);
        painter.measure_new_rows();
        painter.draw();
        if (rows.count() == 0 && !style.empty_text.empty()) draw_empty_text(frame);
        draw_scrollbar(frame);
        frame.events.hovered = detail::find_row(rows, frame.hovered_key, frame.events.hovered);
        frame.events.activated =
            detail::find_row(rows, frame.activated_key, rows.selection().focus());
        read_leftover_input(frame);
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

}  // namespace uikit::imgui
