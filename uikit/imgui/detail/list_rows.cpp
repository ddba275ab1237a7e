#include <uikit/imgui/detail/compat.hpp>
#include <uikit/imgui/detail/draw_lists.hpp>
#include <uikit/imgui/detail/list_frame.hpp>
#include <uikit/imgui/detail/row_pictures.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>

namespace uikit::imgui::detail {
namespace {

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
          mouse_(ImGui::GetMousePos()) {
        if (list_.options().motion_seconds > 0 && !list_.options().loop) {
            pictures_ = &RowPictures::of_window(frame.id(Part::pictures));
            pictures_->begin_frame();
        }
    }

    /// Lays out the rows that come into view out of sight first, so that the frame that first shows
    /// them is right. A size from earlier may be that of another width, or other content.
    void measure_new_rows() {
        if (!measured_) return;
        ImGui::PushID("unseen");
        RowRange known = rows_measured_last_frame();
        constexpr int most_rounds = 100;  // each round may bring more rows into view
        bool found = true;
        for (int round = 0; found && round < most_rounds; ++round) {
            found = false;
            const RowRange shown = list_.visible();
            for (const Placement& placed : list_.placements()) {
                const Index row = placed.row;
                const bool enters = shown.contains(row) && !known.contains(row) &&
                                    !known.contains(row + list_.count());
                if (row == no_row || row >= list_.count() || (!enters && list_.is_measured(row)))
                    continue;
                spare_lists_.make_room();
                lay_out_and_measure(row, box_at(placed, frame_.length() + 1000));
                found = true;
            }
            known = shown;
        }
        note_rows_measured(known);
        ImGui::PopID();
    }

    void draw() {
        std::span<const Placement> rows = list_.placements();
        add_nav_stop(rows);
        compat::list_notes().rows_drawn += std::ssize(rows);
        const auto take_last = [&rows](bool wanted) {
            const auto last = rows.last(wanted ? 1 : 0);
            rows = rows.first(rows.size() - last.size());
            return last;
        };
        const auto header = take_last(!rows.empty() && rows.back().sticky);
        const auto held = take_last(!rows.empty() && rows.back().phase == RowPhase::held);
        const auto staying = std::ranges::find_if(
            rows, [](const Placement& placed) { return placed.row != no_row; });
        const std::span leaving(rows.begin(), staying);
        rows = rows.subspan(leaving.size());

        Box open = frame_.view;  // what the sticky header leaves
        if (!header.empty()) frame_.along_of(open.min) = frame_.along(box_of(header[0]).max);
        const bool hovered = frame_.enabled && compat::mouse_is_over_window();

        ImGui::PushClipRect(open.min, open.max, true);
        draw_laps(rows, hovered && open.contains(mouse_));
        for (const Placement& placed : leaving) draw_picture(placed);
        ImGui::PopClipRect();
        for (const auto on_top : {header, held}) {
            if (on_top.empty()) continue;
            ImGui::PushClipRect(frame_.view.min, frame_.view.max, true);
            draw_run(on_top, hovered && frame_.view.contains(mouse_));
            ImGui::PopClipRect();
        }
        if (!drew_cursor_ && has_nav()) draw_cursor(frame_.view);  // no row, or none in view
    }

private:
    [[nodiscard]] bool has_nav() const { return compat::nav_item() == frame_.id(Part::focus); }

    void draw_cursor(const Box& box) {
        const float width = std::max(std::round(ImGui::GetFontSize() / 9), 1.0F);
        compat::add_frame({box.min.x + width / 2, box.min.y + width / 2},
                          {box.max.x - width / 2, box.max.y - width / 2},
                          compat::nav_cursor_color(), ImGui::GetStyle().FrameRounding, width);
        drew_cursor_ = true;
    }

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

    [[nodiscard]] float breadth() const {
        return frame_.across(frame_.view.max) - frame_.across(frame_.view.min);
    }

