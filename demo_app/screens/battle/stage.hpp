#pragma once

#include <demo_app/game/arena.hpp>
#include <demo_app/screens/battle/camera.hpp>
#include <demo_app/screens/battle/popups.hpp>
#include <demo_app/screens/battle/spells.hpp>
#include <demo_app/screens/screen.hpp>
#include <sim_bridge/battle_view/combat_log.hpp>
#include <sim_bridge/battle_view/running_totals.hpp>
#include <sim_bridge/battle_view/scene.hpp>
#include <sim_bridge/sim/space/path_finder.hpp>
#include <uikit/selection/box_selection.hpp>

#include <vector>

namespace demo {

using sim_bridge::Entity;
using sim_bridge::battle_view::Figure;

constexpr uikit::BoxSelection::Key key_of(Entity unit) {
    return std::uint64_t{unit.index} << 32U | unit.generation;
}
constexpr Entity entity_of(uikit::BoxSelection::Key key) {
    return {static_cast<std::uint32_t>(key >> 32U), static_cast<std::uint32_t>(key)};
}

/// All that the battle screen keeps about one match. None of it reaches the sim.
struct Stage {
    /// A figure in view, and where it is drawn in this frame.
    struct VisibleUnit {
        const Figure* figure;
        ImVec2 center;
        float radius;
    };
    enum class Tab { unit, why, log, totals };
    struct Overlays {
        bool grid = false;
        bool paths = false;
        bool ranges = false;
    };
    /// Where the last order was given.
    struct Ping {
        Spot spot{};
        ImU32 color = 0;
        float left = 0;  ///< From 1 to 0.
    };

    Stage(ScreenContext screen_context, const Match& shown)
        : context(screen_context),
          match(shown),
          scene(shown.timeline),
          log(shown.timeline),
          totals(shown.timeline),
          popups(screen_context.bus, shown, camera),
          spells(screen_context, shown, scene, camera) {}

    /// The selected unit that the side panel is about. Null when none is selected.
    [[nodiscard]] const Figure* subject() const {
        return selection.keys().empty() ? nullptr : scene.find(entity_of(selection.keys().front()));
    }
    /// Whether something moves even while the battle does not.
    [[nodiscard]] bool busy() const {
        return ping.left > 0 || (tab == Tab::log && log.behind()) ||
               (tab == Tab::totals && totals.behind());
    }
    /// Selects only this unit, and brings it into view.
    void focus(Entity unit);
    /// Sends an order for the selected units.
    bool order(const battle::Command& command) const;

    ScreenContext context;
    const Match& match;
    sim_bridge::battle_view::Scene scene;
    sim_bridge::battle_view::CombatLog log;
    sim_bridge::battle_view::RunningTotals totals;
    Camera camera;
    Popups popups;
    Spells spells;
    uikit::BoxSelection selection;
    sim_bridge::PathFinder previews;
    std::vector<VisibleUnit> in_view;  ///< Valid only while the field is drawn.
    Overlays overlays;
    Ping ping;
    Tab tab = Tab::unit;
    bool result_dismissed = false;
    battle::RuleIndex aiming = battle::no_rule;  ///< The skill whose target the next click picks.
};

// The parts of the screen, a file each. They draw into the current window.

/// The battlefield, with its mouse input.
void draw_field(Stage& stage);
void paint_ground(const Stage& stage);
void paint_overlays(Stage& stage);
void paint_units(Stage& stage);
void paint_effects(const Stage& stage);

void draw_skill_bar(Stage& stage);
/// Has the selected unit that can, and is nearest, cast the skill that is being aimed.
void cast_aimed_skill(Stage& stage, sim_bridge::Vec2 point, Entity target);

void draw_side_panel(Stage& stage);

/// Who is left on each side.
void draw_armies(const Stage& stage, float width);
void draw_transport(const Stage& stage);
/// Over the field. Returns whether the player wants another battle.
bool draw_result(Stage& stage);

}  // namespace demo
