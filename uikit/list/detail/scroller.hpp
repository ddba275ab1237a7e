#pragma once

#include <uikit/list/detail/geometry.hpp>
#include <uikit/list/detail/overscroll.hpp>
#include <uikit/list/placement.hpp>
#include <uikit/list/selection.hpp>

#include <optional>

namespace uikit::detail {

/// A line, and how far its start is from the start of the viewport.
struct LinePosition {
    Index line = 0;
    double y = 0;
};

/// A list's scroll position: one row, the anchor, and where that row is on screen. So nothing that
/// happens to rows out of sight can move the ones in view.
///
/// Whoever changes the geometry calls `begin_change` before and `end_change` after.
class Scroller {
public:
    Scroller(const Geometry& geometry, const Selection& selection)
        : geometry_(geometry), selection_(selection) {}

    /// The first line in view, and the line after the last. The list must not be empty.
    [[nodiscard]] LinePosition first() const;
    [[nodiscard]] Index end_line() const;
    /// In a loop, of the repeat that is nearest to the middle of the viewport.
    [[nodiscard]] double y_of(Index row) const { return y_of_line(nearest_lap(row)); }
    [[nodiscard]] double y_of_line(Index line) const;
    /// The line at `y` in the viewport, or the nearest there is.
    [[nodiscard]] Index line_at(double y) const { return geometry_.line_at(line(), y - y_); }
    /// Where a row rests, as if the list were vertical.
    [[nodiscard]] Placement place_of(Index row) const;
    /// After `begin_change`, the row that the player is reading.
    [[nodiscard]] Index anchor() const { return row_; }
    /// The row that stands for the first line: the same one through any number of reflows.
    [[nodiscard]] Index first_row() const;
    /// In a list that snaps, the row that comes to rest at the mark: `likely`, if that one does.
    [[nodiscard]] Index snapped_row(Index likely) const;
    [[nodiscard]] bool at_start() const;
    [[nodiscard]] bool at_end() const;
    [[nodiscard]] bool moving() const {
        return dragging_ || glide_.running() || snap_in_ || overscroll_.springing() ||
               (!refreshing_ && overscroll_.rest() != 0);
    }
    [[nodiscard]] bool following() const;
    [[nodiscard]] double overscroll() const { return overscroll_.distance(); }
    [[nodiscard]] bool refreshing() const { return refreshing_; }

    /// The rows were laid out, with a sticky header over the first `cover` pixels.
    void shown(double cover);
    void begin_change() { begin_change(geometry_.loading_rows()); }
    /// The same, with the number of rows at the start that are not content.
    void begin_change(Index loading_rows);
    /// Instead of `begin_change`, when `row` is about to be measured.
    void begin_resize(Index row);
    void end_change();
    /// Between `begin_change` and `end_change`, and before the geometry has the change.
    void follow(const RowChange& change);
    /// Anchors `row` at `y`, between `begin_change` and `end_change`.
    void hold(Index row, double y);
    /// Anchors `row` at `y`, and stops any motion.
    void place(Index row, double y);
    /// The same, and keeps it there until the rows around it are measured.
    void pin(Index row, double y);
    /// Keeps the anchor as far into its row, once rows are `factor` times the size.
    void scale(double factor) { y_ *= factor; }
    /// Moves the anchor only if it is out of view, so that sizes there may change.
    void anchor_in_view();

    void scroll_by(double pixels);
    /// `header` is the sticky header that would cover `row`, or `no_row`.
    void scroll_to(Index row, Align align, double seconds, Index header);
    void step(Index lines, double seconds);
    void drag(double pixels);
    /// Returns whether the drag was a pull that begins a refresh.
    bool release();
    /// Ends any drag, glide or snap, with no fling.
    void halt();
    void set_refreshing(bool refreshing) { refreshing_ = refreshing; }
    void update(double seconds);

private:
    static constexpr double rounding_slack = 1e-6;

    /// A distance that runs down to 0 as a function of time alone, so frame rate cannot matter.
    struct Glide {
        double distance = 0;
        double duration = 0;
        double elapsed = 0;

        [[nodiscard]] bool running() const { return elapsed < duration; }
        [[nodiscard]] double share_left() const;
        [[nodiscard]] double remaining() const { return distance * share_left(); }
    };

    /// A request that stays in force while estimates turn into measurements.
    struct Target {
        Index row = 0;
        Align align = Align::start;
        Index header = no_row;
        std::optional<double> y{};  // instead of `align`
    };

    enum class Change { rows, size };
    /// How long the player has had the position on screen. Until a frame has passed, the sizes of
    /// the rows that it brought into view may be those of another width or other content.
    enum class Exposure { unshown, laid_out, seen };

    [[nodiscard]] Index line() const { return geometry_.line_of(row_); }
    [[nodiscard]] Index nearest_lap(Index row) const;
    [[nodiscard]] double y_at_start(Index line) const;
    [[nodiscard]] double y_at_end(Index line) const;
    [[nodiscard]] double in_bounds(Index line, double y) const;
    [[nodiscard]] double aligned_y(const Target& target, Align align) const;
    [[nodiscard]] double resting_y(Target& target, double y_now) const;
    [[nodiscard]] Index snap_line(double ahead) const;
    [[nodiscard]] bool all_measured() const;
    /// The first line that the player is reading, which `change` must not move.
    [[nodiscard]] LinePosition reading(Change change, Index loading_rows) const;
    [[nodiscard]] bool is_read(LinePosition line, Change change, Index loading_rows) const;
    [[nodiscard]] double stretch_limit() const;
    /// The gap that stays open while the list is refreshing.
    [[nodiscard]] double overscroll_at_rest() const;

    void stop();
    void aim(Index line, Target target, double seconds);
    void snap_to(Index line, double seconds);
    void anchor_at_target();
    /// In flight, a change on the way alters how far is left to go, and not what is on screen.
    void correct_glide();
    void fling(double seconds);
    void forget_reached_target();
    /// Call it before the position changes.
    void note_seen();
    /// Returns the pixels that an end of the list left over.
    double shift(double pixels);
    void reanchor() { anchor_from(first()); }
    /// Anchors `anchor`, or the first line in view after it that has been measured.
    void anchor_from(LinePosition anchor);
    void note_edges();

    const Geometry& geometry_;
    const Selection& selection_;
    Index row_ = 0;
    double y_ = 0;
    double cover_ = 0;
    Exposure exposure_ = Exposure::unshown;
    Index seen_row_ = no_row;  // the first that was read before rows came into view
    bool was_at_start_ = true;
    bool was_at_end_ = false;
    std::optional<Target> target_;
    Glide glide_;                    // to the target if there is one; otherwise a fling
    std::optional<double> snap_in_;  // seconds
    bool dragging_ = false;
    double dragged_ = 0;  // since the last update
    double velocity_ = 0;
    Overscroll overscroll_;
    bool refreshing_ = false;
};

}  // namespace uikit::detail
