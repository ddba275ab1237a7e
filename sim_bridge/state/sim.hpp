#pragma once

#include <sim_bridge/state/fields.hpp>
#include <uikit/core/callback.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace sim_bridge {

/// Tick 0 is the state that a sim starts in. Tick N is the state after N steps, and the commands
/// and events of tick N are those of the step that led to it.
using Tick = std::int64_t;
/// No timeline goes past this tick. It is far beyond any match, and safe to add to.
inline constexpr Tick max_tick = Tick{1} << 48;

/// A sim calls this with a system's name after running it: `checkpoint("movement")`. With
/// `TimelineOptions::checkpoints` on, the call hashes the state, so a desync names its system.
using Checkpoint = uikit::CallbackRef<void(std::string_view system)>;

/// The players of a match are numbered from 0, and there are at most this many.
inline constexpr int max_players = 64;
/// The sender of a command that no `Lockstep` carried: the game itself.
inline constexpr int no_player = -1;

/// Who sent a tick's commands, and who came or went just before them. It is the same on every peer
/// and in the replay, so a step may depend on it. It is valid as long as those commands are.
struct Players {
    std::span<const std::int8_t> senders{};  ///< One for each command, or empty for `no_player`.
    std::uint64_t left = 0;                  ///< Bit N is set if player N was dropped.
    std::uint64_t joined = 0;                ///< Bit N is set if the empty seat N was taken again.

    /// The player who sent the command at this index, or `no_player`.
    [[nodiscard]] constexpr int sender(std::size_t command) const noexcept {
        const int player = command < senders.size() ? int{senders[command]} : no_player;
        return is_player(player) ? player : no_player;
    }
    [[nodiscard]] constexpr bool has_left(int player) const noexcept {
        return is_player(player) && ((left >> player) & 1U) != 0;
    }
    [[nodiscard]] constexpr bool has_joined(int player) const noexcept {
        return is_player(player) && ((joined >> player) & 1U) != 0;
    }

private:
    static constexpr bool is_player(int player) noexcept {
        return player >= 0 && player < max_players;
    }
};

/// A new value for part of a sim's setup, as a person types it: `{"units.brute.armor", "22.5"}`.
struct SetupChange {
    std::string path{};
    std::string text{};

    SIM_BRIDGE_FIELDS(SetupChange, path, text)
};

namespace detail {
template <class S, class... More>
concept StepsWith = requires(S& sim, std::span<const typename S::Command> commands, More&... more) {
    sim.step(commands, more...);
};
}  // namespace detail

/// What the timeline asks of a sim. A step must depend only on the state, the setup and the
/// commands, and must accept any command, since one may come from a file or a peer. A sim is called
/// only on its timeline's thread.
///
///     struct Pond {
///         using Command = Feed;                          // any declared type, often a variant
///         void step(std::span<const Command> commands);
///         SIM_BRIDGE_FIELDS(Pond, fish, random)
///     };
///
/// All else is optional:
///
///     void step(std::span<const Command>, const Players&, Checkpoint);  // or just one of the two
///
///     static constexpr std::string_view name = "pond";   // replays of other sims are refused
///     static constexpr std::uint32_t version = 1;        // raise it when a step's result changes
///     static constexpr int ticks_per_second = 30;
///
///     std::span<const Event> events() const;  // of the last step; a declared type or a variant
///     bool finished() const;                  // the timeline goes no further
///
///     const Setup& setup() const;                        // rules, map and seed: a declared type
///     static uikit::Result<Pond> create(Setup setup);    // the same sim again, at tick 0
///     // A stored setup is read over a copy of this sim's, so that what is dear to read, such as
///     // rules that are stored as text, can be kept. Only for a setup that nothing changes.
///     static constexpr bool shares_setup = true;
///
///     World& state();                         // when the declared state is a member, not the sim
///     const World& state() const;
///     void after_restore();                   // rebuilds caches; may return a uikit::Result<>
///
///     // For `AnyTimeline::fork`: applies the changes whose paths are not fields of the setup.
///     static uikit::Result<Setup> change_setup(Setup setup, std::span<const SetupChange> changes);
///
///     // With either of these, a replay of an earlier `version` opens. Restore the snapshot into
///     // the type of that version. The sim must then reach the very states that were recorded.
///     static uikit::Result<Setup> migrate_setup(std::uint32_t version, const Snapshot& setup);
///     static uikit::Result<Command> migrate_command(std::uint32_t version, const Snapshot&
///     command);
///
/// A sim without a setup must be default-constructible.
template <class S>
concept Sim = std::move_constructible<S> &&
              (detail::StepsWith<S> || detail::StepsWith<S, Checkpoint> ||
               detail::StepsWith<S, Players> || detail::StepsWith<S, Players, Checkpoint>);

}  // namespace sim_bridge
