#include <demo_app/screens/battle/art.hpp>

#include <demo_app/screens/battle/brush.hpp>
#include <demo_app/ui/theme.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace demo::art {
namespace {

using Role = sim_bridge::battle::UnitRule::Role;
using ui::mix;
using ui::with_alpha;

constexpr float full_turn = 2 * std::numbers::pi_v<float>;

void draw_arms(const Brush& b, Role role, const Pose& pose) {
    if (role == Role::melee) {
        const float angle = -1.15F + 1.6F * pose.swing;
        const ImVec2 hand{0.7F, -0.1F};
        const ImVec2 along{std::cos(angle), std::sin(angle)};
        b.stroke(iron, 0.22F, {hand, {hand.x + 1.4F * along.x, hand.y + 1.4F * along.y}});
        b.disc(ui::color::gold, hand, 0.19F);
        b.disc(iron, {-0.42F, 0.02F}, 0.52F);
        b.disc(mix(pose.color, outline, 0.35F), {-0.42F, 0.02F}, 0.38F);
    } else if (role == Role::ranged) {
        b.stroke(iron, 0.05F, {{0.7F, -1.15F}, {0.3F + 0.4F * pose.swing, -0.3F}, {0.7F, 0.55F}});
        b.stroke(wood, 0.18F,
                 {{0.7F, -1.15F}, {1.1F, -0.7F}, {1.2F, -0.3F}, {1.1F, 0.1F}, {0.7F, 0.55F}});
    } else {
        const ImU32 glow = role == Role::healer ? ui::color::green : ui::color::purple;
        b.stroke(wood, 0.16F, {{0.85F, 0.6F}, {1, -1.3F}});
        b.disc(with_alpha(glow, 0.3F), {1, -1.4F}, 0.42F + 0.3F * pose.swing);
        b.disc(mix(glow, IM_COL32_WHITE, 0.3F), {1, -1.4F}, 0.25F);
    }
}

void draw_person(const Brush& b, Role role, const Pose& pose) {
    const ImU32 dark = mix(pose.color, outline, 0.4F);
    b.stroke(outline, 0.3F, {{-0.25F, 0.3F}, {-0.25F + 0.3F * pose.stride, 0.8F}});
    b.stroke(outline, 0.3F, {{0.25F, 0.3F}, {0.25F - 0.3F * pose.stride, 0.8F}});
    b.fill(pose.color, {{-0.45F, -0.65F}, {0.45F, -0.65F}, {0.7F, 0.5F}, {-0.7F, 0.5F}});
    b.box(dark, {-0.6F, 0.05F}, {0.6F, 0.22F});
    const ImU32 headgear = role == Role::melee    ? iron
                           : role == Role::healer ? ui::color::text
                                                  : dark;
    b.disc(headgear, {0, -1}, 0.58F);
    b.disc(skin, {0.15F, -0.88F}, 0.38F);
    b.box(outline, {0.26F, -1.02F}, {0.38F, -0.84F});
    if (role == Role::melee)
        b.stroke(pose.color, 0.24F, {{0.1F, -1.58F}, {-0.35F, -1.6F}, {-0.65F, -1.25F}});
    if (role == Role::summoner) b.fill(dark, {{-0.2F, -2.2F}, {0.8F, -1.15F}, {-0.8F, -1.15F}});
    if (role == Role::healer) {
        b.box(ui::color::text, {-0.08F, -0.45F}, {0.08F, 0});
        b.box(ui::color::text, {-0.24F, -0.3F}, {0.24F, -0.15F});
    }
    draw_arms(b, role, pose);
}

void draw_beast(const Brush& b, const Pose& pose) {
    const ImU32 fur = mix(pose.color, stone, 0.45F);
    const ImU32 dark = mix(fur, outline, 0.45F);
    b.stroke(dark, 0.26F, {{-0.7F, 0.1F}, {-0.7F + 0.4F * pose.stride, 0.8F}});
    b.stroke(dark, 0.26F, {{0.5F, 0.1F}, {0.5F - 0.4F * pose.stride, 0.8F}});
    b.stroke(dark, 0.26F, {{-0.9F, -0.2F}, {-1.45F, -0.65F}});
    b.fill(fur, {{-1, -0.35F}, {0.6F, -0.55F}, {0.8F, 0.3F}, {-0.9F, 0.3F}});
    b.fill(dark, {{0.5F, -1.3F}, {0.95F, -0.75F}, {0.45F, -0.6F}});
    b.fill(fur, {{0.4F, -0.85F}, {1, -0.85F}, {1.6F, -0.4F}, {1.4F, -0.15F}, {0.5F, -0.1F}});
    b.disc(ui::color::gold, {1, -0.58F}, 0.1F);
}

void draw_engine(const Brush& b, Role role, const Pose& pose) {
    const ImU32 dark = mix(wood, outline, 0.45F);
    if (role == Role::melee) {
        b.stroke(wood, 0.36F, {{-1, -0.15F}, {1.2F, -0.15F}});
        b.disc(iron, {1.2F, -0.15F}, 0.27F);
        b.fill(pose.color, {{-0.6F, -0.95F}, {0.5F, -0.95F}, {0.85F, -0.2F}, {-0.95F, -0.2F}});
    } else {
        const float angle = -2.7F + 1.5F * pose.swing;
        const ImVec2 cup{0.2F + 1.4F * std::cos(angle), 1.4F * std::sin(angle)};
        b.stroke(wood, 0.18F, {{0.2F, 0}, cup});
        b.disc(stone, cup, 0.26F);
        b.fill(pose.color, {{0.35F, -0.9F}, {0.8F, 0.1F}, {-0.1F, 0.1F}});
    }
    b.box(dark, {-0.95F, 0.05F}, {0.9F, 0.35F});
    for (const float x : {-0.55F, 0.55F}) {
        b.disc(outline, {x, 0.45F}, 0.34F);
        b.disc(wood, {x, 0.45F}, 0.2F);
    }
}

void draw_structure(const Brush& b, bool armed, ImU32 team) {
    const float top = armed ? -2.4F : -1.5F;
    const ImU32 face = mix(mix(stone, team, 0.15F), outline, 0.3F);
    b.box(face, {-1, top + 1}, {1, 1});
    b.stroke(mix(face, outline, 0.4F), 0.07F, {{-1, 0.25F}, {0.2F, 0.25F}, {0.2F, 1}});
    b.box(mix(stone, team, 0.15F), {-1, top}, {1, top + 1.3F});
    b.box(mix(face, outline, 0.15F), {-0.65F, top + 0.3F}, {0.65F, top + 1});
    if (!armed) return;
    b.box(outline, {-0.2F, -0.7F}, {0.2F, -0.05F});
    b.stroke(iron, 0.12F, {{0, top + 0.7F}, {0, top - 1.2F}});
    b.fill(team, {{0, top - 1.2F}, {1.2F, top - 0.8F}, {0, top - 0.4F}});
}

}  // namespace

