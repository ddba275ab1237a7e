#include <sim_bridge/battle/detail/systems.hpp>

namespace sim_bridge::battle::detail {
namespace {

std::optional<Refusal> check_place(const State& state, Vec2 point) {
    if (!state.map.contains(tile_at(point))) return Refusal::outside_the_map;
    return std::nullopt;
}

std::optional<Refusal> check_target(const State& state, const Command& command, bool enemy) {
    const Unit* target = enemy ? hittable(state, command.target) : living(state, command.target);
    if (target == nullptr || (target->team != command.team) != enemy) return Refusal::bad_target;
    return std::nullopt;
}

std::optional<Refusal> check_cast(const State& state, const Command& command) {
    if (const auto refusal = check_skill(state, command.unit, command.what)) return refusal;
    switch (state.rules.skills[command.what].aim) {
        case SkillRule::Aim::enemy: return check_target(state, command, true);
        case SkillRule::Aim::ally: return check_target(state, command, false);
        case SkillRule::Aim::point: return check_place(state, command.point);
        case SkillRule::Aim::self: break;
    }
    return std::nullopt;
}

void apply_command(State& state, const Command& command) {
    if (const std::optional<Refusal> refusal = check_command(state, command)) {
        Rejected rejected{command, *refusal};
        // The event is state, and no snapshot may hold a verb that has no name.
        if (command.verb > Verb::signal) rejected.command.verb = Verb::stop;
        state.events.emplace_back(rejected);
    } else if (command.verb == Verb::signal) {
        state.signals.post({command.unit, command.what, command.target, command.amount});
    } else {
        state.units[command.unit].order = {command.verb, command.what, command.target,
                                           command.point};
        if (command.verb != Verb::cast) interrupt(state, command.unit);
    }
}

/// `max_teams` for a player who commands none.
Team team_of(const State& state, int player) {
    const std::vector<Team>& teams = state.setup.player_teams;
    const auto seat = static_cast<std::size_t>(player);
    if (teams.empty() && seat < state.rules.teams.size()) return static_cast<Team>(seat);
    return seat < teams.size() ? teams[seat] : Team{max_teams};
}

void report_seats(State& state, const Players& players) {
    for (std::uint8_t player = 0; player < max_players; ++player) {
        const Team team = team_of(state, player);
        if (players.has_left(player)) state.events.emplace_back(PlayerLeft{player, team});
        if (players.has_joined(player)) state.events.emplace_back(PlayerJoined{player, team});
    }
}

}  // namespace

std::optional<Refusal> check_command(const State& state, const Command& command) {
    if (state.finished) return Refusal::battle_over;
    const Unit* unit = living(state, command.unit);
    if (unit == nullptr) return Refusal::no_such_unit;
    if (unit->team != command.team) return Refusal::not_your_unit;
    if (state.rules.units[unit->type].ai == no_rule) return Refusal::takes_no_orders;
    switch (command.verb) {
        case Verb::stop: return std::nullopt;
        case Verb::move:
        case Verb::march:
            if (is_structure(state, *unit)) return Refusal::takes_no_orders;
            return check_place(state, command.point);
        case Verb::attack:
            if (!unit->weapon) return Refusal::takes_no_orders;
            return check_target(state, command, true);
        case Verb::cast: return check_cast(state, command);
        case Verb::signal:
            // A player cannot forge the battle's own signals.
            if (command.what <= killed_signal || command.what >= state.rules.signals.size()) {
                return Refusal::unknown_signal;
            }
            return std::nullopt;
    }
    return Refusal::unknown_verb;
}

void apply_commands(State& state, std::span<const Command> commands, const Players& players) {
    if (players.left != 0 || players.joined != 0) report_seats(state, players);
    for (std::size_t i = 0; i < commands.size(); ++i) {
        Command command = commands[i];
        if (players.sender(i) != no_player) command.team = team_of(state, players.sender(i));
        apply_command(state, command);
    }
}

}  // namespace sim_bridge::battle::detail
