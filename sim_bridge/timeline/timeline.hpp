#pragma once

#include <sim_bridge/state/sim.hpp>
#include <sim_bridge/state/snapshot.hpp>
#include <sim_bridge/timeline/detail/any_sim.hpp>
#include <sim_bridge/timeline/divergence.hpp>
#include <sim_bridge/timeline/replay.hpp>
#include <sim_bridge/timeline/work_budget.hpp>
#include <uikit/core/result.hpp>
#include <uikit/events/signal.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

namespace sim_bridge {

namespace detail {
struct Playback;
}  // namespace detail

struct TimelineOptions {
    /// The most ticks that one `advance` runs at speed 1. Time beyond that is dropped, so a stall
    /// does not make the next frame slow too.
    int max_catch_up = 8;
    /// Ticks between keyframes at first. It doubles whenever they outgrow the budget.
    Tick keyframe_interval = 16;
    /// The bytes that keyframes may take. Up to 256 MB is reserved at once. The first keyframe is
    /// kept whatever its size.
    std::size_t keyframe_budget = std::size_t{32} << 20U;
    /// Record a hash at each of the sim's checkpoints. Each costs a snapshot.
    bool checkpoints = false;
    /// Run each new tick again in a new sim, to catch state that was not declared. Slow.
    bool sync_test = false;
    /// The `WorkBudget` of a frame. Lower it for a sim whose step is slow for the size of its
    /// state.
    std::size_t work_per_frame = std::size_t{768} << 10U;
};

/// The sim has just reached a tick.
struct Stepped {
    Tick tick = 0;
    /// The tick was added to the history just now.
    bool is_new = false;
    /// The tick is new, and the timeline is the real match: see `AnyTimeline::is_live`. True at
    /// most once for a tick, which makes it the time to pay rewards.
    bool live = false;
    /// A seek is passing through, and the player does not see this tick.
    bool seeking = false;
};

/// A seek has ended.
struct Jumped {
    Tick from = 0;
    Tick to = 0;
};

/// Runs a sim in fixed ticks, and remembers enough to show any of them again. This is the part that
/// does not depend on the sim's type; make one as a `Timeline`, or from any game's replay with
/// `without_sim`.
///
/// Use it on one thread. A listener may call anything but `advance`, and a step or seek that it
/// asks for happens once the listeners have run. Views, recorders and locksteps share the match
/// with the timeline, so they stay valid when it is moved or destroyed.
class AnyTimeline {
public:
    /// A paused timeline that shows the states which a replay stores, and so needs none of the
    /// game's code. It takes no commands and cannot fork. At a tick with no stored state, it shows
    /// that of `Replay::state_tick_before`.
    static AnyTimeline without_sim(Replay replay);

    /// Both timelines then refer to the same match, so references to `other` keep working.
    // NOLINTNEXTLINE(performance-move-constructor-init,cert-oop11-cpp): see above
    AnyTimeline(AnyTimeline&& other) noexcept : playback_(other.playback_) {}
    /// What is attached would go on following the old match. For a new match, make a new timeline
    /// and attach to that: keep them together in a `std::optional`, and `emplace`.
    AnyTimeline& operator=(AnyTimeline&&) = delete;
    ~AnyTimeline() = default;

    /// Runs the ticks that have come due, or carries a scrub on. Call it once a frame with the
    /// host's elapsed time; a negative time counts as 0. If the sim's step throws, the sim is put
    /// back as it was before.
    void advance(double seconds);
    /// Where to draw between the previous tick (0) and this one (1). It is 1 while nothing moves.
    [[nodiscard]] double alpha() const noexcept;

    /// Stops the clock. Called from a listener, it also skips the frame's remaining ticks.
    void pause() noexcept;
    void play() noexcept;
    [[nodiscard]] bool paused() const noexcept;
    /// Sets how many times faster than real time the clock runs, clamped to the range 1/64 to 64.
    void set_speed(double speed);
    [[nodiscard]] double speed() const noexcept;

