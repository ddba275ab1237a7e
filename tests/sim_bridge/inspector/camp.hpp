#pragma once

#include <sim_bridge/recording/recording.hpp>
#include <tests/support/checks.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <variant>
#include <vector>

/// A game with its own loop, whose units lie in a list that closes up when one dies.
namespace camp {

struct Unit {
    std::int32_t id = 0;
    std::uint8_t kind = 0;
    std::uint8_t side = 0;
    std::array<float, 2> at{};
    std::int32_t health = 100;
    std::int32_t target = -1;
    SIM_BRIDGE_FIELDS(Unit, id, kind, side, at, health, target)
};

struct Curse {
    std::uint8_t spell = 0;
    std::int32_t bearer = 0;
    SIM_BRIDGE_FIELDS(Curse, spell, bearer)
};

struct Struck {
    std::int32_t victim = 0;
    std::int32_t by = 0;
    SIM_BRIDGE_FIELDS(Struck, victim, by)
};
struct Fell {
    std::int32_t victim = 0;
    SIM_BRIDGE_FIELDS(Fell, victim)
};

struct Camp {
    std::int32_t wood = 0;
    std::vector<Unit> units{{.id = 10, .at = {0, 0}},
                            {.id = 20, .kind = 1, .side = 1, .at = {10, 10}, .target = 10},
                            {.id = 30, .kind = 2, .at = {20, 5}, .target = 20}};
    std::vector<Curse> curses{};
    SIM_BRIDGE_FIELDS(Camp, wood, units, curses)

    void declare_names(sim_bridge::Names& names) const {
        names.table("kinds", {"Goblin", "Shaman", "萨满"});
        names.table("sides", {"Horde", "Tribe"});
        names.table("spells", {"Rooted"});
        names.entities("units", {.name = "kind", .position = "at", .team = "side", .id = "id"});
        names.entities("curses", {.name = "spell", .host = "bearer"});
        names.field("Unit.kind", {.row_of = "kinds"});
        names.field("Unit.side", {.row_of = "sides"});
        names.field("Curse.spell", {.row_of = "spells"});
        names.fields({"Unit.target", "Curse.bearer", "Struck.victim", "Struck.by", "Fell.victim"},
                     {.row_of = "units", .none = -1});
    }
};

using Recording = sim_bridge::Recording<Camp, std::variant<Struck, Fell>>;

/// The shaman walks, but for ticks 60 to 149, when it is rooted. The goblin falls at tick 40, and
/// its arrow strikes the shaman at tick 45. The shaman aims at the goblin until `turns_at`.
struct Game {
    /// At `slip_at`, the shaman loses health in the system "combat".
    void play_until(sim_bridge::Tick last, sim_bridge::Tick slip_at = -1) {
        for (; tick <= last; ++tick) {
            if (tick == 40) {
                camp.units.erase(camp.units.begin());
                recording.event(Fell{10});
            }
            Unit& shaman = *std::ranges::find(camp.units, 20, &Unit::id);
            camp.curses.assign(tick >= 60 && tick < 150 ? 1 : 0, {.bearer = 20});
            if (tick == 60) recording.note(20, "stepped in a trap");
            if (tick > 0 && camp.curses.empty()) shaman.at[0] += 0.01F;
            recording.checkpoint("movement", camp);
            if (tick == 45) {
                shaman.health -= 30;
                recording.event(Struck{20, 10});
            }
            if (tick == turns_at) shaman.target = 30;
            if (tick == slip_at) --shaman.health;
            recording.checkpoint("combat", camp);
            recording.record(tick, camp);
        }
    }

    Recording recording = Recording::ring(16U << 20U, {.name = "camp"});
    Camp camp{};
    sim_bridge::Tick tick = 0;
    sim_bridge::Tick turns_at = -1;
};

}  // namespace camp
