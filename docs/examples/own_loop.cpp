// An EnTT game with its own loop records two runs that should be equal, and are not.
// It writes them to the folder that it is given, or else to the current one:
//     example_own_loop && uikit-inspect host.replay guest.replay

#include <sim_bridge/recording/recording.hpp>
#include <sim_bridge/state/entt.hpp>
#include <sim_bridge/timeline/compare.hpp>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <variant>

namespace {

enum class Side : std::uint8_t { camp, raiders };
SIM_BRIDGE_ENUM(Side, camp, raiders)

struct Unit {
    std::uint8_t kind = 0;
    Side side = Side::camp;
    entt::entity target = entt::null;
    SIM_BRIDGE_FIELDS(Unit, kind, side, target)
};
struct Position {
    std::int32_t x = 0;
    std::int32_t y = 0;
    SIM_BRIDGE_FIELDS(Position, x, y)
};
struct Health {
    std::int32_t points = 100;
    SIM_BRIDGE_FIELDS(Health, points)
};

struct Hit {
    entt::entity attacker = entt::null;
    entt::entity victim = entt::null;
    SIM_BRIDGE_FIELDS(Hit, attacker, victim)
};
struct Died {
    entt::entity unit = entt::null;
    SIM_BRIDGE_FIELDS(Died, unit)
};
using Event = std::variant<Hit, Died>;

constexpr std::uint8_t shaman = 2;

struct World {
    using Registry = sim_bridge::EnttRegistry<Unit, Position, Health>;
    Registry registry;
    SIM_BRIDGE_FIELDS(World, registry)

    static void declare_names(sim_bridge::Names& names) {
        names.table("kinds", {"Spearman", "Goblin", "Shaman"});
        names.field("Unit.kind", {.row_of = "kinds"});
        Registry::declare_names(names, "registry",
                                {.name = "Unit.kind",
                                 .position = "Position",
                                 .team = "Unit.side",
                                 .lanes = {"Unit.target"}});
    }
};

using Recording = sim_bridge::Recording<World, Event>;

void spawn(entt::registry& registry, Unit unit, Position place) {
    const entt::entity entity = registry.create();
    registry.emplace<Unit>(entity, unit);
    registry.emplace<Position>(entity, place);
    registry.emplace<Health>(entity);
}

std::int32_t distance(const entt::registry& registry, entt::entity a, entt::entity b) {
    const auto& from = registry.get<Position>(a);
    const auto& to = registry.get<Position>(b);
    return std::max(std::abs(from.x - to.x), std::abs(from.y - to.y));
}

void pick_targets(entt::registry& registry, Recording& recording) {
    for (auto [entity, unit] : registry.view<Unit>().each()) {
        if (registry.valid(unit.target)) continue;
        if (unit.target != entt::null) recording.note(entity, "lost its target");
        unit.target = entt::null;
        for (const auto [other, enemy] : registry.view<Unit>().each()) {
            if (enemy.side == unit.side) continue;
            if (unit.target == entt::null ||
                distance(registry, entity, other) < distance(registry, entity, unit.target)) {
                unit.target = other;
            }
        }
    }
}

void move_and_fight(entt::registry& registry, Recording& recording) {
    for (auto [entity, unit, place] : registry.view<Unit, Position>().each()) {
        if (unit.target == entt::null) continue;
        if (distance(registry, entity, unit.target) > 2) {
            const Position goal = registry.get<Position>(unit.target);
            place.x += std::clamp(goal.x - place.x, -1, 1);
            place.y += std::clamp(goal.y - place.y, -1, 1);
        } else {
            registry.get<Health>(unit.target).points -= 2;
            recording.event(Hit{entity, unit.target});
        }
    }
}

/// The planted bug: a shaman heals a little more on a machine that draws fancy effects.
void heal(entt::registry& registry, bool fancy_effects) {
    for (auto [entity, unit, health] : registry.view<Unit, Health>().each()) {
        if (unit.kind == shaman && health.points < 50) health.points += fancy_effects ? 2 : 1;
    }
}

void bury(entt::registry& registry, Recording& recording) {
    for (const auto [entity, health] : registry.view<Health>().each()) {
        if (health.points > 0) continue;
        recording.event(Died{entity});
        registry.destroy(entity);
    }
}

uikit::Result<> play(const std::string& path, bool fancy_effects) {
    World world;
    for (std::int32_t row = 0; row < 4; ++row) {
        spawn(world.registry, {.side = Side::camp}, {0, 8 * row});
        spawn(world.registry, {.kind = row == 2 ? shaman : std::uint8_t{1}, .side = Side::raiders},
              {60, 9 * row});
    }

    auto recording = Recording::start(path, {.name = "raid"});
    if (!recording) return recording.error();
    for (sim_bridge::Tick tick = 0; tick < 120; ++tick) {
        pick_targets(world.registry, *recording);
        move_and_fight(world.registry, *recording);
        recording->checkpoint("combat", world);
        heal(world.registry, fancy_effects);
        recording->checkpoint("healing", world);
        bury(world.registry, *recording);
        recording->record(tick, world);
    }
    return recording->finish();
}

uikit::Result<> find_desync(const std::string& host_path, const std::string& guest_path) {
    if (auto played = play(host_path, true); !played) return played;
    if (auto played = play(guest_path, false); !played) return played;

    const auto host = sim_bridge::Replay::load(host_path);
    if (!host) return host.error();
    const auto guest = sim_bridge::Replay::load(guest_path);
    if (!guest) return guest.error();
    std::puts(compare(*host, *guest).message().c_str());
    return {};
}

}  // namespace

int main(int argc, char** argv) {
    const std::string folder = argc > 1 ? argv[1] : ".";
    const auto found = find_desync(folder + "/host.replay", folder + "/guest.replay");
    if (!found) std::fprintf(stderr, "%s\n", found.error().message().c_str());
    return found ? 0 : 1;
}
