#include <demo_app/screens/battle/art.hpp>
#include <demo_app/screens/battle/stage.hpp>
#include <demo_app/ui/theme.hpp>

#include <algorithm>
#include <cmath>
#include <initializer_list>

namespace demo {
namespace {

using sim_bridge::Tile;

constexpr ImU32 grass = IM_COL32(50, 74, 56, 255);
constexpr ImU32 forest = IM_COL32(22, 34, 32, 255);
constexpr ImU32 rock = IM_COL32(104, 110, 122, 255);
/// With a big selection, the first few say enough and each path is a search.
constexpr std::size_t most_outlined = 48;

/// The tiles in view, from `first` up to but not including `end`.
struct TilesInView {
    explicit TilesInView(const Stage& stage) {
        const sim_bridge::TileMap& map = stage.match.sim().map();
        const Spot min = stage.camera.to_field(stage.camera.min());
        const Spot max = stage.camera.to_field(stage.camera.max());
        first = {std::max(static_cast<int>(min.x), 0), std::max(static_cast<int>(min.y), 0)};
        end = {std::min(static_cast<int>(max.x) + 1, map.width()),
               std::min(static_cast<int>(max.y) + 2, map.height())};
    }

    Tile first;
    Tile end;
};

ImVec2 corner_of(const Camera& camera, int x, int y) {
    return camera.to_screen(Spot{static_cast<float>(x), static_cast<float>(y)});
}

float noise_at(int x, int y) {
    return art::noise(static_cast<std::uint32_t>(x), static_cast<std::uint32_t>(y));
}

/// Light that varies smoothly from patch to patch, and a tuft here and there.
void paint_grass(const Stage& stage, const TilesInView& tiles) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const Camera& camera = stage.camera;
    const auto shade = [&](int x, int y) {
        return ui::mix(grass, IM_COL32(78, 96, 60, 255), noise_at(x, y) * 0.8F);
    };
    int patch = 4;
    while (static_cast<float>(patch) * camera.scale() < ui::em(2)) patch *= 2;
    for (int y = tiles.first.y / patch * patch; y < tiles.end.y; y += patch) {
        for (int x = tiles.first.x / patch * patch; x < tiles.end.x; x += patch) {
            canvas.AddRectFilledMultiColor(
                corner_of(camera, x, y), corner_of(camera, x + patch, y + patch), shade(x, y),
                shade(x + patch, y), shade(x + patch, y + patch), shade(x, y + patch));
        }
    }
    if (camera.scale() < ui::em(0.6F)) return;
    const float blade = camera.scale() * 0.2F;
    for (int y = tiles.first.y; y < tiles.end.y; ++y) {
        for (int x = tiles.first.x; x < tiles.end.x; ++x) {
            if (noise_at(y, x) > 0.1F) continue;
            const ImVec2 corner = corner_of(camera, x, y);
            const ImVec2 root{corner.x + noise_at(x, y) * camera.scale(),
                              corner.y + noise_at(y, x) * 10 * camera.scale()};
            for (const float lean : {-0.7F, 0.0F, 0.7F}) {
                canvas.AddLine(root, {root.x + lean * blade, root.y - blade},
                               IM_COL32(130, 164, 96, 90), std::max(1.0F, blade / 6));
            }
        }
    }
}

void paint_boulder(ImDrawList& canvas, ImVec2 corner, float tile, float chance) {
    const float lean = 0.2F * (chance - 0.5F);
    const float top = -0.2F - 0.25F * chance;
    const auto facet = [&](ImU32 color, std::initializer_list<ImVec2> points) {
        for (const ImVec2 p : points)
            canvas.PathLineTo({corner.x + p.x * tile, corner.y + p.y * tile});
        canvas.PathFillConvex(color);
    };
    const ImU32 lit = ui::mix(rock, IM_COL32(146, 146, 140, 255), chance);
    art::ellipse(canvas, {corner.x + 0.56F * tile, corner.y + 0.8F * tile}, 0.66F * tile,
                 IM_COL32(0, 0, 0, 60));
    facet(ui::mix(lit, forest, 0.5F), {{0.25F + lean, top},
                                       {0.75F + lean, top + 0.05F},
                                       {1.06F, 0.25F},
                                       {1.02F, 0.85F},
                                       {0.55F, 1.02F},
                                       {-0.02F, 0.88F},
                                       {-0.06F, 0.2F}});
    facet(lit, {{0.25F + lean, top},
                {0.75F + lean, top + 0.05F},
                {0.92F, 0.18F},
                {0.5F - lean, 0.5F},
                {-0.06F, 0.2F}});
    facet(ui::mix(lit, forest, 0.28F),
          {{-0.06F, 0.2F}, {0.5F - lean, 0.5F}, {0.55F, 1.02F}, {-0.02F, 0.88F}});
}

/// From afar, a run of rock in a row is one box.
void paint_rocks(const Stage& stage, const TilesInView& tiles) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const sim_bridge::TileMap& map = stage.match.sim().rules().map;
    const bool near = stage.camera.scale() >= ui::em(0.4F);
    for (int y = tiles.first.y; y < tiles.end.y && map.has_walls(); ++y) {
        for (int x = tiles.first.x; x < tiles.end.x; ++x) {
            if (!map.blocked({x, y})) continue;
            const ImVec2 from = corner_of(stage.camera, x, y);
            if (near) {
                paint_boulder(canvas, from, stage.camera.scale(), noise_at(x, y));
                continue;
            }
            while (x + 1 < tiles.end.x && map.blocked({x + 1, y})) ++x;
            canvas.AddRectFilled(from, corner_of(stage.camera, x + 1, y + 1), rock);
        }
    }
}

