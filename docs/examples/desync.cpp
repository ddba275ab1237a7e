// A game with its own loop records two runs that should be equal, and are not.
// It writes host.replay and guest.replay to the current folder.

#include <sim_bridge/recording/recording.hpp>
#include <sim_bridge/timeline/compare.hpp>

#include <cstdint>
#include <cstdio>
#include <vector>

enum class Kind : std::uint8_t { goblin, shaman };
SIM_BRIDGE_ENUM(Kind, goblin, shaman)

struct Unit {
    Kind kind = Kind::goblin;
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::int32_t health = 100;
    SIM_BRIDGE_FIELDS(Unit, kind, x, y, health)
};

struct World {
    std::vector<Unit> units;
    SIM_BRIDGE_FIELDS(World, units)

    static void declare_names(sim_bridge::Names& names) {
        names.entities("units", {.name = "kind", .position = "x, y"});
    }
};

/// The units wade through a swamp, which hurts.
void march(World& world) {
    for (Unit& unit : world.units) {
        unit.x += 1;
        unit.health -= 1;
    }
}

/// The planted bug: a shaman heals a little more on a machine that draws fancy effects.
void heal(World& world, bool fancy_effects) {
    for (Unit& unit : world.units) {
        if (unit.kind == Kind::shaman && unit.health < 60) unit.health += fancy_effects ? 2 : 1;
    }
}

uikit::Result<> play(const char* path, bool fancy_effects) {
    World world;
    for (std::int32_t row = 0; row < 6; ++row) {
        world.units.push_back({row == 3 ? Kind::shaman : Kind::goblin, row % 2 * 10, row * 8});
    }

    auto recording = sim_bridge::Recording<World>::start(path);
    if (!recording) return recording.error();
    for (sim_bridge::Tick tick = 0; tick < 90; ++tick) {
        march(world);
        recording->checkpoint("marching", world);
        heal(world, fancy_effects);
        recording->checkpoint("healing", world);
        recording->record(tick, world);
    }
    return recording->finish();
}

int main() {
    if (!play("host.replay", true) || !play("guest.replay", false)) return 1;
    const auto host = sim_bridge::Replay::load("host.replay");
    const auto guest = sim_bridge::Replay::load("guest.replay");
    if (!host || !guest) return 1;
    std::puts(compare(*host, *guest).message().c_str());
}
