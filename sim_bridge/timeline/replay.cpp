#include <sim_bridge/timeline/replay.hpp>

#include <sim_bridge/state/errors.hpp>

#include <algorithm>

namespace sim_bridge {

detail::History::Row Replay::row(std::string_view call, Tick tick) const {
    if (!history_.spans(tick)) {
        UIKIT_MISTAKE(concat("Replay::", call, ": tick ", tick, " is not one of its ticks, ",
                             first_tick(), " to ", last_tick()));
    }
    return history_.row_or_empty(tick);
}

std::uint64_t Replay::hash(Tick tick) const {
    return row("hash", tick).hash;
}

Value Replay::commands(Tick tick) const {
    return history_.type.commands->view(row("commands", tick).commands);
}

Players Replay::players(Tick tick) const {
    return row("players", tick).players;
}

std::span<const Note> Replay::notes(Tick tick) const {
    return row("notes", tick).notes;
}

std::span<const SystemHash> Replay::checkpoints(Tick tick) const {
    return row("checkpoints", tick).systems;
}

std::uint64_t Replay::event_marks(Tick tick) const {
    return row("event_marks", tick).marks;
}

Tick Replay::keyframe_tick_before(Tick tick) const noexcept {
    return history_.keyframes.at_or_before(std::max(tick, first_tick()))->tick;
}

}  // namespace sim_bridge