void paint_grid(const Stage& stage) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const Camera& camera = stage.camera;
    const TilesInView tiles(stage);
    const int step = camera.scale() < ui::em(0.4F) ? 8 : 1;
    const auto color = [](int line) { return IM_COL32(255, 255, 255, line % 8 == 0 ? 56 : 20); };
    for (int x = tiles.first.x / step * step; x <= tiles.end.x; x += step) {
        canvas.AddLine(corner_of(camera, x, tiles.first.y), corner_of(camera, x, tiles.end.y),
                       color(x));
    }
    for (int y = tiles.first.y / step * step; y <= tiles.end.y; y += step) {
        canvas.AddLine(corner_of(camera, tiles.first.x, y), corner_of(camera, tiles.end.x, y),
                       color(y));
    }
}

/// The way to where a unit was sent, or else to its target, found by the screen's own finder.
void paint_path(Stage& stage, const Stage::VisibleUnit& seen) {
    const battle::UnitView& unit = seen.figure->view;
    const Figure* target =
        unit.order == battle::Verb::move ? nullptr : stage.scene.find(unit.target);
    if (target == nullptr && unit.order != battle::Verb::move && unit.order != battle::Verb::march)
        return;
    const sim_bridge::Vec2 goal = target != nullptr ? target->view.position : unit.destination;
    const sim_bridge::TileMap& map = stage.match.sim().map();
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.PathLineTo(seen.center);
    if (unit.activity == battle::Activity::moving && !map.is_clear(unit.position, goal)) {
        const Tile from = tile_at(unit.position);
        const Tile to = stage.previews.nearest_reachable(map, from, tile_at(goal)).value_or(from);
        if (const auto path = stage.previews.find(map, from, to)) {
            for (const Tile tile : path->tiles.subspan(1))
                canvas.PathLineTo(stage.camera.to_screen(center_of(tile)));
        }
    }
    const ImU32 color = ui::with_alpha(target != nullptr ? ui::color::red : ui::color::green, 0.6F);
    canvas.PathLineTo(stage.camera.to_screen(goal));
    canvas.PathStroke(color, 0, ui::em(0.08F));
    canvas.AddCircleFilled(stage.camera.to_screen(goal), ui::em(0.16F), color);
}

void paint_ranges(const Stage& stage, const Stage::VisibleUnit& seen) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const battle::UnitView& unit = seen.figure->view;
    canvas.AddCircle(seen.center, stage.camera.to_pixels(unit.sight), IM_COL32(255, 255, 255, 36),
                     64);
    if (unit.weapon_rule == nullptr) return;
    canvas.AddCircle(seen.center, seen.radius + stage.camera.to_pixels(unit.range),
                     ui::with_alpha(art::team_color(unit.team), 0.6F), 48, ui::em(0.08F));
}

}  // namespace

void paint_ground(const Stage& stage) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const Camera& camera = stage.camera;
    const sim_bridge::TileMap& map = stage.match.sim().map();
    const TilesInView tiles(stage);
    canvas.AddRectFilled(camera.min(), camera.max(), forest, ui::em(0.4F));
    canvas.PushClipRect(corner_of(camera, 0, 0), corner_of(camera, map.width(), map.height()),
                        true);
    paint_grass(stage, tiles);
    canvas.PopClipRect();
    paint_rocks(stage, tiles);
}

void paint_overlays(Stage& stage) {
    if (stage.overlays.grid) paint_grid(stage);
    const bool everyone = stage.selection.keys().empty();
    std::size_t outlined = 0;
    for (const Stage::VisibleUnit& seen : stage.in_view) {
        const battle::UnitView& unit = seen.figure->view;
        if (unit.activity == battle::Activity::dead || unit.sight == 0) continue;
        if (!everyone && !stage.selection.contains(key_of(unit.id))) continue;
        if (++outlined > most_outlined) break;
        if (stage.overlays.paths) paint_path(stage, seen);
        if (stage.overlays.ranges) paint_ranges(stage, seen);
        if (stage.aimed_id().empty()) continue;
        const std::vector<battle::RuleIndex>& known = unit.rule->skills;
        if (std::find(known.begin(), known.end(), stage.aiming->what) == known.end()) continue;
        const battle::SkillRule& skill = stage.match.sim().rules().skills[stage.aiming->what];
        ImGui::GetWindowDrawList()->AddCircleFilled(
            seen.center, stage.camera.to_pixels(skill.range),
            ui::with_alpha(art::element_color(skill.name.id), 0.1F), 64);
    }
}

}  // namespace demo
