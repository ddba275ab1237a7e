#include <sim_bridge/content/scenario.hpp>
#include <tests/fuzz/battle_checks.hpp>
#include <tests/fuzz/fuzzer.hpp>

#include <algorithm>

// The input is a series of files, parted by form feeds, each with its name on its first line.
void fuzz(std::string_view input) {
    using namespace sim_bridge::battle;
    Sources sources{.scenario = "a.json"};
    while (!input.empty()) {
        const std::string_view file = input.substr(0, input.find('\f'));
        input.remove_prefix(std::min(file.size() + 1, input.size()));
        const std::size_t name_end = file.find('\n');
        sources.files.emplace(file.substr(0, name_end), file.substr(name_end + 1));
    }
    const auto rules = load_sources(sources);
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
