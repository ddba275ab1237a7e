#include <tests/fuzz/battle_checks.hpp>
#include <tests/fuzz/fuzzer.hpp>

void fuzz(std::string_view input) {
    using namespace sim_bridge::battle;
    const auto rules = load_joined_files(input);
    if (!rules) return;

    // Larger battles are legal, and slow. tests/limits plays them.
    constexpr std::size_t most_entities = 500;
    std::size_t units = 0;
    for (const Squad& squad : (*rules)->squads) units += squad.count;
    if (units > most_entities) return;

    auto battle = Battle::create({.rules = *rules, .seed = 1});
    UIKIT_ASSERT(battle, "rules that load make a battle");
    for (int tick = 0; tick < 24 && battle->world().size() < most_entities; ++tick) {
        battle->step();
        if (tick % 8 == 7) look_at_battle(*battle);
    }
    check_restorable(*battle);
}
