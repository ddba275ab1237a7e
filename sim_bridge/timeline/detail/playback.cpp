#include <sim_bridge/timeline/detail/playback.hpp>

#include <sim_bridge/timeline/detail/no_sim.hpp>
#include <uikit/core/scope_exit.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace sim_bridge::detail {
namespace {

TimelineOptions checked_options(TimelineOptions options) {
    if (!UIKIT_EXPECT(options.max_catch_up > 0 && options.keyframe_interval > 0,
                      "Timeline: max_catch_up and keyframe_interval must be positive; 1 is used")) {
        options.max_catch_up = std::max(options.max_catch_up, 1);
        options.keyframe_interval = std::max<Tick>(options.keyframe_interval, 1);
    }
    return options;
}

}  // namespace

Playback::Playback(SimInstance first, const TimelineOptions& chosen)
    : options(checked_options(chosen)), instance(std::move(first)) {
    history().code = &instance.sim().code();
    history().type = instance.sim().code().type;
    history().setup = instance.sim().setup();
    history().decoded_setup = instance.sim().decoded_setup();
    history().names = instance.sim().names();
    report_unfit_names("Timeline", history().names, history().type, history().setup);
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
    const SimCode& code = instance.sim().code();
    history().type.state = code.type.state;
    history().type.commands = code.type.commands;
    history().adopt_events(code.type.events);
    history().code = &code;
    history().decoded_setup = instance.sim().decoded_setup();
    history().waypoints = {};
    if (history().names.empty()) history().names = instance.sim().names();
    history().keyframes.reserve(options.keyframe_budget);
    record_divergence(instance.check_against(history()));
}

Playback::Playback(Replay recorded)
    : instance(std::make_unique<NoSim>(recorded.history()), recorded.first_tick()),
      replay(std::move(recorded)),
      live(false),
      paused(true) {
    history().code = nullptr;
}

void Playback::show_rewritten() {
    const auto keep_alive = shared_from_this();
    const Tick from = instance.tick();
    forget_reading();
    shown_before_ = {};
    instance = SimInstance(std::make_unique<NoSim>(history()), history().first());
    show(std::clamp(from, history().first(), history().last()));
    ++revision;
    jumped.publish({from, instance.tick()});
}

bool Playback::show(Tick tick) {
    const Tick held = history().state_tick_before(tick);
    if (!shown_before_) shown_before_ = instance.state();
    const auto before =
        playhead_reader.stored_state(history(), history().state_tick_before(tick - 1));
    if (before) shown_before_.assign_bytes(before->bytes());

    const auto state = playhead_reader.stored_state(history(), held);
    if (!UIKIT_EXPECT(state, "Timeline::seek: " + state.error().message())) {
        paused = true;
        return false;
    }
    if (!before) shown_before_.assign_bytes(state->bytes());
    instance.show(tick, state->bytes(), shown_before_);
    return true;
}

void Playback::begin_history() {
    history().restart(instance.tick());
    history().append({.hash = instance.hash()});
    history().keyframes.add(instance.tick(), instance.state().bytes());
}

void Playback::forget_reading() {
    destination.reset();
    for (TickReader* each : {&reader, &side_reader, &playhead_reader}) *each = {};
}

uikit::Result<> Playback::restart(Tick tick, std::string_view state) {
    if (auto restored = instance.restore(tick, state); !restored) return restored;
    begin_history();
    future_commands.clear();
    forget_reading();
    divergence.reset();
    ++revision;
    ++restarts;
    return {};
}

bool Playback::at_end() const {
    return instance.tick() == history().last() &&
           (instance.tick() >= limit || instance.sim().finished());
}

bool Playback::is_shown(Tick tick) const {
    return has_sim() && tick == instance.tick() && history().has(tick) &&
           instance.hash() == history().row(tick).hash;
}

bool Playback::has_events_of(Tick tick) const {
    return is_shown(tick) && instance.has_stepped() && tick != history().first();
}

TickInput& Playback::rewrite(Tick tick) {
    if (tick <= history().last()) {
        history().drop_after(tick - 1);
        future_commands.clear();
        forget_reading();
        if (divergence && divergence->tick >= tick) divergence.reset();
        live = false;
        ++revision;
    }
    if (outbox == nullptr) limit = max_tick;
    history().cut_short = false;
    return future_commands[tick];
}

