#pragma once

#include <sim_bridge/sim/behavior/trees.hpp>
#include <sim_bridge/sim/blackboard.hpp>
#include <sim_bridge/sim/formula.hpp>
#include <sim_bridge/sim/math/fixed.hpp>
#include <sim_bridge/sim/math/vec2.hpp>
#include <sim_bridge/sim/modifier.hpp>
#include <sim_bridge/sim/space/tile_map.hpp>
#include <sim_bridge/state/fields.hpp>
#include <sim_bridge/state/sim.hpp>

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

// What a battle is played by: plain data that `load_scenario` has checked, and that never changes.
// Durations are in ticks and lengths in tiles. docs/battle_content.md describes the files.
namespace sim_bridge::battle {

struct Agent;
struct Rules;

inline constexpr int ticks_per_second = 30;

/// A position in one of the lists of `Rules`.
using RuleIndex = std::uint16_t;
inline constexpr RuleIndex no_rule = 0xFFFF;

/// A position in `Rules::teams`. The scenario's `player` is 0.
using Team = std::uint8_t;
inline constexpr std::size_t max_teams = 8;
inline constexpr std::size_t max_units = 50'000;
inline constexpr std::size_t max_formula_inputs = 16;

/// A bit for each of `Rules::tags`.
using Tags = std::uint32_t;

/// The attributes that the battle itself reads. Those that data declares follow them.
namespace attribute {
inline constexpr Attribute max_health{0};
inline constexpr Attribute speed{1};   ///< Tiles a second, of a unit or a projectile.
inline constexpr Attribute sight{2};   ///< Between centres.
inline constexpr Attribute range{3};   ///< A weapon's, between edges; how far a projectile flies.
inline constexpr Attribute reload{4};  ///< Seconds between a weapon's attacks.
inline constexpr Attribute can_move{5};
inline constexpr Attribute can_aim{6};
inline constexpr Attribute can_cast{7};
inline constexpr Attribute can_be_hit{8};
}  // namespace attribute

/// What a unit, a skill or any other rule is called. `battle_view::Wording` translates it.
struct Name {
    /// The name in one of the content's own `languages`, from a column such as `name_fr`.
    struct Translated {
        std::string language{};
        std::string text{};
    };

    std::string id{};       ///< What files call it.
    std::string english{};  ///< The source text: the content's `name`, or else the id.
    std::vector<Translated> translations{};

    /// Empty if the content gives no name in that language.
    [[nodiscard]] std::string_view in(std::string_view language) const noexcept {
        for (const Translated& each : translations) {
            if (each.language == language) return each.text;
        }
        return {};
    }
};

/// A participant in a hit, whose attributes formulas read and awakenings change.
enum class Party : std::uint8_t { shooter, weapon, projectile, target, mode };

struct FormulaRule {
    Name name{};
    Formula formula{};
};

/// What a hit does to each unit that it lands on, in the order of the members.
struct ImpactRule {
    enum class Side : std::uint8_t { enemies, allies, all };

    Name name{};
    Side affects = Side::enemies;
    Fixed radius{};  ///< 0 strikes only the target.
    Fixed power{};   ///< For formulas to read.
    Tags dispels = 0;
    RuleIndex damage = no_rule;  ///< A formula.
    RuleIndex heal = no_rule;    ///< A formula.
    bool interrupts = false;
    RuleIndex buff = no_rule;
    Percent chance = Percent::whole(100);  ///< That the buff is applied.
};

struct BuffRule {
    /// What applying it again does to the time that is left.
    enum class Refresh : std::uint8_t { restart, extend, keep };

    Name name{};
    Tags tags = 0;
    std::uint32_t duration = 0;  ///< 0 lasts until it is dispelled or its shield is spent.
    std::uint32_t period = 0;
    RuleIndex impact = no_rule;  ///< Strikes the bearer once in each period.
    std::uint16_t max_stacks = 1;
    Refresh refresh = Refresh::restart;
    bool per_source = false;            ///< Each unit that applies it has a copy of its own.
    std::vector<Modifier> modifiers{};  ///< Once for each stack.
    Fixed shield{};                     ///< Damage absorbed, for each stack.
    Tags immune = 0;                    ///< Buffs that it removes and keeps off.
};

struct ProjectileRule {
    /// `homing` follows its target, `straight` hits the first enemy in its way, and `lobbed` flies
    /// over walls to land where it was aimed.
    enum class Flight : std::uint8_t { homing, straight, lobbed };

    Name name{};
    std::vector<Fixed> base{};  ///< By attribute.
    Flight flight = Flight::homing;
};

struct PartyModifier {
    Party party = Party::shooter;
    Modifier modifier{};
};

/// One upgrade level of a weapon.
struct AwakeningRule {
    Name name{};
    /// Modifiers on the shooter and the weapon are permanent. A projectile gets them at launch, and
    /// a target only while a hit on it is worked out.
    std::vector<PartyModifier> modifiers{};
    RuleIndex impact = no_rule;  ///< Follows the weapon's own.
};

struct WeaponRule {
    Name name{};
    std::vector<Fixed> base{};
    RuleIndex projectile = no_rule;  ///< Without one, an attack lands at once.
    RuleIndex impact = no_rule;
    std::vector<AwakeningRule> awakenings{};  ///< A weapon at level n has the first n.
    bool lobs = false;                        ///< Its bearer sees, and attacks, over walls.
};

struct SkillRule {
    enum class Aim : std::uint8_t { self, enemy, ally, point };

