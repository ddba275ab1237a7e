#include <demo_app/screens/battle/art.hpp>
#include <demo_app/screens/battle/stage.hpp>
#include <demo_app/ui/widgets.hpp>
#include <uikit/imgui/box_selection.hpp>
#include <uikit/imgui/canvas.hpp>

#include <algorithm>
#include <cmath>

namespace demo {
namespace {

using sim_bridge::Fixed;

/// The one place where a float becomes a sim's number: it goes into a command, which is recorded.
sim_bridge::Vec2 pointed_at(const Stage& stage) {
    const Spot spot = stage.camera.to_field(ImGui::GetIO().MousePos);
    const auto fixed = [](float value) { return Fixed::ratio(std::lround(value * 16), 16); };
    return stage.match.sim().map().standing_point({fixed(spot.x), fixed(spot.y)});
}

void steer_camera(Camera& camera) {
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemHovered() && io.MouseWheel != 0)
        camera.zoom(std::pow(1.2F, io.MouseWheel), io.MousePos);
    if (ImGui::IsItemActive() && (ImGui::IsMouseDragging(ImGuiMouseButton_Right) ||
                                  ImGui::IsMouseDragging(ImGuiMouseButton_Middle))) {
        camera.pan(io.MouseDelta);
    }
    if (const uikit::imgui::Steering keys = uikit::imgui::steering()) {
        camera.pan({-keys.pan.x, -keys.pan.y});
        camera.zoom(std::pow(1.2F, keys.zoom), camera.middle());
    }
}

/// The camera holds still while the battle does, and while the player draws a box or aims.
void follow_fighting(Stage& stage) {
    if (!stage.camera.following()) return;
    Spot min{FLT_MAX, FLT_MAX};
    Spot max{-FLT_MAX, -FLT_MAX};
    for (const Figure& figure : stage.scene.figures()) {
        if (figure.view.activity == battle::Activity::dead) continue;
        const Spot at = figure.motion.to;
        min = {std::min(min.x, at.x), std::min(min.y, at.y)};
        max = {std::max(max.x, at.x), std::max(max.y, at.y)};
    }
    const bool moves =
        stage.context.game.arena.running() && !ImGui::IsItemActive() && !stage.aiming;
    if (min.x <= max.x) stage.camera.follow(min, max, moves ? ImGui::GetIO().DeltaTime : 0);
}

void look_around(Stage& stage) {
    stage.in_view.clear();
    const float alpha = stage.scene.alpha();
    for (const Figure& figure : stage.scene.figures()) {
        const ImVec2 center = stage.camera.to_screen(figure.motion.at(alpha));
        const float radius = stage.camera.to_pixels(figure.view.rule->radius);
        if (stage.camera.sees(center, 4 * radius))
            stage.in_view.push_back({&figure, center, radius});
    }
}

void select_units(Stage& stage) {
    const auto offer_living = [&](uikit::BoxSelection::Offer offer) {
        const battle::UnitRule* rules = stage.match.sim().rules().units.data();
        for (const Stage::VisibleUnit& seen : stage.in_view) {
            const battle::UnitView& unit = seen.figure->view;
            if (unit.activity == battle::Activity::dead) continue;
            const Spot body =
                stage.camera.to_field({seen.center.x, seen.center.y - 0.4F * seen.radius});
            const bool walks = unit.rule->role != battle::UnitRule::Role::structure;
            offer({.key = key_of(unit.id),
                   .center = {body.x, body.y},
                   .radius = std::max(1.5F * seen.radius, ui::em(0.35F)) / stage.camera.scale(),
                   .kind = static_cast<std::uint64_t>(unit.rule - rules) * battle::max_teams +
                           unit.team,
                   .priority = !walks                     ? 0
                               : unit.team == player_team ? 2
                                                          : 1});
        }
    };
    uikit::imgui::box_selection(stage.selection, offer_living,
                                {.origin = stage.camera.to_screen(Spot{}),
                                 .scale = stage.camera.scale(),
                                 .color = ui::color::text});
}

void give_orders(Stage& stage) {
    if (!ImGui::IsItemHovered()) return;
    const ImGuiIO& io = ImGui::GetIO();
    const bool right_click = ImGui::IsMouseReleased(ImGuiMouseButton_Right) &&
                             io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Right] <
                                 io.MouseDragThreshold * io.MouseDragThreshold;
    const Figure* hovered = stage.scene.find(entity_of(stage.selection.hovered().value_or(0)));
    if (stage.aiming) {
        if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
            stage.selection.cancel();
            finish_aiming(stage, pointed_at(stage),
                          hovered != nullptr ? hovered->view.id : Entity{});
        }
        if (right_click) stage.aiming.reset();
        return;
    }
    if (!right_click) return;
    const bool attack = hovered != nullptr && hovered->view.team != player_team;
    battle::Command command{.verb = io.KeyCtrl ? battle::Verb::march : battle::Verb::move,
                            .point = pointed_at(stage)};
    if (attack) command = {.verb = battle::Verb::attack, .target = hovered->view.id};
    if (stage.order(command)) {
        stage.ping = {stage.camera.to_field(io.MousePos),
                      command.verb == battle::Verb::move ? ui::color::green : ui::color::red, 1};
    }
}

