#pragma once

#include <sim_bridge/battle/command.hpp>
#include <sim_bridge/battle/events.hpp>
#include <sim_bridge/battle/rules.hpp>
#include <sim_bridge/battle/views.hpp>
#include <sim_bridge/sim/blackboard.hpp>
#include <sim_bridge/sim/world.hpp>
#include <sim_bridge/state/sim.hpp>
#include <sim_bridge/state/snapshot.hpp>
#include <uikit/core/callback.hpp>
#include <uikit/core/executor.hpp>
#include <uikit/core/result.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sim_bridge {
class Names;
}

namespace sim_bridge::battle {

namespace detail {
struct State;
}

/// An item that a team's units wear from the start, which modifies their attributes.
struct Equipment {
    std::string name{};
    std::string modifiers{};  ///< As in the tables: `armor +5; speed *1.1; weapon.range +20%`.
    Team team = 0;
    std::string wearer{};  ///< A unit type's id. When empty, all that start the battle wear it.

    SIM_BRIDGE_FIELDS(Equipment, name, modifiers, team, wearer)
};

/// All that decides a battle, apart from its commands. <sim_bridge/content/scenario.hpp> loads the
/// rules, and lets a replay store them.
struct Setup {
    SharedRules rules{};
    std::uint64_t seed = 0;
    std::vector<Equipment> equipment{};
    /// The team that each player of a lockstep commands. If empty, player N commands team N.
    std::vector<Team> player_teams{};

    SIM_BRIDGE_FIELDS(Setup, rules, seed, equipment, player_teams)
};

/// The stock battle. It meets the `Sim` contract, so a timeline can run, record and rewind it.
///
/// Commands are the only way in. No const member changes the state, and those that take an entity
/// give an empty answer for one that is gone or of the wrong kind. Any number of threads may read a
/// battle between its steps.
class Battle {
public:
    using Command = battle::Command;
    static constexpr std::string_view name = "uikit.battle";
    static constexpr std::uint32_t version = 2;
    static constexpr int ticks_per_second = battle::ticks_per_second;
    static constexpr bool shares_setup = true;

    /// The battle at tick 0. Fails on missing rules, and on equipment or players' teams that they
    /// cannot make sense of.
    static uikit::Result<Battle> create(Setup setup);
    /// The setup with its rules loaded again under these changes, such as
    /// `{"units.brute.armor", "22.5"}`. The error names the change. Link `uikit::content`.
    static uikit::Result<Setup> change_setup(Setup setup, std::span<const SetupChange> changes);
    /// For the timeline: the setup of a replay that release 1.0 recorded. Link `uikit::content`.
    static uikit::Result<Setup> migrate_setup(std::uint32_t from_version, const Snapshot& setup);
    Battle(Battle&& other) noexcept;
    Battle& operator=(Battle&& other) noexcept;
    ~Battle();

    /// Sets the executor for enemy searches and steering. It never changes a result, and must
    /// outlive its use.
    void set_executor(uikit::Executor& executor) noexcept;

    /// Plays one tick. A command that `dry_run` refuses becomes a `Rejected` event, and so does a
    /// player's command to a unit of another team. Once the battle is finished, only the tick moves
    /// on. Allocates only when something outgrows all earlier ticks.
    void step(std::span<const Command> commands = {});
    void step(std::span<const Command> commands, Checkpoint checkpoint);
    void step(std::span<const Command> commands, const Players& players, Checkpoint checkpoint);
    /// Whether the command would be obeyed now. If not, the event that it would become.
    uikit::Result<void, Rejected> dry_run(const Command& command) const;

    [[nodiscard]] const Setup& setup() const noexcept;
    [[nodiscard]] const Rules& rules() const noexcept;
    /// The state as an opaque object, only for `Snapshot`, `hash_of` and the timeline. Restore it
    /// only into a battle of the same setup.
    [[nodiscard]] detail::State& state() noexcept { return *state_; }
    [[nodiscard]] const detail::State& state() const noexcept { return *state_; }

    /// Says what the numbers in the state, events, commands and setup stand for. See `Names::of`.
    void declare_names(Names& names) const;

    [[nodiscard]] Tick tick() const noexcept;
    /// The events of the last step, valid until the next. They are state, so a seek brings them
    /// back.
    [[nodiscard]] std::span<const Event> events() const noexcept;
    [[nodiscard]] bool finished() const noexcept;
    /// The team that won. Empty while the battle goes on, and after a draw.
    [[nodiscard]] std::optional<Team> winner() const noexcept;
    /// What the winner takes: its reward and all that other teams dropped, each item once.
    [[nodiscard]] std::vector<Loot> loot() const;

    // For drawing. In id order, and without allocating.

    /// The scenario's map, with the tiles of standing structures blocked.
    [[nodiscard]] const TileMap& map() const noexcept;
    /// How many living units a team has, structures aside. O(unit types).
    [[nodiscard]] std::size_t survivors(Team team) const noexcept;
    [[nodiscard]] std::optional<UnitView> unit(Entity id) const;
    void each_unit(uikit::CallbackRef<void(const UnitView&)> visit) const;
    void each_projectile(uikit::CallbackRef<void(const ProjectileView&)> visit) const;
    void each_area(uikit::CallbackRef<void(const AreaView&)> visit) const;
    void each_cue(uikit::CallbackRef<void(const CueView&)> visit) const;
    void each_buff(Entity unit, uikit::CallbackRef<void(const BuffView&)> visit) const;
    void each_skill(Entity unit, uikit::CallbackRef<void(const SkillView&)> visit) const;

    // For asking why.

    /// An attribute's base, total and sources, for a unit, a weapon or a projectile.
    [[nodiscard]] AttributeView why(Entity entity, Attribute attribute) const;
    /// Visits the running trees: a unit's AI and then its casts, or the script of `mode()`.
    void each_tree(Entity entity, uikit::CallbackRef<void(const TreeView&)> visit) const;
    /// Names any entity of `world()`, with the unit behind it and its time left.
    [[nodiscard]] Origin origin(Entity entity) const;
    /// Who owns what, and what is attached to whom.
    [[nodiscard]] const World& world() const noexcept;
    [[nodiscard]] const Blackboard& blackboard() const noexcept;
    /// The entity that holds the game mode's keys and runs the scenario's script.
    [[nodiscard]] Entity mode() const noexcept;

protected:
    /// For `BattleWith`, whose state has more to it, and whose trees may have its own leaves.
    using MakeState = std::unique_ptr<detail::State> (*)(Setup);
    static uikit::Result<Battle> create_with(Setup setup, MakeState make, AddLeaves add_leaves);

private:
    explicit Battle(std::unique_ptr<detail::State> state) noexcept;

    std::unique_ptr<detail::State> state_;
};

}  // namespace sim_bridge::battle

SIM_BRIDGE_EXTERN_STATE(sim_bridge::battle::detail::State);
