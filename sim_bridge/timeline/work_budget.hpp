#pragma once

#include <cstddef>
#include <cstdint>

namespace sim_bridge {

/// How much work over a timeline's history is left for this frame. A scrub, the inspector and a
/// game's own tools all draw on one budget, so together they cause no hitch.
///
/// Work is counted in bytes of state, which needs no clock: a tick's cost grows with its state. The
/// default budget is two ticks of a stock battle of 1,000 units.
///
///     timeline.budget().begin_frame(mark);  // a member that starts as 0
///     while (next <= last && timeline.prepare(next)) plot(timeline.state_at(next++));
class WorkBudget {
public:
    /// The default budget never runs out.
    explicit WorkBudget(std::size_t per_frame = SIZE_MAX) noexcept : per_frame_(per_frame) {}

    /// Each user calls this once a frame, with a `mark` of its own. The first to come round again
    /// fills the budget up.
    void begin_frame(std::uint64_t& mark) noexcept {
        if (mark == frame_) {
            ++frame_;
            spent_ = 0;
        }
        mark = frame_;
    }

    /// Whether the frame has room for work of this cost. One that has done little has room for any
    /// one piece, so that no work waits for ever.
    [[nodiscard]] bool allows(std::size_t cost) const noexcept {
        return spent_ <= per_frame_ / 4 || (spent_ <= per_frame_ && cost <= per_frame_ - spent_);
    }
    /// Counts work that is done whether or not there is room.
    void spend(std::size_t cost) noexcept {
        if (per_frame_ != SIZE_MAX) spent_ += cost < SIZE_MAX - spent_ ? cost : SIZE_MAX - spent_;
    }
    /// Spends if the frame `allows` it, and returns whether it did.
    [[nodiscard]] bool take(std::size_t cost) noexcept {
        if (!allows(cost)) return false;
        spend(cost);
        return true;
    }

    [[nodiscard]] std::size_t per_frame() const noexcept { return per_frame_; }
    /// The cost of one tick of a sim whose state has so many bytes.
    [[nodiscard]] static std::size_t cost_of_tick(std::size_t state_bytes) noexcept {
        return 2048 + state_bytes;
    }

private:
    std::size_t per_frame_;
    std::size_t spent_ = 0;
    std::uint64_t frame_ = 0;
};

}  // namespace sim_bridge
