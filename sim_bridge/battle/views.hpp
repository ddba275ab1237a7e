#pragma once

#include <sim_bridge/battle/command.hpp>
#include <sim_bridge/battle/rules.hpp>
#include <sim_bridge/sim/behavior/tree.hpp>
#include <sim_bridge/sim/entity.hpp>
#include <sim_bridge/state/sim.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Read-only copies of a battle's state. Pointers lead into its rules and are never null unless a
// comment says so. Spans last until the battle next changes.
namespace sim_bridge::battle {

/// The states of a unit's machine. Nothing follows `dead`, which locks every flag.
enum class Activity : std::uint8_t { idle, moving, fighting, casting, disabled, dead };
SIM_BRIDGE_ENUM(Activity, idle, moving, fighting, casting, disabled, dead)
std::string_view to_string(Activity activity) noexcept;

struct UnitView {
    Entity id{};
    const UnitRule* rule = nullptr;
    Team team = 0;
    Activity activity = Activity::idle;
    Tick activity_since = 0;
    Vec2 position{};
    Vec2 facing{};  ///< Toward where it walks or what it fights, of any length; zero when idle.
    Fixed health{};
    Fixed max_health{};
    Fixed shield{};
    Fixed sight{};
    Fixed range{};                            ///< Of its weapon, between edges.
    Entity weapon{};                          ///< An entity with attributes of its own.
    const WeaponRule* weapon_rule = nullptr;  ///< Null when it is unarmed.
    std::uint8_t awakening = 0;
    Entity target{};
    Verb order = Verb::stop;
    Vec2 destination{};  ///< Of an order to move or march.
};

struct ProjectileView {
    Entity id{};
    const ProjectileRule* rule = nullptr;
    Team team = 0;
    Vec2 position{};
    Vec2 destination{};
};

/// A hit box: a circle, or else a box.
struct AreaView {
    Entity id{};
    const ImpactRule* impact = nullptr;
    Team team = 0;
    Vec2 position{};
    Fixed radius{};
    Vec2 size{};  ///< Zero for a circle.
};

/// An effect or a sound, to be played for as long as its id is listed.
struct CueView {
    Entity id{};
    std::string_view name{};
    bool is_sound = false;
    Vec2 position{};
    Tick since = 0;
};

struct BuffView {
    Entity id{};
    const BuffRule* rule = nullptr;
    Entity source{};
    std::uint16_t stacks = 1;
    std::optional<Tick> ticks_left{};
};

struct SkillView {
    RuleIndex skill = no_rule;  ///< For `Command::what`.
    const SkillRule* rule = nullptr;
    Tick ready_in = 0;
    std::optional<std::uint16_t> uses_left{};
    bool casting = false;
};

/// A running tree. `shape.status(cursor, node)` is each node's status.
struct TreeView {
    Entity id{};  ///< The unit, the cast or the mode that runs it.
    TreeShape shape;
    std::span<const std::uint32_t> cursor{};
};

/// Where an entity comes from: "Frost Nova from unit 12, 31 ticks left".
struct Origin {
    Name name{};      ///< Of the buff, skill, awakening, equipment, state or unit type.
    Entity source{};  ///< The unit behind it, if any. It may have gone since.
    std::optional<Tick> ticks_left{};  ///< Empty when no time is set.
};

struct SourceView {
    Entity id{};
    Modifier modifier{};
    Origin origin{};
};

/// Why an attribute has its value.
struct AttributeView {
    Fixed base{};
    Fixed total{};
    std::vector<SourceView> sources{};  ///< Oldest first.
};

struct Loot {
    std::string item{};
    std::int64_t count = 0;

    friend bool operator==(const Loot&, const Loot&) = default;
};

}  // namespace sim_bridge::battle
