#include <sim_bridge/timeline/detail/playback.hpp>

#include <algorithm>
#include <bit>
#include <cstdlib>

// A scrub is a seek that has been made cheap beforehand. A reader's sim, which nobody watches,
// works toward the target and leaves waypoints at 1, 2, 4, 8... ticks before it. So the playhead
// gets there in one restore and a step, and the ticks just before it are cheap to go back to.
namespace sim_bridge::detail {
namespace {

/// Whether showing `tick` on the way to `target` is a great gain on showing `shown`.
bool is_much_nearer(Tick tick, Tick shown, Tick target) {
    return tick < target && 2 * (target - tick) < std::abs(target - shown);
}

}  // namespace

void Playback::continue_scrub() {
    const auto keep_alive = shared_from_this();
    while (destination && !moving) {
        const Tick target = *destination;
        if (target == instance.tick()) return destination.reset();
        if (!(has_sim() ? scrub_stage(target) : scrub_stored_stage(target))) return;
    }
}

bool Playback::scrub_stage(Tick target) {
    // The cost of a seek, or of more than a frame if it takes more.
    const auto cost_of_seek = [&](Tick to) {
        const Tick start = instance.start_for(history(), to);
        const std::size_t most = budget.per_frame() / instance.step_cost() + 1;
        return (start == instance.tick() ? 0 : instance.restore_cost()) +
               static_cast<std::size_t>(
                   std::min<std::uint64_t>(static_cast<std::uint64_t>(to - start), most)) *
                   instance.step_cost();
    };
    const Tick start = instance.start_for(history(), target);
    if (target - start <= 1 || cost_of_seek(target) <= budget.per_frame()) {
        if (!budget.take(cost_of_seek(target))) return false;
        go_to(target, true);
        return true;
    }

    const auto* packed = history().packed.at_or_before(target - 1);
    Tick keyframe = history().keyframes.at_or_before(target - 1)->tick;
    if (packed != nullptr)
        keyframe = std::max(keyframe, history().packed.first_of_chain(*packed).tick);
    if (is_much_nearer(keyframe + 1, instance.tick(), target)) {
        if (instance.start_for(history(), keyframe + 1) < keyframe)
            return make_waypoint(keyframe, target);
        if (!budget.take(cost_of_seek(keyframe + 1))) return false;
        stop_over(keyframe + 1, target);
        return true;
    }
    if (packed != nullptr && packed->tick > start) return make_waypoint(packed->tick, target);
    const auto between = static_cast<std::uint64_t>(target - start - 1);
    return make_waypoint(target - static_cast<Tick>(std::bit_floor(between)), target);
}

bool Playback::make_waypoint(Tick tick, Tick target) {
    if (!playhead_reader.prepare_state(history(), tick, budget)) return false;
    if (const auto state = playhead_reader.state(history(), tick)) {
        keep_waypoint(tick, state->bytes(), target);
    } else {
        go_to(target, true);  // which finds and reports what is wrong
    }
    return true;
}

bool Playback::scrub_stored_stage(Tick target) {
    // Showing a tick reads the state before it, and then its own.
    const auto can_show = [&](Tick tick) {
        return playhead_reader.prepare_stored(history(), history().state_tick_before(tick - 1),
                                              budget) &&
               budget.take(instance.step_cost());
    };
    const auto* packed = history().packed.at_or_before(target - 1);
    const Tick cheap =
        packed != nullptr ? history().packed.first_of_chain(*packed).tick + 1 : target;
    // A small game's chain unpacks within a frame, and then no other tick is shown first.
    const bool is_slow = static_cast<std::uint64_t>(target - cheap) >
                         2 * (budget.per_frame() / instance.step_cost());
    if (is_slow && is_much_nearer(cheap, instance.tick(), target)) {
        if (!can_show(cheap)) return false;
        stop_over(cheap, target);
    } else {
        if (!can_show(target)) return false;
        go_to(target, true);
    }
    return true;
}

void Playback::stop_over(Tick tick, Tick target) {
    const std::uint64_t before = revision;
    go_to(tick, true);
    // A listener may have had plans of its own, or the seek may have failed.
    if (!destination && instance.tick() == tick && revision == before) destination = target;
}

void Playback::keep_waypoint(Tick tick, std::string_view state, Tick target) {
    constexpr std::size_t most_waypoints = 16;
    Keyframes& waypoints = history().waypoints;
    const std::size_t most_bytes = options.keyframe_budget / 4;
    if (waypoints.entries().empty())
        waypoints.reserve(std::min(most_bytes, 2 * most_waypoints * state.size()));
    while (!waypoints.entries().empty() && (waypoints.entries().size() == most_waypoints ||
                                            waypoints.total_bytes() + state.size() > most_bytes)) {
        // Those past the target go first, then those that are farthest before it.
        const auto entries = waypoints.entries();
        const Tick spare = entries.back().tick >= target ? entries.back().tick : entries[0].tick;
        waypoints.keep_if([&](Tick kept) { return kept != spare; });
    }
    waypoints.add(tick, state);
}

}  // namespace sim_bridge::detail
