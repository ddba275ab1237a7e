#pragma once

#include <sim_bridge/timeline/detail/sim_instance.hpp>
#include <sim_bridge/timeline/detail/tick_reader.hpp>
#include <sim_bridge/timeline/timeline.hpp>
#include <uikit/events/signal.hpp>

#include <map>
#include <optional>
#include <string>

namespace sim_bridge::detail {

/// What a timeline shares with all that is attached to it. It moves the sim along the history, and
/// extends the history at its end.
struct Playback : std::enable_shared_from_this<Playback> {
    /// Starts a history at the instance's tick.
    Playback(SimInstance first, const TimelineOptions& chosen);
    /// Takes over a history whose first tick the instance is at.
    Playback(SimInstance first, Replay recorded, const TimelineOptions& chosen);
    /// Shows a history's stored states, with no sim.
    explicit Playback(Replay recorded);

    [[nodiscard]] History& history() noexcept { return replay.history_; }
    [[nodiscard]] const History& history() const noexcept { return replay.history_; }
    [[nodiscard]] bool has_sim() const noexcept { return history().code != nullptr; }
    [[nodiscard]] bool at_end() const;

    void advance(double seconds);
    /// Moves at once, or after the listeners when one of them asks.
    void go_to(Tick target, bool seeking);
    /// Goes toward `destination` as far as the budget allows. Defined in scrub.cpp.
    void continue_scrub();
    /// Whether the sim stands at a tick, in the state that the history has for it.
    [[nodiscard]] bool is_shown(Tick tick) const;
    /// Whether it also has that tick's events.
    [[nodiscard]] bool has_events_of(Tick tick) const;
    /// Makes `tick` a future one, and returns its input.
    TickInput& rewrite(Tick tick);
    /// Begins the history again, at another tick and state. The caller publishes `Jumped`.
    uikit::Result<> restart(Tick tick, std::string_view state);
    /// Without a sim: shows the nearest tick that is left, after ticks have left the history.
    void show_rewritten();

    TimelineOptions options;
    SimInstance instance;
    Replay replay{History()};
    std::map<Tick, TickInput> future_commands;
    TickReader reader;       ///< For `state_at` and `events_at`.
    TickReader side_reader;  ///< For `state_aside`.
    /// Works ahead of a scrub, and reads the states to show when there is no sim. A reader that the
    /// game could move would never get there.
    TickReader playhead_reader;
    Snapshot shown_events;
    WorkBudget budget{options.work_per_frame};
    std::optional<Tick> destination;  ///< Of a scrub that is under way.
    std::optional<Divergence> divergence;
    uikit::Signal<Stepped> stepped;
    uikit::Signal<Jumped> jumped;
    /// The seconds of each `advance`, before its ticks run. A lockstep has no other clock.
    uikit::Signal<double> advancing;

    /// The last tick that may be played.
    Tick limit = max_tick;
    /// A lockstep's list of the player's commands that wait for a tick. Null without a lockstep.
    std::string* outbox = nullptr;
    /// The last tick that a lockstep has given its commands.
    Tick released = 0;
    bool live = true;
    Tick last_live_tick = 0;
    std::uint64_t revision = 0;
    std::uint64_t restarts = 0;

    bool paused = false;
    double speed = 1;
    double due = 0;  ///< Ticks, and a fraction of one.

    struct Move {
        Tick target;
        bool seeking;
    };
    std::optional<Move> wanted;
    bool moving = false;

private:
    std::optional<Tick> seek_start_;  // until `Jumped` has told of the seek
    Tick attempted_tick_ = 0;         // a new tick whose step has not returned

    std::uint64_t frame_mark_ = 0;  // of `advance`, for the budget
    std::size_t charged_ = 0;       // to the budget, for the ticks of the last frame

    Snapshot shown_before_;

    void begin_history();
    /// Ends the work over ticks that have left the history.
    void forget_reading();
    bool show(Tick tick);
    // Each takes a scrub one stage on, and returns false if the budget is too low for that.
    bool scrub_stage(Tick target);
    bool scrub_stored_stage(Tick target);
    void stop_over(Tick tick, Tick target);
    bool make_waypoint(Tick tick, Tick target);
    void keep_waypoint(Tick tick, std::string_view state, Tick target);
    void move(const Move& request);
    void play_known_tick(const Move& request);
    void play_new_tick(bool seeking);
    void keep_keyframe();
    void record_divergence(std::optional<Divergence> found);
};

}  // namespace sim_bridge::detail
