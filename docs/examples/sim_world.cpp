#include <sim_bridge/sim/attributes.hpp>
#include <sim_bridge/sim/math/decimal.hpp>
#include <sim_bridge/state/snapshot.hpp>

#include <array>
#include <cstdio>

using namespace sim_bridge;

struct Unit {
    Fixed base_speed{};
    SIM_BRIDGE_FIELDS(Unit, base_speed)
};
struct Spell {
    SIM_BRIDGE_FIELDS(Spell)
};

constexpr Attribute speed{0};

struct Game {
    std::array<AttributeRule, 1> rules{{{.name = "speed", .lowest = 0}}};
    World world;
    EntityTable<Unit> units{world, "unit"};
    EntityTable<Spell> spells{world, "spell"};
    Attributes attributes{world, rules,
                          [this](Entity unit, Attribute) { return units[unit].base_speed; }};

    uikit::Result<> after_restore() {
        uikit::Result<> linked = world.relink();
        if (linked) units.each([this](Entity unit, Unit&) { attributes.refresh(unit); });
        return linked;
    }
    SIM_BRIDGE_FIELDS_EXCEPT(Game, (rules), world, units, spells, attributes)
};

int main() {
    Game game;
    const Entity runner = game.units.create({100});
    const Entity witch = game.units.create({80});
    game.attributes.refresh(runner);
    const auto show = [&](const char* when) {
        std::printf("%s: %s\n", when, to_string(game.attributes.get(runner, speed)).c_str());
    };

    // The witch owns her spell, and the spell owns what it does to the runner.
    const Entity curse = game.spells.create({}, {.owner = witch});
    game.attributes.add(runner, *parse_modifier(speed, "*0.5"), curse);
    game.attributes.add(runner, *parse_modifier(speed, "+20%"), runner);
    show("cursed");
    game.attributes.each_source(runner, speed, [&](Entity source, const Modifier& modifier) {
        std::printf("  %s from %s\n", to_string(modifier).c_str(),
                    game.world.describe(game.world.ties(source).owner).c_str());
    });

    const Snapshot saved = Snapshot::of(game);
    game.world.close(witch);
    show("the witch is gone");
    if (saved.restore(game)) show("rewound");
}
