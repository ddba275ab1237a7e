#include <uikit/list/detail/scroller.hpp>

#include <algorithm>
#include <cmath>

namespace uikit::detail {
namespace {

constexpr double snap_delay = 0.15;       // seconds without scrolling before a snap begins
constexpr double snap_seconds = 0.25;     // and how long it takes
constexpr double velocity_memory = 0.04;  // seconds of a drag that decide its fling
constexpr double slowest_fling = 50;      // pixels a second; below it, the user meant to stop

}  // namespace

double Scroller::Glide::share_left() const {
    if (!running()) return 0;
    const double left = 1 - elapsed / duration;
    return left * left * left;
}

void Scroller::scroll_by(double pixels) {
    if (geometry_.options.count == 0) return;
    stop();
    note_seen();
    shift(pixels);
    if (geometry_.options.snap && !dragging_) snap_in_ = snap_delay;
}

void Scroller::scroll_to(Index row, Align align, double seconds, Index header) {
    aim(nearest_lap(row), {.row = row, .align = align, .header = header}, seconds);
}

void Scroller::step(Index lines, double seconds) {
    if (geometry_.options.count == 0) return;
    // Steps in quick succession add up.
    snap_to(snap_line(target_ ? glide_.remaining() : 0) + lines, seconds);
}

void Scroller::drag(double pixels) {
    if (!dragging_) velocity_ = dragged_ = 0;
    dragging_ = true;
    dragged_ += pixels;
    stop();
    if (overscroll() != 0) pixels = overscroll_.drag(pixels, stretch_limit());
    const ListOptions& options = geometry_.options;
    if (options.count > 0) {
        note_seen();
        pixels = shift(pixels);
    }
    const bool stretches = options.overscroll || (options.pull_to_refresh > 0 && pixels < 0);
    if (stretches && std::abs(pixels) > rounding_slack) overscroll_.drag(pixels, stretch_limit());
}

bool Scroller::release() {
    if (!dragging_) return false;
    dragging_ = false;
    const double pull = geometry_.options.pull_to_refresh;
    const bool pulled = pull > 0 && overscroll() >= pull && !refreshing_;
    refreshing_ = refreshing_ || pulled;
    if (overscroll() * velocity_ < 0) velocity_ = 0;  // only a flick back over the rows glides
    overscroll_.spring_to(overscroll_at_rest(), 0, stretch_limit());
    if (geometry_.options.count == 0) return pulled;
    const double seconds =
        std::abs(velocity_) < slowest_fling ? 0 : geometry_.options.glide_seconds;
    const double distance = velocity_ * seconds / 3;  // the glide then starts at that velocity
    if (geometry_.options.snap) {
        snap_to(snap_line(distance), std::max(seconds, snap_seconds));
    } else {
        stop();
        glide_ = {.distance = distance, .duration = seconds};
    }
    return pulled;
}

void Scroller::halt() {
    dragging_ = false;
    stop();
    overscroll_.spring_to(overscroll_at_rest(), 0, stretch_limit());
}

double Scroller::stretch_limit() const {
    return std::max({geometry_.length, 2.0 * geometry_.options.pull_to_refresh, 1.0});
}

double Scroller::overscroll_at_rest() const {
    return refreshing_ && at_start() ? geometry_.options.pull_to_refresh : 0;
}

void Scroller::update(double seconds) {
    if (exposure_ == Exposure::laid_out) exposure_ = Exposure::seen;
    if (seconds < 1e-9) return;
    if (!dragging_ && overscroll_.rest() != overscroll_at_rest())
        overscroll_.spring_to(overscroll_at_rest(), 0, stretch_limit());
    overscroll_.advance(seconds);
    if (dragging_) {
        velocity_ += (dragged_ / seconds - velocity_) * -std::expm1(-seconds / velocity_memory);
        dragged_ = 0;
    }
    if (snap_in_) {
        *snap_in_ -= seconds;
        if (*snap_in_ > 0) return;
        seconds = -*snap_in_;
        snap_to(snap_line(0), snap_seconds);
    }
    if (!glide_.running()) return;

    note_seen();
    if (!target_) return fling(seconds);
    glide_.elapsed += seconds;
    anchor_at_target();  // measured from there, so that the arrival is exact
    if (glide_.running()) shift(-glide_.remaining());
    note_edges();
}

void Scroller::fling(double seconds) {
    const double before = glide_.remaining();
    glide_.elapsed += seconds;
    const double left_over = shift(before - glide_.remaining());
    if (before > 0 ? !at_end() : !at_start()) return;
    if (geometry_.options.overscroll && glide_.distance != 0 && left_over * before > 0) {
        // The bounce starts at the moment, within this step, when the glide reached the end.
        const double left =
            std::cbrt(std::min((glide_.remaining() + left_over) / glide_.distance, 1.0));
        const double velocity = 3 * glide_.distance * left * left / glide_.duration;
        overscroll_.spring_to(overscroll_at_rest(), -velocity, stretch_limit());
        overscroll_.advance(std::max(glide_.elapsed - (1 - left) * glide_.duration, 0.0));
    }
    stop();
}

void Scroller::stop() {
    target_.reset();
    snap_in_.reset();
    glide_ = {};
}

void Scroller::aim(Index line, Target target, double seconds) {
    stop();
    note_seen();
    const double y_now = y_of_line(line);
    const double distance = y_now - resting_y(target, y_now);
    if (distance != 0 && geometry_.length > 0) glide_ = {.distance = distance, .duration = seconds};
    target_ = target;
    end_change();
}

void Scroller::correct_glide() {
    const double y_now = y_of(target_->row);
    double left = y_now - resting_y(*target_, y_now);
    if (geometry_.options.loop) {
        const double lap = geometry_.distance(0, geometry_.lines());
        left += std::round((glide_.remaining() - left) / lap) * lap;
    }
    glide_.distance = left / glide_.share_left();
}

void Scroller::snap_to(Index line, double seconds) {
    if (!geometry_.options.loop) line = std::clamp(line, Index{0}, geometry_.lines() - 1);
    aim(line,
        {.row = geometry_.first_row(geometry_.wrap(line)),
         .align = geometry_.options.snap.value_or(Align::start)},
        seconds);
}

Index Scroller::snapped_row(Index likely) const {
    const Index line = geometry_.wrap(snap_line(target_ ? glide_.remaining() : 0));
    if (likely == no_row) return geometry_.first_row(line);
    // Near an end of the list, several lines rest in the same position.
    const auto rest = [this](Index of) {
        return in_bounds(of, aligned_y({.row = geometry_.first_row(of)}, *geometry_.options.snap));
    };
    const Index own = geometry_.line_of(likely);
    const bool same = std::abs(rest(line) + geometry_.distance(line, own) - rest(own)) < 0.5;
    return same ? likely : geometry_.first_row(line);
}

Index Scroller::snap_line(double ahead) const {
    const Align align = geometry_.options.snap.value_or(Align::start);
    const double y = in_bounds(line(), y_ - ahead);
    const auto miss = [&](Index candidate) {
        const double rest =
            aligned_y({.row = geometry_.first_row(geometry_.wrap(candidate))}, align);
        return std::abs(y + geometry_.distance(line(), candidate) - in_bounds(candidate, rest));
    };
    const double padding = geometry_.options.padding;
    double mark = geometry_.length / 2;
    if (align != Align::center) mark = align == Align::end ? geometry_.length - padding : padding;

    const Index under = geometry_.line_at(line(), mark - y);
    Index best = under;
    for (const Index candidate : {under - 1, under + 1}) {
        const bool exists =
            geometry_.options.loop || (candidate >= 0 && candidate < geometry_.lines());
        if (exists && miss(candidate) < miss(best)) best = candidate;
    }
    return best;
}

}  // namespace uikit::detail
