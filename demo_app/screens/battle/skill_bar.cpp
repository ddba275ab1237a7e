#include <demo_app/screens/battle/art.hpp>
#include <demo_app/screens/battle/stage.hpp>
#include <demo_app/ui/widgets.hpp>
#include <uikit/imgui/detail/compat.hpp>

#include <algorithm>
#include <array>
#include <cstdio>

namespace demo {
namespace {

/// Calls `visit(unit, skill)` for each skill of each selected unit that the player commands.
void each_selected_skill(const Stage& stage, const auto& visit) {
    for (const uikit::BoxSelection::Key key : stage.selection.keys()) {
        const Figure* figure = stage.scene.find(entity_of(key));
        if (figure == nullptr || figure->view.team != player_team ||
            figure->view.rule->skills.empty() || figure->view.activity == battle::Activity::dead) {
            continue;
        }
        stage.match.sim().each_skill(
            figure->view.id, [&](const battle::SkillView& skill) { visit(figure->view, skill); });
    }
}

/// Orders casters from the most ready.
std::pair<bool, sim_bridge::Tick> wait_for(const battle::SkillView& skill) {
    return {skill.uses_left == 0, skill.ready_in};
}

void use_skill(Stage& stage, const battle::SkillView& skill) {
    if (skill.rule->aim != battle::SkillRule::Aim::self) {
        stage.aiming = stage.aiming == skill.skill ? battle::none : skill.skill;
        return;
    }
    GiveOrder wish{.order = {.verb = battle::Verb::cast, .what = skill.skill}};
    each_selected_skill(stage, [&](const battle::UnitView& unit, const battle::SkillView& known) {
        if (known.skill == skill.skill) wish.units.push_back(unit.id);
    });
    stage.link.send(wish);
}

bool skill_button(const Stage& stage, const battle::SkillView& skill, char hotkey, float width) {
    ImGui::PushID(skill.skill);
    const bool pressed = ImGui::InvisibleButton("skill", {width, ui::em(2.6F)});
    ImGui::PopID();
    const std::string_view name = stage.match.words().of(skill.rule->name);
    const ImVec2 from = ImGui::GetItemRectMin();
    const ImVec2 to = ImGui::GetItemRectMax();
    const bool spent = skill.uses_left == 0;
    const bool ready = !spent && skill.ready_in == 0;
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(from, to, ImGui::IsItemHovered() ? ui::color::hovered : ui::color::raised,
                         ui::em(0.3F));

    const float radius = std::min(ui::em(0.95F), width / 2 - 2);
    const ImVec2 center{from.x + std::min(ui::em(1.25F), width / 2), (from.y + to.y) / 2};
    canvas.AddCircleFilled(center, radius, ui::color::backdrop);
    art::emblem(canvas, skill.rule->name.id, center, 0.65F * radius);
    if (!ready) {
        const float left = spent ? 1
                                 : static_cast<float>(skill.ready_in) /
                                       static_cast<float>(std::max(skill.rule->cooldown, 1U));
        constexpr float top = 4.712F;
        canvas.PathArcTo(center, radius / 2, top - 6.283F * std::min(left, 1.0F), top, 32);
        canvas.PathStroke(ui::with_alpha(ui::color::backdrop, 0.75F), 0, radius);
        canvas.PathArcTo(center, radius, top - 6.283F, top - 6.283F * std::min(left, 1.0F), 32);
        canvas.PathStroke(ui::color::gold, 0, ui::em(0.1F));
    }
    if (stage.aiming == skill.skill || skill.casting)
        canvas.AddRect(from, to, ui::color::gold, ui::em(0.3F), 0, ui::em(0.1F));

    std::array<char, 32> state{};
    if (ready) {
        std::snprintf(state.data(), state.size(), tr("Key %c", "按 %c"), hotkey);
    } else if (spent) {
        std::snprintf(state.data(), state.size(), "%s", tr("Used up", "已用完"));
    } else {
        std::snprintf(state.data(), state.size(), tr("%.1f s", "%.1f 秒"),
                      static_cast<double>(skill.ready_in) / battle::tick_rate);
    }
    const ui::Sized small(ui::TextSize::small);
    if (ui::text_width(name) + ui::em(2.6F) <= width) {
        ui::draw_text({from.x + ui::em(2.45F), from.y + ui::em(0.4F)},
                      ready ? ui::color::text : ui::color::muted, name);
        ui::draw_text({from.x + ui::em(2.45F), from.y + ui::em(1.35F)},
                      ready ? ui::color::muted : ui::color::gold, state.data());
    } else if (ImGui::IsItemHovered()) {
        ImGui::SetTooltip("%.*s\n%s", static_cast<int>(name.size()), name.data(), state.data());
    }
    const auto& typed = ImGui::GetIO().InputQueueCharacters;
    return pressed ||
           (!ImGui::GetIO().WantTextInput && typed.contains(static_cast<ImWchar>(hotkey)));
}

}  // namespace

void cast_aimed_skill(Stage& stage, sim_bridge::Vec2 point, Entity target) {
    std::optional<std::tuple<std::pair<bool, sim_bridge::Tick>, sim_bridge::Fixed, Entity>> best;
    each_selected_skill(stage, [&](const battle::UnitView& unit, const battle::SkillView& skill) {
        const std::tuple rank(wait_for(skill), distance(unit.position, point), unit.id);
        if (skill.skill == stage.aiming && (!best || rank < *best)) best = rank;
    });
    if (!best) return;
    const battle::SkillRule& rule = stage.match.sim().rules().skills[stage.aiming];
    const battle::Command cast{
        .verb = battle::Verb::cast,
        .target = rule.aim == battle::SkillRule::Aim::point ? Entity{} : target,
        .point = point,
        .what = stage.aiming};
    if (!stage.link.send(GiveOrder{{std::get<Entity>(*best)}, cast})) return;
    stage.ping = {sim_bridge::battle_view::spot_of(point), art::element_color(rule.name.id), 1};
    stage.aiming = battle::none;
}

void draw_skill_bar(Stage& stage) {
    std::array<battle::SkillView, 9> slots;
    auto* end = slots.data();
    bool can_aim = false;
    each_selected_skill(stage, [&](const battle::UnitView&, const battle::SkillView& skill) {
        can_aim = can_aim || skill.skill == stage.aiming;
        auto* slot = std::find_if(slots.data(), end,
                                  [&](const auto& other) { return other.skill == skill.skill; });
        if (slot != end) {
            if (wait_for(skill) < wait_for(*slot)) *slot = skill;
        } else if (end != slots.data() + slots.size()) {
            *end++ = skill;
        }
    });
    if (!can_aim || uikit::imgui::compat::pressed(uikit::imgui::compat::Key::escape))
        stage.aiming = battle::none;

    const auto count = static_cast<float>(end - slots.data());
    if (count == 0) {
        ImGui::Dummy({1, ui::em(2.6F)});
        const ImVec2 corner = ImGui::GetItemRectMin();
        ui::draw_text({corner.x + ui::em(0.3F), corner.y + ui::em(0.8F)}, ui::color::muted,
                      tr("The skills of the blue units that you select appear here.",
                         "选中蓝色单位后，技能会显示在这里。"));
        return;
    }
    const float gap = ui::em(0.3F);
    const float width =
        std::clamp((ImGui::GetContentRegionAvail().x + gap) / count - gap, ui::em(1), ui::em(8));
    char hotkey = '1';
    for (const battle::SkillView& skill : std::span(slots.data(), end)) {
        if (hotkey != '1') ImGui::SameLine(0, gap);
        if (skill_button(stage, skill, hotkey++, width)) use_skill(stage, skill);
    }
}

}  // namespace demo