    /// Plays one tick, paused or not. Without a sim, these go to the next or the last stored state.
    void step();
    void step_back();
    /// Goes to a tick, or as near as it can get. A tick in the history costs a restore and at most
    /// the steps between two keyframes; a later one is simulated.
    void seek(Tick target);
    /// Goes to a tick of the history without a hitch, for a slider. What does not fit in the
    /// frame's `budget` is left to the next calls of `advance`, paused or not, and the clock waits
    /// for it. On a long way it first jumps to a keyframe near the target. A seek, a step or a
    /// rewrite of the history ends the scrub where it is.
    void scrub_to(Tick target);
    /// The tick that a scrub is on its way to, or else `tick()`.
    [[nodiscard]] Tick destination() const noexcept;
    [[nodiscard]] bool scrubbing() const noexcept { return destination() != tick(); }

    [[nodiscard]] Tick tick() const noexcept;
    /// Whether the next tick cannot be played: the sim has finished, an opened replay is over, or a
    /// lockstep is waiting.
    [[nodiscard]] bool at_end() const;
    /// Whether this is the real match. False for an opened replay and a fork, and once a command
    /// has rewritten the history.
    [[nodiscard]] bool is_live() const noexcept;
    /// False for a timeline from `without_sim` or a `ReplayFile`.
    [[nodiscard]] bool has_sim() const noexcept;
    /// The history: every tick so far, which may reach beyond `tick()` after a seek. It lives as
    /// long as the timeline, and changes with it.
    [[nodiscard]] const Replay& replay() const noexcept;
    /// A number that changes whenever ticks leave the history, so that caches can be dropped.
    [[nodiscard]] std::uint64_t revision() const noexcept;

    /// The state at this tick. It, and values taken from it, are valid until the next step or seek.
    [[nodiscard]] const Snapshot& state() const noexcept;
    /// The state one tick earlier, or the same one at the first tick.
    [[nodiscard]] const Snapshot& previous_state() const noexcept;
    [[nodiscard]] std::uint64_t hash() const noexcept;
    /// The list of this tick's events. Empty at a sim's first tick, and for a game that has none.
    [[nodiscard]] Snapshot events() const;
    /// The state at any tick of the history. It is unpacked, or a second sim works it out, so
    /// nothing else changes, and ascending ticks are the cheap order. The code is `not_found` where
    /// a timeline without a sim has no stored state. Valid until the next tick, or a call for
    /// another one.
    [[nodiscard]] uikit::Result<Value> state_at(Tick tick) const;
    /// The list of any tick's events, or absent if it has no such list. Valid as `state_at` is.
    [[nodiscard]] uikit::Result<Value> events_at(Tick tick) const;
    /// Works toward a tick as far as the frame's `budget` allows. True once `state_at` and
    /// `events_at` can answer for it at once, even if with an error. Otherwise call it again in the
    /// next frame.
    [[nodiscard]] bool prepare(Tick tick) const;
    /// What is left of this frame's work over the history.
    [[nodiscard]] WorkBudget& budget() const noexcept;
    /// The first tick that came out differently when it was run again. The timeline paused there.
    [[nodiscard]] const std::optional<Divergence>& divergence() const noexcept;

    /// The list of commands that a tick had, or has been given so far.
    [[nodiscard]] Snapshot commands(Tick tick) const;
    /// Replaces the commands of a later tick. The history from that tick on is dropped.
    uikit::Result<> set_commands(Tick tick, const Snapshot& commands);
    /// A separate, paused timeline that starts at this tick in `state`, which is usually an edited
    /// `state()`. It is given the commands that follow here.
    ///
    /// `changes` edit the setup that it plays by. A path is a field of the setup, or else one that
    /// the sim's `change_setup` knows. A fork of the unedited tick 0 starts as the new setup does.
    [[nodiscard]] uikit::Result<AnyTimeline> fork(const Snapshot& state,
                                                  std::span<const SetupChange> changes = {}) const;

