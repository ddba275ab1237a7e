#include <sim_bridge/timeline/timeline.hpp>

#include <sim_bridge/timeline/detail/playhead.hpp>
#include <uikit/core/message.hpp>

#include <algorithm>
#include <cmath>

namespace sim_bridge {

using uikit::detail::concat;

AnyTimeline::AnyTimeline(std::unique_ptr<detail::Playhead> playhead) noexcept
    : playhead_(std::move(playhead)) {}
AnyTimeline::AnyTimeline(std::unique_ptr<detail::AnySim> sim, const TimelineOptions& options)
    : playhead_(std::make_unique<detail::Playhead>(detail::Runner(std::move(sim)), options)) {}
AnyTimeline::AnyTimeline(AnyTimeline&&) noexcept = default;
AnyTimeline& AnyTimeline::operator=(AnyTimeline&&) noexcept = default;
AnyTimeline::~AnyTimeline() = default;

uikit::Result<AnyTimeline> AnyTimeline::open_any(const detail::SimCode& code, Replay replay,
                                                 const TimelineOptions& options) {
    const detail::Tape& tape = detail::TapeAccess::of(replay);
    auto runner = detail::Runner::open(code, tape);
    if (!runner) return runner.error();
    // Every keyframe is tried now, last to first, so that no later seek can fail.
    const auto keyframes = tape.keyframes.entries();
    for (std::size_t left = keyframes.size(); left > 0; --left) {
        const auto& entry = keyframes[left - 1];
        if (auto tried = runner->restore(entry.tick, tape.keyframes.bytes(entry)); !tried) {
            return uikit::Error(concat("cannot re-simulate the replay: at tick ", entry.tick, ", ",
                                       tried.error().message()));
        }
    }
    return AnyTimeline(
        std::make_unique<detail::Playhead>(std::move(*runner), std::move(replay), options));
}

void AnyTimeline::advance(double seconds) {
    detail::Playhead& head = *playhead_;
    if (!UIKIT_EXPECT(seconds >= 0, "Timeline::advance: the elapsed time must not be negative") ||
        !UIKIT_EXPECT(!head.moving, "Timeline::advance: called from the timeline's own listener") ||
        head.paused) {
        return;
    }
    // Sixty frames of 1/60 s must make a second, though their sum falls just short of one.
    constexpr double slack = 1e-6;
    const double most = std::ceil(head.options.max_catch_up * std::max(head.speed, 1.0));
    head.due += seconds * head.speed * replay().ticks_per_second();
    if (head.due >= most + 1 - slack) head.due = most;
    while (head.due >= 1 - slack && !head.paused && !head.at_end()) {
        head.due -= 1;
        head.go_to(tick() + 1, false);
    }
    head.due = head.paused ? 0 : std::min(head.due, 1.0);
}

double AnyTimeline::alpha() const noexcept {
    return playhead_->paused ? 1 : std::clamp(playhead_->due, 0.0, 1.0);
}

void AnyTimeline::pause() noexcept {
    playhead_->paused = true;
}

void AnyTimeline::play() noexcept {
    // A pause showed the whole tick, so drawing carries on from there rather than from its start.
    if (std::exchange(playhead_->paused, false)) playhead_->due = 1;
}

bool AnyTimeline::paused() const noexcept {
    return playhead_->paused;
}

void AnyTimeline::set_speed(double speed) {
    if (UIKIT_EXPECT(speed >= 1.0 / 64 && speed <= 64,
                     "Timeline::set_speed: a speed is from 1/64 to 64; pause() stops time")) {
        playhead_->speed = speed;
    }
}

double AnyTimeline::speed() const noexcept {
    return playhead_->speed;
}

void AnyTimeline::step() {
    const auto from = playhead_->wanted.value_or(detail::Playhead::Move{tick(), false});
    playhead_->go_to(std::min(from.target, detail::max_tick) + 1, from.seeking);
}

void AnyTimeline::seek(Tick target) {
    playhead_->go_to(target, true);
}

Tick AnyTimeline::tick() const noexcept {
    return playhead_->runner.tick();
}

bool AnyTimeline::at_end() const {
    return playhead_->at_end();
}

bool AnyTimeline::is_live() const noexcept {
    return playhead_->live;
}

const Replay& AnyTimeline::replay() const noexcept {
    return playhead_->replay;
}

std::uint64_t AnyTimeline::revision() const noexcept {
    return playhead_->revision;
}

const Snapshot& AnyTimeline::state() const noexcept {
    return playhead_->runner.state();
}

const Snapshot& AnyTimeline::previous_state() const noexcept {
    return playhead_->runner.previous();
}

std::uint64_t AnyTimeline::hash() const noexcept {
    return playhead_->runner.hash();
}

Snapshot AnyTimeline::events() const {
    return tick() == replay().first_tick() ? Snapshot() : any_sim().events();
}

const detail::AnySim& AnyTimeline::any_sim() const noexcept {
    return playhead_->runner.sim();
}

const std::optional<Divergence>& AnyTimeline::divergence() const noexcept {
    return playhead_->divergence;
}

uikit::Result<Value> AnyTimeline::state_at(Tick tick) const {
    const detail::Tape& tape = playhead_->tape();
    if (!tape.has(tick)) {
        return uikit::Error(concat("there is no tick ", tick, ": the ticks are ", tape.first(),
                                   " to ", tape.last()));
    }
    if (const Value kept = replay().keyframe(tick)) return kept;
    if (tick == this->tick() && hash() == tape.row(tick).hash) return state().root();

    std::optional<detail::Runner>& probe = playhead_->probe;
    if (!probe) {
        auto opened = detail::Runner::open(any_sim().code(), tape);
        if (!opened) return opened.error();
        probe = std::move(*opened);
    }
    if (probe->tick() != tick) {
        if (auto near = probe->approach(tape, tick); !near) return near.error();
        while (probe->tick() < tick) probe->step(tape.row(probe->tick() + 1).commands);
        probe->capture();
    }
    if (probe->hash() == tape.row(tick).hash) return probe->state().root();
    return uikit::Error(concat("tick ", tick, " does not come out as it was recorded"));
}

Snapshot AnyTimeline::commands(Tick tick) const {
    const detail::Tape& tape = playhead_->tape();
    std::string_view list = tape.has(tick) ? tape.row(tick).commands : detail::no_commands;
    const auto given = playhead_->future_commands.find(tick);
    if (given != playhead_->future_commands.end()) list = given->second;
    return detail::SnapshotAccess::make(tape.type.commands, list);
}

uikit::Result<> AnyTimeline::set_commands(Tick tick, const Snapshot& commands) {
    if (playhead_->outbox) return uikit::Error("under lockstep, the peers decide the commands");
    if (tick <= this->tick()) {
        return uikit::Error(concat("tick ", tick, " has been played: seek to before it first"));
    }
    if (!commands) return uikit::Error("the snapshot of the commands is empty");
    auto same = detail::check_same_layout(*detail::SnapshotAccess::schema(commands),
                                          *playhead_->tape().type.commands);
    if (same) playhead_->rewrite(tick) = commands.bytes();
    return same;
}

void AnyTimeline::send_encoded(std::optional<Tick> tick, std::string_view command) {
    std::string list(detail::no_commands);
    detail::put(list.data(), detail::Count{1});
    list += command;
    const auto sound = detail::check_bytes(*playhead_->tape().type.commands, list);
    if (!UIKIT_EXPECT(sound, "Timeline::send: " + sound.error().message())) return;

    if (playhead_->outbox) {
        if (UIKIT_EXPECT(!tick, "Timeline::send_at: a lockstep picks the tick, so use send")) {
            playhead_->outbox(list);
        }
    } else if (UIKIT_EXPECT(!tick || *tick > this->tick(),
                            concat("Timeline::send_at: tick ", *tick, " has been played"))) {
        detail::join_commands(playhead_->rewrite(tick.value_or(this->tick() + 1)), list);
    }
}

uikit::Result<AnyTimeline> AnyTimeline::fork(const Snapshot& state) const {
    const detail::Tape& tape = playhead_->tape();
    auto sim = any_sim().code().create(tape.setup);
    if (!sim) return sim.error();
    if (auto restored = (*sim)->restore(state); !restored) return restored.error();

    auto head = std::make_unique<detail::Playhead>(detail::Runner(std::move(*sim), tick()),
                                                   playhead_->options);
    head->live = false;
    head->paused = true;
    head->future_commands = playhead_->future_commands;
    for (Tick later = tick() + 1; later <= tape.last(); ++later) {
        const std::string_view list = tape.row(later).commands;
        if (list != detail::no_commands) head->future_commands.emplace(later, list);
    }
    return AnyTimeline(std::move(head));
}

uikit::Signal<Stepped>& AnyTimeline::signal_for(Stepped /*event*/) const noexcept {
    return playhead_->stepped;
}

uikit::Signal<Jumped>& AnyTimeline::signal_for(Jumped /*event*/) const noexcept {
    return playhead_->jumped;
}

}  // namespace sim_bridge
