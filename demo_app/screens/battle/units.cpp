#include <demo_app/screens/battle/art.hpp>
#include <demo_app/screens/battle/stage.hpp>
#include <demo_app/ui/theme.hpp>

#include <algorithm>
#include <cmath>
#include <tuple>

namespace demo {
namespace {

/// Beyond this many in view, or below this size, units are drawn as `art::tiny_unit`.
constexpr std::size_t most_in_detail = 500;
constexpr float least_detailed_scale = 0.35F;  // em to a tile

float share_of(sim_bridge::Fixed part, sim_bridge::Fixed whole) {
    return std::clamp(static_cast<float>(to_double(part / whole)), 0.0F, 1.0F);
}

float death_progress(const Stage& stage, const battle::UnitView& unit) {
    if (unit.activity != battle::Activity::dead) return 0;
    // The last tick's dead would otherwise stand there for good.
    return stage.match.sim().finished() ? 1 : stage.scene.seconds_since(unit.activity_since) / 1.4F;
}

void paint_tiny(const Stage& stage, const Stage::VisibleUnit& seen) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const battle::UnitView& unit = seen.figure->view;
    const auto square = [&](float half, ImU32 color) {
        canvas.AddRectFilled({seen.center.x - half, seen.center.y - half},
                             {seen.center.x + half, seen.center.y + half}, color);
    };
    const float half = std::max(0.85F * seen.radius, 1.0F);
    if (unit.activity == battle::Activity::dead) {
        return square(half * std::max(0.0F, 1 - death_progress(stage, unit)), ui::color::muted);
    }
    const uikit::BoxSelection::Key key = key_of(unit.id);
    if (stage.selection.contains(key) || stage.selection.highlights(key))
        square(1.4F * half + 1, ui::color::text);
    const bool struck = stage.match.timeline.tick() - seen.figure->struck_at < 2;
    const ImU32 color = art::team_color(unit.team);
    art::Pose pose{seen.center, std::max(seen.radius, 1.0F), seen.figure->heading, color};
    if (struck) {
        pose.color = IM_COL32(255, 236, 200, 255);
    } else if (unit.health != unit.max_health) {
        pose.color = ui::mix(ui::color::backdrop, color,
                             0.45F + 0.55F * share_of(unit.health, unit.max_health));
    }
    pose.swing = stage.match.timeline.tick() - seen.figure->attacked_at < 5 ? 1 : 0;
    art::tiny_unit(canvas, *unit.rule, pose);
}

void paint_footing(const Stage& stage, const Stage::VisibleUnit& seen) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const battle::UnitView& unit = seen.figure->view;
    const ImVec2 feet{seen.center.x, seen.center.y + 0.7F * seen.radius};
    art::ellipse(canvas, feet, 1.05F * seen.radius,
                 ui::with_alpha(IM_COL32_BLACK, 0.3F * (1 - death_progress(stage, unit))));
    const bool selected = stage.selection.contains(key_of(unit.id));
    if (!selected && !stage.selection.highlights(key_of(unit.id))) return;
    const ImU32 rim = unit.team == player_team ? ui::color::gold : ui::color::text;
    art::ellipse(canvas, feet, 1.5F * seen.radius, ui::with_alpha(rim, selected ? 1 : 0.45F),
                 std::max(1.5F, 0.16F * seen.radius));
}