ImU32 team_color(sim_bridge::battle::Team team) {
    constexpr std::array colors{ui::color::blue,
                                ui::color::red,
                                ui::color::gold,
                                ui::color::purple,
                                ui::color::green,
                                ui::color::text,
                                wood,
                                stone};
    return colors[team % colors.size()];
}

float noise(std::uint32_t a, std::uint32_t b) {
    return static_cast<float>(uikit::Random(a * 0x9E37'79B9U + b, b).next() >> 8U) / (1U << 24U);
}

void ellipse(ImDrawList& canvas, ImVec2 center, float radius, ImU32 color, float thickness) {
    const int sides = std::clamp(static_cast<int>(radius), 10, 32);
    for (int i = 0; i < sides; ++i) {
        const float angle = full_turn * static_cast<float>(i) / static_cast<float>(sides);
        canvas.PathLineTo(
            {center.x + radius * std::cos(angle), center.y + radius * 0.55F * std::sin(angle)});
    }
    if (thickness > 0) {
        canvas.PathStroke(color, ImDrawFlags_Closed, thickness);
    } else {
        canvas.PathFillConvex(color);
    }
}

void unit(ImDrawList& canvas, const sim_bridge::battle::UnitRule& rule, const Pose& pose) {
    Brush brush{canvas, pose.center, pose.radius, 1, pose.flash, pose.opacity};
    if (rule.role == Role::structure) {
        return draw_structure(brush, !names(rule.name.id, {"wall", "gate", "barricade"}),
                              pose.color);
    }
    const float lunge = rule.role == Role::melee ? 0.45F * pose.swing * pose.radius : 0;
    brush.origin.x += pose.heading.x * lunge;
    brush.origin.y += pose.heading.y * lunge - 0.12F * pose.radius * std::abs(pose.stride);
    brush.side = pose.heading.x < 0 ? -1 : 1;
    if (names(rule.name.id, {"wolf", "hound", "boar"})) return draw_beast(brush, pose);
    if (rule.name.id == "ram" || rule.name.id == "catapult")
        return draw_engine(brush, rule.role, pose);
    draw_person(brush, rule.role, pose);
}

void tiny_unit(ImDrawList& canvas, const sim_bridge::battle::UnitRule& rule, const Pose& pose) {
    const float side = pose.heading.x < 0 ? -pose.radius : pose.radius;
    const auto box = [&](ImU32 color, ImVec2 from, ImVec2 to) {
        canvas.AddRectFilled({pose.center.x + from.x * side, pose.center.y + from.y * pose.radius},
                             {pose.center.x + to.x * side, pose.center.y + to.y * pose.radius},
                             color);
    };
    if (pose.radius < 2 || rule.role == Role::structure) return box(pose.color, {-1, -1}, {1, 1});
    const bool melee = rule.role == Role::melee;
    box(pose.color, {-0.65F, -0.6F}, {0.65F, 0.9F});
    box(melee ? iron : skin, {-0.4F, -1.3F}, {0.4F, -0.6F});
    if (pose.swing > 0.3F) return box(melee ? iron : wood, {0.65F, -0.3F}, {2, 0.1F});
    box(melee ? iron : wood, {0.65F, melee ? -1.7F : -0.9F}, {1.05F, melee ? 0.2F : 0.7F});
}

void dissolve(ImDrawList& canvas, const sim_bridge::battle::UnitRule& rule, Pose pose,
              float progress, std::uint32_t seed) {
    if (progress >= 1) return;
    // An edge climbs the body. What is above it is still whole, and what it has passed drifts off.
    const float edge = 1 - 3.2F * std::min(progress * 1.6F, 1.0F);
    const float reach = 4 * pose.radius;
    pose.opacity = 1 - progress;
    canvas.PushClipRect({pose.center.x - reach, pose.center.y - reach},
                        {pose.center.x + reach, pose.center.y + edge * pose.radius}, true);
    unit(canvas, rule, pose);
    canvas.PopClipRect();

    const Brush brush{canvas, pose.center, pose.radius};
    for (std::uint32_t speck = 0; speck < 28; ++speck) {
        const float y = 0.8F - 2.4F * noise(seed, speck);
        const float age = (progress - (1 - y) / 5.12F) * 2;
        if (age <= 0 || age >= 1) continue;
        const float x = (noise(speck, seed) - 0.5F) * (1.4F + 1.5F * age);
        const float size = 0.26F * (1 - age);
        brush.box(with_alpha(mix(IM_COL32_WHITE, pose.color, 3 * age), 1 - age), {x, y - age},
                  {x + size, y - age + size});
    }
}

}  // namespace demo::art
