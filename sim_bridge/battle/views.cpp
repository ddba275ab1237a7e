#include <sim_bridge/battle/views.hpp>

#include <sim_bridge/battle/battle.hpp>
#include <sim_bridge/battle/detail/systems.hpp>

#include <algorithm>
#include <array>

namespace sim_bridge::battle {
namespace {

std::optional<Tick> ticks_until(const detail::State& state, std::uint32_t ends) {
    if (ends == 0) return std::nullopt;
    return Tick{ends} - state.tick;
}

Name name_of(Activity activity) {
    constexpr std::array names{"Idle", "Moving", "Fighting", "Casting", "Disabled", "Dead"};
    return {std::string(to_string(activity)), names[static_cast<std::size_t>(activity)]};
}

Name plain_name(const std::string& text) {
    return {text, text};
}

/// What the entity itself is, if that means anything to a player, and when it ends.
std::pair<std::optional<Name>, std::uint32_t> identify(const detail::State& state, Entity id) {
    const Rules& rules = state.rules;
    if (const auto* unit = state.units.find(id)) return {rules.units[unit->type].name, unit->ends};
    if (const auto* buff = state.buffs.find(id)) return {rules.buffs[buff->type].name, buff->ends};
    if (const auto* cast = state.casts.find(id)) return {rules.skills[cast->skill].name, 0};
    if (const auto* weapon = state.weapons.find(id)) return {rules.weapons[weapon->type].name, 0};
    if (const auto* shot = state.projectiles.find(id))
        return {rules.projectiles[shot->type].name, 0};
    if (const auto* area = state.areas.find(id))
        return {rules.impacts[area->blow.impact].name, area->ends};
    if (const auto* cue = state.cues.find(id)) return {plain_name(rules.cues[cue->name]), 0};
    if (const auto* stay = state.machines.stays().find(id)) return {name_of(stay->state), 0};
    if (const auto* cooldown = state.cooldowns.find(id)) {
        return {rules.skills[cooldown->skill].name,
                cooldown->ready_at > state.tick ? cooldown->ready_at : 0};
    }
    const detail::Scope* scope = state.scopes.find(id);
    if (scope == nullptr) return {};
    switch (scope->purpose) {
        case detail::Purpose::mode: return {rules.mode.name, 0};
        case detail::Purpose::awakening:
            return {rules.weapons[scope->what].awakenings[scope->awakening].name, 0};
        case detail::Purpose::equipment:
            return {plain_name(state.setup.equipment[scope->what].name), 0};
        case detail::Purpose::weapon: return {rules.weapons[scope->what].name, 0};
        case detail::Purpose::skill: return {rules.skills[scope->what].name, 0};
        case detail::Purpose::action: break;
    }
    return {std::nullopt, scope->ends};
}

UnitView view_of(const detail::State& state, Entity id, const detail::Unit& unit) {
    const auto* stay = state.machines.current(id);
    UnitView view{.id = id,
                  .rule = &state.rules.units[unit.type],
                  .team = unit.team,
                  .activity = unit.activity,
                  .activity_since = stay != nullptr ? stay->since : 0,
                  .position = unit.position,
                  .facing = unit.step,
                  .health = unit.health,
                  .max_health = state.attributes.get(id, attribute::max_health),
                  .shield = shield_of(state, id),
                  .sight = state.attributes.get(id, attribute::sight),
                  .target = unit.target,
                  .order = unit.order.verb,
                  .destination = unit.order.point};
    if (const detail::Unit* target = state.units.find(unit.target);
        target != nullptr && unit.step == Vec2{}) {
        view.facing = target->position - unit.position;
    }
    if (const detail::Weapon* weapon = state.weapons.find(unit.weapon)) {
        view.range = state.attributes.get(unit.weapon, attribute::range);
        view.weapon = unit.weapon;
        view.weapon_rule = &state.rules.weapons[weapon->type];
        view.awakening = weapon->awakening;
    }
    return view;
}

}  // namespace

std::string_view to_string(Activity activity) noexcept {
    constexpr std::array<std::string_view, 6> names{"idle",    "moving",   "fighting",
                                                    "casting", "disabled", "dead"};
    return names[static_cast<std::size_t>(activity)];
}

std::optional<UnitView> Battle::unit(Entity id) const {
    const detail::Unit* found = state().units.find(id);
    if (found == nullptr) return std::nullopt;
    return view_of(state(), id, *found);
}

void Battle::each_unit(uikit::CallbackRef<void(const UnitView&)> visit) const {
    state().units.each(
        [&](Entity id, const detail::Unit& unit) { visit(view_of(state(), id, unit)); });
}

void Battle::each_projectile(uikit::CallbackRef<void(const ProjectileView&)> visit) const {
    state().projectiles.each([&](Entity id, const detail::Projectile& shot) {
        visit(
            {id, &rules().projectiles[shot.type], shot.blow.team, shot.position, shot.destination});
    });
}

void Battle::each_area(uikit::CallbackRef<void(const AreaView&)> visit) const {
    state().areas.each([&](Entity id, const detail::Area& area) {
        const ImpactRule& impact = rules().impacts[area.blow.impact];
        visit({id, &impact, area.blow.team, area.position,
               area.size == Vec2{} ? impact.radius : Fixed{}, area.size});
    });
}

void Battle::each_cue(uikit::CallbackRef<void(const CueView&)> visit) const {
    state().cues.each([&](Entity id, const detail::Cue& cue) {
        const detail::Unit* followed = state().units.find(world().ties(id).host);
        visit({id, rules().cues[cue.name], cue.is_sound,
               followed != nullptr ? followed->position : cue.position, cue.since});
    });
}

void Battle::each_buff(Entity unit, uikit::CallbackRef<void(const BuffView&)> visit) const {
    for (const Entity id : world().attached(unit)) {
        if (const detail::Buff* buff = state().buffs.find(id)) {
            visit({id, &rules().buffs[buff->type], buff->source, buff->stacks,
                   ticks_until(state(), buff->ends)});
        }
    }
}

void Battle::each_skill(Entity unit, uikit::CallbackRef<void(const SkillView&)> visit) const {
    const detail::Unit* found = state().units.find(unit);
    if (found == nullptr) return;
    for (const RuleIndex skill : rules().units[found->type].skills) {
        const detail::Cooldown* used = cooldown_of(state(), unit, skill);
        const detail::Cooldown cooldown = used != nullptr ? *used : detail::Cooldown{};
        SkillView view{.skill = skill,
                       .rule = &rules().skills[skill],
                       .ready_in = std::max<Tick>(cooldown.ready_at - tick(), 0),
                       .casting = is_casting(state(), unit, skill)};
        if (const std::uint32_t uses = view.rule->uses; uses != 0) {
            view.uses_left = static_cast<std::uint16_t>(uses - std::min(uses, cooldown.uses));
        }
        visit(view);
    }
}

void Battle::each_tree(Entity entity, uikit::CallbackRef<void(const TreeView&)> visit) const {
    const auto show = [&](Entity runner, RuleIndex tree, std::span<const std::uint32_t> cursor) {
        if (tree != no_rule) visit({runner, rules().trees[tree], cursor});
    };
    if (entity == mode()) show(entity, rules().script, state().script);
    const detail::Unit* found = state().units.find(entity);
    if (found == nullptr) return;
    show(entity, rules().units[found->type].ai, found->ai);
    for (const Entity id : world().owned(entity)) {
        if (const detail::Cast* cast = state().casts.find(id)) {
            show(id, rules().skills[cast->skill].tree, cast->cursor);
        }
    }
}

Origin Battle::origin(Entity entity) const {
    Origin origin;
    bool named = false;
    // The name is the nearest on the way up through the owners, and the end is the earliest.
    for (Entity id = entity; id; id = world().ties(id).owner) {
        auto [own_name, ends] = identify(state(), id);
        if (own_name && !std::exchange(named, true)) origin.name = *std::move(own_name);
        if (const std::optional<Tick> left = ticks_until(state(), ends)) {
            origin.ticks_left = std::min(*left, origin.ticks_left.value_or(*left));
        }
        if (origin.source) continue;
        if (const detail::Buff* buff = state().buffs.find(id)) origin.source = buff->source;
        if (id != entity && state().units.contains(id)) origin.source = id;
    }
    return origin;
}

AttributeView Battle::why(Entity entity, Attribute attribute) const {
    const detail::State& now = state();
    if (attribute.index >= rules().attributes.size() ||
        !(now.units.contains(entity) || now.weapons.contains(entity) ||
          now.projectiles.contains(entity))) {
        return {};
    }
    AttributeView view{now.attributes.base(entity, attribute),
                       now.attributes.get(entity, attribute)};
    now.attributes.each_source(entity, attribute, [&](Entity source, const Modifier& modifier) {
        view.sources.push_back({source, modifier, origin(source)});
    });
    return view;
}

}  // namespace sim_bridge::battle
