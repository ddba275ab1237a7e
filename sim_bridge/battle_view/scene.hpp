#pragma once

#include <sim_bridge/battle/battle.hpp>
#include <sim_bridge/battle_view/battle_timeline.hpp>

#include <span>
#include <vector>

// Threads: use a scene only on the thread that owns its timeline.

namespace sim_bridge::battle_view {

/// A place on the field for drawing, in tiles.
struct Spot {
    float x = 0;
    float y = 0;
};

constexpr Spot spot_of(Vec2 point) noexcept {
    return {static_cast<float>(to_double(point.x)), static_cast<float>(to_double(point.y))};
}

/// Where something was at the tick before, and where it is.
struct Motion {
    Spot from{};
    Spot to{};

    [[nodiscard]] Spot at(float alpha) const noexcept {
        return {from.x + (to.x - from.x) * alpha, from.y + (to.y - from.y) * alpha};
    }
};

/// A unit, with what its animations need to remember.
struct Figure {
    static constexpr Tick long_ago = -1'000'000;

    battle::UnitView view{};
    Motion motion{};
    Spot heading{1, 0};  ///< A unit vector. It keeps its direction while the unit is idle.
    Tick attacked_at = long_ago;
    Tick struck_at = long_ago;
};

/// A projectile, with what its animation needs to remember.
struct Missile {
    battle::ProjectileView view{};
    Motion motion{};
    Spot origin{};  ///< Where the projectile was first seen.
};

/// The units and projectiles to draw, kept up to date as a timeline plays. After a seek nothing
/// slides across the field. A tick costs O(units) and, once warm, allocates nothing.
///
/// The timeline must outlive the scene.
class Scene {
public:
    explicit Scene(BattleTimeline timeline);
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;

    /// In id order, and valid until the timeline moves.
    [[nodiscard]] std::span<const Figure> figures() const noexcept { return figures_; }
    [[nodiscard]] std::span<const Missile> missiles() const noexcept { return missiles_; }
    /// Null for a unit that is not on the field. O(log units).
    [[nodiscard]] const Figure* find(Entity unit) const noexcept;

    /// How far time has gone from the last tick to this one, from 0 to 1, for `Motion::at`.
    [[nodiscard]] float alpha() const noexcept { return static_cast<float>(timeline_->alpha()); }
    /// Battle time since a tick, for animations that stop with the battle.
    [[nodiscard]] float seconds_since(Tick tick) const noexcept;

private:
    void read(bool continues);

    BattleTimeline timeline_;
    std::vector<Figure> figures_;
    std::vector<Figure> old_figures_;
    std::vector<Missile> missiles_;
    std::vector<Missile> old_missiles_;
    uikit::Subscriptions subscriptions_;
};

}  // namespace sim_bridge::battle_view
