#include <sim_bridge/timeline/verify.hpp>

#include <sim_bridge/timeline/detail/migration.hpp>
#include <sim_bridge/timeline/detail/sim_instance.hpp>

namespace sim_bridge::detail {
namespace {

/// A hash names no field, so the run goes on to the next state that the replay stores.
void name_fields(SimInstance& instance, const History& history, Divergence& divergence) {
    const std::optional<Tick> stored = history.state_tick_after(instance.tick() - 1);
    if (!stored || stored == instance.tick()) return;
    while (instance.tick() < *stored) instance.step(history.row(instance.tick() + 1));
    instance.capture();
    if (auto later = instance.check_against(history)) divergence.fields = std::move(later->fields);
    divergence.fields_tick = *stored;
}

}  // namespace

uikit::Result<Verdict> verify_replay(const SimCode& code, const Replay& replay, bool sync_test) {
    if (needs_migration(code, replay)) {
        const uikit::Result<Replay> current = migrated(code, replay);
        return current ? verify_replay(code, *current, sync_test) : current.error();
    }
    const History& history = replay.history();
    auto instance = SimInstance::open(code, history);
    if (!instance) return instance.error();

    Verdict verdict{.divergence = instance->check_against(history)};
    while (!verdict.divergence && instance->tick() < history.last()) {
        const History::Row row = history.row(instance->tick() + 1);
        instance->step(row, sync_test || !row.systems.empty());
        instance->capture();
        ++verdict.comparisons;
        if (sync_test) {
            auto found = instance->check_in_new_sim(history, row);
            if (!found) return found.error();
            verdict.divergence = *std::move(found);
            if (verdict.divergence) break;
        }
        verdict.divergence = instance->check_against(history);
        if (verdict.divergence) name_fields(*instance, history, *verdict.divergence);
    }
    return verdict;
}

}  // namespace sim_bridge::detail
