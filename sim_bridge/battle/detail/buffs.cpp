#include <sim_bridge/battle/detail/systems.hpp>

#include <algorithm>
#include <limits>

namespace sim_bridge::battle::detail {
namespace {

/// Ends each of a unit's buffs that `chosen` picks.
void end_buffs(State& state, Entity bearer, BuffStage stage,
               uikit::CallbackRef<bool(const Buff&)> chosen) {
    state.world.close_if(state.world.attached(bearer), [&](Entity id) {
        const Buff* buff = state.buffs.find(id);
        if (buff == nullptr || !chosen(*buff)) return false;
        state.events.emplace_back(BuffChanged{bearer, buff->source, buff->type, stage});
        return true;
    });
}

void add_stack(State& state, Entity id, Entity bearer) {
    Buff& buff = state.buffs[id];
    const BuffRule& rule = state.rules.buffs[buff.type];
    if (buff.stacks < rule.max_stacks) {
        ++buff.stacks;
        for (const Modifier& modifier : rule.modifiers) {
            state.attributes.add(bearer, modifier, id);
            if (modifier.attribute == attribute::can_cast && modifier.amount == 0) {
                interrupt(state, bearer);
            }
        }
    }
    buff.shield = std::min(buff.shield + rule.shield, rule.shield * buff.stacks);
    if (buff.shield > 0) state.units[bearer].ever_shielded = true;
}

void expire_if_due(State& state, Entity id, const Buff& buff) {
    if (!is_due(state, buff.ends)) return;
    end_buffs(state, state.world.ties(id).host, BuffStage::expired,
              [&](const Buff& other) { return &other == &buff; });
}

}  // namespace

void apply_buff(State& state, Entity bearer, RuleIndex type, const Blow& from) {
    const BuffRule& rule = state.rules.buffs[type];
    const auto report = [&](BuffStage stage) {
        state.events.emplace_back(BuffChanged{bearer, from.shooter, type, stage});
    };

    Tags immune = state.rules.units[state.units[bearer].type].immune;
    Entity id;
    for (const Entity attached : state.world.attached(bearer)) {
        const Buff* held = state.buffs.find(attached);
        if (held == nullptr) continue;
        if (held->type == type && (!rule.per_source || held->source == from.shooter)) id = attached;
        immune |= state.rules.buffs[held->type].immune;
    }
    if ((immune & rule.tags) != 0 || !has_room(state)) return report(BuffStage::resisted);

    const std::uint32_t ends = rule.duration != 0 ? state.tick + rule.duration : 0;
    if (Buff* held = state.buffs.find(id)) {
        report(BuffStage::refreshed);
        held->source = from.shooter;
        held->team = from.team;
        if (rule.refresh == BuffRule::Refresh::restart) held->ends = ends;
        if (rule.refresh == BuffRule::Refresh::extend) {
            held->ends +=
                std::min(rule.duration, std::numeric_limits<std::uint32_t>::max() - held->ends);
        }
    } else {
        report(BuffStage::applied);
        if (rule.immune != 0) dispel(state, bearer, rule.immune);
        id = state.buffs.create({.type = type,
                                 .source = from.shooter,
                                 .team = from.team,
                                 .strikes_at = rule.period != 0 ? state.tick + rule.period : 0,
                                 .ends = ends},
                                {.host = bearer});
    }
    if (rule.impact != no_rule) {
        state.buffs[id].cause = from.cause;
        record_cause(state, id, from.cause);
    }
    add_stack(state, id, bearer);
}

void dispel(State& state, Entity bearer, Tags tags) {
    end_buffs(state, bearer, BuffStage::dispelled,
              [&](const Buff& buff) { return (state.rules.buffs[buff.type].tags & tags) != 0; });
}

Fixed absorb(State& state, Entity bearer, Fixed damage) {
    Fixed absorbed;
    if (!state.units[bearer].ever_shielded) return absorbed;
    for (const Entity id : state.world.attached(bearer)) {
        if (Buff* buff = state.buffs.find(id); buff != nullptr && buff->shield > 0) {
            const Fixed taken = std::min(buff->shield, damage - absorbed);
            buff->shield -= taken;
            absorbed += taken;
        }
    }
    if (absorbed > 0) {
        end_buffs(state, bearer, BuffStage::spent, [&](const Buff& buff) {
            return buff.shield == 0 && state.rules.buffs[buff.type].shield > 0;
        });
    }
    return absorbed;
}

Fixed shield_of(const State& state, Entity bearer) {
    Fixed shield;
    for (const Entity id : state.world.attached(bearer)) {
        if (const Buff* buff = state.buffs.find(id)) shield += buff->shield;
    }
    return shield;
}

void run_buffs(State& state) {
    state.buffs.each([&](Entity id, Buff& buff) {
        const BuffRule& rule = state.rules.buffs[buff.type];
        if (rule.impact != no_rule && is_due(state, buff.strikes_at)) {
            buff.strikes_at = state.tick + rule.period;
            const Entity bearer = state.world.ties(id).host;
            strike(state,
                   {.blow = {buff.source, buff.team, rule.impact, {}, buff.cause},
                    .target = bearer,
                    .stacks = buff.stacks},
                   state.units[bearer].position);
        }
        // Its own strike may have dispelled it.
        if (plays_as_1_0(state) && state.buffs.contains(id)) expire_if_due(state, id, buff);
    });
}

void expire_buffs(State& state) {
    state.buffs.each([&](Entity id, const Buff& buff) { expire_if_due(state, id, buff); });
}

}  // namespace sim_bridge::battle::detail
