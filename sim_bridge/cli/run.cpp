#include <demo_app/startup/data_folder.hpp>
#include <sim_bridge/battle/battle.hpp>
#include <sim_bridge/cli/commands.hpp>
#include <sim_bridge/content/scenario.hpp>
#include <sim_bridge/sim/math/decimal.hpp>
#include <sim_bridge/state/errors.hpp>
#include <sim_bridge/timeline/recorder.hpp>
#include <sim_bridge/timeline/timeline.hpp>
#include <uikit/io/file.hpp>
#include <uikit/io/json.hpp>

#include <map>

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

/// The results of a range of seeds.
class Summary {
public:
    explicit Summary(const battle::Rules& rules) : teams_(rules.teams), wins_(teams_.size()) {}

    void add(const Battle& battle) {
        ++battles_;
        ++lengths_[battle.tick()];
        if (const auto winner = battle.winner()) {
            ++wins_[*winner];
        } else {
            ++(battle.finished() ? draws_ : undecided_);
        }
    }

    [[nodiscard]] std::string json() const {
        std::string wins;
        for (std::size_t team = 0; team < teams_.size(); ++team) {
            wins += concat(team == 0 ? "" : ", ", uikit::detail::json_string(teams_[team].name.id),
                           ": ", wins_[team]);
        }
        return concat(R"({"battles": )", battles_, R"(, "wins": {)", wins, R"(}, "draws": )",
                      draws_, R"(, "undecided": )", undecided_, R"(, "ticks": {"min": )",
                      length_at(0), R"(, "median": )", median(), R"(, "mean": )", mean(),
                      R"(, "max": )", length_at(battles_ - 1), "}}");
    }

    [[nodiscard]] std::string text() const {
        std::string lines = concat("battles: ", battles_);
        const auto add_line = [&](const std::string& what, std::int64_t count) {
            lines += concat('\n', what, ": ", count, " (",
                            to_string(Fixed::ratio(100 * count, battles_), 1), "%)");
        };
        for (std::size_t team = 0; team < teams_.size(); ++team)
            add_line(uikit::detail::printable(teams_[team].name.id) + " wins", wins_[team]);
        add_line("draws", draws_);
        if (undecided_ != 0) add_line("undecided", undecided_);
        return concat(lines, "\nticks: min ", length_at(0), ", median ", median(), ", mean ",
                      mean(), ", max ", length_at(battles_ - 1));
    }

private:
    /// The length of the battle at this position, with the shortest first.
    [[nodiscard]] Tick length_at(std::int64_t position) const {
        auto length = lengths_.begin();
        for (; position >= length->second; ++length) position -= length->second;
        return length->first;
    }
    [[nodiscard]] std::string median() const {
        return to_string(Fixed::ratio(length_at((battles_ - 1) / 2) + length_at(battles_ / 2), 2),
                         1);
    }
    [[nodiscard]] std::string mean() const {
        Tick sum = 0;
        for (const auto& [ticks, battles] : lengths_) sum += ticks * battles;
        return to_string(Fixed::ratio(sum, battles_), 1);
    }

    const std::vector<battle::TeamRule>& teams_;
    std::vector<std::int64_t> wins_;
    std::int64_t battles_ = 0;
    std::int64_t draws_ = 0;
    std::int64_t undecided_ = 0;            // stopped by --ticks
    std::map<Tick, std::int64_t> lengths_;  // how many battles had each
};

uikit::Result<> run_battle(const RunRequest& request, Battle battle, Summary& summary) {
    // A sweep prints no hash, so it is spared a snapshot of each tick.
    if (request.summary && request.record.empty() && !request.sync_test) {
        while (battle.tick() < request.ticks && !battle.finished()) battle.step();
        summary.add(battle);
        return {};
    }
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
    summary.add(timeline.sim());
    if (!request.summary) print_line(request.json ? json_result(timeline) : plain_result(timeline));
    return {};
}

}  // namespace

Outcome run_battles(const RunRequest& request) {
    const auto rules = battle::load_scenario(scenario_path(request.scenario));
    if (!rules) return rules.error();
    uikit::Result<battle::Setup> setup = battle::Setup{*rules};
    if (!request.changes.empty()) setup = Battle::change_setup(*setup, request.changes);
    if (!setup) return setup.error();

    uikit::ThreadPool pool(request.threads - 1);
    Summary summary(*setup->rules);
    for (setup->seed = request.first_seed;; ++setup->seed) {
        auto battle = Battle::create(*setup);
        if (!battle) return battle.error();
        battle->set_executor(pool);
        if (const auto ran = run_battle(request, std::move(*battle), summary); !ran)
            return ran.error();
        if (setup->seed == request.last_seed) break;
    }
    if (request.summary) print_line(request.json ? summary.json() : summary.text());
    return true;
}

}  // namespace sim_bridge::cli
