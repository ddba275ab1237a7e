#include <sim_bridge/state/fields.hpp>

struct Archer {
    int health;
    int arrows;
#ifdef LEAVE_OUT
    int cooldown;
#endif
    SIM_BRIDGE_FIELDS(Archer, health, arrows)
};

struct Captain : Archer {
    int ranks[2];
#ifdef LEAVE_OUT_OF_DERIVED
    int medals;
#endif
    SIM_BRIDGE_FIELDS_DERIVED(Captain, Archer, ranks)
};

void visit_archers(Archer& archer, Captain& captain) {
    declare_fields(sim_bridge::Tag<Captain>{}, captain, [](const auto&...) {});
    declare_fields(sim_bridge::Tag<Archer>{}, archer, [](const auto&...) {});
}
