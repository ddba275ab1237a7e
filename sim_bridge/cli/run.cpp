#include <demo_app/startup/data_folder.hpp>
#include <sim_bridge/battle/battle.hpp>
#include <sim_bridge/cli/commands.hpp>
#include <sim_bridge/content/scenario.hpp>
#include <sim_bridge/state/errors.hpp>
#include <sim_bridge/timeline/recorder.hpp>
#include <sim_bridge/timeline/timeline.hpp>
#include <uikit/io/file.hpp>
#include <uikit/io/json.hpp>

namespace sim_bridge::cli {
namespace {

using battle::Battle;

std::string scenario_path(const std::string& given) {
    const auto is_file = [](const std::string& path) {
        std::error_code unknown;
        return std::filesystem::is_regular_file(uikit::detail::to_path(path), unknown);
    };
    const std::string shipped = concat(startup::data_folder(), "/battle/", given, ".json");
    const bool is_name = given.find_first_of("./\\") == std::string::npos;
    return is_name && is_file(shipped) ? shipped : given;
}

std::string json_result(const Timeline<Battle>& timeline) {
    using uikit::detail::json_string;
    const Battle& battle = timeline.sim();
    const auto& teams = battle.rules().teams;
    std::string survivors;
    for (std::size_t team = 0; team < teams.size(); ++team) {
        survivors += concat(team == 0 ? "" : ", ", json_string(teams[team].name.id), ": ",
                            battle.survivors(static_cast<battle::Team>(team)));
    }
    const auto winner = battle.winner();
    return concat(R"({"seed": )", battle.setup().seed, R"(, "ticks": )", timeline.tick(),
                  R"(, "hash": ")", hash_text(timeline.hash()), R"(", "finished": )",
                  battle.finished() ? "true" : "false", R"(, "winner": )",
                  winner ? json_string(teams[*winner].name.id) : "null", R"(, "survivors": {)",
                  survivors, "}}");
}

std::string plain_result(const Timeline<Battle>& timeline) {
    const Battle& battle = timeline.sim();
    std::string result = battle.finished() ? "a draw" : "undecided";
    if (const auto winner = battle.winner()) {
        result = concat(uikit::detail::printable(battle.rules().teams[*winner].name.id),
                        " won with ", battle.survivors(*winner), " left");
    }
    return concat("seed ", battle.setup().seed, ": ", result, " after ", timeline.tick(),
                  " ticks, hash ", hash_text(timeline.hash()));
}

Outcome run_battle(const RunRequest& request, Battle battle) {
    Timeline<Battle> timeline(
        std::move(battle),
        {.keyframe_budget = 0, .checkpoints = request.checkpoints, .sync_test = request.sync_test});
    std::optional<Recorder> recorder;
    if (!request.record.empty()) {
        auto started = Recorder::start(timeline, request.record, {request.keyframe_interval});
        if (!started) return started.error();
        recorder = std::move(*started);
    }
    while (timeline.tick() < request.ticks && !timeline.at_end() && !timeline.divergence()) {
        timeline.step();
    }
    if (recorder) {
        if (const auto written = recorder->finish(); !written) return written.error();
    }
    if (timeline.divergence()) {
        return make_error(ErrorCode::conflict, "the sync test failed for seed ",
                          timeline.sim().setup().seed, ": ", timeline.divergence()->message());
    }
    print_line(request.json ? json_result(timeline) : plain_result(timeline));
    return true;
}

}  // namespace

Outcome run_battles(const RunRequest& request) {
    const auto rules = battle::load_scenario(scenario_path(request.scenario));
    if (!rules) return rules.error();
    uikit::ThreadPool pool(request.threads - 1);
    for (std::uint64_t seed = request.first_seed;; ++seed) {
        auto battle = Battle::create({.rules = *rules, .seed = seed});
        if (!battle) return battle.error();
        battle->set_executor(pool);
        Outcome outcome = run_battle(request, std::move(*battle));
        if (!outcome || seed == request.last_seed) return outcome;
    }
}

}  // namespace sim_bridge::cli
