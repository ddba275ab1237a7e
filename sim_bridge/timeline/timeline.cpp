#include <sim_bridge/timeline/timeline.hpp>

#include <sim_bridge/timeline/detail/playback.hpp>
#include <uikit/core/message.hpp>

#include <algorithm>
#include <cmath>

namespace sim_bridge {

using uikit::detail::concat;

AnyTimeline::AnyTimeline(std::unique_ptr<detail::Playback> playback) noexcept
    : playback_(std::move(playback)) {}
AnyTimeline::AnyTimeline(std::unique_ptr<detail::AnySim> sim, const TimelineOptions& options)
    : playback_(std::make_unique<detail::Playback>(detail::SimInstance(std::move(sim)), options)) {}
AnyTimeline::AnyTimeline(AnyTimeline&&) noexcept = default;
AnyTimeline& AnyTimeline::operator=(AnyTimeline&&) noexcept = default;
AnyTimeline::~AnyTimeline() = default;

uikit::Result<AnyTimeline> AnyTimeline::open_any(const detail::SimCode& code, Replay replay,
                                                 const TimelineOptions& options) {
    const detail::History& history = replay.history();
    auto instance = detail::SimInstance::open(code, history);
    if (!instance) return instance.error();
    // Every keyframe is tried now, last to first, so that no later seek can fail.
    const auto keyframes = history.keyframes.entries();
    for (std::size_t left = keyframes.size(); left > 0; --left) {
        const auto& entry = keyframes[left - 1];
        if (auto tried = instance->restore(entry.tick, history.keyframes.bytes(entry)); !tried) {
            return uikit::Error(concat("cannot re-simulate the replay: at tick ", entry.tick, ", ",
                                       tried.error().message()));
        }
    }
    return AnyTimeline(
        std::make_unique<detail::Playback>(std::move(*instance), std::move(replay), options));
}

void AnyTimeline::advance(double seconds) {
    detail::Playback& playback = *playback_;
    if (!UIKIT_EXPECT(seconds >= 0, "Timeline::advance: the elapsed time must not be negative") ||
        !UIKIT_EXPECT(!playback.moving,
                      "Timeline::advance: called from the timeline's own listener") ||
        playback.paused) {
        return;
    }
    // Sixty frames of 1/60 s must make a second, though their sum falls just short of one.
    constexpr double slack = 1e-6;
    const double most = std::ceil(playback.options.max_catch_up * std::max(playback.speed, 1.0));
    playback.due += seconds * playback.speed * replay().ticks_per_second();
    if (playback.due >= most + 1 - slack) playback.due = most;
    while (playback.due >= 1 - slack && !playback.paused && !playback.at_end()) {
        playback.due -= 1;
        playback.go_to(tick() + 1, false);
    }
    playback.due = playback.paused ? 0 : std::min(playback.due, 1.0);
}

double AnyTimeline::alpha() const noexcept {
    return playback_->paused ? 1 : std::clamp(playback_->due, 0.0, 1.0);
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
    if (UIKIT_EXPECT(speed >= 1.0 / 64 && speed <= 64,
                     "Timeline::set_speed: a speed is from 1/64 to 64; pause() stops time")) {
        playback_->speed = speed;
    }
}

double AnyTimeline::speed() const noexcept {
    return playback_->speed;
}

void AnyTimeline::step() {
    const auto from = playback_->wanted.value_or(detail::Playback::Move{tick(), false});
    playback_->go_to(std::min(from.target, max_tick) + 1, from.seeking);
}

void AnyTimeline::seek(Tick target) {
    playback_->go_to(target, true);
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
    return tick() == replay().first_tick() ? Snapshot() : any_sim().events();
}

const detail::AnySim& AnyTimeline::any_sim() const noexcept {
    return playback_->instance.sim();
}

const std::optional<Divergence>& AnyTimeline::divergence() const noexcept {
    return playback_->divergence;
}

uikit::Result<Value> AnyTimeline::state_at(Tick tick) const {
    const detail::History& history = playback_->history();
    if (!history.has(tick)) {
        return uikit::Error(concat("there is no tick ", tick, ": the ticks are ", history.first(),
                                   " to ", history.last()));
    }
    if (const Value kept = replay().keyframe(tick)) return kept;
    if (tick == this->tick() && hash() == history.row(tick).hash) return state().root();

    std::optional<detail::SimInstance>& second_sim = playback_->second_sim;
    if (!second_sim) {
        auto opened = detail::SimInstance::open(any_sim().code(), history);
        if (!opened) return opened.error();
        second_sim = std::move(*opened);
    }
    if (second_sim->tick() != tick) {
        if (auto near = second_sim->approach(history, tick); !near) return near.error();
        while (second_sim->tick() < tick)
            second_sim->step(history.row(second_sim->tick() + 1).commands);
        second_sim->capture();
    }
    if (second_sim->hash() == history.row(tick).hash) return second_sim->state().root();
    return uikit::Error(concat("tick ", tick, " does not come out as it was recorded"));
}

Snapshot AnyTimeline::commands(Tick tick) const {
    const detail::History& history = playback_->history();
    std::string_view list = history.has(tick) ? history.row(tick).commands : detail::no_commands;
    const auto given = playback_->future_commands.find(tick);
    if (given != playback_->future_commands.end()) list = given->second;
    return Snapshot(history.type.commands, list);
}

uikit::Result<> AnyTimeline::set_commands(Tick tick, const Snapshot& commands) {
    if (playback_->outbox) return uikit::Error("under lockstep, the peers decide the commands");
    if (tick <= this->tick()) {
        return uikit::Error(concat("tick ", tick, " has been played: seek to before it first"));
    }
    if (!commands) return uikit::Error("the snapshot of the commands is empty");
    auto same = detail::check_same_layout(*commands.schema(), *playback_->history().type.commands);
    if (same) playback_->rewrite(tick) = commands.bytes();
    return same;
}

void AnyTimeline::send_encoded(std::optional<Tick> tick, std::string_view command) {
    std::string list(detail::no_commands);
    detail::put(list.data(), detail::Count{1});
    list += command;
    const auto sound = detail::check_bytes(*playback_->history().type.commands, list);
    if (!UIKIT_EXPECT(sound, "Timeline::send: " + sound.error().message())) return;

    if (playback_->outbox) {
        if (UIKIT_EXPECT(!tick, "Timeline::send_at: a lockstep picks the tick, so use send")) {
            playback_->outbox(list);
        }
    } else if (UIKIT_EXPECT(!tick || *tick > this->tick(),
                            concat("Timeline::send_at: tick ", *tick, " has been played"))) {
        detail::join_commands(playback_->rewrite(tick.value_or(this->tick() + 1)), list);
    }
}

uikit::Result<AnyTimeline> AnyTimeline::fork(const Snapshot& state) const {
    const detail::History& history = playback_->history();
    auto sim = any_sim().code().create(history.setup);
    if (!sim) return sim.error();
    if (auto restored = (*sim)->restore(state); !restored) return restored.error();

    auto playback = std::make_unique<detail::Playback>(detail::SimInstance(std::move(*sim), tick()),
                                                       playback_->options);
    playback->live = false;
    playback->paused = true;
    playback->future_commands = playback_->future_commands;
    for (Tick later = tick() + 1; later <= history.last(); ++later) {
        const std::string_view list = history.row(later).commands;
        if (list != detail::no_commands) playback->future_commands.emplace(later, list);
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
