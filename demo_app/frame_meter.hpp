#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <span>

namespace demo {

/// What the client's own work cost in recent frames. It only ever feeds the display.
class FrameMeter {
public:
    /// Gives a running total of this thread's allocations.
    using AllocationCounter = std::size_t (*)();

    struct Frame {
        float milliseconds = 0;
        std::size_t allocations = 0;
    };
    static constexpr std::size_t most_frames = 240;

    /// With no counter, allocations are not known.
    explicit FrameMeter(AllocationCounter counter) : counter_(counter) {}

    void start();
    void stop();

    [[nodiscard]] bool counts_allocations() const { return counter_ != nullptr; }
    /// Oldest first.
    [[nodiscard]] std::span<const Frame> frames() const { return std::span(frames_).last(count_); }
    /// These two take each figure by itself, over the `last` frames.
    [[nodiscard]] Frame median(std::size_t last = most_frames) const { return ranked(last, 50); }
    [[nodiscard]] Frame worst() const { return ranked(most_frames, 100); }

private:
    [[nodiscard]] Frame ranked(std::size_t last, std::size_t percent) const;

    AllocationCounter counter_;
    std::array<Frame, most_frames> frames_{};
    std::size_t count_ = 0;
    std::chrono::steady_clock::time_point started_;
    std::size_t allocations_before_ = 0;
};

}  // namespace demo
