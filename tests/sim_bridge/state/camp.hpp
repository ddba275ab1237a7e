#pragma once

#include <sim_bridge/state/names.hpp>
#include <sim_bridge/state/snapshot.hpp>

#include <bitset>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

/// A game with plain integers for ids, and a name of every kind.
namespace camp {

struct Unit {
    std::int32_t id = 0;
    std::uint8_t kind = 0;
    std::array<float, 3> at{};
    std::uint8_t side = 0;
    std::uint16_t target = 0xFFFF;
    std::optional<std::int32_t> holds{};
    std::bitset<2> flags{};
    std::map<std::int32_t, std::int32_t> threat{};
    SIM_BRIDGE_FIELDS(Unit, id, kind, at, side, target, holds, flags, threat)
};

struct Curse {
    std::string name{};
    std::int32_t victim = 0;
    SIM_BRIDGE_FIELDS(Curse, name, victim)
};

struct Order {
    std::string remark{};
    bool gives = false;
    std::int32_t what = 0;
    std::uint16_t tile = 0;
    SIM_BRIDGE_FIELDS(Order, remark, gives, what, tile)
};

struct Camp {
    std::vector<Unit> units;
    std::map<std::string, Curse> curses;
    std::vector<std::variant<Order, std::int32_t>> orders;
    std::string worst;
    SIM_BRIDGE_FIELDS(Camp, units, curses, orders, worst)

    static void declare_names(sim_bridge::Names& names) {
        names.table("kinds", {"Goblin", "Shaman", "Wolf", "Wolf"});
        names.table("sides", {"Red", "蓝"});
        names.table("flags", {"stunned", "hidden"});
        names.table("items", std::map<int, std::string>{{-4, "Rope"}, {1001, "Axe [old]"}});
        names.entities("units", {.name = "kind",
                                 .noun = "unit",
                                 .position = "at[0], at[2]",
                                 .team = "side",
                                 .lanes = {"target", "flags"},
                                 .id = "id"});
        names.entities("curses", {.name = "{name} on", .host = "victim", .host_lane = "curses"});
        names.field("Unit.kind", {.row_of = "kinds"});
        names.field("Unit.side", {.row_of = "sides"});
        names.field("Unit.holds", {.row_of = "items"});
        names.field("Unit.flags", {.indexed_by = "flags"});
        names.field("Unit.threat", {.indexed_by = "units"});
        names.fields({"Unit.target", "Curse.victim"}, {.row_of = "units", .none = -1});
        names.field("Order.what", {.row_of = "kinds"});
        names.field("Order.what", {.row_of = "items", .when = "gives", .is = 1});
        names.field("Order.tile", {.x_bits = 8});
        names.field("Camp.worst", {.row_of = "curses"});
    }
};

inline Camp sample() {
    return {.units = {{.id = 7, .at = {1, 2, 3}, .target = 20, .holds = 1001, .threat = {{20, 5}}},
                      {.id = 20, .kind = 1, .side = 1, .flags = 1},
                      {.id = 21, .kind = 3, .target = 3}},
            .curses = {{"well", {"Thirst", 20}}},
            .orders = {Order{"a", false, 1, 0x0203}, Order{"b", true, -4}},
            .worst = "well"};
}

}  // namespace camp
