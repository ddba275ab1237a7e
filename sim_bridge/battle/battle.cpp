#include <sim_bridge/battle/battle.hpp>

#include <sim_bridge/battle/detail/systems.hpp>
#include <sim_bridge/state/errors.hpp>
#include <uikit/io/problems.hpp>

#include <utility>

namespace sim_bridge::battle {
namespace {

uikit::Result<> check_setup(const Setup& setup, AddLeaves add_leaves) {
    if (!setup.rules || setup.rules->teams.empty())
        return make_error(ErrorCode::wrong_state, "a battle needs rules: see load_scenario");
    if (setup.rules->add_leaves != nullptr && setup.rules->add_leaves != add_leaves) {
        return make_error(ErrorCode::conflict,
                          "the rules were loaded with a game's own leaves, so only the BattleWith "
                          "of that game can play them");
    }
    if (setup.equipment.size() > 256)
        return make_error(ErrorCode::too_large, "a battle takes at most 256 pieces of equipment");
    if (std::ssize(setup.player_teams) > max_players)
        return make_error(ErrorCode::too_large, "a battle has at most ", max_players, " players");
    for (const Team team : setup.player_teams) {
        if (team >= setup.rules->teams.size())
            return make_error(ErrorCode::not_found, "player_teams: there is no team ", int{team});
    }
    return {};
}

uikit::Result<> equip(detail::State& state, RuleIndex which) {
    const Equipment& equipment = state.setup.equipment[which];
    const auto modifiers = detail::parse_modifiers(state.rules, equipment.modifiers, Party::weapon);
    if (!modifiers) return modifiers.error();
    const uikit::Result<RuleIndex> wearer =
        equipment.wearer.empty() ? no_rule : find_rule(state.rules.units, equipment.wearer, "unit");
    if (!wearer) return wearer.error();
    if (equipment.team >= state.rules.teams.size()) {
        return make_error(ErrorCode::not_found, "there is no team ", equipment.team);
    }

    state.units.each([&](Entity id, detail::Unit& unit) {
        const bool wears = *wearer == no_rule ? !is_structure(state, unit) : unit.type == *wearer;
        if (unit.team != equipment.team || !wears || !has_room(state)) return;
        const detail::Scope why{detail::Purpose::equipment, which};
        grant(state, *modifiers, Party::shooter, id, why, id);
        if (unit.weapon) grant(state, *modifiers, Party::weapon, unit.weapon, why, id);
        unit.health = state.attributes.get(id, attribute::max_health);
    });
    if (!has_room(state))
        return make_error(ErrorCode::too_large, "there are too many units to give it to");
    return {};
}

}  // namespace

uikit::Result<Battle> Battle::create(Setup setup) {
    const auto make = [](Setup given) { return std::make_unique<detail::State>(std::move(given)); };
    return create_with(std::move(setup), make, nullptr);
}

uikit::Result<Battle> Battle::create_with(Setup setup, MakeState make, AddLeaves add_leaves) {
    if (const uikit::Result<> sound = check_setup(setup, add_leaves); !sound) return sound.error();
    std::unique_ptr<detail::State> state = make(std::move(setup));
    uikit::detail::Problems problems;
    for (std::size_t i = 0; i < state->setup.equipment.size(); ++i) {
        if (const uikit::Result<> worn = equip(*state, static_cast<RuleIndex>(i)); !worn) {
            problems.add({.within = "equipment " + in_quotes(state->setup.equipment[i].name)},
                         worn.error().message());
        }
    }
    return problems.or_value(Battle(std::move(state)));
}

Battle::Battle(std::unique_ptr<detail::State> state) noexcept : state_(std::move(state)) {}
Battle::Battle(Battle&& other) noexcept = default;
Battle& Battle::operator=(Battle&& other) noexcept = default;
Battle::~Battle() = default;

void Battle::set_executor(uikit::Executor& executor) noexcept {
    state_->scratch.executor = &executor;
}

void Battle::step(std::span<const Command> commands) {
    step(commands, [](std::string_view) {});
}

void Battle::step(std::span<const Command> commands, Checkpoint checkpoint) {
    step(commands, Players{}, checkpoint);
}

void Battle::step(std::span<const Command> commands, const Players& players,
                  Checkpoint checkpoint) {
    state_->scratch.battle = this;
    play_tick(*state_, commands, players, checkpoint);
}

uikit::Result<void, Rejected> Battle::dry_run(const Command& command) const {
    if (const auto refusal = detail::check_command(*state_, command))
        return Rejected{command, *refusal};
    return {};
}

const Setup& Battle::setup() const noexcept {
    return state_->setup;
}
const Rules& Battle::rules() const noexcept {
    return state_->rules;
}
Tick Battle::tick() const noexcept {
    return state_->tick;
}
std::span<const Event> Battle::events() const noexcept {
    return state_->events;
}
bool Battle::finished() const noexcept {
    return state_->finished;
}
std::optional<Team> Battle::winner() const noexcept {
    return state_->winner;
}
const TileMap& Battle::map() const noexcept {
    return state_->map;
}
const World& Battle::world() const noexcept {
    return state_->world;
}
const Blackboard& Battle::blackboard() const noexcept {
    return state_->blackboard;
}
Entity Battle::mode() const noexcept {
    return state_->mode;
}

std::size_t Battle::survivors(Team team) const noexcept {
    return team < rules().teams.size() ? detail::survivors(*state_, team) : 0;
}

std::vector<Loot> Battle::loot() const {
    std::vector<Loot> loot;
    for (std::size_t item = 0; item < state_->loot.size(); ++item) {
        if (state_->loot[item] > 0) loot.push_back({rules().items[item], state_->loot[item]});
    }
    return loot;
}

}  // namespace sim_bridge::battle
