#include <sim_bridge/battle/battle.hpp>

#include <sim_bridge/content/scenario.hpp>
#include <sim_bridge/sim/math/decimal.hpp>

#include <cstdio>

using namespace sim_bridge;
using namespace sim_bridge::battle;

/// Prints why a unit cannot move.
void explain_lock(const Battle& game, Entity unit) {
    for (const SourceView& lock : game.why(unit, attribute::can_move).sources) {
        std::printf("cannot move: %s from %s, %d ticks left\n", lock.origin.name.english.c_str(),
                    game.world().describe(lock.origin.source).c_str(),
                    static_cast<int>(lock.origin.ticks_left.value_or(0)));
    }
}

int main() {
    const auto rules = load_scenario("demo_app/data/battle/skirmish.json");
    if (!rules) {
        std::fprintf(stderr, "%s\n", rules.error().message().c_str());
        return 1;
    }
    auto created =
        Battle::create({.rules = *rules, .seed = 7, .equipment = {{"Whetstone", "attack +2"}}});
    if (!created) return 1;
    Battle& game = *created;

    bool shown = false;
    while (!game.finished()) {
        game.step();  // a timeline does this, with the players' commands
        for (const Event& event : game.events()) {
            const Hit* hit = std::get_if<Hit>(&event);
            if (shown || hit == nullptr ||
                game.rules().impacts[hit->impact].name.id != "shield_bash")
                continue;
            shown = true;
            std::printf("%s\n", describe(game.rules(), event).c_str());
            for (const WorkingLine& line : explain(game.rules(), hit->working)) {
                std::printf(
                    "  %s = %s\n", line.name.c_str(),
                    (line.filled_in.empty() ? to_string(line.value) : line.filled_in).c_str());
            }
            explain_lock(game, hit->unit);
        }
    }
    if (game.winner() == 0) std::printf("won, with %s\n", game.loot().empty() ? "nothing" : "loot");
}
