#include <demo_app/screens/battle/battle_choice.hpp>

#include <demo_app/ui/widgets.hpp>
#include <uikit/imgui/text.hpp>

namespace demo {

void draw_battle_choice(const ScreenContext& context, ReplayList& replays) {
    const ui::Panel panel("battle choice");
    ui::heading(tr("Choose a battle"));
    ui::paragraph(tr("Potions are used up only when a battle ends."));
    ImGui::Spacing();
    const ImVec2 size = ui::em(16, 2.3F);
    for (const Scenario& scenario : context.game.content->scenarios) {
        const auto name = sim_bridge::battle_view::name_of(scenario.rules->name, translator());
        const bool is_usual = scenario.id == StartBattle{}.scenario;
        if (is_usual ? ui::primary_button(name, size) : uikit::imgui::button(name, size)) {
            context.send(StartBattle{scenario.id});
        }
    }
    ImGui::Spacing();
    if (uikit::imgui::button(tr("Replays"), size)) replays.open(context.game.arena);
    if (const auto replay = replays.draw()) context.send(*replay);
}

}  // namespace demo
