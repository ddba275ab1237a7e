#include <sim_bridge/timeline/timeline.hpp>

#include <sim_bridge/state/errors.hpp>
#include <sim_bridge/timeline/detail/migration.hpp>
#include <sim_bridge/timeline/detail/playback.hpp>

#include <algorithm>
#include <cmath>

namespace sim_bridge {
namespace {

uikit::Result<Snapshot> changed_setup(const detail::SimCode& code, Snapshot setup,
                                      std::span<const SetupChange> changes) {
    std::vector<SetupChange> for_the_sim;
    for (const SetupChange& change : changes) {
        if (code.change_setup != nullptr && !setup.find(change.path)) {
            for_the_sim.push_back(change);
            continue;
        }
        uikit::Result<Snapshot> edited = setup.with(change.path, change.text);
        if (!edited) return edited;
        setup = *std::move(edited);
    }
    return for_the_sim.empty() ? setup : code.change_setup(setup, for_the_sim);
}

/// Whether `state` is the one that the history's setup begins in.
bool is_first_state(const detail::SimCode& code, const detail::History& history,
                    const Snapshot& state) {
    const auto sim = code.create(history.setup, history.decoded_setup.get());
    Snapshot first;
    if (sim) (*sim)->capture(first);
    return first == state;
}

}  // namespace

AnyTimeline::AnyTimeline(std::unique_ptr<detail::AnySim> sim, const TimelineOptions& options)
    : playback_(std::make_shared<detail::Playback>(detail::SimInstance(std::move(sim)), options)) {}

uikit::Result<AnyTimeline> AnyTimeline::open_any(const detail::SimCode& code, Replay replay,
                                                 const TimelineOptions& options) {
    if (needs_migration(code, replay)) {
        uikit::Result<Replay> current = migrated(code, replay);
        if (!current) return current.error();
        replay = *std::move(current);
    }
    auto instance = detail::SimInstance::open(code, replay.history(), true);
    if (!instance) return instance.error();
    return AnyTimeline(
        std::make_shared<detail::Playback>(std::move(*instance), std::move(replay), options));
}

AnyTimeline AnyTimeline::without_sim(Replay replay) {
    return AnyTimeline(std::make_shared<detail::Playback>(std::move(replay)));
}

uikit::Result<AnyTimeline> AnyTimeline::open_another(Replay replay) const {
    if (!has_sim()) return without_sim(std::move(replay));
    return open_any(any_sim().code(), std::move(replay), {});
}

void AnyTimeline::advance(double seconds) {
    if (UIKIT_EXPECT(!std::isnan(seconds), "Timeline::advance: the elapsed time is not a number") &&
        UIKIT_EXPECT(!playback_->moving,
                     "Timeline::advance: called from the timeline's own listener; use step()")) {
        playback_->advance(std::max(seconds, 0.0));
    }
}

double AnyTimeline::alpha() const noexcept {
    return playback_->paused || scrubbing() ? 1 : std::clamp(playback_->due, 0.0, 1.0);
}

void AnyTimeline::pause() noexcept {
    playback_->paused = true;
}

void AnyTimeline::play() noexcept {
    // A pause showed the whole tick, so drawing carries on from there rather than from its start.
    if (std::exchange(playback_->paused, false)) playback_->due = 1;
}

bool AnyTimeline::paused() const noexcept {
    return playback_->paused;
}

void AnyTimeline::set_speed(double speed) {
    if (UIKIT_EXPECT(speed > 0,
                     "Timeline::set_speed: a speed must be above 0; pause() stops time")) {
        playback_->speed = std::clamp(speed, 1.0 / 64, 64.0);
    }
}

double AnyTimeline::speed() const noexcept {
    return playback_->speed;
}

void AnyTimeline::step() {
    const auto from = playback_->wanted.value_or(detail::Playback::Move{tick(), false});
    const Tick now = std::min(from.target, max_tick);
    const auto stored = has_sim() ? std::nullopt : playback_->history().state_tick_after(now);
    playback_->go_to(stored.value_or(now + 1), from.seeking);
}

void AnyTimeline::step_back() {
    seek(has_sim() ? tick() - 1 : replay().state_tick_before(tick() - 1));
}

void AnyTimeline::seek(Tick target) {
    playback_->go_to(target, true);
}

void AnyTimeline::scrub_to(Tick target) {
    playback_->destination = std::clamp(target, replay().first_tick(), replay().last_tick());
    continue_scrub();
}

void AnyTimeline::continue_scrub() {
    playback_->continue_scrub();
}

Tick AnyTimeline::destination() const noexcept {
    return playback_->destination.value_or(tick());
}

Tick AnyTimeline::tick() const noexcept {
    return playback_->instance.tick();
}

bool AnyTimeline::at_end() const {
    return playback_->at_end();
}

bool AnyTimeline::is_live() const noexcept {
    return playback_->live;
}

bool AnyTimeline::has_sim() const noexcept {
    return playback_->has_sim();
}

const Replay& AnyTimeline::replay() const noexcept {
    return playback_->replay;
}

std::uint64_t AnyTimeline::revision() const noexcept {
    return playback_->revision;
}

const Snapshot& AnyTimeline::state() const noexcept {
    return playback_->instance.state();
}

const Snapshot& AnyTimeline::previous_state() const noexcept {
    return playback_->instance.previous();
}

std::uint64_t AnyTimeline::hash() const noexcept {
    return playback_->instance.hash();
}

Snapshot AnyTimeline::events() const {
    Snapshot events;
    if (!has_sim()) {
        const auto stored = events_at(tick());
        if (stored && *stored) events = Snapshot(playback_->history().type.events, stored->bytes());
    } else if (tick() != replay().first_tick()) {
        any_sim().capture_events(events);
    }
    return events;
}

const detail::AnySim& AnyTimeline::any_sim() const noexcept {
    return playback_->instance.sim();
}

const std::optional<Divergence>& AnyTimeline::divergence() const noexcept {
    return playback_->divergence;
}

uikit::Result<Value> AnyTimeline::state_at(Tick tick) const {
    const detail::History& history = playback_->history();
    if (playback_->is_shown(tick) && history.keyframes.at(tick) == nullptr) return state().root();
    return playback_->reader.state(history, tick);
}

uikit::Result<Value> AnyTimeline::events_at(Tick tick) const {
    if (!playback_->has_events_of(tick))
        return playback_->reader.events(playback_->history(), tick);
    any_sim().capture_events(playback_->shown_events);
    return playback_->shown_events.root();
}

bool AnyTimeline::prepare(Tick tick) const {
    return playback_->has_events_of(tick) ||
           playback_->reader.prepare(playback_->history(), tick, budget());
}

WorkBudget& AnyTimeline::budget() const noexcept {
    return playback_->budget;
}

Value AnyTimeline::state_aside(Tick tick, WorkBudget& budget) const {
    const detail::History& history = playback_->history();
    if (const auto* keyframe = history.keyframes.at(tick))
        return history.type.state->view(history.keyframes.bytes(*keyframe));
    if (const Value own = has_sim() ? playback_->instance.state_of(tick) : Value()) return own;
    for (const detail::TickReader* reader : {&playback_->reader, &playback_->playhead_reader}) {
        if (const Value read = reader->state_at_hand(tick)) return read;
    }
    // Another sim is worth making only if it is small.
    const bool is_small = playback_->instance.step_cost() <= budget.per_frame() / 32;
    if (!is_small && history.state_tick_before(tick) != tick) return {};
    if (!playback_->side_reader.prepare_state(history, tick, budget)) return {};
    const auto state = playback_->side_reader.state(history, tick);
    return state ? *state : Value();
}

const detail::AnySim* AnyTimeline::sim_at(Tick tick, WorkBudget& budget) const {
    return playback_->reader.sim_at(playback_->history(), tick, budget);
}

Snapshot AnyTimeline::commands(Tick tick) const {
    const detail::History& history = playback_->history();
    std::string_view list = history.row_or_empty(tick).commands;
    const auto given = playback_->future_commands.find(tick);
    if (given != playback_->future_commands.end()) list = given->second.commands;
    return Snapshot(history.type.commands, list);
}

uikit::Result<> AnyTimeline::set_commands(Tick tick, const Snapshot& commands) {
    if (playback_->outbox != nullptr)
        return make_error(ErrorCode::wrong_state, "under lockstep, the peers decide the commands");
    if (tick <= this->tick()) {
        return make_error(ErrorCode::wrong_state, "tick ", tick,
                          " has been played: seek to before it first");
    }
    if (!commands)
        return make_error(ErrorCode::wrong_state, "the snapshot of the commands is empty");
    auto same = detail::check_same_layout(*commands.schema(), *playback_->history().type.commands);
    if (same) same = any_sim().check_commands(commands.bytes());
    if (!same) return same;

    const detail::History& history = playback_->history();
    if (history.has(tick)) {
        auto played = detail::TickInput::of(history.row(tick).commands, history.row(tick).players);
        playback_->rewrite(tick) = std::move(played);
    }
    playback_->rewrite(tick).edit(*history.type.commands, commands.bytes());
    return {};
}

void AnyTimeline::send_encoded(std::optional<Tick> tick, std::string_view command) {
    std::string list(detail::no_commands);
    detail::put(list.data(), detail::Count{1});
    list += command;
    const auto sound = any_sim().check_commands(list);
    if (!UIKIT_EXPECT(sound, "Timeline::send: the command is dropped: " + sound.error().message()))
        return;

    if (playback_->outbox != nullptr) {
        if (tick) UIKIT_MISTAKE("Timeline::send_at: a lockstep picks the tick, so use send");
        detail::join_commands(*playback_->outbox, list);
    } else if (UIKIT_EXPECT(!tick || *tick > this->tick(),
                            concat("Timeline::send_at: tick ", *tick,
                                   " has been played; use a later one"))) {
        playback_->rewrite(tick.value_or(this->tick() + 1)).add(list, no_player);
    }
}

uikit::Result<AnyTimeline> AnyTimeline::fork(const Snapshot& state,
                                             std::span<const SetupChange> changes) const {
    const detail::History& history = playback_->history();
    const detail::SimCode& code = any_sim().code();
    const uikit::Result<Snapshot> setup = changed_setup(code, history.setup, changes);
    if (!setup) return setup.error();
    auto sim = code.create(*setup, history.decoded_setup.get());
    if (!sim) return sim.error();
    if (changes.empty() || tick() != 0 || !is_first_state(code, history, state)) {
        if (auto restored = (*sim)->restore(state); !restored) return restored.error();
    }

    auto playback = std::make_shared<detail::Playback>(detail::SimInstance(std::move(*sim), tick()),
                                                       playback_->options);
    playback->live = false;
    playback->paused = true;
    playback->future_commands = playback_->future_commands;
    for (Tick later = tick() + 1; later <= history.last(); ++later) {
        const detail::History::Row row = history.row(later);
        if (row.commands != detail::no_commands || (row.players.left | row.players.joined) != 0)
            playback->future_commands.emplace(later,
                                              detail::TickInput::of(row.commands, row.players));
    }
    return AnyTimeline(std::move(playback));
}

uikit::Signal<Stepped>& AnyTimeline::signal_for(Stepped /*event*/) const noexcept {
    return playback_->stepped;
}

uikit::Signal<Jumped>& AnyTimeline::signal_for(Jumped /*event*/) const noexcept {
    return playback_->jumped;
}

}  // namespace sim_bridge
