#include <sim_bridge/timeline/detail/playhead.hpp>

#include <uikit/core/scope_exit.hpp>

#include <algorithm>

namespace sim_bridge::detail {
namespace {

TimelineOptions checked_options(TimelineOptions options) {
    if (!UIKIT_EXPECT(options.max_catch_up > 0 && options.keyframe_interval > 0,
                      "Timeline: max_catch_up and keyframe_interval must be positive")) {
        return {};
    }
    return options;
}

}  // namespace

Playhead::Playhead(Runner first, const TimelineOptions& chosen)
    : options(checked_options(chosen)), runner(std::move(first)) {
    tape().type = runner.sim().code().type;
    tape().setup = runner.sim().setup();
    tape().keyframes.reserve(options.keyframe_budget);
    begin_history();
}

Playhead::Playhead(Runner first, Replay history, const TimelineOptions& chosen)
    : options(checked_options(chosen)),
      runner(std::move(first)),
      replay(std::move(history)),
      limit(replay.last_tick()),
      live(false) {
    // The layouts are equal, and sharing one schema lets later comparisons see that at a glance.
    tape().type.state = runner.sim().code().type.state;
    tape().type.commands = runner.sim().code().type.commands;
    tape().keyframes.reserve(options.keyframe_budget);
    note(runner.check_against(tape()));
}

void Playhead::begin_history() {
    tape().restart(runner.tick());
    tape().append({.hash = runner.hash()});
    tape().keyframes.add(runner.tick(), runner.state().bytes());
}

uikit::Result<> Playhead::restart(Tick tick, std::string_view state) {
    const Tick from = runner.tick();
    if (auto restored = runner.restore(tick, state); !restored) return restored;
    begin_history();
    future_commands.clear();
    probe.reset();
    divergence.reset();
    ++revision;
    ++restarts;
    jumped.publish({from, tick});
    return {};
}

bool Playhead::at_end() const {
    return runner.tick() == tape().last() && (runner.tick() >= limit || runner.sim().finished());
}

std::string& Playhead::rewrite(Tick tick) {
    if (tick <= tape().last()) {
        tape().drop_after(tick - 1);
        future_commands.clear();
        probe.reset();
        if (divergence && divergence->tick >= tick) divergence.reset();
        live = false;
        ++revision;
    }
    if (!outbox) limit = max_tick;
    tape().cut_short = false;
    return future_commands.try_emplace(tick, no_commands).first->second;
}

void Playhead::go_to(Tick target, bool seeking) {
    wanted = Move{std::max(target, tape().first()), seeking};
    if (moving) return;
    moving = true;
    const uikit::detail::ScopeExit done([&] {
        moving = false;
        wanted.reset();
    });
    while (wanted) move(*std::exchange(wanted, std::nullopt));
}

void Playhead::move(const Move& request) {
    const Tick from = runner.tick();
    if (request.target == from) return;
    if (request.seeking) {
        const auto near = runner.approach(tape(), std::min(request.target, tape().last()));
        if (!UIKIT_EXPECT(near, "Timeline::seek: " + near.error().message())) return;
        due = 0;
    }
    while (runner.tick() < request.target && !at_end() && !wanted) {
        if (runner.tick() < tape().last()) {
            play_known_tick(request);
        } else {
            play_new_tick(request.seeking);
        }
    }
    if (request.seeking && runner.tick() != from) jumped.publish({from, runner.tick()});
}

void Playhead::play_known_tick(const Move& request) {
    const Tick tick = runner.tick() + 1;
    const Tape::Row row = tape().row(tick);
    const bool is_shown = !request.seeking || tick + 1 >= std::min(request.target, tape().last());
    runner.step(row.commands, is_shown && !row.systems.empty());
    if (!is_shown && tick % options.keyframe_interval != 0) return;

    runner.capture();
    auto found = runner.check_against(tape());
    if (!found) keep_keyframe();
    note(std::move(found));
    if (!request.seeking) stepped.publish({.tick = tick});
}

void Playhead::play_new_tick(bool seeking) {
    const Tick tick = runner.tick() + 1;
    const auto given = future_commands.extract(tick);
    const std::string_view commands = given ? std::string_view(given.mapped()) : no_commands;
    runner.step(commands, options.checkpoints);
    runner.capture();
    tape().append({runner.hash(), runner.sim().event_marks(), commands, runner.systems()});
    keep_keyframe();

    if (options.sync_test) {
        auto found = runner.check_in_new_sim(tape().setup, commands);
        if (UIKIT_EXPECT(found, "Timeline: sync test: " + found.error().message())) note(*found);
    }
    const bool is_live = live && tick > last_live_tick;
    if (is_live) last_live_tick = tick;
    stepped.publish({.tick = tick, .is_new = true, .live = is_live, .seeking = seeking});
}

void Playhead::keep_keyframe() {
    Keyframes& keyframes = tape().keyframes;
    Tick& interval = options.keyframe_interval;
    const std::string_view state = runner.state().bytes();
    while (runner.tick() % interval == 0 && keyframes.at(runner.tick()) == nullptr) {
        if (keyframes.total_bytes() + state.size() <= options.keyframe_budget) {
            return keyframes.add(runner.tick(), state);
        }
        interval *= 2;
        keyframes.keep_if(
            [&](Tick tick) { return tick % interval == 0 || tick == tape().first(); });
    }
}

void Playhead::note(std::optional<Divergence> found) {
    if (!found || (divergence && divergence->tick <= found->tick)) return;
    divergence = std::move(found);
    paused = true;
}

}  // namespace sim_bridge::detail
