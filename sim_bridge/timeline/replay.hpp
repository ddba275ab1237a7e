#pragma once

#include <sim_bridge/state/sim.hpp>
#include <sim_bridge/state/snapshot.hpp>
#include <sim_bridge/timeline/detail/history.hpp>
#include <uikit/core/result.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sim_bridge {

namespace detail {
struct Playback;
}

/// A recorded run of any sim: its setup, each tick's commands and hash, and the whole state at some
/// ticks. Fields keep their names, so all of it can be read without the sim's code. A desync dump
/// is a replay with the state of every tick.
///
/// A `Value` from a replay is valid until the replay changes or moves. Any number of threads may
/// read a replay, but a timeline's own changes as it plays, so copy that one first.
class Replay {
public:
    /// Reads a file of up to 1 GiB. One that a crash cut short gives the ticks before the cut. Any
    /// other damage is refused, with its place.
    static uikit::Result<Replay> load(std::string_view path);
    /// Reads a replay from bytes, as `load` does from a file. Messages call it `name`.
    static uikit::Result<Replay> parse(std::string_view bytes, std::string_view name = {});

    /// Writes the replay, replacing the file in one step. The file gets every keyframe; `Recorder`
    /// writes fewer.
    uikit::Result<> write(std::string_view path) const;
    [[nodiscard]] std::string to_bytes() const;

    [[nodiscard]] std::string_view sim_name() const noexcept { return history_.type.name; }
    [[nodiscard]] std::uint32_t sim_version() const noexcept { return history_.type.version; }
    [[nodiscard]] int ticks_per_second() const noexcept { return history_.type.ticks_per_second; }
    [[nodiscard]] Value setup() const noexcept { return history_.setup.root(); }
    /// Whether the replay's file stopped early, as after a crash.
    [[nodiscard]] bool cut_short() const noexcept { return history_.cut_short; }

    /// The first tick is 0, except for a fork, a dump or a peer that rejoined.
    [[nodiscard]] Tick first_tick() const noexcept { return history_.first(); }
    [[nodiscard]] Tick last_tick() const noexcept { return history_.last(); }

    /// The hash of a tick's state. O(1). A tick outside the replay is a mistake, and gives 0.
    [[nodiscard]] std::uint64_t hash(Tick tick) const;
    /// The list of a tick's commands. A tick outside the replay is a mistake, and has none.
    [[nodiscard]] Value commands(Tick tick) const;
    /// Who sent each of a tick's commands, and who left or joined. A tick outside the replay is a
    /// mistake, and has nobody.
    [[nodiscard]] Players players(Tick tick) const;
    /// Bit N is set when the tick had an event of the kind `event_kinds()[N]`.
    [[nodiscard]] std::uint64_t event_marks(Tick tick) const;
    /// The names of the sim's first 64 kinds of event.
    [[nodiscard]] std::span<const std::string> event_kinds() const noexcept {
        return history_.type.event_kinds;
    }

    /// The ticks whose state is stored, ascending and starting with `first_tick()`.
    [[nodiscard]] std::vector<Tick> keyframe_ticks() const;
    /// The last keyframe's tick that is not after `tick`, or else `first_tick()`. O(log keyframes).
    [[nodiscard]] Tick keyframe_tick_before(Tick tick) const noexcept;
    /// The state at that tick, or absent if it was not kept.
    [[nodiscard]] Value keyframe(Tick tick) const noexcept;
    [[nodiscard]] std::size_t keyframe_bytes() const noexcept {
        return history_.keyframes.total_bytes();
    }

    // For the kit's own code.
    explicit Replay(detail::History history) : history_(std::move(history)) {}
    [[nodiscard]] const detail::History& history() const noexcept { return history_; }

private:
    friend struct detail::Playback;
    [[nodiscard]] std::string outside(std::string_view call, Tick tick) const;

    detail::History history_;
};

}  // namespace sim_bridge
