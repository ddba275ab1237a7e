#pragma once

#include <sim_bridge/battle/battle.hpp>
#include <sim_bridge/battle/find_rule.hpp>
#include <uikit/core/assert.hpp>
#include <uikit/core/random.hpp>

#include <cstdint>

namespace sim_bridge::battle {

namespace detail {
struct Unit;

/// Its address stands for the type, without RTTI.
template <class Addon>
inline char addon_tag = 0;
}  // namespace detail

/// Who runs a leaf or a game's own system, and what they can do to the battle: a unit for its AI or
/// one of its casts, or else the scenario. It is valid only during the call that it is given to.
struct Agent {
    /// The battle in mid-tick. Units have moved, and none of this tick's strikes has landed.
    [[nodiscard]] const Battle& battle() const noexcept;
    /// The game's own state in a `BattleWith<Addon>`. Any other type aborts.
    template <class Addon>
    [[nodiscard]] Addon& addon() {
        return *static_cast<Addon*>(find_addon(&detail::addon_tag<Addon>));
    }
    template <class Addon>
    [[nodiscard]] const Addon& addon() const {
        return *static_cast<Addon*>(find_addon(&detail::addon_tag<Addon>));
    }
    /// The battle's random stream, which is part of its state.
    [[nodiscard]] uikit::Random& random() noexcept;
    /// The keys that rules.json declares, which formulas and trees read.
    [[nodiscard]] Blackboard& blackboard() noexcept;

    /// An agent that acts for a living unit. For any other entity it acts for the scenario.
    [[nodiscard]] Agent acting_for(Entity id);

    /// Strikes a unit with one of `Rules::impacts`, as the leaf `strike` does. It lands with the
    /// tick's other strikes. False if the unit is dead or gone, or a wall is in the way.
    bool strike(RuleIndex impact, Entity victim);
    /// Strikes all within the impact's radius of a place. False if a wall is in the way.
    bool strike(RuleIndex impact, Vec2 place);
    /// Heads for `goal`, around walls. Call it in each tick for as long as it returns `running`.
    /// Fails for the scenario, which cannot walk.
    NodeStatus walk_to(Vec2 goal);
    /// Pursues and attacks an enemy, as the leaf `fight` does.
    NodeStatus fight(Entity enemy);
    /// Brings in a squad, and returns how many found room. One that names a unit, team, weapon or
    /// awakening that the rules lack is a mistake, and nobody comes.
    std::uint32_t spawn(const Squad& squad);
    /// Ends the battle with this tick. It is a draw if another team wins in the same tick.
    void win(Team winner);

    detail::State& state;          ///< For the kit's own leaves.
    Entity self{};                 ///< The unit, or `Battle::mode()` for the scenario.
    detail::Unit* unit = nullptr;  ///< For the kit's own leaves. Null for the scenario.
    Entity scope{};                ///< Owns what the leaves make: the cast, or else `self`.
    Team team = max_teams;         ///< `max_teams` for the scenario.
    /// What the tree is aimed at, which a leaf may change. For an AI it starts each tick as the
    /// nearest enemy in sight.
    Entity target{};
    Vec2 point{};                     ///< Where the tree is aimed when it has no target.
    Activity doing = Activity::idle;  ///< What an AI's unit is shown to be doing.
    Cause cause{};                    ///< What the agent's strikes are credited to.

private:
    [[nodiscard]] void* find_addon(const char* tag) const;
};

}  // namespace sim_bridge::battle
