#include <sim_bridge/timeline/detail/tick_reader.hpp>

#include <sim_bridge/state/errors.hpp>
#include <sim_bridge/timeline/detail/value_limits.hpp>

namespace sim_bridge::detail {
namespace {

uikit::Error no_such_tick(const History& history, Tick tick) {
    return make_error(ErrorCode::not_found, "there is no tick ", tick, ": the ticks are ",
                      history.first(), " to ", history.last());
}

uikit::Error no_stored_state(const History& history, Tick tick) {
    if (!history.spans(tick)) return no_such_tick(history, tick);
    const std::optional<Tick> after = history.state_tick_after(tick);
    return make_error(ErrorCode::not_found, "tick ", tick,
                      history.has(tick) ? " has no stored state" : " was not recorded",
                      "; the nearest stored state is at tick ", history.state_tick_before(tick),
                      after ? concat(" or ", *after) : "");
}

uikit::Error unreadable(std::string_view part, Tick tick, const uikit::Error& cause) {
    return make_error(cause.code(), "cannot read the ", part, " of tick ", tick, ": ",
                      cause.message());
}

bool simulates_state(const History& history, Tick tick) {
    return history.code != nullptr && history.has(tick) && history.state_tick_before(tick) != tick;
}

bool simulates_events(const History& history, Tick tick) {
    return history.code != nullptr && history.code->type.events && history.has(tick) &&
           tick != history.first() && history.row(tick).events.empty();
}

/// A failure counts, since reading the tick will then report it at once.
bool is_settled(const uikit::Result<bool>& arrived) {
    return !arrived || *arrived;
}

/// What a tick costs, judged by the nearest state whose size is known.
std::size_t usual_cost(const History& history, Tick tick) {
    return WorkBudget::cost_of_tick(history.keyframes.at_or_before(tick)->size);
}

}  // namespace

uikit::Result<Value> TickReader::stored_state(const History& history, Tick tick) {
    const Schema& schema = *history.type.state;
    if (const auto* keyframe = history.keyframes.at(tick)) {
        return schema.view(history.keyframes.bytes(*keyframe));
    }
    const auto* entry = history.packed.at_or_before(tick);
    if (entry == nullptr || entry->tick != tick) return no_stored_state(history, tick);

    const auto bytes = cursor_.read(history.packed, entry->frame);
    if (!bytes) return unreadable("state", tick, bytes.error());
    if (checked_frame_ != entry->frame) {
        const uikit::Result<> sound = hash_bytes(*bytes) == history.row(tick).hash
                                          ? ValueLimits(schema).check(*bytes)
                                          : bad_data("it does not match the tick's hash");
        if (!sound) return unreadable("state", tick, sound.error());
        checked_frame_ = entry->frame;
    }
    return schema.view(*bytes);
}

uikit::Result<Value> TickReader::state(const History& history, Tick tick) {
    if (!simulates_state(history, tick)) return stored_state(history, tick);
    if (auto simulated = simulate(history, tick); !simulated) return simulated.error();
    return sim_->state().root();
}

uikit::Result<Value> TickReader::events(const History& history, Tick tick) {
    if (!history.spans(tick)) return no_such_tick(history, tick);
    const Schema* const schema = history.type.events.get();
    const History::Row row = history.row_or_empty(tick);
    if (!row.events.empty()) {
        const auto sound = ValueLimits(*schema).check(row.events);
        if (!sound) return unreadable("events", tick, sound.error());
        return schema->view(row.events);
    }
    if (!simulates_events(history, tick)) return Value();
    if (auto simulated = simulate(history, tick); !simulated) return simulated.error();
    sim_->sim().capture_events(events_);
    return events_.root();
}

bool TickReader::prepare_stored(const History& history, Tick tick, WorkBudget& budget) {
    const auto* entry = history.packed.at_or_before(tick);
    if (entry == nullptr || entry->tick != tick || history.keyframes.at(tick) != nullptr)
        return true;
    // Unpacking a state is several times quicker than a step, and checking it is not.
    const std::size_t cost = usual_cost(history, tick);
    for (std::size_t next = cursor_.next_toward(history.packed, entry->frame); next <= entry->frame;
         ++next) {
        if (!budget.take(next == entry->frame ? cost : cost / 4)) return false;
        if (!cursor_.read(history.packed, next)) break;
    }
    return true;
}

bool TickReader::prepare_state(const History& history, Tick tick, WorkBudget& budget) {
    if (!simulates_state(history, tick)) return prepare_stored(history, tick, budget);
    return is_settled(step_toward(history, tick, budget));
}

bool TickReader::prepare(const History& history, Tick tick, WorkBudget& budget) {
    if (simulates_events(history, tick) && !is_settled(step_toward(history, tick, budget)))
        return false;
    return prepare_state(history, tick, budget);
}

const AnySim* TickReader::sim_at(const History& history, Tick tick, WorkBudget& budget) {
    if (history.code == nullptr || !history.has(tick)) return nullptr;
    const uikit::Result<bool> arrived = step_toward(history, tick, budget);
    return arrived && *arrived ? &sim_->sim() : nullptr;
}

Value TickReader::state_at_hand(Tick tick) const noexcept {
    return sim_ ? sim_->state_of(tick) : Value();
}

uikit::Result<bool> TickReader::approach(const History& history, Tick tick, WorkBudget& budget) {
    const Tick start = sim_->start_for(history, tick);
    const auto* packed = worth_unpacking(history, start, tick);
    if (packed != nullptr && packed->frame != damaged_frame_) {
        if (!for_sim_) for_sim_ = std::make_unique<TickReader>();
        if (!for_sim_->prepare_stored(history, packed->tick, budget) ||
            !budget.take(sim_->restore_cost())) {
            return false;
        }
        const auto state = for_sim_->stored_state(history, packed->tick);
        if (state && sim_->restore(packed->tick, state->bytes())) return true;
        damaged_frame_ = packed->frame;
    }
    if (start != sim_->tick() && !budget.take(sim_->restore_cost())) return false;
    if (auto there = sim_->go_to_start(history, tick); !there) return there.error();
    return true;
}

uikit::Result<bool> TickReader::step_toward(const History& history, Tick tick, WorkBudget& budget) {
    if (!sim_) {
        if (!budget.take(4 * usual_cost(history, tick))) return false;
        auto opened = SimInstance::open(*history.code, history);
        if (!opened) return opened.error();
        sim_ = std::move(*opened);
    }
    // A sim that has gone astray finds its way back at the next keyframe.
    const auto* keyframe = sim_->tick() != tick ? history.keyframes.at(sim_->tick()) : nullptr;
    if (keyframe != nullptr && sim_->hash() != history.row(keyframe->tick).hash) {
        auto restored = sim_->restore(keyframe->tick, history.keyframes.bytes(*keyframe));
        if (!restored) return restored.error();
    }
    if (auto begun = approach(history, tick, budget); !begun || !*begun) return begun;
    while (sim_->tick() < tick) {
        if (!budget.take(sim_->step_cost())) return false;
        sim_->step(history.row(sim_->tick() + 1));
        // The state before the tick names those who left in it.
        if (sim_->tick() + 1 >= tick) sim_->capture();
    }
    if (!sim_->state_of(tick)) sim_->capture();
    return true;
}

uikit::Result<> TickReader::simulate(const History& history, Tick tick) {
    WorkBudget unlimited;
    if (auto there = step_toward(history, tick, unlimited); !there) return there.error();
    if (sim_->hash() == history.row(tick).hash) return {};
    return make_error(ErrorCode::conflict, "tick ", tick, " does not come out as it was recorded");
}

}  // namespace sim_bridge::detail
