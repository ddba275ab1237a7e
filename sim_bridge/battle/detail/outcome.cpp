#include <sim_bridge/battle/detail/systems.hpp>

#include <utility>

namespace sim_bridge::battle::detail {
namespace {

Team team_count(const State& state) {
    return static_cast<Team>(state.rules.teams.size());
}

bool has_won(const State& state, Team team) {
    const TeamRule& rule = state.rules.teams[team];
    std::size_t rivals = 0;
    std::size_t to_destroy = 0;
    for (Team other = 0; other < team_count(state); ++other) {
        if (other == team) continue;
        rivals += survivors(state, other);
        if (rule.destroy != no_rule) to_destroy += state.unit_count(other, rule.destroy);
    }
    return (rule.wins_alone && rivals == 0 && survivors(state, team) != 0) ||
           (rule.destroy != no_rule && to_destroy == 0) || is_due(state, rule.survive);
}

void add_to(std::int64_t& count, std::int64_t more) {
    count = sim_bridge::detail::saturating_add(count, more);
}

void finish(State& state, std::optional<Team> winner) {
    if (!std::exchange(state.finished, true)) state.winner = winner;
}

void check_conditions(State& state) {
    std::optional<Team> winner;
    std::size_t winners = 0;
    bool all_fallen = true;
    for (Team team = 0; team < team_count(state); ++team) {
        all_fallen =
            all_fallen && state.rules.teams[team].wins_alone && survivors(state, team) == 0;
        if (has_won(state, team)) {
            winner = team;
            ++winners;
        }
    }
    if (winners == 1) {
        finish(state, winner);
    } else if (winners > 1 || all_fallen || is_due(state, state.rules.time_limit)) {
        finish(state, std::nullopt);
    }
}

void pay(State& state, Team winner) {
    roll_drops(state, state.rules.teams[winner].reward, state.loot);
    for (std::size_t i = 0; i < state.dropped.size(); ++i) {
        if (i / state.loot.size() != winner)
            add_to(state.loot[i % state.loot.size()], state.dropped[i]);
    }
}

}  // namespace

std::size_t survivors(const State& state, Team team) {
    std::size_t count = 0;
    for (std::size_t type = 0; type < state.rules.units.size(); ++type) {
        if (state.rules.units[type].role != UnitRule::Role::structure) {
            count += state.unit_count(team, static_cast<RuleIndex>(type));
        }
    }
    return count;
}

void roll_drops(State& state, std::span<const DropRule> drops, std::span<std::int64_t> by_item) {
    for (const DropRule& drop : drops) {
        if (roll_chance(state.loot_random, drop.chance)) {
            add_to(by_item[drop.item], state.loot_random.between(drop.least, drop.most));
        }
    }
}

void declare_winner(State& state, Team team) {
    finish(state, team);
    if (state.winner != team && !plays_as_1_0(state)) state.winner.reset();
}

void update_outcome(State& state) {
    check_conditions(state);
    if (!state.finished) return;
    state.events.emplace_back(Ended{state.winner});
    if (state.winner) pay(state, *state.winner);
}

}  // namespace sim_bridge::battle::detail
