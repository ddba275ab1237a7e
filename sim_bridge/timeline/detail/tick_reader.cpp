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
    if (history.code == nullptr || !history.has(tick) || history.state_tick_before(tick) == tick) {
        return stored_state(history, tick);
    }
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
    if (history.code == nullptr || !history.code->type.events || tick == history.first()) {
        return Value();
    }
    if (auto simulated = simulate(history, tick); !simulated) return simulated.error();
    sim_->sim().capture_events(events_);
    return events_.root();
}

uikit::Result<> TickReader::simulate(const History& history, Tick tick) {
    if (!sim_) {
        auto opened = SimInstance::open(*history.code, history);
        if (!opened) return opened.error();
        sim_ = std::move(*opened);
    }
    if (sim_->tick() != tick) {
        // A sim that has gone astray finds its way back at the next keyframe.
        const auto* keyframe = history.keyframes.at(sim_->tick());
        if (keyframe != nullptr && sim_->hash() != history.row(keyframe->tick).hash) {
            auto restored = sim_->restore(keyframe->tick, history.keyframes.bytes(*keyframe));
            if (!restored) return restored;
        }
        if (auto near = sim_->approach(history, tick); !near) return near;
        while (sim_->tick() < tick) sim_->step(history.row(sim_->tick() + 1));
        sim_->capture();
    }
    if (sim_->hash() == history.row(tick).hash) return {};
    return make_error(ErrorCode::conflict, "tick ", tick, " does not come out as it was recorded");
}

}  // namespace sim_bridge::detail
