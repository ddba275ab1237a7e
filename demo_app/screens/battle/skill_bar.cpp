#include <demo_app/screens/battle/art.hpp>
#include <demo_app/screens/battle/stage.hpp>
#include <demo_app/ui/widgets.hpp>
#include <uikit/imgui/keys.hpp>
#include <uikit/imgui/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <numbers>
#include <tuple>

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
        stage.aiming = stage.aiming == skill.skill ? battle::no_rule : skill.skill;
        return;
    }
    GiveOrder request{.order = {.verb = battle::Verb::cast, .what = skill.skill}};
    each_selected_skill(stage, [&](const battle::UnitView& unit, const battle::SkillView& known) {
        if (known.skill == skill.skill) request.units.push_back(unit.id);
    });
    stage.context.send(request);
}

/// The emblem, dimmed while it cools down, in a ring that closes as it gets ready.
void paint_dial(const battle::SkillView& skill, ImVec2 center, float radius) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddCircleFilled(center, radius, ui::color::backdrop);
    art::emblem(canvas, skill.rule->name.id, center, 0.65F * radius);
    if (skill.ready_in == 0 && skill.uses_left != 0) return;
    canvas.AddCircleFilled(center, radius, ui::with_alpha(ui::color::backdrop, 0.65F));
    if (skill.uses_left == 0) return;
    constexpr float turn = 2 * std::numbers::pi_v<float>;
    const float left =
        static_cast<float>(skill.ready_in) / static_cast<float>(std::max(skill.rule->cooldown, 1U));
    canvas.PathArcTo(center, radius, -turn / 4, -turn / 4 + turn * std::max(0.0F, 1 - left), 32);
    canvas.PathStroke(ui::color::gold, 0, ui::em(0.1F));
}

/// `slot` counts from 1. A button with no room for its name has that as a tooltip.
bool skill_button(const Stage& stage, const battle::SkillView& skill, int slot, float width) {
    ImGui::PushID(skill.skill);
    const bool pressed = ImGui::InvisibleButton("skill", {width, ui::em(2.6F)});
    ImGui::PopID();
    const ImVec2 from = ImGui::GetItemRectMin();
    const ImVec2 to = ImGui::GetItemRectMax();
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(from, to, ImGui::IsItemHovered() ? ui::color::hovered : ui::color::raised,
                         ui::em(0.3F));
    if (stage.aiming == skill.skill || skill.casting)
        canvas.AddRect(from, to, ui::color::gold, ui::em(0.3F), 0, ui::em(0.1F));
    const bool named = width >= ui::em(7);
    const ImVec2 center{from.x + (named ? ui::em(1.35F) : width / 2), (from.y + to.y) / 2};
    paint_dial(skill, center, std::min(ui::em(0.95F), width / 2 - 2));

    const ui::Sized small(ui::TextSize::small);
    const std::array<char, 2> hotkey{slot <= 9 ? static_cast<char>('0' + slot) : '\0'};
    ui::draw_text({from.x + ui::em(0.15F), from.y}, ui::color::muted, hotkey.data());
    const std::string_view name = stage.match.words().of(skill.rule->name);
    const double seconds = static_cast<double>(skill.ready_in) / battle::ticks_per_second;
    const uikit::Translation wait =
        named ? tr("{0} s", fmt::format("{:.1f}", seconds))
              : tr(skill.ready_in > 0 ? "{0}" : "", static_cast<int>(std::ceil(seconds)));
    if (named) {
        const char* state = skill.uses_left == 0 ? tr("Used up")
                            : skill.ready_in > 0 ? wait.c_str()
                                                 : tr("Ready");
        ui::draw_text({from.x + ui::em(2.6F), from.y + ui::em(0.4F)}, ui::color::text, name);
        ui::draw_text({from.x + ui::em(2.6F), from.y + ui::em(1.35F)}, ui::color::muted, state);
    } else {
        ui::draw_text(
            {center.x - ui::text_width(wait.c_str()) / 2, center.y - ImGui::GetFontSize() / 2},
            ui::color::text, wait.c_str());
        uikit::imgui::tooltip(name);
    }
    const ImGuiIO& io = ImGui::GetIO();
    return pressed ||
           (!io.WantTextInput && io.InputQueueCharacters.contains(static_cast<ImWchar>(hotkey[0])));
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
    if (!stage.context.send(GiveOrder{{std::get<Entity>(*best)}, cast})) return;
    stage.ping = {sim_bridge::battle_view::spot_of(point), art::element_color(rule.name.id), 1};
    stage.aiming = battle::no_rule;
}

void draw_skill_bar(Stage& stage) {
    std::array<battle::SkillView, 16> slots;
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
    if (!can_aim || uikit::imgui::key_pressed(uikit::imgui::Key::escape))
        stage.aiming = battle::no_rule;

    const auto count = static_cast<float>(end - slots.data());
    if (count == 0) {
        ImGui::Dummy({1, ui::em(2.6F)});
        const ImVec2 corner = ImGui::GetItemRectMin();
        ui::draw_text({corner.x + ui::em(0.3F), corner.y + ui::em(0.8F)}, ui::color::muted,
                      stage.selection.keys().empty() ? tr("Select blue units to use their skills.")
                                                     : tr("No skills to command here."));
        return;
    }
    const float gap = ui::em(0.3F);
    const float width =
        std::clamp((ImGui::GetContentRegionAvail().x + gap) / count - gap, ui::em(1), ui::em(8));
    int slot = 1;
    for (const battle::SkillView& skill : std::span(slots.data(), end)) {
        if (slot > 1) ImGui::SameLine(0, gap);
        if (skill_button(stage, skill, slot++, width)) use_skill(stage, skill);
    }
}

}  // namespace demo
