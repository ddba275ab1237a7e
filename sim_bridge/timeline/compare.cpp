#include <sim_bridge/timeline/compare.hpp>

#include <sim_bridge/state/errors.hpp>
#include <sim_bridge/timeline/detail/sim_instance.hpp>

#include <algorithm>

namespace sim_bridge {
namespace {

std::string field_lines(const std::vector<Difference>& fields, std::size_t most) {
    std::string lines;
    for (std::size_t i = 0; i < std::min(fields.size(), most); ++i) {
        lines += "\n  " + fields[i].message();
    }
    return fields.size() > most ? lines + "\n  and more" : lines;
}

std::vector<Difference> diff_under(std::string_view name, const Value& left, const Value& right) {
    std::vector<Difference> fields = diff(left, right);
    for (Difference& field : fields) {
        const bool needs_dot = !field.path.empty() && !field.path.starts_with('[');
        field.path = concat(name, needs_dot ? "." : "", field.path);
    }
    return fields;
}

std::vector<Difference> diff_setups(const Replay& left, const Replay& right) {
    std::vector<Difference> fields;
    const auto add = [&](const char* name, auto describe) {
        if (describe(left) == describe(right)) return;
        fields.push_back({name, describe(left), describe(right)});
    };
    add("sim", [](const Replay& run) { return in_quotes(run.sim_name()); });
    add("version", [](const Replay& run) { return concat(run.sim_version()); });
    const auto setup = diff_under("setup", left.setup(), right.setup());
    fields.insert(fields.end(), setup.begin(), setup.end());
    add("ticks",
        [](const Replay& run) { return concat(run.first_tick(), " to ", run.last_tick()); });
    return fields;
}

Value known_state(const Run& run, Tick tick) {
    if (run.timeline == nullptr) return run.replay.keyframe(tick);
    const auto state = run.timeline->state_at(tick);
    return state ? *state : Value();
}

Divergence describe_divergence(const Run& left, const Run& right, Tick tick, Tick last) {
    const detail::History::Row a = left.replay.history().row(tick);
    const detail::History::Row b = right.replay.history().row(tick);
    Divergence divergence{tick, a.hash, b.hash, first_differing_system(a.systems, b.systems)};
    for (Tick later = tick; later <= last; ++later) {
        if (later != tick && !left.replay.keyframe(later) && !right.replay.keyframe(later))
            continue;
        const Value left_state = known_state(left, later);
        const Value right_state = known_state(right, later);
        if (!left_state || !right_state) continue;
        divergence.fields = diff(left_state, right_state);
        divergence.fields_tick = later;
        break;
    }
    return divergence;
}

}  // namespace

std::string Divergence::message(std::size_t max_fields) const {
    std::string text = concat("the states first differ at tick ", tick);
    if (!system.empty()) text += ", in the system " + in_quotes(system);
    text += concat(" (hash ", hash_text(left_hash), " vs ", hash_text(right_hash), ")");
    if (!fields.empty() && fields_tick != tick) {
        text += concat("\nthe next tick whose states are both known is ", fields_tick);
    }
    return text + field_lines(fields, max_fields);
}

std::string Comparison::message(std::size_t max_fields) const {
    std::string text;
    if (!setup.empty()) text += "the runs differ in" + field_lines(setup, max_fields) + '\n';
    if (!commands.empty()) {
        text += concat("the commands first differ at tick ", commands_tick,
                       field_lines(commands, max_fields), '\n');
    }
    if (divergence) return text + divergence->message(max_fields);
    if (shared_ticks == 0) return text + "the runs have no tick in common";
    return concat(text, "the states are equal at all ", shared_ticks, " shared ticks");
}

Comparison compare(const Run& left, const Run& right) {
    const Replay& a = left.replay;
    const Replay& b = right.replay;
    const Tick first = std::max(a.first_tick(), b.first_tick());
    const Tick last = std::min(a.last_tick(), b.last_tick());
    Comparison found{.setup = diff_setups(a, b),
                     .shared_ticks = std::max<Tick>(last - first + 1, 0)};
    for (Tick tick = first; tick <= last && !found.divergence; ++tick) {
        // A run does not know the commands that led to its first tick.
        if (tick > first && found.commands.empty() &&
            a.commands(tick).bytes() != b.commands(tick).bytes()) {
            found.commands = diff_under("commands", a.commands(tick), b.commands(tick));
            found.commands_tick = tick;
        }
        if (a.hash(tick) != b.hash(tick)) {
            found.divergence = describe_divergence(left, right, tick, last);
        }
    }
    return found;
}

uikit::Result<std::optional<Tick>> last_change(const AnyTimeline& timeline, std::string_view path,
                                               Tick from, Tick to) {
    const detail::History& history = timeline.replay().history();
    from = std::max(from, history.first());
    std::optional<Tick> found;
    std::string before;
    for (Tick end = std::min(to, history.last()); end > from && !found;) {
        const Tick start = std::max(from, history.keyframes.at_or_before(end - 1)->tick);
        for (Tick tick = start; tick <= end; ++tick) {
            const auto state = timeline.state_at(tick);
            if (!state) return state.error();
            const std::string_view now = state->find(path).bytes();
            if (tick > start && now != before) found = tick;
            before = now;
        }
        end = start;
    }
    return found;
}

}  // namespace sim_bridge
