#include <sim_bridge/state/fields.hpp>

struct Archer {
    int health;
    int arrows;
#ifdef LEAVE_OUT
    int cooldown;
#endif
    SIM_BRIDGE_FIELDS(Archer, health, arrows)
};

void visit_archer(Archer& archer) {
    declare_fields(sim_bridge::Tag<Archer>{}, archer, [](const auto&...) {});
}