    [[nodiscard]] RowRange rows_measured_last_frame() const {
        if (ImGui::GetStateStorage()->GetFloat(frame_.id(Part::measured_breadth)) != breadth())
            return {};
        return {static_cast<Index>(compat::stored_uint64(frame_.id(Part::measured_first), 0)),
                static_cast<Index>(compat::stored_uint64(frame_.id(Part::measured_end), 0))};
    }

    void note_rows_measured(RowRange rows) const {
        ImGui::GetStateStorage()->SetFloat(frame_.id(Part::measured_breadth), breadth());
        compat::store_uint64(frame_.id(Part::measured_first),
                             static_cast<std::uint64_t>(rows.first));
        compat::store_uint64(frame_.id(Part::measured_end), static_cast<std::uint64_t>(rows.end));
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
        compat::add_nav_stop(frame_.id(Part::focus), stop.min, stop.max);
        awaits_nav_ = compat::nav_target_pending();
    }

    /// A short loop shows a row more than once, and each lap needs ids of its own.
    void draw_laps(std::span<const Placement> rows, bool mouse_in_reach) {
        const auto lap =
            static_cast<std::size_t>(std::clamp<Index>(list_.count(), 1, std::ssize(rows) + 1));
        for (std::size_t first = 0; first < rows.size(); first += lap) {
            if (first > 0) ImGui::PushID(static_cast<int>(first / lap));
            draw_run(rows.subspan(first, std::min(lap, rows.size() - first)), mouse_in_reach);
            if (first > 0) ImGui::PopID();
        }
    }

    void draw_run(std::span<const Placement> rows, bool mouse_in_reach) {
        const bool plain = !measured_ && !tints_ && !frame_.style.clip_rows && !awaits_nav_ &&
                           pictures_ == nullptr && rows.front().phase == RowPhase::resting;
        if (plain && are_even(rows)) return draw_evenly(rows, mouse_in_reach);
        // Rounding is a long chain of steps. A row ahead, it runs while ImGui draws the row before.
        std::array<Box, 2> boxes{box_of(rows.front())};
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const Placement& placed = rows[i];
            const Box& box = boxes[i % 2];
            if (i + 1 < rows.size()) boxes[(i + 1) % 2] = box_of(rows[i + 1]);
            spare_lists_.make_room();
            if (!plain || placed.row == focus_) {
                draw_decorated(placed, box, mouse_in_reach);
            } else if (placed.row < list_.count()) {  // or else an earlier row removed it
                const RowKey key = list_.key(placed.row);
                if (mouse_in_reach && box.contains(mouse_)) hover(placed.row, key);
                lay_out(placed.row, key, box);
            }
        }
    }

    [[nodiscard]] float pitch() const { return list_.options().row_size + list_.options().spacing; }

    /// Whether `rows` are equal, in one column, a whole number of pixels apart and unfocused.
    [[nodiscard]] bool are_even(std::span<const Placement> rows) const {
        const ListOptions& options = list_.options();
        const RowRange range{rows.front().row, rows.back().row + 1};
        return options.columns == 0 && options.cell_size == 0 && options.header_size == 0 &&
               range.size() == std::ssize(rows) && !range.contains(focus_) && pitch() < 65'536 &&
               static_cast<float>(static_cast<int>(pitch())) == pitch();
    }

    /// Such rows all round as the first does, and each can take over the id of the one before.
    void draw_evenly(std::span<const Placement> rows, bool mouse_in_reach) {
        const ImVec2 step = frame_.vertical ? ImVec2{0, pitch()} : ImVec2{pitch(), 0};
        Box box = box_of(rows.front());
        compat::push_id(no_key);
        for (Index row = rows.front().row, last = rows.back().row; row <= last; ++row) {
            const RowKey key = list_.key(row);
            if (key == no_key && row >= list_.count()) break;  // an earlier row removed it
            spare_lists_.make_room();
            if (mouse_in_reach && box.contains(mouse_)) hover(row, key);
            compat::begin_next_row(key, box.min, box.max);
            draw_row_(row);
            box = {{box.min.x + step.x, box.min.y + step.y},
                   {box.max.x + step.x, box.max.y + step.y}};
        }
        ImGui::PopID();
    }

