#pragma once

#include <uikit/list/detail/geometry.hpp>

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
    explicit Scroller(const Geometry& geometry) : geometry_(geometry) {}

    /// The first line in view, and the line after the last. The list must not be empty.
    [[nodiscard]] LinePosition first() const;
    [[nodiscard]] Index end_line() const;
    /// In a loop, of the repeat that is nearest to the middle of the viewport.
    [[nodiscard]] double y_of(Index row) const { return y_of_line(nearest_lap(row)); }
    [[nodiscard]] double y_of_line(Index line) const;
    /// The row that stands for the first line: the same one through any number of reflows.
    [[nodiscard]] Index first_row() const;
    [[nodiscard]] bool at_start() const;
    [[nodiscard]] bool at_end() const;
    [[nodiscard]] bool moving() const { return dragging_ || glide_.running() || snap_in_; }
    [[nodiscard]] bool following() const;

    void begin_change();
    void end_change();
    /// Between `begin_change` and `end_change`, and before the geometry has the change.
    void follow(const RowChange& change);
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
    void release();
    void update(double seconds);

private:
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

    [[nodiscard]] Index line() const { return geometry_.line_of(row_); }
    [[nodiscard]] Index nearest_lap(Index row) const;
    [[nodiscard]] double y_at_start(Index line) const;
    [[nodiscard]] double y_at_end(Index line) const;
    [[nodiscard]] double in_bounds(Index line, double y) const;
    [[nodiscard]] double aligned_y(const Target& target, Align align) const;
    [[nodiscard]] double resting_y(Target& target, double y_now) const;
    [[nodiscard]] Index snap_line(double ahead) const;
    [[nodiscard]] bool all_measured() const;

    void stop();
    void aim(Index line, Target target, double seconds);
    void snap_to(Index line, double seconds);
    void anchor_at_target();
    /// In flight, a change on the way alters how far is left to go, and not what is on screen.
    void correct_glide();
    void shift(double pixels);
    void reanchor();
    void note_edges();

    const Geometry& geometry_;
    Index row_ = 0;
    double y_ = 0;
    bool was_at_start_ = true;
    bool was_at_end_ = false;
    std::optional<Target> target_;
    Glide glide_;                    // to the target if there is one; otherwise a fling
    std::optional<double> snap_in_;  // seconds
    bool dragging_ = false;
    double dragged_ = 0;  // since the last update
    double velocity_ = 0;
};

}  // namespace uikit::detail
