#include <sim_bridge/timeline/detail/sim_instance.hpp>

#include <sim_bridge/state/errors.hpp>
#include <sim_bridge/state/schema.hpp>
#include <sim_bridge/timeline/detail/named_diff.hpp>
#include <sim_bridge/timeline/detail/tick_reader.hpp>
#include <sim_bridge/timeline/work_budget.hpp>
#include <uikit/core/scope_exit.hpp>

#include <algorithm>
#include <utility>

namespace sim_bridge::detail {

std::vector<std::string> event_kinds(const Schema& list) {
    const Type& event = list.of(list.types[list.root].members[0]);
    if (event.kind != Kind::variant) return {event.name.empty() ? "event" : event.name};
    std::vector<std::string> names;
    for (const Member& kind : event.members) {
        if (names.size() < 64) names.push_back(kind.name);
    }
    return names;
}

std::string first_differing_system(std::span<const SystemHash> left,
                                   std::span<const SystemHash> right) {
    for (std::size_t i = 0; i < std::min(left.size(), right.size()); ++i) {
        if (left[i].system != right[i].system) break;
        if (left[i].hash != right[i].hash) return left[i].system;
    }
    return {};
}

const PackedStates::Entry* worth_unpacking(const History& history, Tick start, Tick target) {
    // Unpacking and restoring a state costs about as much as this many steps.
    constexpr Tick least_gain = 16;
    const auto* packed = history.packed.at_or_before(target - 1);
    return packed != nullptr && packed->tick - start > least_gain ? packed : nullptr;
}

SimInstance::SimInstance(std::unique_ptr<AnySim> sim, Tick tick)
    : sim_(std::move(sim)), tick_(tick) {
    capture();
    scratch_ = previous_ = state_;
    previous_tick_ = tick;
}

uikit::Result<SimInstance> SimInstance::open(const SimCode& code, const History& history,
                                             bool check_keyframes) {
    const auto refusal = [](const auto&... why) {
        return make_error(ErrorCode::conflict, "cannot re-simulate the replay: ", why...);
    };
    const SimType& ours = code.type;
    const SimType& theirs = history.type;
    if (theirs.name != ours.name) {
        return refusal("it is of the sim ", in_quotes(theirs.name), ", not ", in_quotes(ours.name));
    }
    if (theirs.version != ours.version) {
        return make_error(
            theirs.version > ours.version ? ErrorCode::newer_version : ErrorCode::conflict,
            "cannot re-simulate the replay: it was recorded by version ", theirs.version, " of ",
            in_quotes(ours.name), ", and this is version ", ours.version);
    }
    if (auto same = check_same_layout(*theirs.state, *ours.state); !same) {
        return refusal("in the state, ", same.error().message());
    }
    if (auto same = check_same_layout(*theirs.commands, *ours.commands); !same) {
        return refusal("in the commands, ", same.error().message());
    }
    if (history.skips_ticks()) return refusal("it skips ticks");
    auto sim =
        code.create(history.setup, history.code == &code ? history.decoded_setup.get() : nullptr);
    if (!sim) return refusal("in the setup, ", sim.error().message());

    SimInstance instance(std::move(*sim));
    const auto keyframes = history.keyframes.entries();
    for (std::size_t left = check_keyframes ? keyframes.size() : 1; left-- > 0;) {
        const Tick tick = keyframes[left].tick;
        // A run usually starts as its setup does.
        if (!check_keyframes && tick == 0 &&
            history.keyframes.bytes(keyframes[left]) == instance.state_.bytes()) {
            continue;
        }
        if (auto tried = instance.restore(tick, history.keyframes.bytes(keyframes[left])); !tried) {
            return refusal("at tick ", tick, ", ", tried.error().message());
        }
    }
    return instance;
}

uikit::Result<> SimInstance::restore(Tick tick, std::string_view state) {
    scratch_.assign_bytes(state);
    const uikit::detail::ScopeExit guard([this] { roll_back_if_torn(); });
    torn_ = true;
    auto restored = sim_->restore(scratch_);
    torn_ = false;
    if (!restored) return restored;
    tick_ = tick;
    systems_.clear();
    capture();
    previous_ = state_;
    previous_tick_ = tick;
    has_stepped_ = false;
    return {};
}

Tick SimInstance::start_for(const History& history, Tick target) const noexcept {
    // At least one step is left to take, which gives the target its events and its previous state.
    const Tick latest = std::max(target - 1, history.first());
    Tick start = history.keyframes.at_or_before(latest)->tick;
    if (const auto* waypoint = history.waypoints.at_or_before(latest))
        start = std::max(start, waypoint->tick);
    const bool is_on_the_way = tick_ <= latest || (tick_ == target && has_stepped_);
    return is_on_the_way ? std::max(start, tick_) : start;
}

uikit::Result<> SimInstance::go_to_start(const History& history, Tick target) {
    const Tick start = start_for(history, target);
    if (start == tick_) return {};
    const Keyframes& kept =
        history.keyframes.at(start) != nullptr ? history.keyframes : history.waypoints;
    const auto restored = restore(start, kept.bytes(*kept.at(start)));
    if (restored) return {};
    return bad_data("the sim refuses its state of tick ", start, ": ", restored.error().message());
}

uikit::Result<> SimInstance::approach(const History& history, Tick target) {
    const auto* packed = worth_unpacking(history, start_for(history, target), target);
    if (packed != nullptr && restore_packed(history, packed->tick)) return {};
    return go_to_start(history, target);
}

bool SimInstance::restore_packed(const History& history, Tick tick) {
    TickReader reader;
    const auto state = reader.stored_state(history, tick);
    return state && restore(tick, state->bytes());
}

void SimInstance::step(const History::Row& row, bool checkpoints) {
    const uikit::detail::ScopeExit guard([this] { roll_back_if_torn(); });
    torn_ = true;
    systems_.clear();
    sim_->step(row.commands, row.players, [&](std::string_view system) {
        if (!checkpoints) return;
        sim_->capture(scratch_);
        systems_.push_back({std::string(system), scratch_.hash()});
    });
    torn_ = false;
    has_stepped_ = true;
    ++tick_;
}

void SimInstance::roll_back_if_torn() {
    if (!std::exchange(torn_, false)) return;
    tick_ = captured_tick_;
    has_stepped_ = false;
    const auto restored = sim_->restore(state_);
    if (!restored) {
        UIKIT_MISTAKE(
            concat("Timeline: a step threw, and after_restore refuses the sim's own state of tick ",
                   tick_, ": ", restored.error().message()));
    }
}

void SimInstance::capture() {
    std::swap(previous_, state_);
    sim_->capture(state_);
    hash_ = state_.hash();
    previous_tick_ = std::exchange(captured_tick_, tick_);
}

Value SimInstance::state_of(Tick tick) const noexcept {
    if (tick == captured_tick_) return state_.root();
    return tick == previous_tick_ ? previous_.root() : Value();
}

std::size_t SimInstance::step_cost() const noexcept {
    return WorkBudget::cost_of_tick(state_.bytes().size());
}

void SimInstance::show(Tick tick, std::string_view state, Snapshot& previous) {
    state_.assign_bytes(state);
    std::swap(previous_, previous);
    hash_ = state_.hash();
    tick_ = captured_tick_ = tick;
}

std::optional<Divergence> SimInstance::check_against(const History& history) const {
    const History::Row row = history.row(tick_);
    const auto* keyframe = history.keyframes.at(tick_);
    const bool same_state =
        keyframe == nullptr || history.keyframes.bytes(*keyframe) == state_.bytes();
    if (row.hash == hash_ && same_state) return std::nullopt;

    TickReader reader;
    const auto found = reader.stored_state(history, tick_);
    const Value stored = found ? *found : state_.root();
    return Divergence{.tick = tick_,
                      .left_hash = row.hash != hash_ ? row.hash : hash_bytes(stored.bytes()),
                      .right_hash = hash_,
                      .system = first_differing_system(row.systems, systems_),
                      .fields = named_diff({history, stored, stored},
                                           {history, state_.root(), state_.root()}, tick_),
                      .fields_tick = tick_,
                      .unordered = unordered_paths(previous_.root())};
}

uikit::Result<std::optional<Divergence>> SimInstance::check_in_new_sim(const History& history,
                                                                       const History::Row& row) {
    auto sim = sim_->code().create(history.setup, stored_setup_.get());
    if (!sim) return sim.error();
    if (!stored_setup_) stored_setup_ = (*sim)->decoded_setup();
    SimInstance again(std::move(*sim));
    if (auto restored = again.restore(tick_ - 1, previous_.bytes()); !restored) {
        return bad_data("the sim refuses its own state of tick ", tick_ - 1, ": ",
                        restored.error().message());
    }
    const bool restores_exactly = again.state_ == previous_;
    if (restores_exactly) {
        again.step(row, !systems_.empty());
        again.capture();
    }
    const Snapshot& expected = restores_exactly ? state_ : previous_;
    if (again.state_ == expected) return std::nullopt;
    return Divergence{
        .tick = again.tick_,
        .left_hash = expected.hash(),
        .right_hash = again.hash_,
        .system = first_differing_system(systems_, again.systems_),
        .fields = named_diff({history, expected.root(), expected.root()},
                             {history, again.state_.root(), again.state_.root()}, again.tick_),
        .fields_tick = again.tick_,
        .unordered = unordered_paths(previous_.root())};
}

}  // namespace sim_bridge::detail
