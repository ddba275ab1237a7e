#include <sim_bridge/cli/commands.hpp>
#include <sim_bridge/cli/open_replay.hpp>
#include <sim_bridge/state/errors.hpp>
#include <sim_bridge/state/namer.hpp>
#include <sim_bridge/state/schema.hpp>
#include <uikit/io/json.hpp>

#include <algorithm>

namespace sim_bridge::cli {
namespace {

using uikit::detail::json_string;

/// JSON text has no line break of its own inside a string.
std::string on_one_line(std::string_view json) {
    std::string line;
    for (std::size_t at = 0; at < json.size(); ++at) {
        if (json[at] != '\n') {
            line += json[at];
            continue;
        }
        if (line.ends_with(',')) line += ' ';
        at = json.find_first_not_of(' ', at + 1) - 1;
    }
    return line;
}

/// Adds `"path": value` for each value that `rest` leads to from `value`, which is at `path`.
void add_matches(const Namer& namer, const Value& value, const std::string& path,
                 std::string_view rest, std::string& json) {
    constexpr std::string_view every = "[*]";
    const std::size_t star = rest.find(every);
    const std::string raw = namer.raw_path(value, rest.substr(0, star));
    const Value found = value.find(raw);
    if (!found) return;
    const std::string steps = namer.named_path(value, raw);
    const bool needs_dot = !path.empty() && !steps.empty() && steps[0] != '[' && steps[0] != '.';
    const std::string here = concat(path, needs_dot ? "." : "", steps);
    if (star == std::string_view::npos) {
        json += concat(json.empty() ? "" : ",", "\n  ", json_string(here), ": ",
                       on_one_line(namer.to_json(found)));
        return;
    }
    found.each([&](const Part& part) {
        std::string row = here;
        namer.append_step(row, part);
        add_matches(namer, part.value, row, rest.substr(star + every.size()), json);
    });
}

/// The value at a path as JSON, or an object of all that a path with `[*]` leads to.
std::optional<std::string> field_as_json(const Namer& namer, const Value& root,
                                         std::string_view field) {
    if (field.find("[*]") == std::string_view::npos) {
        const Value value = root.find(namer.raw_path(root, field));
        return value ? std::optional(namer.to_json(value)) : std::nullopt;
    }
    std::string json;
    add_matches(namer, root, "", field, json);
    if (!json.empty()) return '{' + json + "\n}";
    // An empty table is an answer, and a path that leads nowhere is not.
    const Value table = root.find(namer.raw_path(root, field.substr(0, field.find("[*]"))));
    const bool is_empty =
        table.size() == 0 && (table.kind() == Kind::list || table.kind() == Kind::map);
    return is_empty ? std::optional<std::string>("{}") : std::nullopt;
}

std::string describe_replay(const Replay& replay) {
    std::vector<Tick> stored;
    std::size_t ticks = 0;
    for (Tick tick = replay.first_tick(); tick <= replay.last_tick();
         tick = replay.next_tick(tick)) {
        ++ticks;
        if (replay.state_tick_before(tick) == tick) stored.push_back(tick);
    }
    std::string json = concat(
        R"({"sim": )", json_string(replay.sim_name()), R"(, "version": )", replay.sim_version(),
        R"(, "ticks_per_second": )", replay.ticks_per_second(), R"(, "first_tick": )",
        replay.first_tick(), R"(, "last_tick": )", replay.last_tick(), R"(, "cut_short": )",
        replay.cut_short() ? "true" : "false", R"(, "run": )", replay.run(), R"(, "runs": )",
        replay.run_count(), R"(, "ticks": )", ticks, R"(, "states": )", stored.size());
    if (stored.size() < ticks) {
        json += R"(, "keyframes": [)";
        for (const Tick tick : stored) json += concat(tick == stored.front() ? "" : ", ", tick);
        json += ']';
    }
    return json + '}';
}

class Inspection {
public:
    Inspection(const InspectRequest& request, AnyTimeline timeline)
        : request_(request),
          timeline_(std::move(timeline)),
          replay_(timeline_.replay()),
          namer_(request.raw ? Names() : replay_.names()) {}

    Outcome print_setup() const {
        const auto json = field_as_json(namer_, replay_.setup(), request_.field);
        if (!json) return no_such_field("the setup has", replay_.setup());
        print_line(*json);
        return true;
    }

    Outcome print_state(Tick tick) {
        if (auto read = look_at(tick); !read) return read.error();
        const auto json = field_as_json(namer_, state_.root(), request_.field);
        if (!json) return no_such_field(concat("tick ", tick, " has"), state_.root());
        print_line(*json);
        return true;
    }

    Outcome print_states(Tick first, Tick last) {
        bool found = false;
        for (Tick tick = replay_.next_tick(first - 1); tick <= last;
             tick = replay_.next_tick(tick)) {
            if (!knows_state(tick)) continue;
            if (auto read = look_at(tick); !read) return read.error();
            const auto json = field_as_json(namer_, state_.root(), request_.field);
            if (json) print_entry(tick, concat(R"("value": )", on_one_line(*json)));
            found = found || json;
        }
        if (found) return true;
        return no_such_field(concat("the stored states of ticks ", first, " to ", last, " have"),
                             state_.root());
    }

    Outcome print_happenings(Tick first, Tick last) {
        for (Tick tick = replay_.next_tick(first - 1); tick <= last;
             tick = replay_.next_tick(tick)) {
            if (request_.commands) print_commands(tick);
            if (!request_.events) continue;
            if (auto printed = print_events(tick); !printed) return printed.error();
            print_notes(tick);
        }
        return true;
    }

private:
    [[nodiscard]] bool knows_state(Tick tick) const {
        return timeline_.has_sim() || replay_.state_tick_before(tick) == tick;
    }

