#pragma once

#include <sim_bridge/state/fields.hpp>
#include <uikit/core/callback.hpp>

#include <concepts>
#include <cstdint>
#include <span>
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

/// What the timeline asks of a sim. A step must depend only on the state, the setup and the
/// commands, and must accept any command, since one may come from a file or a peer. A sim is called
/// only on its timeline's thread.
///
///     struct Pond {
///         using Command = Feed;                          // any declared type, often a variant
///         void step(std::span<const Command> commands);  // may take a Checkpoint as well
///         SIM_BRIDGE_FIELDS(Pond, fish, random)
///     };
///
/// All else is optional:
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
///
///     World& state();                         // when the declared state is a member, not the sim
///     const World& state() const;
///     void after_restore();                   // rebuilds caches; may return a uikit::Result<>
///
/// A sim without a setup must be default-constructible.
template <class S>
concept Sim = std::move_constructible<S> &&
              (requires(S& sim, std::span<const typename S::Command> commands) {
                  sim.step(commands);
              } || requires(S& sim, std::span<const typename S::Command> commands,
                            Checkpoint checkpoint) { sim.step(commands, checkpoint); });

}  // namespace sim_bridge
