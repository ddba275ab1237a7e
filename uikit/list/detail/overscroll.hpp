#pragma once

namespace uikit::detail {

/// How far a list's rows are drawn from their position: positive past the start, and negative past
/// the end. It is no part of the position, so nothing of it is left once it has sprung back.
class Overscroll {
public:
    [[nodiscard]] double distance() const noexcept { return distance_; }
    [[nodiscard]] bool springing() const noexcept { return elapsed_ < duration; }
    /// Where the last spring comes to rest.
    [[nodiscard]] double rest() const noexcept { return rest_; }

    /// Follows a finger that scrolls by `pixels`, ever less closely as the rows near `limit`.
    /// Returns the pixels that are left over when the rows come back to their position.
    double drag(double pixels, double limit);
    /// Lets go of the rows, which have a `velocity` in pixels a second.
    void spring_to(double rest, double velocity, double limit);
    void advance(double seconds);

private:
    static constexpr double duration = 0.5;

    double distance_ = 0;
    double rest_ = 0;
    double start_ = 0;  // from `rest_`
    double velocity_ = 0;
    double elapsed_ = duration;
};

}  // namespace uikit::detail