    /// Keeps a copy of the state, since to name the dead reads others.
    uikit::Result<> look_at(Tick tick) {
        if (state_tick_ == tick) return {};
        const auto state = timeline_.state_at(tick);
        if (!state) return state.error();
        state_ = Snapshot(replay_.history().type.state, state->bytes());
        state_tick_ = tick;
        namer_.look_at(state_.root());
        if (!request_.commands && !request_.events) name_the_dead(tick, state_.root());
        return {};
    }

    void look_near(Tick tick) {
        if (namer_.names().empty()) return;
        // A state that cannot be read costs only the names of its entities.
        static_cast<void>(look_at(knows_state(tick) ? tick : replay_.state_tick_before(tick)));
    }

    void name_the_dead(Tick tick, const Value& value) {
        std::vector<EntityRef> mentioned;
        namer_.add_references(mentioned, value);
        name_the_dead(tick, mentioned);
    }

    void name_the_dead(Tick tick, std::span<const EntityRef> mentioned) {
        const auto earlier = [this](Tick wanted) {
            const auto state = timeline_.state_at(
                knows_state(wanted) ? wanted : replay_.state_tick_before(wanted));
            return state ? *state : Value();
        };
        namer_.recall(mentioned,
                      {.first = replay_.first_tick(), .last = tick, .state_at = earlier});
        // For those that the search missed, each state is read, at most once in all.
        for (const EntityRef entity : mentioned) {
            for (; !namer_.knows(entity) && unread_ < tick; unread_ = replay_.next_tick(unread_)) {
                if (knows_state(unread_)) namer_.remember(earlier(unread_));
            }
        }
    }

    void print_commands(Tick tick) {
        const Players players = replay_.players(tick);
        for (int player = 0; player < max_players; ++player) {
            if (players.has_left(player)) print_entry(tick, concat(R"("left": )", player));
            if (players.has_joined(player)) print_entry(tick, concat(R"("joined": )", player));
        }
        const Value commands = replay_.commands(tick);
        if (commands.size() == 0) return;
        look_near(tick);
        name_the_dead(tick, commands);
        commands.each([&](const Part& command) {
            const int sender = players.sender(command.index);
            print_entry(tick,
                        concat(R"("sender": )", sender == no_player ? "null" : concat(sender),
                               R"(, "command": )", on_one_line(namer_.to_json(command.value))));
        });
    }

    uikit::Result<> print_events(Tick tick) {
        const auto found = timeline_.events_at(tick);
        if (!found) return found.error();
        if (!*found && replay_.event_marks(tick) != 0) {
            return make_error(ErrorCode::not_found, "the events of tick ", tick,
                              " are not in the file");
        }
        if (found->size() == 0) return {};
        const Snapshot events(replay_.history().type.events, found->bytes());
        look_near(tick);
        name_the_dead(tick, events.root());
        events.root().each([&](const Part& event) {
            print_entry(tick, R"("event": )" + on_one_line(namer_.to_json(event.value)));
        });
        return {};
    }

    void print_notes(Tick tick) {
        for (const Note& note : replay_.notes(tick)) {
            const std::string about = note.entity ? json_string(subject_of(note, tick)) : "null";
            print_entry(tick,
                        concat(R"("about": )", about, R"(, "note": )", json_string(note.text)));
        }
    }

    std::string subject_of(const Note& note, Tick tick) {
        const EntityRef entity = namer_.entity(note.table, note.entity.value_or(0));
        if (!entity)
            return concat(note.table, note.table.empty() ? "" : " ", note.entity.value_or(0));
        look_near(tick);
        name_the_dead(tick, std::span(&entity, 1));
        return namer_.name(entity);
    }

    static void print_entry(Tick tick, std::string_view members) {
        print_line(concat(R"({"tick": )", tick, ", ", members, '}'));
    }

    [[nodiscard]] uikit::Error no_such_field(std::string_view who_has, const Value& root) const {
        if (!root) return make_error(ErrorCode::not_found, "no state is stored for those ticks");
        const auto type = detail::type_at(root.schema(), root.type(), request_.field);
        return make_error(ErrorCode::not_found, who_has, " no ", in_quotes(request_.field),
                          type ? "" : ": " + type.error().message());
    }

    const InspectRequest& request_;
    AnyTimeline timeline_;
    const Replay& replay_;
    Namer namer_;
    Snapshot state_;
    std::optional<Tick> state_tick_;
    Tick unread_ = replay_.first_tick();
};

Outcome inspect(const InspectRequest& request, Replay replay) {
    const bool lists = request.commands || request.events;
    if (!request.ticks && !request.setup && !lists) {
        print_line(describe_replay(replay));
        return true;
    }
    const TickRange ticks =
        request.ticks.value_or(TickRange{.first = replay.first_tick(), .last = max_tick});
    const Tick last = std::min(ticks.last.value_or(ticks.first), replay.last_tick());
    if (last < std::max(ticks.first, replay.first_tick())) {
        return make_error(ErrorCode::not_found, "there is no tick ", ticks.first,
                          ": the ticks are ", replay.first_tick(), " to ", replay.last_tick());
    }

    Inspection inspection(request, readable(std::move(replay)));
    if (request.setup) return inspection.print_setup();
    if (lists) return inspection.print_happenings(ticks.first, last);
    return ticks.last ? inspection.print_states(ticks.first, last)
                      : inspection.print_state(ticks.first);
}

}  // namespace

Outcome inspect_replay(const InspectRequest& request) {
    auto replay = load_replay(request.path, request.run);
    if (!replay) return replay.error();
    Outcome outcome = inspect(request, std::move(*replay));
    if (outcome) return outcome;
    return uikit::Error(outcome.error().code(), {.file = request.path}, outcome.error().message());
}

}  // namespace sim_bridge::cli
