#pragma once

#include <sim_bridge/battle/battle.hpp>

#include <array>
#include <cstdint>
#include <vector>

namespace sim_bridge::battle {

/// What one team did with one type of unit, one weapon or one skill.
struct Total {
    const Name* team = nullptr;  ///< Null for what the scenario itself did.
    const Name* name = nullptr;  ///< Null for what no unit, or no weapon and no skill, did.
    Fixed damage{};              ///< The sum of `Hit::amount`, so with what shields took.
    Fixed healing{};             ///< Health that was gained.
    std::int64_t kills = 0;
};

/// Damage, healing and kills, counted from a battle's events. What a projectile, an area or a buff
/// does counts for the weapon or skill that made it. A summon counts as a unit of its own.
///
/// The rows by unit add up to those by weapon and by skill together.
class Totals {
public:
    enum class By : std::uint8_t { unit, weapon, skill };

    /// Starts from nothing, for a battle played by these rules. Null counts as rules with no teams.
    explicit Totals(SharedRules rules);

    /// Counts the events of the battle's last step. Call it once after every step of one battle.
    /// A battle with other rules is a mistake, and is not counted.
    void add(const Battle& battle);

    /// The rows that are not all zero: by team, and then with the most damage first. Their names
    /// last as long as the totals do.
    [[nodiscard]] std::vector<Total> rows(By by) const;

private:
    /// A hit may come long after its source has gone.
    struct KnownUnit {
        Entity id{};
        Team team = max_teams;
        RuleIndex type = no_rule;
    };

    void meet_units(const Battle& battle);
    void credit(Entity source, Cause cause, const Total& more);

    SharedRules rules_;
    std::vector<KnownUnit> known_;  // oldest first
    /// For each `By`: by team and then rule, each with one more place for none.
    std::array<std::vector<Total>, 3> totals_;
};

}  // namespace sim_bridge::battle
