#pragma once

#include <sim_bridge/timeline/timeline.hpp>
#include <sim_bridge/view/detail/changes.hpp>
#include <uikit/binding/observable.hpp>
#include <uikit/events/event_bus.hpp>

#include <cstdint>
#include <memory>
#include <type_traits>
#include <utility>
#include <variant>

namespace sim_bridge {

/// An event of the real match, published exactly once: not again after a rewind, never by a fork or
/// an opened replay, and even when a seek skips over it. Rewards and toasts listen to this.
template <class Event>
struct Live {
    Tick tick;
    Event event;
};

/// The UI's side of a timeline. It only reads the sim, so nothing that it does changes a hash.
///
/// It publishes on the bus, while the sim is at that tick:
///   - each event (each alternative, for a variant) of a tick that is played, for effects;
///   - `Live<Event>`;
///   - `Jumped` after a seek, which publishes no plain events. Clear effects then.
///
/// The bus and the bindings must outlive the view. Use all of them on the timeline's thread.
template <Sim S>
class View {
public:
    View(const Timeline<S>& timeline, uikit::EventBus& bus, uikit::Bindings& bindings)
        : changes_(std::make_shared<SimChanges>(timeline, bindings)) {
        subscriptions_ +=
            timeline.template subscribe<Jumped>([&bus](const Jumped& jump) { bus.publish(jump); });
        if constexpr (detail::HasEvents<S>) {
            const auto publish_events = [&sim = timeline.sim(), &bus](const Stepped& step) {
                for (const auto& event : sim.events()) publish(bus, step, event);
            };
            subscriptions_ += timeline.template subscribe<Stepped>(publish_events);
        }
    }

    [[nodiscard]] const S& sim() const noexcept { return changes_->sim; }
    [[nodiscard]] const uikit::Bindable<Tick>& tick() const noexcept { return changes_->tick(); }

    /// What `read(const S&)` returns, as a value that notifies when it changes. It is read again
    /// only when the sim has moved and someone looks or listens: once a frame, however many ticks
    /// ran.
    template <std::invocable<const S&> Read>
    [[nodiscard]] auto watch(Read read) {
        return derive(changes_->every_tick(), std::move(read));
    }

    /// As `watch(read)`, but read again only after `touch(subject)` or a seek. Ten thousand health
    /// bars then cost as much as the hits that landed.
    template <std::invocable<const S&> Read>
    [[nodiscard]] auto watch(std::uint64_t subject, Read read) {
        return derive(changes_->of(subject), std::move(read));
    }
    /// Says that a subject may have changed, usually from an event's listener. O(1).
    void touch(std::uint64_t subject) { changes_->touch(subject); }

private:
    /// Shared with the watched values, which may outlive the view.
    struct SimChanges : detail::Changes {
        SimChanges(const Timeline<S>& timeline, uikit::Bindings& bindings)
            : Changes(timeline, bindings), sim(timeline.sim()) {}
        const S& sim;
    };

    template <class Read>
    auto derive(const detail::Changes::Counter& counter, Read read) {
        using T = std::remove_cvref_t<std::invoke_result_t<Read&, const S&>>;
        return uikit::Derived<T>(changes_->bindings(),
                                 [changes = changes_, &counter, read = std::move(read)] {
                                     changes->depend_on(counter);
                                     return read(changes->sim);
                                 });
    }

    template <class Event>
    static void publish(uikit::EventBus& bus, const Stepped& step, const Event& event) {
        if constexpr (detail::is_variant<Event>) {
            std::visit([&](const auto& held) { publish(bus, step, held); }, event);
        } else {
            if (!step.seeking) bus.publish(event);
            if (step.live) bus.publish(Live<Event>{step.tick, event});
        }
    }

    std::shared_ptr<SimChanges> changes_;
    uikit::Subscriptions subscriptions_;
};

}  // namespace sim_bridge
