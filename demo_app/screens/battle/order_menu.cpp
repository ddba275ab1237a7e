// Selecting units and giving orders through buttons and menus, which keys and a gamepad can work.

#include <demo_app/screens/battle/art.hpp>
#include <demo_app/screens/battle/stage.hpp>
#include <demo_app/ui/widgets.hpp>
#include <uikit/imgui/keys.hpp>
#include <uikit/imgui/navigation.hpp>
#include <uikit/imgui/text.hpp>

#include <algorithm>
#include <utility>

namespace demo {
namespace {

constexpr std::size_t most_targets = 12;

bool is_alive(const Figure& figure) {
    return figure.view.activity != battle::Activity::dead;
}

/// Selects the living unit that is `step` places on from the subject, going round at the ends.
void select_neighbour(Stage& stage, std::ptrdiff_t step) {
    const std::span<const Figure> figures = stage.scene.figures();
    const std::ptrdiff_t count = std::ssize(figures);
    const Figure* subject = stage.subject();
    std::ptrdiff_t place = subject != nullptr ? subject - figures.data() : step > 0 ? -1 : 0;
    for (std::ptrdiff_t tried = 0; tried < count; ++tried) {
        place = (place + step + count) % count;
        const Figure& figure = figures[static_cast<std::size_t>(place)];
        if (is_alive(figure)) return stage.focus(figure.view.id);
    }
}

void select_squad(Stage& stage) {
    std::vector<uikit::BoxSelection::Key> keys;
    for (const Figure& figure : stage.scene.figures()) {
        if (is_alive(figure) && figure.view.team == player_team)
            keys.push_back(key_of(figure.view.id));
    }
    stage.selection.select(keys);
}

/// The units that suit an order, nearest first to whoever will carry it out.
std::vector<Entity> targets_for(const Stage& stage, const battle::Command& order) {
    const bool casts = order.verb == battle::Verb::cast;
    const bool helps =
        casts && stage.match.sim().rules().skills[order.what].aim == battle::SkillRule::Aim::ally;
    const Figure* actor =
        casts ? stage.scene.find(best_caster(stage, order.what, {})) : stage.subject();
    if (actor == nullptr) return {};

    std::vector<std::pair<sim_bridge::Fixed, Entity>> ranked;
    for (const Figure& figure : stage.scene.figures()) {
        const bool is_ally = figure.view.team == player_team;
        if (!is_alive(figure) || (order.verb != battle::Verb::move && is_ally != helps)) continue;
        ranked.emplace_back(distance(actor->view.position, figure.view.position), figure.view.id);
    }
    const auto kept = std::span(ranked).first(std::min(ranked.size(), most_targets));
    std::partial_sort(ranked.begin(), ranked.begin() + std::ssize(kept), ranked.end());
    std::vector<Entity> targets;
    for (const auto& [away, unit] : kept) targets.push_back(unit);
    return targets;
}

void draw_order_menu(Stage& stage) {
    if (!ImGui::BeginPopup("orders")) return;
    if (uikit::imgui::selectable(tr("Attack…"))) aim(stage, {.verb = battle::Verb::attack});
    if (uikit::imgui::selectable(tr("Move to…"))) aim(stage, {.verb = battle::Verb::move});
    if (uikit::imgui::selectable(tr("Fight freely"))) stage.order({.verb = battle::Verb::stop});
    ImGui::EndPopup();
}

}  // namespace

void draw_unit_picker(Stage& stage) {
    const float gap = ui::em(0.25F);
    ImGui::PushButtonRepeat(true);
    if (ImGui::ArrowButton("previous unit", ImGuiDir_Left)) select_neighbour(stage, -1);
    uikit::imgui::tooltip(tr("Previous unit"));
    ImGui::SameLine(0, gap);
    if (ImGui::ArrowButton("next unit", ImGuiDir_Right)) select_neighbour(stage, 1);
    uikit::imgui::tooltip(tr("Next unit"));
    ImGui::PopButtonRepeat();

    ImGui::SameLine(0, gap);
    const ImVec2 size{(ImGui::GetContentRegionAvail().x - gap) / 2, 0};
    if (uikit::imgui::button(tr("Squad"), size)) select_squad(stage);
    ImGui::SameLine(0, gap);
    if (uikit::imgui::button(tr("Orders"), size)) {
        if (stage.subject() == nullptr) select_squad(stage);
        ImGui::OpenPopup("orders");
    }
    draw_order_menu(stage);
}

void aim(Stage& stage, const battle::Command& order) {
    stage.aiming = order;
    stage.targets.clear();
    if (uikit::imgui::focus_visible()) stage.targets = targets_for(stage, order);
    stage.opens_targets = !stage.targets.empty();
}

void draw_target_menu(Stage& stage) {
    if (stage.aiming && stage.targets.empty()) {
        uikit::imgui::claim_back();
        if (uikit::imgui::key_pressed(uikit::imgui::Key::escape) ||
            uikit::imgui::key_pressed(uikit::imgui::Key::pad_cancel))
            stage.aiming.reset();
    }
    if (std::exchange(stage.opens_targets, false)) ImGui::OpenPopup("targets");
    ImGui::SetNextWindowPos(
        {stage.camera.min().x + ui::em(0.5F), stage.camera.max().y - ui::em(0.5F)},
        ImGuiCond_Always, {0, 1});
    if (!ImGui::BeginPopup("targets")) {
        if (!stage.targets.empty()) stage.aiming.reset();
        return stage.targets.clear();
    }
    for (const Entity unit : stage.targets) {
        const Figure* figure = stage.scene.find(unit);
        if (figure == nullptr || !is_alive(*figure)) continue;
        const battle::UnitView& view = figure->view;
        ImGui::PushStyleColor(ImGuiCol_Text,
                              ui::mix(art::team_color(view.team), ui::color::text, 0.6F));
        const bool chosen = uikit::imgui::selectable(stage.match.words().unit(unit));
        ImGui::PopStyleColor();
        if (uikit::imgui::has_focus()) stage.ping = {figure->motion.to, ui::color::gold, 0.7F};
        if (chosen) finish_aiming(stage, view.position, unit);
    }
    ImGui::EndPopup();
}

void finish_aiming(Stage& stage, sim_bridge::Vec2 point, Entity target) {
    if (!stage.aiming) return;
    battle::Command order = *stage.aiming;
    order.point = point;
    if (order.verb == battle::Verb::cast) {
        const battle::SkillRule& skill = stage.match.sim().rules().skills[order.what];
        if (skill.aim != battle::SkillRule::Aim::point) order.target = target;
        if (!stage.context.send(GiveOrder{{best_caster(stage, order.what, point)}, order})) return;
    } else {
        if (order.verb == battle::Verb::attack) order.target = target;
        if (!stage.order(order)) return;
    }
    stage.ping = {sim_bridge::battle_view::spot_of(point), art::element_color(stage.aimed_id()), 1};
    stage.aiming.reset();
}

}  // namespace demo
