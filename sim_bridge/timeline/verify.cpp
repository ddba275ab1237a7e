#include <sim_bridge/timeline/verify.hpp>

#include <sim_bridge/timeline/detail/runner.hpp>

namespace sim_bridge::detail {
namespace {

/// A hash names no field, so the run goes on to the next state that the replay holds in full.
void name_fields(Runner& runner, const Replay& replay, Divergence& divergence) {
    const Tape& tape = TapeAccess::of(replay);
    if (tape.keyframes.entries().back().tick < runner.tick()) return;
    while (!replay.keyframe(runner.tick())) runner.step(tape.row(runner.tick() + 1).commands);
    runner.capture();
    divergence.fields = diff(replay.keyframe(runner.tick()), runner.state().root());
    divergence.fields_tick = runner.tick();
}

}  // namespace

uikit::Result<Verdict> verify_replay(const SimCode& code, const Replay& replay, bool sync_test) {
    const Tape& tape = TapeAccess::of(replay);
    auto runner = Runner::open(code, tape);
    if (!runner) return runner.error();

    Verdict verdict{.divergence = runner->check_against(tape)};
    while (!verdict.divergence && runner->tick() < tape.last()) {
        const Tape::Row row = tape.row(runner->tick() + 1);
        runner->step(row.commands, sync_test || !row.systems.empty());
        runner->capture();
        ++verdict.comparisons;
        if (sync_test) {
            auto found = runner->check_in_new_sim(tape.setup, row.commands);
            if (!found) return found.error();
            verdict.divergence = *std::move(found);
            if (verdict.divergence) break;
        }
        verdict.divergence = runner->check_against(tape);
        if (verdict.divergence) name_fields(*runner, replay, *verdict.divergence);
    }
    return verdict;
}

}  // namespace sim_bridge::detail
