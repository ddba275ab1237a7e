#pragma once

#include <sim_bridge/battle/battle.hpp>
#include <sim_bridge/content/scenario.hpp>
#include <sim_bridge/timeline/timeline.hpp>

#include <concepts>
#include <memory>
#include <utility>

namespace sim_bridge::battle_view {

/// A reference to the timeline of the stock battle, or of any `battle::BattleWith`. Pass the
/// timeline itself, which converts.
class BattleTimeline {
public:
    template <std::derived_from<battle::Battle> S>
    BattleTimeline(const Timeline<S>& timeline) noexcept  // NOLINT(google-explicit-constructor)
        : timeline_(&timeline), sim_of_(sim_of<S>), open_(open<S>) {}
    template <class S>
    BattleTimeline(const Timeline<S>&& temporary) = delete;

    const AnyTimeline* operator->() const noexcept { return timeline_; }
    [[nodiscard]] const battle::Battle& sim() const noexcept { return sim_of_(*timeline_); }

private:
    friend class HistoryReader;

    template <class S>
    static const battle::Battle& sim_of(const AnyTimeline& timeline) noexcept {
        return static_cast<const Timeline<S>&>(timeline).sim();
    }
    template <class S>
    static std::shared_ptr<AnyTimeline> open(const Replay& replay) {
        uikit::Result<Timeline<S>> opened = Timeline<S>::open(replay);
        return opened ? std::make_shared<Timeline<S>>(std::move(*opened)) : nullptr;
    }

    const AnyTimeline* timeline_;
    const battle::Battle& (*sim_of_)(const AnyTimeline&) noexcept;
    std::shared_ptr<AnyTimeline> (*open_)(const Replay&);
};

}  // namespace sim_bridge::battle_view
