#pragma once

#include <sim_bridge/state/sim.hpp>
#include <sim_bridge/state/snapshot.hpp>
#include <sim_bridge/timeline/detail/history.hpp>
#include <uikit/core/result.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace sim_bridge {

namespace detail {
struct Playback;
}

/// A recorded run of any game: its setup, and each tick's commands, hash, events and state. Fields
/// keep their names, so all of it can be read without the game's code: `AnyTimeline::without_sim`
/// shows the states.
///
/// A `Value` from a replay is valid until the replay changes or moves. Any number of threads may
/// read a replay, but a timeline's own changes as it plays, so copy that one first.
class Replay {
public:
    // The four calls that read and write files are in the target `uikit::recording`.

    /// Reads a file of up to 1 GiB. One that a crash cut short gives the ticks before the cut. Any
    /// other damage is refused, with its place. Of a file with several runs it reads the last, or
    /// the one at the index `run`.
    static uikit::Result<Replay> load(std::string_view path, std::optional<std::size_t> run = {});
    /// Reads a replay from bytes, as `load` does from a file. Messages call it `name`.
    static uikit::Result<Replay> parse(std::string_view bytes, std::string_view name = {},
                                       std::optional<std::size_t> run = {});

    /// Writes the replay, replacing the file in one step. The file gets every tick's state, so a
    /// timeline's replay is first played again in a new sim, on the calling thread.
    uikit::Result<> write(std::string_view path) const;
    /// What `write` would write. A replay beyond a file's limits is a mistake, and is cut short.
    [[nodiscard]] std::string to_bytes() const;

    /// A copy to write on another thread. It leaves out the keyframes that a timeline's sim can
    /// work out again, and so takes about 80 bytes a tick where a plain copy takes megabytes.
    [[nodiscard]] Replay copy_for_writing() const {
        return Replay(history_.code != nullptr ? history_.without_keyframes() : history_);
    }

    [[nodiscard]] std::string_view sim_name() const noexcept { return history_.type.name; }
    [[nodiscard]] std::uint32_t sim_version() const noexcept { return history_.type.version; }
    [[nodiscard]] int ticks_per_second() const noexcept { return history_.type.ticks_per_second; }
    [[nodiscard]] Value setup() const noexcept { return history_.setup.root(); }
    /// What the game's numbers stand for, to give to a `Namer`. A file of format 1 has no names,
    /// until a timeline opens it with its sim.
    [[nodiscard]] const Names& names() const noexcept { return history_.names; }
    /// Whether the replay's file has no ending: the game crashed, or is still writing it.
    [[nodiscard]] bool cut_short() const noexcept { return history_.cut_short; }
    /// A game that starts its ticks again begins another run in its file. This is the replay's
    /// index among them.
    [[nodiscard]] std::size_t run() const noexcept { return history_.run; }
    [[nodiscard]] std::size_t run_count() const noexcept { return history_.run_count; }

    /// The first tick is 0, except for a fork, a dump, a peer that rejoined or a game's own loop.
    [[nodiscard]] Tick first_tick() const noexcept { return history_.first(); }
    [[nodiscard]] Tick last_tick() const noexcept { return history_.last(); }
    /// Whether a tick was recorded. A game's own loop may skip some, which then read as empty.
    [[nodiscard]] bool has_tick(Tick tick) const noexcept { return history_.has(tick); }
    /// The first recorded tick after `tick`, or else `last_tick() + 1`.
    [[nodiscard]] Tick next_tick(Tick tick) const noexcept { return history_.next(tick); }

    /// The hash of a tick's state. O(1). A tick outside the replay is a mistake, and gives 0.
    [[nodiscard]] std::uint64_t hash(Tick tick) const;
    /// The list of a tick's commands. A tick outside the replay is a mistake, and has none.
    [[nodiscard]] Value commands(Tick tick) const;
    /// Who sent each of a tick's commands, and who left or joined. A tick outside the replay is a
    /// mistake, and has nobody.
    [[nodiscard]] Players players(Tick tick) const;
    /// What the game noted in a tick. A tick outside the replay is a mistake, and has no notes.
    [[nodiscard]] std::span<const Note> notes(Tick tick) const;
    /// The hashes after each of a tick's systems. A tick outside the replay is a mistake, and has
    /// none.
    [[nodiscard]] std::span<const SystemHash> checkpoints(Tick tick) const;
    /// Bit N is set when the tick had an event of the kind `event_kinds()[N]`.
    [[nodiscard]] std::uint64_t event_marks(Tick tick) const;
    /// The names of the sim's first 64 kinds of event.
    [[nodiscard]] std::span<const std::string> event_kinds() const noexcept {
        return history_.type.event_kinds;
    }

    /// The last tick whose state is stored that is not after `tick`, or else `first_tick()`.
    /// O(log ticks).
    [[nodiscard]] Tick state_tick_before(Tick tick) const noexcept {
        return history_.state_tick_before(tick);
    }

    /// The same among the states that are kept uncompressed, and so cost nothing to read.
    [[nodiscard]] Tick keyframe_tick_before(Tick tick) const noexcept;

    // For the kit's own code.
    explicit Replay(detail::History history) : history_(std::move(history)) {}
    [[nodiscard]] const detail::History& history() const noexcept { return history_; }

private:
    friend struct detail::Playback;
    [[nodiscard]] detail::History::Row row(std::string_view call, Tick tick) const;

    detail::History history_;
};

}  // namespace sim_bridge
