#include <uikit/list/detail/overscroll.hpp>

#include <algorithm>
#include <cmath>

namespace uikit::detail {
namespace {

constexpr double stretch_give = 0.55;  // the share of a finger's first pixels that the rows follow

}  // namespace

double Overscroll::drag(double pixels, double limit) {
    elapsed_ = duration;
    rest_ = 0;
    const double share = std::min(std::abs(distance_) / limit, 0.999);
    const double finger = distance_ / (1 - share) / stretch_give;
    const double moved = finger - pixels;
    if (finger * moved < 0) {
        distance_ = 0;
        return -moved;
    }
    distance_ = moved * stretch_give / (1 + std::abs(moved) * stretch_give / limit);
    return 0;
}

void Overscroll::spring_to(double rest, double velocity, double limit) {
    const double fastest = 2 * limit / duration;  // which overshoots by a fifth of the limit
    rest_ = rest;
    start_ = distance_ - rest;
    velocity_ = std::clamp(velocity, -fastest, fastest);
    elapsed_ = start_ == 0 && velocity_ == 0 ? duration : 0;
}

void Overscroll::advance(double seconds) {
    if (!springing()) return;
    // The shape of a critically damped spring, but one that is exactly at rest after `duration`.
    elapsed_ = std::min(elapsed_ + seconds, duration);
    const double done = elapsed_ / duration;
    const double left = 1 - done;
    distance_ = rest_ + (start_ + (velocity_ * duration + 3 * start_) * done) * left * left * left;
}

}  // namespace uikit::detail