void paint_body(const Stage& stage, const Stage::VisibleUnit& seen) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const Figure& figure = *seen.figure;
    const battle::UnitView& unit = figure.view;
    art::Pose pose{seen.center, seen.radius, figure.heading, art::team_color(unit.team)};
    if (unit.activity == battle::Activity::dead) {
        return art::dissolve(canvas, *unit.rule, pose, death_progress(stage, unit),
                             unit.id.generation);
    }
    const float clock = stage.scene.seconds_since(0);
    if (!stage.match.sim().finished()) {
        if (unit.activity == battle::Activity::moving)
            pose.stride = std::sin(13 * clock + static_cast<float>(unit.id.generation % 7));
        pose.swing = unit.activity == battle::Activity::casting
                         ? 0.5F + 0.5F * std::sin(14 * clock)
                         : std::max(0.0F, 1 - 4 * stage.scene.seconds_since(figure.attacked_at));
        pose.flash = std::max(0.0F, 0.5F - 4 * stage.scene.seconds_since(figure.struck_at));
    }
    art::unit(canvas, *unit.rule, pose);
    if (unit.shield <= 0) return;
    const ImVec2 middle{seen.center.x, seen.center.y - 0.4F * seen.radius};
    const float radius = seen.radius * (1.7F + 0.05F * std::sin(5 * clock));
    canvas.AddCircleFilled(middle, radius, IM_COL32(140, 200, 255, 44));
    canvas.AddCircle(middle, radius, IM_COL32(170, 220, 255, 170), 0,
                     std::max(1.0F, 0.08F * seen.radius));
    canvas.PathArcTo(middle, 0.78F * radius, -2.7F, -1.9F);
    canvas.PathStroke(IM_COL32(255, 255, 255, 170), 0, std::max(1.0F, 0.12F * seen.radius));
}

void paint_status(const Stage& stage, const Stage::VisibleUnit& seen) {
    const battle::UnitView& unit = seen.figure->view;
    if (unit.activity == battle::Activity::dead) return;
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const float width = std::max(2 * seen.radius, ui::em(0.9F));
    const float height =
        std::clamp(std::round(0.22F * seen.radius), 2.0F, std::max(2.0F, ui::em(0.3F)));
    const ImVec2 from{std::round(seen.center.x - width / 2),
                      std::round(seen.center.y - 2.05F * seen.radius - height)};
    if (unit.health < unit.max_health || stage.selection.contains(key_of(unit.id))) {
        canvas.AddRectFilled({from.x - 1, from.y - 1}, {from.x + width + 1, from.y + height + 1},
                             IM_COL32(8, 10, 14, 220));
        canvas.AddRectFilled(
            from, {from.x + width * share_of(unit.health, unit.max_health), from.y + height},
            unit.team == player_team ? ui::color::green : art::team_color(unit.team));
    }
    const float size = std::clamp(0.36F * seen.radius, ui::em(0.22F), ui::em(0.5F));
    ImVec2 at{from.x + size, from.y - size - 2};
    stage.match.sim().each_buff(unit.id, [&](const battle::BuffView& buff) {
        if (at.x > from.x + 6 * size) return;  // three fit, and the side panel lists them all
        canvas.AddCircleFilled(at, 1.1F * size, IM_COL32(8, 10, 14, 210));
        art::emblem(canvas, buff.rule->name.id, at, 0.85F * size);
        at.x += 2.2F * size;
    });
}

void paint_missile(const Stage& stage, const sim_bridge::battle_view::Missile& missile) {
    const Camera& camera = stage.camera;
    const ImVec2 ground = camera.to_screen(missile.motion.at(stage.scene.alpha()));
    if (!camera.sees(ground, 4 * camera.scale())) return;
    const ImVec2 start = camera.to_screen(missile.origin);
    const ImVec2 end = camera.to_screen(missile.view.destination);
    const float left = std::hypot(end.x - ground.x, end.y - ground.y);
    const float flown = std::hypot(ground.x - start.x, ground.y - start.y);
    const bool lobbed = missile.view.rule->flight == battle::ProjectileRule::Flight::lobbed;
    const float height = 0.3F * camera.scale() + (lobbed ? left * flown / (left + flown + 1) : 0);
    const ImVec2 tip{ground.x, ground.y - height};
    const float back = 0.6F * camera.scale() / std::max(left, 1.0F);
    const ImVec2 tail{tip.x - (end.x - ground.x) * back, tip.y - (end.y - ground.y) * back};

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const std::string& id = missile.view.rule->name.id;
    const ImU32 color = art::element_color(id);
    const bool shaft = !lobbed && color == art::element_color({});
    if (shaft || camera.scale() < ui::em(least_detailed_scale)) {
        return canvas.AddLine(tail, tip, color, std::max(1.0F, 0.06F * camera.scale()));
    }
    if (lobbed) art::ellipse(canvas, ground, 0.2F * camera.scale(), IM_COL32(0, 0, 0, 70));
    if (!lobbed) canvas.AddLine(tail, tip, ui::with_alpha(color, 0.4F), 0.16F * camera.scale());
    canvas.AddCircleFilled(tip, 0.3F * camera.scale(), ui::with_alpha(color, 0.3F));
    canvas.AddCircleFilled(tip, 0.16F * camera.scale(), color);
}

