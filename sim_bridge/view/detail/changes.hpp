#pragma once

#include <sim_bridge/timeline/timeline.hpp>
#include <uikit/binding/observable.hpp>

#include <cstdint>
#include <memory>
#include <vector>

namespace sim_bridge::detail {

/// Counters that go up as a timeline moves. A watched value depends on one of them.
class Changes {
public:
    using Counter = uikit::Observable<std::uint64_t>;

    Changes(const AnyTimeline& timeline, uikit::Bindings& bindings);

    [[nodiscard]] uikit::Bindings& bindings() const noexcept { return bindings_; }
    [[nodiscard]] const uikit::Bindable<Tick>& tick() const noexcept { return tick_; }
    [[nodiscard]] const Counter& every_tick() const noexcept { return ticks_; }
    const Counter& of(std::uint64_t subject);
    void touch(std::uint64_t subject);
    /// Inside a derived value: makes it depend on the counter, and on seeks.
    void depend_on(const Counter& counter) const;

private:
    AnyTimeline timeline_;  // keeps the sim alive for the watched values
    uikit::Bindings& bindings_;
    uikit::Observable<Tick> tick_;
    Counter ticks_;
    Counter seeks_;
    // Subjects share a fixed set of counters. A clash costs one spare read, and in return nothing
    // piles up as entities come and go.
    std::vector<std::unique_ptr<Counter>> subjects_;
    uikit::Subscriptions subscriptions_;
};

}  // namespace sim_bridge::detail
