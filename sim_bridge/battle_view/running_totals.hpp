#pragma once

#include <sim_bridge/battle/totals.hpp>
#include <sim_bridge/battle_view/history_reader.hpp>

namespace sim_bridge::battle_view {

/// The `battle::Totals` of a timeline's history, up to `read_until()`. When a command rewrites the
/// history they start again, and `catch_up` counts them anew.
class RunningTotals final : public HistoryReader {
public:
    explicit RunningTotals(BattleTimeline followed);

    [[nodiscard]] const battle::Totals& totals() const noexcept { return totals_; }

private:
    void read(const battle::Battle& battle) override;
    Tick forget_after(Tick last) override;

    battle::Totals totals_;
};

}  // namespace sim_bridge::battle_view
