#include <sim_bridge/battle/battle.hpp>
#include <sim_bridge/cli/commands.hpp>
#include <sim_bridge/content/scenario.hpp>
#include <sim_bridge/state/errors.hpp>
#include <sim_bridge/timeline/compare.hpp>
#include <sim_bridge/timeline/verify.hpp>
#include <uikit/io/json.hpp>

#include <algorithm>

namespace sim_bridge::cli {
namespace {

using battle::Battle;

uikit::Result<Replay> load_replay(const std::string& path) {
    auto replay = Replay::load(path);
    if (replay && replay->cut_short()) {
        const uikit::Problem note{{.file = path},
                                  concat("cut short after tick ", replay->last_tick())};
        std::fprintf(stderr, "%s\n", note.message().c_str());
    }
    return replay;
}

std::string describe_replay(const Replay& replay) {
    std::string keyframes;
    for (const Tick tick : replay.keyframe_ticks()) {
        keyframes += concat(keyframes.empty() ? "" : ", ", tick);
    }
    return concat(R"({"sim": )", uikit::detail::json_string(replay.sim_name()), R"(, "version": )",
                  replay.sim_version(), R"(, "ticks_per_second": )", replay.ticks_per_second(),
                  R"(, "first_tick": )", replay.first_tick(), R"(, "last_tick": )",
                  replay.last_tick(), R"(, "cut_short": )", replay.cut_short() ? "true" : "false",
                  R"(, "keyframes": [)", keyframes, "]}");
}

Outcome print_field(const std::string& path, Tick tick, const Value& state,
                    const std::string& field) {
    const Value value = state.find(field);
    if (!value) {
        return uikit::Error(ErrorCode::not_found, {.file = path},
                            concat("tick ", tick, " has no ", in_quotes(field)));
    }
    print_line(value.to_json());
    return true;
}

}  // namespace

Outcome verify_replay(const std::string& path, bool with_sync_test) {
    const auto replay = load_replay(path);
    if (!replay) return replay.error();
    const auto verdict =
        with_sync_test ? sync_test<Battle>(*replay) : sim_bridge::verify_replay<Battle>(*replay);
    if (!verdict) return uikit::Error({.file = path}, verdict.error().message());
    print_line(verdict->divergence
                   ? "failed: " + verdict->divergence->message()
                   : concat("ok: ", verdict->comparisons, " comparisons, final hash ",
                            hash_text(replay->hash(replay->last_tick()))));
    return !verdict->divergence;
}

Outcome diff_replays(const std::string& left_path, const std::string& right_path) {
    const auto left = load_replay(left_path);
    if (!left) return left.error();
    const auto right = load_replay(right_path);
    if (!right) return right.error();

    Comparison found = compare(*left, *right);
    if (const auto& first = found.divergence; first && first->fields_tick != first->tick) {
        // The files lack that tick's states. If they are the stock battle's, it can work them out.
        const auto a = Timeline<Battle>::open(*left);
        const auto b = Timeline<Battle>::open(*right);
        found = compare(a ? Run(*a) : Run(*left), b ? Run(*b) : Run(*right));
    }
    print_line(found.message());
    return found.same();
}

Outcome inspect_replay(const std::string& path, std::optional<Tick> tick,
                       const std::string& field) {
    const auto replay = load_replay(path);
    if (!replay) return replay.error();
    if (!tick) {
        print_line(describe_replay(*replay));
        return true;
    }
    auto playable = Timeline<Battle>::open(*replay);
    const AnyTimeline timeline =
        playable ? std::move(*playable) : AnyTimeline::without_sim(*replay);
    const auto state = timeline.state_at(*tick);
    if (!state) return uikit::Error({.file = path}, state.error().message());
    return print_field(path, *tick, *state, field);
}

}  // namespace sim_bridge::cli