    void hover(Index row, RowKey key) {
        frame_.events.hovered = row;
        frame_.hovered_key = key;
    }

    /// A row with whatever goes around it: tint, clipping, measuring, fading and the navigation
    /// cursor. A row that was drawn earlier in this frame may have moved it or removed it.
    void draw_decorated(const Placement& placed, Box box, bool mouse_in_reach) {
        const Index row = pictures_ ? find_row(list_, placed.key, placed.row) : placed.row;
        if (row == no_row || row >= list_.count()) return draw_picture(placed);
        if (resized_ && !placed.sticky && placed.phase == RowPhase::resting &&
            !list_.options().loop)
            box = box_at(placed, list_.offset_of(row) + list_.overscroll());
        const bool hovered = mouse_in_reach && box.contains(mouse_);
        if (hovered) hover(row, list_.key(row));

        if (pictures_) pictures_->begin_row();
        if (placed.phase == RowPhase::held) fill(box, ImGui::GetColorU32(ImGuiCol_PopupBg));
        if (tints_) tint(row, box, hovered);
        const bool clipped = clip_to(box);
        const bool focused = row == focus_ && has_nav();
        if (focused) compat::list_notes().in_focused_row = true;
        const float size = lay_out_and_measure(row, box);
        if (focused) compat::list_notes().in_focused_row = false;
        if (clipped) ImGui::PopClipRect();
        if (pictures_) pictures_->end_row(placed.key, box.min, placed.presence());
        if (measured_ && size != (frame_.vertical ? placed.height : placed.width)) resized_ = true;

        if (focused) draw_cursor(box);
        if (awaits_nav_ && !compat::nav_target_pending() && row < list_.count()) {
            awaits_nav_ = false;  // it came to a widget of this row
            list_.selection().pick(row, Pick::focus_only);
            list_.scroll_to(row, Align::nearest);
        }
    }

    /// Returns whether it pushed a clip rectangle.
    bool clip_to(Box box) const {
        if (!frame_.style.clip_rows) {
            // A row that is cut off at the start grows out of view, from the next frame on. Until
            // then it must not cover the row after it.
            if (!measured_ || frame_.along(box.min) >= frame_.along(frame_.view.min)) return false;
            const float end = frame_.along(box.max);
            box = frame_.view;
            frame_.along_of(box.max) = end;
        }
        ImGui::PushClipRect(box.min, box.max, true);
        return true;
    }

    void draw_picture(const Placement& placed) {
        spare_lists_.make_room();
        if (pictures_) pictures_->draw_again(placed.key, box_of(placed).min, placed.presence());
    }

    static void fill(const Box& box, ImU32 color) {
        ImGui::GetWindowDrawList()->AddRectFilled(box.min, box.max, color,
                                                  ImGui::GetStyle().FrameRounding);
    }

    void tint(Index row, const Box& box, bool hovered) const {
        const bool selected = list_.selection().contains(row);
        if ((!selected && !hovered) || list_.is_header(row)) return;
        if (selected) fill(box, ImGui::GetColorU32(ImGuiCol_Header));
        if (hovered) fill(box, ImGui::GetColorU32(ImGuiCol_HeaderHovered, 0.3F));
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
    SpareDrawLists spare_lists_;
    RowPictures* pictures_ = nullptr;  // if rows arrive and leave
    Index focus_ = no_row;             // while the list has the keys
    bool awaits_nav_ = false;
    bool resized_ = false;
    bool drew_cursor_ = false;
};

}  // namespace

void draw_rows(ListFrame& frame, CallbackRef<void(Index)> draw_row) {
    RowPainter painter(frame, draw_row);
    painter.measure_new_rows();
    painter.draw();
}

}  // namespace uikit::imgui::detail