void Playback::advance(double seconds) {
    const auto keep_alive = shared_from_this();  // a listener may destroy the timeline
    budget.begin_frame(frame_mark_);
    if (!paused) advancing.publish(seconds);
    if (destination) return continue_scrub();
    if (paused) return;
    // Sixty frames of 1/60 s must make a second, though their sum falls just short of one.
    constexpr double slack = 1e-6;
    const double most = std::ceil(options.max_catch_up * std::max(speed, 1.0));
    due += seconds * speed * history().type.ticks_per_second;
    if (due >= most + 1 - slack) due = most;
    // However slow the game's own ticks are, half of the budget is left for tools. In at least
    // every other frame so much is left that it `allows` any one piece of work.
    const std::size_t quarter = budget.per_frame() / 4;
    const std::size_t most_charged = std::exchange(charged_, 0) > quarter ? quarter : 2 * quarter;
    while (due >= 1 - slack && !paused && !destination && !at_end()) {
        due -= 1;
        const std::size_t cost = std::min(instance.step_cost(), most_charged - charged_);
        budget.spend(cost);
        charged_ += cost;
        go_to(instance.tick() + 1, false);
    }
    due = paused ? 0 : std::min(due, 1.0);
}

void Playback::go_to(Tick target, bool seeking) {
    destination.reset();
    wanted = Move{std::max(target, history().first()), seeking};
    if (moving) return;
    moving = true;
    const auto keep_alive = shared_from_this();
    const uikit::detail::ScopeExit done([&] {
        moving = false;
        wanted.reset();
    });
    while (wanted) move(*std::exchange(wanted, std::nullopt));
}

void Playback::move(const Move& request) {
    const auto end_seek = [this] {
        const Tick from = std::exchange(seek_start_, std::nullopt).value_or(instance.tick());
        if (from != instance.tick()) jumped.publish({from, instance.tick()});
    };
    end_seek();  // one that an exception cut short
    if (request.target == instance.tick()) return;
    if (request.seeking) seek_start_ = instance.tick();
    if (!has_sim()) {
        const Tick tick = std::min(request.target, history().last());
        if (request.seeking) due = 0;
        if (tick != instance.tick() && show(tick) && !request.seeking)
            stepped.publish({.tick = tick});
        return end_seek();
    }
    if (request.seeking) {
        const Tick known = std::min(request.target, history().last());
        uikit::Result<> begun = instance.approach(history(), known);
        if (!begun && !history().waypoints.entries().empty()) {
            history().waypoints = {};  // one from a file may be a state that the sim refuses
            begun = instance.approach(history(), known);
        }
        if (!UIKIT_EXPECT(begun, "Timeline::seek: " + begun.error().message())) return;
        due = 0;
    }
    while (instance.tick() < request.target && !at_end() && !wanted) {
        if (instance.tick() < history().last()) {
            play_known_tick(request);
        } else {
            play_new_tick(request.seeking);
        }
    }
    end_seek();
}

void Playback::play_known_tick(const Move& request) {
    const Tick tick = instance.tick() + 1;
    const History::Row row = history().row(tick);
    const bool is_seen = !request.seeking || tick + 1 >= std::min(request.target, history().last());
    instance.step(row, is_seen && !row.systems.empty());
    if (!is_seen && tick % options.keyframe_interval != 0) return;

    instance.capture();
    auto found = instance.check_against(history());
    if (!found) keep_keyframe();
    record_divergence(std::move(found));
    if (!request.seeking) stepped.publish({.tick = tick});
}

void Playback::play_new_tick(bool seeking) {
    const Tick tick = instance.tick() + 1;
    // A step that throws keeps its commands for one more try. After that they are probably the
    // cause, and would stop the game for good. Under lockstep every peer must run the same ones.
    const bool last_try = std::exchange(attempted_tick_, tick) == tick && outbox == nullptr;
    auto given = future_commands.extract(tick);
    History::Row row;
    if (given) row = {.commands = given.mapped().commands, .players = given.mapped().players()};
    const uikit::detail::ScopeExit keep_commands([&] {
        if (history().last() < tick && !last_try) future_commands.insert(std::move(given));
    });
    instance.step(row, options.checkpoints);
    attempted_tick_ = 0;
    instance.capture();
    row.hash = instance.hash();
    row.marks = instance.sim().event_marks();
    row.systems = instance.systems();
    history().append(row);
    keep_keyframe();

    if (options.sync_test) {
        auto found = instance.check_in_new_sim(history(), row);
        if (UIKIT_EXPECT(found, "Timeline: sync test: " + found.error().message()))
            record_divergence(*found);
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

void Playback::record_divergence(std::optional<Divergence> found) {
    if (!found || (divergence && divergence->tick <= found->tick)) return;
    divergence = std::move(found);
    paused = true;
}

}  // namespace sim_bridge::detail
