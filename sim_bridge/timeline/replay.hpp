#pragma once

#include <sim_bridge/state/sim.hpp>
#include <sim_bridge/state/snapshot.hpp>
#include <sim_bridge/timeline/detail/tape.hpp>
#include <uikit/core/result.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Threads: any number may read a replay. A timeline's own changes as it plays, so copy that first.

namespace sim_bridge {

/// A recorded run of any sim: its setup, each tick's commands and hash, and the whole state at some
/// ticks. Fields keep their names, so all of it can be read without the sim's code. A desync dump
/// is a replay with the state of every tick.
///
/// The values that it hands out last until it changes or moves.
class Replay {
public:
    /// Reads a file of up to 1 GiB. One that a crash cut short gives the ticks before the cut. Any
    /// other damage is refused, with its place.
    static uikit::Result<Replay> load(std::string_view path);
    /// The same from memory. Messages call it `name`.
    static uikit::Result<Replay> parse(std::string_view bytes, std::string_view name = {});

    /// Replaces the file in one step. It gets every keyframe; `Recorder` writes fewer.
    uikit::Result<> write(std::string_view path) const;
    [[nodiscard]] std::string to_bytes() const;

    [[nodiscard]] std::string_view sim_name() const noexcept { return tape_.type.name; }
    [[nodiscard]] std::uint32_t sim_version() const noexcept { return tape_.type.version; }
    [[nodiscard]] int ticks_per_second() const noexcept { return tape_.type.ticks_per_second; }
    [[nodiscard]] Value setup() const noexcept { return tape_.setup.root(); }
    /// Whether its file lacked an ending.
    [[nodiscard]] bool cut_short() const noexcept { return tape_.cut_short; }

    /// 0, except for a fork, a dump or a peer that rejoined.
    [[nodiscard]] Tick first_tick() const noexcept { return tape_.first(); }
    [[nodiscard]] Tick last_tick() const noexcept { return tape_.last(); }

    // O(1). A tick outside the replay is a mistake.
    [[nodiscard]] std::uint64_t hash(Tick tick) const;
    /// A list.
    [[nodiscard]] Value commands(Tick tick) const;
    /// Bit N is set when the tick had an event of the kind `event_kinds()[N]`.
    [[nodiscard]] std::uint64_t event_marks(Tick tick) const;
    /// The names of the sim's first 64 kinds of event.
    [[nodiscard]] std::span<const std::string> event_kinds() const noexcept {
        return tape_.type.event_kinds;
    }

    /// Ascending, and starting with `first_tick()`.
    [[nodiscard]] std::vector<Tick> keyframe_ticks() const;
    /// The state at that tick, or absent if it was not kept.
    [[nodiscard]] Value keyframe(Tick tick) const noexcept;
    [[nodiscard]] std::size_t keyframe_bytes() const noexcept {
        return tape_.keyframes.total_bytes();
    }

private:
    friend struct detail::TapeAccess;
    Replay() = default;
    [[nodiscard]] detail::Tape::Row row(Tick tick) const;

    detail::Tape tape_;
};

namespace detail {

struct TapeAccess {
    static Replay blank() { return {}; }
    static Tape& of(Replay& replay) noexcept { return replay.tape_; }
    static const Tape& of(const Replay& replay) noexcept { return replay.tape_; }
};

}  // namespace detail
}  // namespace sim_bridge
