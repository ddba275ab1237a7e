#include <uikit/list/detail/scroller.hpp>

#include <algorithm>
#include <cmath>

// Which row stays where it is on screen when the rows or their sizes change.

namespace uikit::detail {

void Scroller::shown(double cover) {
    cover_ = cover;
    if (exposure_ == Exposure::unshown) exposure_ = Exposure::laid_out;
}

void Scroller::note_seen() {
    if (!geometry_.options.measured || geometry_.options.count == 0) return;
    if (exposure_ != Exposure::unshown || seen_row_ == no_row) seen_row_ = first_row();
    exposure_ = Exposure::unshown;
}

void Scroller::begin_change(Index loading_rows) {
    if (geometry_.options.count == 0) return;
    forget_reached_target();
    anchor_from(reading(Change::rows, loading_rows));
}

void Scroller::begin_resize(Index row) {
    // A first measurement leaves the anchor where scrolling or an edit put it, until that is seen.
    if (geometry_.sizes.find(row) != 0 || exposure_ == Exposure::seen) {
        if (exposure_ == Exposure::seen) forget_reached_target();
        anchor_from(reading(Change::size, geometry_.loading_rows()));
    }
    if (exposure_ == Exposure::seen || seen_row_ == no_row) return;
    // The player has yet to see the rows that have just come into view, so they give way.
    const LinePosition seen{nearest_lap(seen_row_), y_of(seen_row_)};
    if (seen.y > y_ && seen.y < geometry_.length) anchor_from(seen);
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
    } else if (!target_ && exposure_ == Exposure::seen) {
        // A change can bring rows into view, as scrolling does.
        seen_row_ = row_;
        exposure_ = Exposure::unshown;
    }
    y_ = in_bounds(line(), y_);
    if (target_ && glide_.running()) correct_glide();
    note_edges();
}

void Scroller::follow(const RowChange& change) {
    using Kind = RowChange::Kind;
    const Index count = geometry_.options.count;
    if (count == 0) return;
    seen_row_ = change.follow(seen_row_);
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

void Scroller::hold(Index row, double y) {
    row_ = row;
    y_ = y;
}

void Scroller::anchor_in_view() {
    if (y_ >= geometry_.length || y_ + geometry_.size(line()) <= 0) reanchor();
}

LinePosition Scroller::reading(Change change, Index loading_rows) const {
    LinePosition top = first();
    while (!is_read(top, change, loading_rows)) {
        const LinePosition next{top.line + 1, y_of_line(top.line + 1)};
        const bool exists = geometry_.options.loop || next.line < geometry_.lines();
        if (!exists || next.y >= geometry_.length) break;
        top = next;
    }
    return top;
}

bool Scroller::is_read(LinePosition line, Change change, Index loading_rows) const {
    const ListOptions& options = geometry_.options;
    const Index focus = selection_.focus();
    const bool focused = focus != no_row && geometry_.line_of(focus) == geometry_.wrap(line.line);
    const double size = geometry_.size(line.line);
    const double end = line.y + size;
    const bool fills_half = end > geometry_.length / 2;
    if (!options.loop && geometry_.first_row(line.line) < loading_rows)
        return change == Change::size && (fills_half || (focused && line.y >= 0));
    if (line.y >= cover_ - rounding_slack || fills_half) return true;

    // The row is cut off, and most of the viewport shows other rows. When it changes size, they
    // stay unless the player is working on it. Rows that arrive below it are more likely to be
    // wanted.
    const bool mostly_shown = end - cover_ >= size / 2;
    if (change == Change::size) return mostly_shown && focused;
    return mostly_shown || (focused && end > cover_);
}

bool Scroller::all_measured() const {
    if (!geometry_.options.measured) return true;
    for (Index line = first().line, end = end_line(); line < end; ++line) {
        if (geometry_.sizes.find(geometry_.wrap(line)) == 0) return false;
    }
    return true;
}

void Scroller::forget_reached_target() {
    if (target_ && !glide_.running() && geometry_.length > 0 && all_measured()) target_.reset();
}

void Scroller::anchor_from(LinePosition anchor) {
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
    if (wrapped != line()) row_ = geometry_.first_row(wrapped);
    y_ = anchor.y;
    // Only a jump too long for a double leaves the anchor of a loop this far out.
    if (geometry_.options.loop && std::abs(y_) > 1e9) y_ = 0;
}

}  // namespace uikit::detail
