#pragma once

#include <sim_bridge/state/sim.hpp>

#include <cmath>
#include <limits>
#include <vector>

namespace sim_bridge::detail {

/// A number's values over a history. The range of any stretch of ticks is quick to find, so that a
/// plot costs about the same at any length.
class Series {
public:
    struct Sample {
        Tick tick = 0;
        double value = 0;  ///< NaN where the field is absent, or not finite.
    };
    struct Range {
        double low = std::numeric_limits<double>::infinity();
        double high = -std::numeric_limits<double>::infinity();

        void add(const Range& other) {
            low = std::fmin(low, other.low);
            high = std::fmax(high, other.high);
        }
        [[nodiscard]] bool empty() const { return low > high; }
    };

    /// Ticks are added in ascending order.
    void add(Sample sample);
    /// The first sample that is not before `tick`, or null.
    [[nodiscard]] const Sample* from(Tick tick) const;
    /// The last sample that is not after `tick`, or null.
    [[nodiscard]] const Sample* until(Tick tick) const;
    /// Of the ticks from `first` to `last`, both included.
    [[nodiscard]] Range range(Tick first, Tick last) const;

private:
    std::vector<Sample> samples_;
    std::vector<Range> blocks_;
};

}  // namespace sim_bridge::detail
