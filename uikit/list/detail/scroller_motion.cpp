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
    scroll_by(pixels);
}

void Scroller::release() {
    if (!dragging_) return;
    dragging_ = false;
    if (geometry_.options.count == 0) return;
    const double seconds =
        std::abs(velocity_) < slowest_fling ? 0 : geometry_.options.glide_seconds;
    const double distance = velocity_ * seconds / 3;  // the glide then starts at that velocity
    if (geometry_.options.snap) {
        snap_to(snap_line(distance), std::max(seconds, snap_seconds));
    } else {
        stop();
        glide_ = {.distance = distance, .duration = seconds};
    }
}

void Scroller::update(double seconds) {
    if (seconds < 1e-9) return;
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

    const double before = glide_.remaining();
    glide_.elapsed += seconds;
    if (target_) {
        anchor_at_target();  // measured from there, so that the arrival is exact
        if (glide_.running()) shift(-glide_.remaining());
        note_edges();
    } else {
        shift(before - glide_.remaining());
        if (before > 0 ? at_end() : at_start()) stop();
    }
}

void Scroller::stop() {
    target_.reset();
    snap_in_.reset();
    glide_ = {};
}

void Scroller::aim(Index line, Target target, double seconds) {
    stop();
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
        {.row = geometry_.wrap(line) * geometry_.columns,
         .align = geometry_.options.snap.value_or(Align::start)},
        seconds);
}

Index Scroller::snap_line(double ahead) const {
    const Align align = geometry_.options.snap.value_or(Align::start);
    const double y = in_bounds(line(), y_ - ahead);
    const auto miss = [&](Index candidate) {
        const double rest =
            aligned_y({.row = geometry_.wrap(candidate) * geometry_.columns}, align);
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
