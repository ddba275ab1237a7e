#include <uikit/list/detail/scroller.hpp>

#include <algorithm>
#include <cmath>

// Where the list is. What moves it over time is in scroller_motion.cpp.

namespace uikit::detail {
namespace {

constexpr double rounding_slack = 1e-6;

}  // namespace

LinePosition Scroller::first() const {
    Index top = geometry_.line_at(line(), -y_);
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
    return top == line() ? row_ : top * geometry_.columns;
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
    return !options.loop && !target_ &&
           ((options.follow_start && was_at_start_) || (options.follow_end && was_at_end_));
}

void Scroller::begin_change() {
    if (geometry_.options.count == 0) return;
    if (target_ && !glide_.running() && geometry_.length > 0 && all_measured()) target_.reset();
    reanchor();
}

void Scroller::end_change() {
    const ListOptions& options = geometry_.options;
    if (options.count == 0) {
        place(0, options.padding);
        note_edges();
        return;
    }
    if (following()) {
        const bool to_end = options.follow_end && was_at_end_;
        row_ = to_end ? options.count - 1 : 0;
        y_ = to_end ? y_at_end(line()) : y_at_start(0);
    } else if (target_ && !glide_.running()) {
        anchor_at_target();
    }
    y_ = in_bounds(line(), y_);
    if (target_ && glide_.running()) correct_glide();
    note_edges();
}

void Scroller::follow(const RowChange& change) {
    using Kind = RowChange::Kind;
    const Index count = geometry_.options.count;
    if (count == 0) return;
    if (target_) {
        const bool chases_end = geometry_.options.follow_end && target_->row == count - 1 &&
                                change.kind == Kind::inserted && !target_->y;
        target_->row = chases_end ? count + change.count - 1 : change.follow(target_->row);
        target_->header = change.follow(target_->header);
        if (target_->row == no_row) stop();
    }

    // The reader does not leave with the anchor: the next row that stays takes over where it is.
    const bool leaves =
        change.kind == Kind::moved ? row_ == change.row : change.follow(row_) == no_row;
    if (leaves) {
        const Index after = change.row + change.count;
        const bool wraps = after == count && geometry_.options.loop && change.row > 0;
        Index successor = after;
        if (after == count) successor = wraps ? 0 : change.row - 1;
        const double y = y_of_line(wraps ? geometry_.lines() : geometry_.line_of(successor));
        if (std::abs(y) < geometry_.length) y_ = y;
        row_ = successor;
    }
    row_ = std::max(change.follow(row_), Index{0});
}

void Scroller::place(Index row, double y) {
    stop();
    row_ = row;
    y_ = y;
    was_at_start_ = was_at_end_ = false;
}

void Scroller::pin(Index row, double y) {
    place(row, y);
    target_ = {.row = row, .y = y};
    end_change();
}

void Scroller::anchor_in_view() {
    if (y_ >= geometry_.length || y_ + geometry_.size(line()) <= 0) reanchor();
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
    return geometry_.options.loop ? y : std::min(std::max(y, y_at_end(line)), y_at_start(line));
}

double Scroller::aligned_y(const Target& target, Align align) const {
    const ListOptions& options = geometry_.options;
    const double cover =
        target.header == no_row ? 0 : geometry_.size(target.header) + options.spacing;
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

bool Scroller::all_measured() const {
    if (!geometry_.options.measured) return true;
    for (Index line = first().line, end = end_line(); line < end; ++line) {
        if (geometry_.sizes.find(geometry_.wrap(line)) == 0) return false;
    }
    return true;
}

void Scroller::anchor_at_target() {
    y_ = resting_y(*target_, y_of(target_->row));
    row_ = target_->row;
}

void Scroller::shift(double pixels) {
    y_ -= pixels;
    reanchor();  // before clamping, which is exact only for a line near the viewport
    y_ = in_bounds(line(), y_);
    reanchor();
    note_edges();
}

void Scroller::reanchor() {
    LinePosition anchor = first();
    if (geometry_.options.measured) {
        // A row that the user has already seen must not jump when those above it are measured.
        const Index top = geometry_.wrap(anchor.line);
        Index seen = geometry_.sizes.next(top);
        if (seen == no_row && geometry_.options.loop && geometry_.sizes.total().count > 0) {
            seen = geometry_.sizes.next(0) + geometry_.lines();
        }
        if (seen != no_row) {
            const double y = anchor.y + geometry_.distance(top, seen);
            if (y < geometry_.length) anchor = {seen, y};
        }
    }
    const Index wrapped = geometry_.wrap(anchor.line);
    if (wrapped != line()) row_ = wrapped * geometry_.columns;
    y_ = anchor.y;
    // Only a jump too long for a double leaves the anchor of a loop this far out.
    if (geometry_.options.loop && std::abs(y_) > 1e9) y_ = 0;
}

void Scroller::note_edges() {
    was_at_start_ = at_start();
    was_at_end_ = at_end();
}

}  // namespace uikit::detail
