#include <sim_bridge/timeline/compare.hpp>

#include <sim_bridge/state/errors.hpp>
#include <sim_bridge/timeline/detail/named_diff.hpp>
#include <sim_bridge/timeline/detail/tick_reader.hpp>
#include <uikit/text/spelling.hpp>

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

std::vector<Difference> under(std::string_view name, std::vector<Difference> fields) {
    const auto prefix = [&](std::string& path) {
        path = concat(name, path.empty() || path.starts_with('[') ? "" : ".", path);
    };
    for (Difference& field : fields) {
        prefix(field.path);
        if (!field.named_path.empty()) prefix(field.named_path);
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
    const auto setup = under(
        "setup", diff(left.setup(), right.setup(), Namer(left.names()), Namer(right.names())));
    fields.insert(fields.end(), setup.begin(), setup.end());
    add("ticks",
        [](const Replay& run) { return concat(run.first_tick(), " to ", run.last_tick()); });
    return fields;
}

std::string sender_text(int player) {
    return player == no_player ? "the game" : concat("player ", player);
}

std::string players_text(std::uint64_t players) {
    std::string text;
    for (int player = 0; player < max_players; ++player) {
        if (((players >> player) & 1U) != 0) text += concat(text.empty() ? "" : ", ", player);
    }
    return '[' + text + ']';
}

std::vector<Difference> diff_inputs(const Replay& left, const Replay& right, Tick tick) {
    const Value ours = left.commands(tick);
    const Value theirs = right.commands(tick);
    std::vector<Difference> fields;
    if (ours.bytes() != theirs.bytes()) {
        fields = under("commands", detail::named_diff({left.history(), ours, {}},
                                                      {right.history(), theirs, {}}, tick));
    }

    const Players a = left.players(tick);
    const Players b = right.players(tick);
    for (std::size_t i = 0; i < std::min(ours.size(), theirs.size()) && fields.size() < 100; ++i) {
        if (a.sender(i) == b.sender(i)) continue;
        fields.push_back(
            {concat("senders[", i, ']'), sender_text(a.sender(i)), sender_text(b.sender(i))});
    }
    if (a.left != b.left)
        fields.push_back({"players.left", players_text(a.left), players_text(b.left)});
    if (a.joined != b.joined)
        fields.push_back({"players.joined", players_text(a.joined), players_text(b.joined)});
    return fields;
}

/// The states that one side of a comparison knows.
class KnownStates {
public:
    explicit KnownStates(const Run& run) : run_(run) {}

    [[nodiscard]] bool stores(Tick tick) const {
        return run_.replay.state_tick_before(tick) == tick;
    }
    [[nodiscard]] bool may_know(Tick tick) const {
        return stores(tick) || (run_.timeline != nullptr && run_.timeline->has_sim());
    }
    Value at(Tick tick) {
        const auto state = run_.timeline != nullptr
                               ? run_.timeline->state_at(tick)
                               : reader_.stored_state(run_.replay.history(), tick);
        return state ? *state : Value();
    }

private:
    Run run_;
    detail::TickReader reader_;
};

/// A system is to blame only if the states were equal when it began.
std::string guilty_system(const Replay& left, const Replay& right, Tick tick,
                          std::optional<Tick> last_equal) {
    const auto ours = left.checkpoints(tick);
    const auto theirs = right.checkpoints(tick);
    const bool began_equal = (last_equal && left.next_tick(*last_equal) == tick &&
                              right.next_tick(*last_equal) == tick) ||
                             (!ours.empty() && !theirs.empty() && ours[0].hash == theirs[0].hash);
    return began_equal ? detail::first_differing_system(ours, theirs) : std::string();
}

Divergence describe_divergence(const Run& left, const Run& right, Tick tick, Tick last) {
    Divergence divergence{tick, left.replay.hash(tick), right.replay.hash(tick)};
    KnownStates ours(left);
    KnownStates theirs(right);
    // A forged file may have no state that can be read, and each try may unpack many.
    int tries_left = 8;
    for (Tick later = tick; later <= last && tries_left > 0; later = left.replay.next_tick(later)) {
        if (later != tick && !ours.stores(later) && !theirs.stores(later)) continue;
        if (!ours.may_know(later) || !theirs.may_know(later)) continue;
        const Value left_state = ours.at(later);
        const Value right_state = theirs.at(later);
        --tries_left;
        if (!left_state || !right_state) continue;
        divergence.fields =
            detail::named_diff({left.replay.history(), left_state, left_state},
                               {right.replay.history(), right_state, right_state}, later);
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
    text += field_lines(fields, max_fields);
    if (unordered.empty()) return text;
    const std::vector<std::string_view> paths(unordered.begin(), unordered.end());
    return concat(text, "\na restore reorders an unordered container: if the step iterates over ",
                  uikit::detail::list_names(paths), ", make it a std::map or a std::set");
}

std::string Comparison::message(std::size_t max_fields) const {
    std::string text;
    if (!setup.empty()) text += "the runs differ in" + field_lines(setup, max_fields) + '\n';
    if (!commands.empty()) {
        text += concat("the commands first differ at tick ", commands_tick,
                       field_lines(commands, max_fields), '\n');
    }
    if (divergence && !last_equal_tick && divergence->tick > 0) {
        text += "the runs differ from their first shared tick, so the cause may be earlier\n";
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
    Comparison found{.setup = diff_setups(a, b)};
    for (Tick tick = a.next_tick(first - 1); tick <= last; tick = a.next_tick(tick)) {
        if (!b.has_tick(tick)) continue;
        ++found.shared_ticks;
        if (found.divergence) continue;
        // A run does not know the commands that led to its first tick.
        if (tick > first && found.commands.empty()) {
            found.commands = diff_inputs(a, b, tick);
            if (!found.commands.empty()) found.commands_tick = tick;
        }
        if (a.hash(tick) == b.hash(tick)) {
            found.last_equal_tick = tick;
        } else {
            found.divergence = describe_divergence(left, right, tick, last);
            found.divergence->system = guilty_system(a, b, tick, found.last_equal_tick);
        }
    }
    return found;
}

}  // namespace sim_bridge
