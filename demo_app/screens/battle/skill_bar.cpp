#include <demo_app/screens/battle/art.hpp>
#include <demo_app/screens/battle/stage.hpp>
#include <demo_app/ui/widgets.hpp>
#include <uikit/imgui/text.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <set>
#include <tuple>

namespace demo {
namespace {

constexpr std::size_t most_skills = 18;
constexpr float button_height = 1.7F;  // em
constexpr float button_gap = 0.25F;

/// Calls `visit(unit, skill)` for each skill of the player's living units: those that are selected,
/// or all of them if none is.
void each_commanded_skill(const Stage& stage, const auto& visit) {
    const auto commands = [](const Figure* figure) {
        return figure != nullptr && figure->view.team == player_team &&
               figure->view.activity != battle::Activity::dead;
    };
    const auto visit_skills = [&](const battle::UnitView& unit) {
        if (unit.rule->skills.empty()) return;
        stage.match.sim().each_skill(unit.id,
                                     [&](const battle::SkillView& skill) { visit(unit, skill); });
    };
    bool has_selection = false;
    for (const uikit::BoxSelection::Key key : stage.selection.keys()) {
        const Figure* figure = stage.scene.find(entity_of(key));
        if (!commands(figure)) continue;
        has_selection = true;
        visit_skills(figure->view);
    }
    if (has_selection) return;
    for (const Figure& figure : stage.scene.figures()) {
        if (commands(&figure)) visit_skills(figure.view);
    }
}

/// How many buttons fit side by side with their names.
std::size_t button_columns() {
    return static_cast<std::size_t>(
        std::max(1.0F, ImGui::GetContentRegionAvail().x / ui::em(6.7F)));
}

bool is_aimed(const Stage& stage, const battle::SkillView& skill) {
    return stage.aiming && stage.aiming->what == skill.skill;
}

/// Orders casters from the most ready.
std::pair<bool, sim_bridge::Tick> wait_for(const battle::SkillView& skill) {
    return {skill.uses_left == 0, skill.ready_in};
}

void use_skill(Stage& stage, const battle::SkillView& skill) {
    if (skill.rule->aim != battle::SkillRule::Aim::self) {
        if (is_aimed(stage, skill)) return stage.aiming.reset();
        return aim(stage, {.verb = battle::Verb::cast, .what = skill.skill});
    }
    GiveOrder request{.order = {.verb = battle::Verb::cast, .what = skill.skill}};
    each_commanded_skill(stage, [&](const battle::UnitView& unit, const battle::SkillView& known) {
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

/// `slot` counts from 1, and the first nine are the number keys.
bool skill_button(const Stage& stage, const battle::SkillView& skill, std::size_t slot,
                  float width) {
    ImGui::PushID(skill.skill);
    const bool pressed = ImGui::Button("##skill", {width, ui::em(button_height)});
    ImGui::PopID();
    const ImVec2 from = ImGui::GetItemRectMin();
    const ImVec2 to = ImGui::GetItemRectMax();
    if (is_aimed(stage, skill) || skill.casting) {
        ImGui::GetWindowDrawList()->AddRect(from, to, ui::color::gold, ui::em(0.3F));
    }
    const ImVec2 center{from.x + ui::em(0.9F), (from.y + to.y) / 2};
    paint_dial(skill, center, ui::em(0.72F));

    const ui::Sized small(ui::TextSize::small);
    const float top = center.y - ImGui::GetFontSize() / 2;
    const bool ready = skill.ready_in == 0 && skill.uses_left != 0;
    ui::draw_text({from.x + ui::em(1.8F), top}, ready ? ui::color::text : ui::color::muted,
                  stage.match.words().of(skill.rule->name));
    const std::array<char, 2> hotkey{slot <= 9 ? static_cast<char>('0' + slot) : '\0'};
    ui::draw_text({to.x - ui::em(0.6F), top}, ui::color::muted, hotkey.data());
    if (skill.uses_left == 0) {
        uikit::imgui::tooltip(tr("Used up"));
    } else if (skill.ready_in > 0) {
        const uikit::Translation seconds =
            tr("{0}", (skill.ready_in + battle::ticks_per_second - 1) / battle::ticks_per_second);
        ui::draw_text({center.x - ui::text_width(seconds) / 2, top}, ui::color::text, seconds);
    }
    const ImGuiIO& io = ImGui::GetIO();
    return pressed ||
           (!io.WantTextInput && io.InputQueueCharacters.contains(static_cast<ImWchar>(hotkey[0])));
}

}  // namespace

std::size_t count_skills(const sim_bridge::battle_view::Scene& scene) {
    std::set<battle::RuleIndex> skills;
    for (const Figure& figure : scene.figures()) {
        if (figure.view.team != player_team) continue;
        skills.insert(figure.view.rule->skills.begin(), figure.view.rule->skills.end());
    }
    return std::min(skills.size(), most_skills);
}

Entity best_caster(const Stage& stage, battle::RuleIndex skill, sim_bridge::Vec2 point) {
    std::optional<std::tuple<std::pair<bool, sim_bridge::Tick>, sim_bridge::Fixed, Entity>> best;
    each_commanded_skill(stage, [&](const battle::UnitView& unit, const battle::SkillView& known) {
        const std::tuple rank(wait_for(known), distance(unit.position, point), unit.id);
        if (known.skill == skill && (!best || rank < *best)) best = rank;
    });
    return best ? std::get<Entity>(*best) : Entity{};
}

float skill_bar_height(const Stage& stage) {
    const std::size_t rows =
        (std::max<std::size_t>(stage.squad_skills, 1) - 1) / button_columns() + 1;
    return static_cast<float>(rows) * (ui::em(button_height) + ui::em(button_gap)) -
           ui::em(button_gap);
}

void draw_skill_bar(Stage& stage) {
    std::array<battle::SkillView, most_skills> slots;
    auto* end = slots.data();
    bool can_cast = false;
    each_commanded_skill(stage, [&](const battle::UnitView&, const battle::SkillView& skill) {
        can_cast = can_cast || is_aimed(stage, skill);
        auto* slot = std::find_if(slots.data(), end,
                                  [&](const auto& other) { return other.skill == skill.skill; });
        if (slot != end) {
            if (wait_for(skill) < wait_for(*slot)) *slot = skill;
        } else if (end != slots.data() + slots.size()) {
            *end++ = skill;
        }
    });
    if (!can_cast && !stage.aimed_id().empty()) stage.aiming.reset();
    const std::span<const battle::SkillView> skills(slots.data(), end);
    stage.squad_skills = std::max(stage.squad_skills, skills.size());

    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float height = skill_bar_height(stage);
    const std::size_t columns = button_columns();
    const float gap = ui::em(button_gap);
    const ImVec2 pitch{
        std::floor((ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(columns)),
        ui::em(button_height) + gap};
    for (std::size_t slot = 0; slot < skills.size(); ++slot) {
        const std::size_t row = slot / columns;
        ImGui::SetCursorScreenPos({corner.x + pitch.x * static_cast<float>(slot % columns),
                                   corner.y + pitch.y * static_cast<float>(row)});
        if (skill_button(stage, skills[slot], slot + 1, pitch.x - gap))
            use_skill(stage, skills[slot]);
    }
    if (skills.empty()) {
        ui::draw_text({corner.x + ui::em(0.3F), corner.y + ui::em(0.35F)}, ui::color::muted,
                      tr("No skills to command here."));
    }
    ImGui::SetCursorScreenPos(corner);
    ImGui::Dummy({1, height});
}

}  // namespace demo