    Name name{};
    Aim aim = Aim::self;
    Fixed range{};               ///< Between centres.
    std::uint32_t cooldown = 0;  ///< From the start of a cast.
    std::uint16_t uses = 0;      ///< For one unit in one battle; 0 is no limit.
    bool interruptible = true;   ///< Death ends every cast.
    RuleIndex tree = no_rule;
    bool lobs = false;  ///< It is aimed, and reaches, over walls.
};

struct DropRule {
    RuleIndex item = no_rule;
    std::int64_t least = 1;
    std::int64_t most = 1;
    Percent chance = Percent::whole(100);
};

struct UnitRule {
    /// A structure stands in the middle of a tile and blocks it. The others differ only in looks.
    enum class Role : std::uint8_t { melee, ranged, healer, summoner, structure };

    Name name{};
    Role role = Role::melee;
    Fixed radius{};
    std::vector<Fixed> base{};
    RuleIndex weapon = no_rule;
    RuleIndex ai = no_rule;  ///< A tree.
    std::vector<RuleIndex> skills{};
    Tags immune = 0;
    std::vector<DropRule> loot{};
};

struct ModeRule {
    Name name{};
    std::vector<RuleIndex> formulas{};  ///< For each formula, the one that is used in its place.
    std::vector<std::pair<std::uint16_t, BoardValue>> values{};  ///< Keys set on the mode.
};

/// Units that enter together.
struct Squad {
    RuleIndex unit = no_rule;
    Team team = 0;
    std::uint32_t count = 1;
    Vec2 at{};               ///< The middle of the box that they fill.
    Vec2 size{};             ///< Of that box.
    bool scattered = false;  ///< At random, instead of in ranks.
    RuleIndex weapon = no_rule;
    std::uint8_t awakening = 0;
    bool marches = false;
    Vec2 march_to{};
};

/// A team wins as soon as one of its conditions holds. If several do so at once, it is a draw.
struct TeamRule {
    Name name{};
    bool wins_alone = true;       ///< When other teams have only structures left, and it has more.
    RuleIndex destroy = no_rule;  ///< When no other team has a unit of this type.
    std::uint32_t survive = 0;    ///< At this tick, unless it is 0.
    std::vector<DropRule> reward{};
};

/// The text that rules were made from, which is their stored form.
struct Sources {
    std::uint32_t version = 1;
    std::string scenario{};                      ///< The one of `files` to start from.
    std::map<std::string, std::string> files{};  ///< By path from the scenario's folder.
    /// Up to 100 values that replace those in the files, in order: `{"units.brute.armor", "22.5"}`.
    std::vector<SetupChange> changes{};
    /// Only for replays recorded by release 1.0, whose migration sets it: units act one by one in
    /// id order, walls stop only walking, and a tree's new branch starts before the old one leaves.
    bool plays_as_1_0 = false;

    SIM_BRIDGE_FIELDS(Sources, version, scenario, files, changes, plays_as_1_0)
};

/// Registers a game's own leaves, whose factories may look names up in `rules`. See `BattleWith`.
using AddLeaves = void (*)(Leaves<Agent>& leaves, const Rules& rules);

struct Rules {
    std::vector<AttributeRule> attributes{};
    Keys keys{};  ///< The attributes, in their order, then `health` and so on, then data's own.
    std::vector<FormulaRule> formulas{};
    std::vector<ImpactRule> impacts{};
    std::vector<BuffRule> buffs{};
    std::vector<ProjectileRule> projectiles{};
    std::vector<WeaponRule> weapons{};
    std::vector<SkillRule> skills{};
    std::vector<UnitRule> units{};
    BehaviorTrees<Agent> trees{};    ///< Only the battle can run them.
    AddLeaves add_leaves = nullptr;  ///< What gave the trees a game's own leaves, if anything did.

    // Names that exist by being used.
    std::vector<std::string> tags{};
    std::vector<std::string> items{};    ///< Loot keys, for the game's item table to define.
    std::vector<std::string> cues{};     ///< Effects and sounds, for the client to play.
    std::vector<std::string> signals{};  ///< Momentary events that trees send or wait for.

    // The scenario.
    Name name{};
    ModeRule mode{};
    TileMap map{};
    std::vector<TeamRule> teams{};
    std::vector<Squad> squads{};   ///< Those on the field at tick 0.
    RuleIndex script = no_rule;    ///< A tree for waves and triggers, run until it ends.
    std::uint32_t time_limit = 0;  ///< A draw at this tick.

    Sources sources{};
};

/// Any number of battles, on any threads, may share one set of rules.
using SharedRules = std::shared_ptr<const Rules>;

}  // namespace sim_bridge::battle