void paint_area(const Stage& stage, const battle::AreaView& area) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const ImU32 color = art::element_color(area.impact->name.id);
    const Camera& camera = stage.camera;
    if (area.size == sim_bridge::Vec2{}) {
        const ImVec2 center = camera.to_screen(area.position);
        const float radius = camera.to_pixels(area.radius);
        if (!camera.sees(center, radius)) return;
        canvas.AddCircleFilled(center, radius, ui::with_alpha(color, 0.14F));
        return canvas.AddCircle(center, radius, ui::with_alpha(color, 0.6F));
    }
    const ImVec2 from = camera.to_screen(area.position - area.size / 2);
    const ImVec2 to = camera.to_screen(area.position + area.size / 2);
    canvas.AddRectFilled(from, to, ui::with_alpha(color, 0.14F));
    canvas.AddRect(from, to, ui::with_alpha(color, 0.6F));
}

/// Sparks that rise in a ring for as long as the sim lists the effect.
void paint_cue(const Stage& stage, const battle::CueView& cue) {
    const ImVec2 center = stage.camera.to_screen(cue.position);
    const float scale = stage.camera.scale();
    if (cue.is_sound || scale < ui::em(least_detailed_scale) ||
        !stage.camera.sees(center, 2 * scale))
        return;
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const ImU32 color = art::element_color(cue.name);
    const float age = stage.scene.seconds_since(cue.since);
    const float wave = std::fmod(1.6F * age, 1.0F);
    art::ellipse(canvas, {center.x, center.y + 0.3F * scale}, scale * (0.4F + wave),
                 ui::with_alpha(color, 0.8F * (1 - wave)), 0.08F * scale);
    for (std::uint32_t spark = 0; spark < 7; ++spark) {
        const float life = std::fmod(1.3F * age + art::noise(spark, cue.id.generation), 1.0F);
        const float side = 1.5F * (art::noise(cue.id.generation, spark) - 0.5F);
        canvas.AddCircleFilled({center.x + side * scale, center.y + (0.3F - 1.4F * life) * scale},
                               0.07F * scale, ui::with_alpha(color, 1 - life), 6);
    }
}

}  // namespace

void paint_units(Stage& stage) {
    stage.match.sim().each_area([&](const battle::AreaView& area) { paint_area(stage, area); });
    if (stage.in_view.size() > most_in_detail ||
        stage.camera.scale() < ui::em(least_detailed_scale)) {
        for (const Stage::VisibleUnit& seen : stage.in_view) paint_tiny(stage, seen);
        return;
    }
    std::sort(stage.in_view.begin(), stage.in_view.end(), [](const auto& a, const auto& b) {
        return std::tie(a.center.y, a.figure) < std::tie(b.center.y, b.figure);
    });
    for (const auto layer : {paint_footing, paint_body, paint_status}) {
        for (const Stage::VisibleUnit& seen : stage.in_view) layer(stage, seen);
    }
}

void paint_effects(const Stage& stage) {
    if (stage.match.sim().finished()) return;
    for (const auto& missile : stage.scene.missiles()) paint_missile(stage, missile);
    stage.match.sim().each_cue([&](const battle::CueView& cue) { paint_cue(stage, cue); });
}

}  // namespace demo
