#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>

namespace demo {

/// The time that each frame gives to work which is spread over frames. A job on the bag goes first,
/// and the views get what it leaves.
class FrameBudget {
public:
    using Duration = std::chrono::steady_clock::duration;
    /// Gives the time since any fixed moment.
    using Clock = Duration (*)();

    static Duration real_time() { return std::chrono::steady_clock::now().time_since_epoch(); }

    explicit FrameBudget(Clock clock) : now(clock) {}

    /// A huge bag gets more of each frame, or its work would last a minute.
    [[nodiscard]] static Duration share_for(std::int64_t entries) {
        return std::chrono::microseconds(entries > 200'000 ? 7000 : 1500);
    }
    [[nodiscard]] Duration left_for(std::int64_t entries) const {
        return std::max(share_for(entries) - spent_, Duration::zero());
    }
    void spend(Duration time) { spent_ += time; }
    void begin_frame() { spent_ = {}; }

    const Clock now;

private:
    Duration spent_{};
};

}  // namespace demo
