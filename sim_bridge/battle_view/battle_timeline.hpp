#pragma once

#include <sim_bridge/battle/battle.hpp>
#include <sim_bridge/content/scenario.hpp>
#include <sim_bridge/timeline/timeline.hpp>

#include <concepts>

namespace sim_bridge::battle_view {

/// A reference to the timeline of the stock battle, or of any `battle::BattleWith`. Pass the
/// timeline itself, which converts.
class BattleTimeline {
public:
    template <std::derived_from<battle::Battle> S>
    BattleTimeline(const Timeline<S>& timeline) noexcept  // NOLINT(google-explicit-constructor)
        : timeline_(&timeline), sim_(&timeline.sim()), battle_of_(battle_of<S>) {}
    template <class S>
    BattleTimeline(const Timeline<S>&& temporary) = delete;

    const AnyTimeline* operator->() const noexcept { return timeline_; }
    [[nodiscard]] const battle::Battle& sim() const noexcept { return *sim_; }

private:
    friend class HistoryReader;

    template <class S>
    static const battle::Battle& battle_of(const sim_bridge::detail::AnySim& sim) noexcept {
        return static_cast<const sim_bridge::detail::SimOf<S>&>(sim).sim;
    }

    const AnyTimeline* timeline_;
    const battle::Battle* sim_;
    const battle::Battle& (*battle_of_)(const sim_bridge::detail::AnySim&) noexcept;
};

}  // namespace sim_bridge::battle_view
