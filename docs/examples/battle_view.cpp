#include <sim_bridge/battle_view/log_panel.hpp>
#include <sim_bridge/battle_view/scene.hpp>
#include <sim_bridge/battle_view/why_panels.hpp>
#include <sim_bridge/content/scenario.hpp>

#include <cstdio>

using namespace sim_bridge;
using namespace sim_bridge::battle_view;

// Inside any Dear ImGui window, once a frame.
void draw_panels(Timeline<battle::Battle>& timeline, CombatLog& log, Entity& selected) {
    const Wording words(timeline.sim());
    draw_why(words, selected);
    if (const auto picked = draw_combat_log(log, words, selected)) {
        timeline.seek(picked->tick);
        selected = picked->unit;
    }
}

int main() {
    const auto rules = battle::load_scenario("demo_app/data/battle/skirmish.json");
    if (!rules) return 1;
    Timeline<battle::Battle> timeline(*battle::Battle::create({.rules = *rules, .seed = 7}));
    const Scene scene(timeline);
    CombatLog log(timeline);
    const Wording words(timeline.sim());

    const Entity knight = scene.figures().front().view.id;
    timeline.send({.verb = battle::Verb::move, .unit = knight, .point = {-5, 0}});
    timeline.step();

    log.set_filter({.unit = knight});
    for (uikit::Index row = 0; row < log.count(); ++row)
        std::puts(line_of(log[row], words).c_str());
}
