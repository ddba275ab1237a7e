#pragma once

#include <demo_app/game/arena.hpp>
#include <demo_app/screens/battle/camera.hpp>
#include <sim_bridge/battle_view/scene.hpp>
#include <uikit/core/pool.hpp>

#include <vector>

namespace demo {

/// Damage numbers and the names of skills, which float up from units. They come from the events on
/// the bus, live in a pool, and run on battle time, so they pause with it and go with a seek.
class Popups {
public:
    Popups(uikit::EventBus& bus, const Match& match, const Camera& camera);

    void draw(const sim_bridge::battle_view::Scene& scene);

private:
    struct Popup {
        sim_bridge::Entity unit{};
        Spot spot{};
        sim_bridge::Tick born = 0;
        ImU32 color = 0;
        float drift = 0;
        long long number = 0;
        const battle::Name* name = nullptr;  ///< Shown instead of the number.
    };

    void add(sim_bridge::Entity unit, Popup popup);

    const Match& match_;
    const Camera& camera_;
    uikit::Pool<Popup> pool_;
    std::vector<uikit::Pool<Popup>::Handle> shown_;
    uikit::Subscriptions subscriptions_;
};

}  // namespace demo
