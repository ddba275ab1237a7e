#pragma once

#include <sim_bridge/timeline/timeline.hpp>

#include <concepts>
#include <utility>

namespace sim_bridge {

/// A value read from the sim at this tick and at the one before, for drawing between them. After a
/// seek both are the new tick's, so nothing slides across the screen.
template <class T>
class Interpolated {
public:
    /// `read(const S&, T&)` fills a value after each tick that is shown. It gets an old value to
    /// overwrite, so a list of positions keeps its memory.
    template <Sim S, std::invocable<const S&, T&> Read>
    Interpolated(const Timeline<S>& timeline, Read read)
        : timeline_(timeline.playback()),
          read_([&sim = timeline.sim(), read = std::move(read)](T& value) { read(sim, value); }),
          steps_(timeline_.subscribe<Stepped>([this](const Stepped& step) {
              if (step.seeking) return;
              std::swap(previous_, current_);
              read_(current_);
          })),
          jumps_(timeline_.subscribe<Jumped>([this](const Jumped&) { settle(); })) {
        settle();
    }
    Interpolated(const Interpolated&) = delete;
    Interpolated& operator=(const Interpolated&) = delete;

    [[nodiscard]] const T& previous() const noexcept { return previous_; }
    [[nodiscard]] const T& current() const noexcept { return current_; }
    /// `previous()` and `current()` blended by the timeline's `alpha()`, for a type with `+`, `-`
    /// and `* float`.
    [[nodiscard]] T blended() const {
        return previous_ + (current_ - previous_) * static_cast<float>(timeline_.alpha());
    }

private:
    void settle() {
        read_(current_);
        previous_ = current_;
    }

    AnyTimeline timeline_;
    T previous_{};
    T current_{};
    uikit::Callback<void(T&)> read_;
    uikit::Subscription steps_;
    uikit::Subscription jumps_;
};

}  // namespace sim_bridge
