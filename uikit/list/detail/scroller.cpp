#include <uikit/list/detail/scroller.hpp>

#include <algorithm>

// Where the list is. What holds it there as rows change is in scroller_anchor.cpp, and what moves
// it over time is in scroller_motion.cpp.

namespace uikit::detail {

LinePosition Scroller::first() const {
    Index top = line_at(0);
    const bool in_spacing = y_of_line(top) + geometry_.size(top) <= rounding_slack;
    if (in_spacing && (geometry_.options.loop || top + 1 < geometry_.lines())) ++top;
    return {top, y_of_line(top)};
}

Index Scroller::end_line() const {
    const Index last = geometry_.line_at(line(), geometry_.length - y_ - rounding_slack);
    return y_of_line(last) < geometry_.length ? last + 1 : last;
}

double Scroller::y_of_line(Index line) const {
    return y_ + geometry_.distance(this->line(), line);
}

Index Scroller::first_row() const {
    const Index top = geometry_.wrap(first().line);
    return top == line() ? row_ : geometry_.first_row(top);
}

Placement Scroller::place_of(Index row) const {
    const Index line = geometry_.line_of(row);
    Placement placed = geometry_.first_cell(line);
    placed.x = geometry_.x_of(row - placed.row);
    placed.y = static_cast<float>(y_of_line(line));
    placed.row = row;
    return placed;
}

bool Scroller::at_start() const {
    if (geometry_.options.count == 0) return true;
    return !geometry_.options.loop && y_ >= y_at_start(line()) - rounding_slack;
}

bool Scroller::at_end() const {
    if (geometry_.options.count == 0) return true;
    return !geometry_.options.loop && y_ <= y_at_end(line()) + rounding_slack;
}

bool Scroller::following() const {
    const ListOptions& options = geometry_.options;
    // The game may end a refresh just before it reports the new rows, so the open gap counts too.
    const bool awaits_news =
        (refreshing_ || overscroll_.rest() > 0) && geometry_.loading_rows() == 0;
    return !options.loop && !target_ &&
           (((options.follow_start || awaits_news) && was_at_start_) ||
            (options.follow_end && was_at_end_));
}

void Scroller::place(Index row, double y) {
    stop();
    hold(row, y);
    exposure_ = Exposure::unshown;
    seen_row_ = no_row;
    was_at_start_ = was_at_end_ = false;
}

void Scroller::pin(Index row, double y) {
    place(row, y);
    target_ = {.row = row, .y = y};
    end_change();
}

Index Scroller::nearest_lap(Index row) const {
    const Index wanted = geometry_.line_of(row);
    if (!geometry_.options.loop) return wanted;
    const Index middle = geometry_.line_at(line(), geometry_.length / 2 - y_);
    const Index ahead = geometry_.wrap(wanted - middle);
    return middle + (ahead * 2 <= geometry_.lines() ? ahead : ahead - geometry_.lines());
}

double Scroller::y_at_start(Index line) const {
    return geometry_.options.padding + geometry_.distance(0, line);
}

double Scroller::y_at_end(Index line) const {
    const ListOptions& options = geometry_.options;
    return geometry_.length - options.padding + options.spacing -
           geometry_.distance(line, geometry_.lines());
}

double Scroller::in_bounds(Index line, double y) const {
    if (geometry_.options.loop) return y;
    // The two bounds cross when the rows are too few to fill the viewport, and the last one wins.
    if (geometry_.options.rest_at_end)
        return std::max(std::min(y, y_at_start(line)), y_at_end(line));
    return std::min(std::max(y, y_at_end(line)), y_at_start(line));
}

double Scroller::aligned_y(const Target& target, Align align) const {
    const ListOptions& options = geometry_.options;
    const double cover = target.header == no_row
                             ? 0
                             : geometry_.size(geometry_.line_of(target.header)) + options.spacing;
    const double start = std::max<double>(options.padding, cover);
    const double end =
        geometry_.length - options.padding - geometry_.size(geometry_.line_of(target.row));
    if (align == Align::center) return (start + end) / 2;
    return align == Align::end ? end : start;
}

double Scroller::resting_y(Target& target, double y_now) const {
    const Index line = geometry_.line_of(target.row);
    if (target.y) return in_bounds(line, *target.y);
    if (target.align == Align::nearest) {
        // Once it has to move, the side is chosen for good, so that measuring leaves no gap.
        const double start = aligned_y(target, Align::start);
        const double end = aligned_y(target, Align::end);
        const bool shown = y_now >= start - rounding_slack && y_now <= end + rounding_slack;
        if (shown || geometry_.length == 0) return in_bounds(line, y_now);
        target.align = y_now < start || end < start ? Align::start : Align::end;
    }
    return in_bounds(line, aligned_y(target, target.align));
}

void Scroller::anchor_at_target() {
    y_ = resting_y(*target_, y_of(target_->row));
    row_ = target_->row;
}

double Scroller::shift(double pixels) {
    y_ -= pixels;
    reanchor();  // before clamping, which is exact only for a line near the viewport
    const double left_over = in_bounds(line(), y_) - y_;
    y_ = in_bounds(line(), y_);
    reanchor();
    note_edges();
    return left_over;
}

void Scroller::note_edges() {
    was_at_start_ = at_start();
    was_at_end_ = at_end();
}

}  // namespace uikit::detail
