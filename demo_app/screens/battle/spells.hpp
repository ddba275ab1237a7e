#pragma once

#include <demo_app/game/arena.hpp>
#include <demo_app/screens/battle/camera.hpp>
#include <demo_app/screens/screen.hpp>
#include <sim_bridge/battle_view/scene.hpp>
#include <uikit/task/scheduler.hpp>

#include <array>

namespace demo {

/// Shows each cast in view from wind-up through flight to impact, as one task that an interruption
/// or a seek cancels. The sim decides all that happens; a task only follows it.
class Spells {
public:
    Spells(ScreenContext context, const Match& match, const sim_bridge::battle_view::Scene& scene,
           const Camera& camera);

    void draw() const;

private:
    struct Spell {
        enum class Look { none, wind_up, flight, impact };

        Look look = Look::none;  ///< `none` is a free slot.
        sim_bridge::Entity caster{};
        battle::RuleIndex skill = battle::no_rule;
        uikit::TaskId task{};
        bool released = false;
        sim_bridge::Entity missile{};
        Spot spot{};
        float radius = 0;  ///< In tiles.
        float progress = 0;
    };

    uikit::Task<> show(Spell& spell);
    void follow(const battle::CastChanged& cast);
    [[nodiscard]] const sim_bridge::battle_view::Missile* missile_of(const Spell& spell) const;

    const battle::Battle& sim_;
    const sim_bridge::battle_view::Scene& scene_;
    const Camera& camera_;
    std::array<Spell, 24> spells_;
    uikit::Subscriptions subscriptions_;
    uikit::TaskScope tasks_;
};

}  // namespace demo
