#include <sim_bridge/state/diff.hpp>
#include <sim_bridge/state/namer.hpp>
#include <sim_bridge/state/snapshot.hpp>

#include <cstdio>
#include <map>
#include <string>
#include <vector>

struct UnitKind {
    std::string name;
};

struct Unit {
    std::uint8_t kind = 0;
    std::uint8_t side = 0;
    float x = 0;
    float y = 0;
    std::int32_t target = -1;
    SIM_BRIDGE_FIELDS(Unit, kind, side, x, y, target)
};

struct Game {
    std::vector<UnitKind> kinds{{"Goblin"}, {"Shaman"}};
    std::map<std::int32_t, Unit> units;
    SIM_BRIDGE_FIELDS_EXCEPT(Game, (kinds), units)

    void declare_names(sim_bridge::Names& names) const {
        names.table("kinds", kinds, &UnitKind::name);
        names.entities("units", {.name = "kind", .position = "x, y", .team = "side"});
        names.field("Unit.kind", {.row_of = "kinds"});
        names.field("Unit.target", {.row_of = "units", .none = -1});
    }
};

int main() {
    Game game;
    game.units = {{7, {.kind = 0}}, {20, {.kind = 1, .side = 1, .x = 4}}};
    const auto before = sim_bridge::Snapshot::of(game);
    game.units[7].target = 20;
    const auto after = sim_bridge::Snapshot::of(game);

    const auto names = sim_bridge::Names::of(game);
    const sim_bridge::Namer earlier(names, before.root());
    const sim_bridge::Namer namer(names, after.root());
    for (const auto& difference : diff(before.root(), after.root(), earlier, namer)) {
        std::puts(difference.message().c_str());
    }
    const std::string path = namer.raw_path(after.root(), "units[shaman 20]");
    std::printf("%s is %s\n", path.c_str(), namer.text(after.find(path)).c_str());
}
