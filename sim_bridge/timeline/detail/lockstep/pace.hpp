#pragma once

#include <algorithm>
#include <cmath>

namespace sim_bridge::detail {

/// Chooses the input delay to ask for, and how much faster than the clock to play. All in ticks.
class Pace {
public:
    Pace(int least_delay, int most_delay) : least_(least_delay), most_(most_delay) {}

    [[nodiscard]] int wanted_delay() const noexcept {
        return static_cast<int>(std::clamp(std::ceil(delay_), least_, most_));
    }

    /// The delay rises at once, to avoid a stall, and sinks slowly, so that players get used to it.
    void follow_links(double slowest_delivery, double seconds) noexcept {
        constexpr double margin = 0.5;
        constexpr double ticks_lower_each_second = 1;
        delay_ = (std::max)(slowest_delivery + margin, delay_ - seconds * ticks_lower_each_second);
        delay_ = (std::min)(delay_, most_);
    }

    struct InputFrame {
        double seconds;
        double ticks;     ///< That come due in those seconds.
        double position;  ///< The tick played, and the fraction of the next that is due.
        double behind;    ///< How much of the lag to catch up.
        bool leads;       ///< Whether some player is behind us.
    };

    /// The ticks to play on top of the frame's own. A peer that is behind closes the gap within
    /// about a second. Time that everyone lost in a short stall is made up too slowly to notice.
    double extra_ticks(const InputFrame& frame) noexcept {
        constexpr double share_of_lag_each_second = 4;
        constexpr double most_owed = 15;
        constexpr double hurry = 0.05;

        owed_ = std::clamp(owed_ + expected_ - frame.position, 0.0, most_owed);
        expected_ = frame.position + frame.ticks;
        if (frame.behind > 0) {
            return frame.behind * (std::min)(frame.seconds * share_of_lag_each_second, 1.0);
        }
        return frame.leads ? 0 : (std::min)(owed_, frame.ticks * hurry);
    }

private:
    double least_;
    double most_;
    double delay_ = 0;
    double expected_ = 0;  // the next frame's position, if the clock alone moved it
    double owed_ = 0;
};

}  // namespace sim_bridge::detail
