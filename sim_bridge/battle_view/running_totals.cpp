#include <sim_bridge/battle_view/running_totals.hpp>

namespace sim_bridge::battle_view {

RunningTotals::RunningTotals(BattleTimeline followed)
    : HistoryReader(followed), totals_(followed.sim().setup().rules) {}

void RunningTotals::read(const battle::Battle& battle) {
    totals_.add(battle);
}

Tick RunningTotals::forget_after(Tick /*last*/) {
    totals_ = battle::Totals(timeline().sim().setup().rules);
    return timeline()->replay().first_tick();
}

}  // namespace sim_bridge::battle_view
