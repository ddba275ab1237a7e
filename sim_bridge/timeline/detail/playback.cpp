#include <sim_bridge/timeline/detail/playback.hpp>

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

Playback::Playback(SimInstance first, const TimelineOptions& chosen)
    : options(checked_options(chosen)), instance(std::move(first)) {
    history().type = instance.sim().code().type;
    history().setup = instance.sim().setup();
    history().keyframes.reserve(options.keyframe_budget);
    begin_history();
}

Playback::Playback(SimInstance first, Replay recorded, const TimelineOptions& chosen)
    : options(checked_options(chosen)),
      instance(std::move(first)),
      replay(std::move(recorded)),
      limit(replay.last_tick()),
      live(false) {
    // The layouts are equal, and sharing one schema lets later comparisons see that at a glance.
    history().type.state = instance.sim().code().type.state;
    history().type.commands = instance.sim().code().type.commands;
    history().keyframes.reserve(options.keyframe_budget);
    note(instance.check_against(history()));
}

void Playback::begin_history() {
    history().restart(instance.tick());
    history().append({.hash = instance.hash()});
    history().keyframes.add(instance.tick(), instance.state().bytes());
}

uikit::Result<> Playback::restart(Tick tick, std::string_view state) {
    const Tick from = instance.tick();
    if (auto restored = instance.restore(tick, state); !restored) return restored;
    begin_history();
    future_commands.clear();
    second_sim.reset();
    divergence.reset();
    ++revision;
    ++restarts;
    jumped.publish({from, tick});
    return {};
}

bool Playback::at_end() const {
    return instance.tick() == history().last() &&
           (instance.tick() >= limit || instance.sim().finished());
}

std::string& Playback::rewrite(Tick tick) {
    if (tick <= history().last()) {
        history().drop_after(tick - 1);
        future_commands.clear();
        second_sim.reset();
        if (divergence && divergence->tick >= tick) divergence.reset();
        live = false;
        ++revision;
    }
    if (!outbox) limit = max_tick;
    history().cut_short = false;
    return future_commands.try_emplace(tick, no_commands).first->second;
}

void Playback::go_to(Tick target, bool seeking) {
    wanted = Move{std::max(target, history().first()), seeking};
    if (moving) return;
    moving = true;
    const uikit::detail::ScopeExit done([&] {
        moving = false;
        wanted.reset();
    });
    while (wanted) move(*std::exchange(wanted, std::nullopt));
}

void Playback::move(const Move& request) {
    const Tick from = instance.tick();
    if (request.target == from) return;
    if (request.seeking) {
        const auto near = instance.approach(history(), std::min(request.target, history().last()));
        if (!UIKIT_EXPECT(near, "Timeline::seek: " + near.error().message())) return;
        due = 0;
    }
    while (instance.tick() < request.target && !at_end() && !wanted) {
        if (instance.tick() < history().last()) {
            play_known_tick(request);
        } else {
            play_new_tick(request.seeking);
        }
    }
    if (request.seeking && instance.tick() != from) jumped.publish({from, instance.tick()});
}

void Playback::play_known_tick(const Move& request) {
    const Tick tick = instance.tick() + 1;
    const History::Row row = history().row(tick);
    const bool is_shown =
        !request.seeking || tick + 1 >= std::min(request.target, history().last());
    instance.step(row.commands, is_shown && !row.systems.empty());
    if (!is_shown && tick % options.keyframe_interval != 0) return;

    instance.capture();
    auto found = instance.check_against(history());
    if (!found) keep_keyframe();
    note(std::move(found));
    if (!request.seeking) stepped.publish({.tick = tick});
}

void Playback::play_new_tick(bool seeking) {
    const Tick tick = instance.tick() + 1;
    const auto given = future_commands.extract(tick);
    const std::string_view commands = given ? std::string_view(given.mapped()) : no_commands;
    instance.step(commands, options.checkpoints);
    instance.capture();
    history().append({instance.hash(), instance.sim().event_marks(), commands, instance.systems()});
    keep_keyframe();

    if (options.sync_test) {
        auto found = instance.check_in_new_sim(history().setup, commands);
        if (UIKIT_EXPECT(found, "Timeline: sync test: " + found.error().message())) note(*found);
    }
    const bool is_live = live && tick > last_live_tick;
    if (is_live) last_live_tick = tick;
    stepped.publish({.tick = tick, .is_new = true, .live = is_live, .seeking = seeking});
}

void Playback::keep_keyframe() {
    Keyframes& keyframes = history().keyframes;
    Tick& interval = options.keyframe_interval;
    const std::string_view state = instance.state().bytes();
    while (instance.tick() % interval == 0 && keyframes.at(instance.tick()) == nullptr) {
        if (keyframes.total_bytes() + state.size() <= options.keyframe_budget) {
            return keyframes.add(instance.tick(), state);
        }
        interval *= 2;
        keyframes.keep_if(
            [&](Tick tick) { return tick % interval == 0 || tick == history().first(); });
    }
}

void Playback::note(std::optional<Divergence> found) {
    if (!found || (divergence && divergence->tick <= found->tick)) return;
    divergence = std::move(found);
    paused = true;
}

}  // namespace sim_bridge::detail
