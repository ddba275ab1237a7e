#include <sim_bridge/battle_view/scene.hpp>

#include <algorithm>
#include <cmath>

namespace sim_bridge::battle_view {
namespace {

/// Appends `view` with what `old` remembers of it. Both lists are in id order, so `old` is walked
/// once.
template <class Thing, class View>
Thing& carry_over(std::vector<Thing>& things, std::span<const Thing>& old, const View& view,
                  const auto& introduce) {
    while (!old.empty() && old.front().view.id < view.id) old = old.subspan(1);
    const bool known = !old.empty() && old.front().view.id == view.id;
    Thing& thing = known ? things.emplace_back(old.front()) : things.emplace_back();
    const Spot now = spot_of(view.position);
    thing.view = view;
    thing.motion = {known ? thing.motion.to : now, now};
    if (!known) introduce(thing);
    return thing;
}

auto* figure_in(auto& figures, Entity unit) {
    const auto found =
        std::lower_bound(figures.begin(), figures.end(), unit,
                         [](const Figure& figure, Entity id) { return figure.view.id < id; });
    return found != figures.end() && found->view.id == unit ? &*found : nullptr;
}

}  // namespace

Scene::Scene(BattleTimeline timeline) : timeline_(timeline) {
    subscriptions_ += timeline->subscribe<Stepped>([this](const Stepped& step) {
        if (!step.seeking) read(true);
    });
    subscriptions_ += timeline->subscribe<Jumped>([this](const Jumped&) { read(false); });
    read(false);
}

void Scene::read(bool continues) {
    const battle::Battle& battle = timeline_.sim();
    if (!continues) {
        figures_.clear();
        missiles_.clear();
    }
    figures_.swap(old_figures_);
    missiles_.swap(old_missiles_);
    figures_.clear();
    missiles_.clear();

    std::span<const Figure> old_figures = old_figures_;
    battle.each_unit([&](const battle::UnitView& unit) {
        Figure& figure = carry_over(figures_, old_figures, unit, [&](Figure& fresh) {
            if (unit.position.x * 2 > battle.map().width()) fresh.heading = {-1, 0};
        });
        const Spot facing = spot_of(unit.facing);
        const float length = std::sqrt(facing.x * facing.x + facing.y * facing.y);
        if (length > 0) figure.heading = {facing.x / length, facing.y / length};
    });
    std::span<const Missile> old_missiles = old_missiles_;
    battle.each_projectile([&](const battle::ProjectileView& projectile) {
        carry_over(missiles_, old_missiles, projectile,
                   [](Missile& fresh) { fresh.origin = fresh.motion.to; });
    });

    const auto stamp = [&](Entity unit, Tick Figure::* when) {
        if (Figure* figure = figure_in(figures_, unit)) figure->*when = battle.tick();
    };
    for (const battle::Event& event : battle.events()) {
        if (const auto* hit = std::get_if<battle::Hit>(&event))
            stamp(hit->unit, &Figure::struck_at);
        if (const auto* attack = std::get_if<battle::Attacked>(&event)) {
            stamp(attack->unit, &Figure::attacked_at);
        }
    }
}

const Figure* Scene::find(Entity unit) const noexcept {
    return figure_in(figures_, unit);
}

float Scene::seconds_since(Tick tick) const noexcept {
    const auto ticks = static_cast<float>(timeline_->tick() - tick) + alpha() - 1;
    return std::max(ticks, 0.0F) / battle::ticks_per_second;
}

}  // namespace sim_bridge::battle_view
