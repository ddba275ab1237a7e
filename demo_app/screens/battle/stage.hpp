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

#include <optional>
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

/// The different skills of the player's units.
std::size_t count_skills(const sim_bridge::battle_view::Scene& scene);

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
          spells(screen_context, shown, scene, camera),
          squad_skills(count_skills(scene)),
          jumps(screen_context.bus.subscribe<sim_bridge::Jumped>([this] {
              if (camera.following()) camera.resume_following();
          })) {}

    /// The selected unit that the side panel is about. Null when none is selected.
    [[nodiscard]] const Figure* subject() const {
        return selection.keys().empty() ? nullptr : scene.find(entity_of(selection.keys().front()));
    }
    /// Whether something moves even while the battle does not.
    [[nodiscard]] bool busy() const {
        return ping.left > 0 || (tab == Tab::log && log.busy()) ||
               (tab == Tab::totals && totals.behind());
    }
    /// Selects only this unit, and brings it into view.
    void focus(Entity unit);
    /// The id of the skill that is being aimed, or nothing for any other order.
    [[nodiscard]] std::string_view aimed_id() const;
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
    /// The button that the player most likely wants. It takes the focus when it changes.
    enum class Cue { none, start, pause, fight_again } cue = Cue::none;
    bool result_dismissed = false;
    std::size_t squad_skills;  ///< How many buttons the skill bar keeps room for.
    /// The order that waits for a target: from the next click, or else from the target menu.
    std::optional<battle::Command> aiming;
    std::vector<Entity> targets;  ///< What the target menu offers.
    bool opens_targets = false;
    uikit::Subscription jumps;  ///< A camera that follows the fighting jumps with it.
};

// The parts of the screen, a file each. They draw into the current window.

/// The battlefield, with its mouse input.
void draw_field(Stage& stage);
void paint_ground(const Stage& stage);
void paint_overlays(Stage& stage);
void paint_units(Stage& stage);
void paint_effects(const Stage& stage);

/// For the width that is left in the current window.
float skill_bar_height(const Stage& stage);
void draw_skill_bar(Stage& stage);
/// Of the units that the skill bar is about, the readiest to cast `skill`, and then the nearest.
Entity best_caster(const Stage& stage, battle::RuleIndex skill, sim_bridge::Vec2 point);

/// Buttons that select units and give orders, for a player with no mouse.
void draw_unit_picker(Stage& stage);
/// Starts aiming an order. With keys or a gamepad, `draw_target_menu` then offers its targets.
void aim(Stage& stage, const battle::Command& order);
void draw_target_menu(Stage& stage);
/// Gives the order that is being aimed.
void finish_aiming(Stage& stage, sim_bridge::Vec2 point, Entity target);

void draw_side_panel(Stage& stage);

/// Who is left on each side.
void draw_armies(const Stage& stage, float width);
void draw_transport(Stage& stage);
/// Over the field. Returns whether the player wants another battle.
bool draw_result(Stage& stage);

}  // namespace demo