    /// A separate timeline that plays `replay` with this timeline's type of sim, as
    /// `Timeline::open`. If this timeline has no sim, neither has that one.
    [[nodiscard]] uikit::Result<AnyTimeline> open_another(Replay replay) const;

    /// Subscribes to `Jumped`, or to `Stepped` for each tick but the known ones that a seek passes
    /// through.
    template <class Event, uikit::detail::ListenerOf<Event> F>
        requires std::same_as<Event, Stepped> || std::same_as<Event, Jumped>
    uikit::Subscription subscribe(F listener, uikit::SubscribeOptions options = {}) const {
        return signal_for(Event{}).subscribe(std::move(listener), options);
    }

    /// For the kit's own code.
    explicit AnyTimeline(std::shared_ptr<detail::Playback> playback) noexcept
        : playback_(std::move(playback)) {}
    [[nodiscard]] const std::shared_ptr<detail::Playback>& playback() const noexcept {
        return playback_;
    }
    /// What `advance` does for a scrub.
    void continue_scrub();
    /// A tick's state if that is at hand or can be had for `budget`, and otherwise absent. It is
    /// valid until the next call, and spoils no result of `state_at`.
    [[nodiscard]] Value state_aside(Tick tick, WorkBudget& budget) const;
    /// A second sim at a tick, which has just stepped to it. Null if `budget` ran out first.
    [[nodiscard]] const detail::AnySim* sim_at(Tick tick, WorkBudget& budget) const;

protected:
    AnyTimeline(std::unique_ptr<detail::AnySim> sim, const TimelineOptions& options);
    static uikit::Result<AnyTimeline> open_any(const detail::SimCode& code, Replay replay,
                                               const TimelineOptions& options);
    [[nodiscard]] const detail::AnySim& any_sim() const noexcept;
    void send_encoded(std::optional<Tick> tick, std::string_view command);

private:
    [[nodiscard]] uikit::Signal<Stepped>& signal_for(Stepped) const noexcept;
    [[nodiscard]] uikit::Signal<Jumped>& signal_for(Jumped) const noexcept;

    std::shared_ptr<detail::Playback> playback_;
};

/// A timeline that owns a sim of type `S`.
template <Sim S>
class Timeline : public AnyTimeline {
public:
    using Command = typename S::Command;

    /// Starts playing, with `sim` as tick 0.
    explicit Timeline(S sim, const TimelineOptions& options = {})
        : AnyTimeline(std::make_unique<detail::SimOf<S>>(std::move(sim)), options) {}

    /// Plays a replay from its first tick, with the setup that it holds. Fails, saying why, when it
    /// comes from another sim, other fields, or a version that the sim does not migrate.
    static uikit::Result<Timeline> open(Replay replay, const TimelineOptions& options = {}) {
        auto opened = open_any(detail::SimOf<S>::static_code(), std::move(replay), options);
        if (!opened) return opened.error();
        return Timeline(std::move(*opened));
    }

    /// The sim at the current tick. Only a command can change it.
    [[nodiscard]] const S& sim() const noexcept {
        return static_cast<const detail::SimOf<S>&>(any_sim()).sim;
    }

    /// Adds a command to the next tick, or hands it to the timeline's `Lockstep`. When the history
    /// reaches beyond this tick, that part is dropped and the timeline is no longer live.
    void send(const Command& command) { send_encoded(std::nullopt, detail::encode(command)); }
    /// Adds a command to a later tick. Under lockstep this is a mistake, and acts as `send`.
    void send_at(Tick tick, const Command& command) { send_encoded(tick, detail::encode(command)); }

private:
    explicit Timeline(AnyTimeline opened) : AnyTimeline(std::move(opened)) {}
};

}  // namespace sim_bridge