void paint_pointer(Stage& stage) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    Stage::Ping& ping = stage.ping;
    ping.left = std::max(0.0F, ping.left - 2 * ImGui::GetIO().DeltaTime);
    if (ping.left > 0) {
        art::ellipse(canvas, stage.camera.to_screen(ping.spot), ui::em(0.3F + ping.left),
                     ui::with_alpha(ping.color, 2 * ping.left), ui::em(0.14F));
    }
    if (stage.aiming && ImGui::IsItemHovered()) {
        const std::string_view id = stage.aimed_id();
        const ImVec2 mouse = ImGui::GetIO().MousePos;
        canvas.AddCircle(mouse, ui::em(0.9F), art::element_color(id), 0, ui::em(0.1F));
        art::emblem(canvas, id, {mouse.x + ui::em(1.3F), mouse.y - ui::em(1.1F)}, ui::em(0.5F));
    }
}

}  // namespace

void Stage::focus(Entity unit) {
    const Figure* figure = scene.find(unit);
    if (figure == nullptr) return;
    const uikit::BoxSelection::Key key = key_of(unit);
    selection.select({&key, 1});
    camera.reveal(figure->motion.to);
}

std::string_view Stage::aimed_id() const {
    if (!aiming || aiming->verb != battle::Verb::cast) return {};
    return match.sim().rules().skills[aiming->what].name.id;
}

bool Stage::order(const battle::Command& command) const {
    GiveOrder request{.order = command};
    for (const uikit::BoxSelection::Key key : selection.keys())
        request.units.push_back(entity_of(key));
    return context.send(request);
}

void draw_field(Stage& stage) {
    const ImVec2 room = ImGui::GetContentRegionAvail();
    uikit::imgui::canvas("field", {std::max(room.x, 1.0F), std::max(room.y, 1.0F)},
                         uikit::imgui::CanvasKeys::focus,
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
    const sim_bridge::TileMap& map = stage.match.sim().map();
    stage.camera.frame(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                       {static_cast<float>(std::max(map.width(), 1)),
                        static_cast<float>(std::max(map.height(), 1))});
    steer_camera(stage.camera);
    follow_fighting(stage);
    stage.selection.keep_if([&](auto key) { return stage.scene.find(entity_of(key)) != nullptr; });
    look_around(stage);

    paint_ground(stage);
    paint_overlays(stage);
    paint_units(stage);
    paint_effects(stage);
    stage.spells.draw();
    stage.popups.draw(stage.scene);
    paint_pointer(stage);

    select_units(stage);
    give_orders(stage);
}

}  // namespace demo
