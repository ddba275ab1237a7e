#include <sim_bridge/battle/battle.hpp>
#include <sim_bridge/content/scenario.hpp>
#include <sim_bridge/timeline/recorder.hpp>
#include <tests/sim_bridge/inspector/camp.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/files.hpp>
#include <tests/support/shell.hpp>
#include <uikit/core/message.hpp>
#include <uikit/io/json.hpp>

#include <algorithm>
#include <sstream>

namespace {

namespace battle = sim_bridge::battle;
using test::Containing;

/// Runs uikit-battle in a folder of its own.
struct Shell {
    int run(const std::string& arguments) {
        const test::Finished finished =
            test::run_in(folder, test::program("uikit-battle") + arguments);
        out = finished.out;
        err = finished.err;
        return finished.status;
    }
    std::string output(const std::string& arguments) {
        const int status = run(arguments);
        REQUIRE_MESSAGE(status == 0, err);
        return out;
    }
    [[nodiscard]] bool printed_json() const {
        return static_cast<bool>(uikit::detail::JsonDocument::parse(out, "out"));
    }

    test::TempFolder folder;
    std::string out;
    std::string err;
};

/// Records a skirmish in which the player's first unit is sent somewhere at tick 5.
void record_with_order(const std::string& path, sim_bridge::Vec2 to, sim_bridge::Tick ticks) {
    const auto rules =
        test::ok(battle::load_scenario(test::source_file("demo_app/data/battle/skirmish.json")));
    sim_bridge::Timeline timeline(test::ok(battle::Battle::create({.rules = rules, .seed = 7})));
    auto recorder = test::ok(sim_bridge::Recorder::start(timeline, path, {1000}));
    battle::Command order{.verb = battle::Verb::march, .point = to};
    timeline.sim().each_unit([&](const battle::UnitView& unit) {
        if (unit.team == 0 && !order.unit) order.unit = unit.id;
    });
    REQUIRE(timeline.sim().dry_run(order));
    timeline.send_at(5, order);
    timeline.seek(ticks);
    test::ok(recorder.finish());
}

/// A replay of another sim, as an argument.
std::string sample(const std::string& name) {
    return " '" + test::source_file("tests/sim_bridge/timeline/fixtures/" + name) + ".replay'";
}

std::string battle_fixture() {
    return test::source_file("tests/sim_bridge/cli/fixtures/skirmish.replay");
}

}  // namespace

TEST_CASE("a seed gives one result, alone, in a range and on any number of threads") {
    Shell shell;
    const std::string seven = shell.output("run --seed 7 --json");
    CHECK(shell.printed_json());
    CHECK(seven == Containing{R"("finished": true, "winner": ")"});
    CHECK(shell.output("run --seed 7 --json --threads 2") == seven);

    const std::string eight = shell.output("run --seed 8 --ticks 30 --json");
    const std::string range = shell.output("run --seed 7..8 --ticks 30 --json");
    CHECK(eight == Containing{R"("winner": null)"});
    CHECK(range.substr(range.find('\n') + 1) == eight);
    const std::string hash = eight.substr(eight.find("\"hash\""), 26);
    CHECK(range.find(hash) > range.find('\n'));
}

TEST_CASE("a summary counts the wins, draws and lengths that the battles have one by one") {
    Shell shell;
    const std::string sweep = "run --seed 1..5 --set keys.damage_scale.initial=9 --json";
    std::istringstream lines(shell.output(sweep));
    int blue = 0;
    int red = 0;
    std::vector<int> ticks;
    for (std::string line; std::getline(lines, line);) {
        blue += line == Containing{R"("winner": "blue")"} ? 1 : 0;
        red += line == Containing{R"("winner": "red")"} ? 1 : 0;
        ticks.push_back(std::stoi(line.substr(line.find("\"ticks\": ") + 9)));
    }
    std::ranges::sort(ticks);
    CHECK(shell.output(sweep + " --summary")
              .starts_with(uikit::detail::concat(
                  R"({"battles": 5, "wins": {"blue": )", blue, R"(, "red": )", red,
                  R"(}, "draws": )", 5 - blue - red, R"(, "undecided": 0, "ticks": {"min": )",
                  ticks.at(0), R"(, "median": )", ticks.at(2))));
    CHECK(shell.printed_json());
    CHECK(shell.output("run --seed 1..2 --set time_limit=0.1 --summary") ==
          Containing{"red wins: 0 (0%)\ndraws: 2 (100%)\nticks: min 3,"});
    CHECK(shell.output("run --ticks 1 --summary") == Containing{"undecided: 1"});
}

TEST_CASE("a run with a changed rule records it, and stats totals what happened") {
    Shell shell;
    shell.output("run --ticks 150 --set units.archer.weapon=musket --record a");
    CHECK(shell.output("stats a") == Containing{"  blue musket\n"});
    CHECK(shell.output("stats a --json") ==
          Containing{R"({"team": "blue", "unit": "archer", "damage": )"});
    CHECK(shell.printed_json());
    CHECK(shell.run("run --set units.brute.armour=1") == 1);
    CHECK(shell.err.starts_with("units.brute.armour=1: "));
}

TEST_CASE("a recording verifies and shows any tick, also when it was cut short") {
    Shell shell;
    shell.output("run --scenario siege --ticks 40 --record a --checkpoints");
    CHECK(shell.output("verify a").starts_with("ok: 40 comparisons"));
    CHECK(shell.output("inspect a") == Containing{R"("last_tick": 40)"});
    shell.output("inspect a --tick 17");
    CHECK(shell.printed_json());
    CHECK(shell.output("inspect a --tick 17 --field tick") == "17\n");
    CHECK(shell.run("inspect a --tick 41") == 1);
    CHECK(shell.err == "a: there is no tick 41: the ticks are 0 to 40\n");

    std::string bytes = test::read(shell.folder.path("a"));
    shell.folder.write("cut", bytes.substr(0, bytes.size() - 100));
    CHECK(shell.output("verify cut").starts_with("ok: 39 comparisons"));
    CHECK(shell.err == "cut: cut short after tick 39\n");
    bytes[bytes.size() - 100] ^= 1;
    shell.folder.write("bad", bytes);
    CHECK(shell.run("verify bad") == 1);
    CHECK(shell.err == Containing{"damaged"});
}

TEST_CASE("arguments and messages may be in any script") {
    Shell shell;
    shell.output("run --ticks 2 --record '战斗 é😀'");
    CHECK(!test::read(shell.folder.path("战斗 é😀")).empty());
    CHECK(shell.output("verify '战斗 é😀'").starts_with("ok: 2 comparisons"));
    CHECK(shell.run("verify 没有") == 1);
    CHECK(shell.err.starts_with("没有: cannot read the file"));
}

TEST_CASE("the stock battle passes the sync test") {
    Shell shell;
    shell.output("run --ticks 4 --sync-test --record a");
    CHECK(shell.output("verify a --sync-test").starts_with("ok: 4 comparisons"));
}

TEST_CASE("diff names the command, then the tick, entity and field that it changed") {
    Shell shell;
    record_with_order(shell.folder.path("a"), {12, 8}, 20);
    record_with_order(shell.folder.path("b"), {12, 9}, 20);
    CHECK(shell.output("diff a a") == "the states are equal at all 21 shared ticks\n");
    CHECK(shell.run("diff a b") == 1);
    CHECK(
        shell.out.starts_with("the commands first differ at tick 5\n"
                              "  commands[0].point.y: 8 vs 9\n"
                              "the states first differ at tick 5 "));
    CHECK(shell.out == Containing{"\n  units["});
    CHECK(shell.out.find("next tick") == std::string::npos);
}

TEST_CASE("the committed replay of the stock battle still verifies") {
    Shell shell;
    shell.run("verify '" + battle_fixture() + "'");
    CHECK_MESSAGE(shell.out.starts_with("ok: 300 comparisons"), shell.out, shell.err,
                  "Users hold replays like this one, so the battle must go on playing it");
}

TEST_CASE("a replay of release 1.0 whose table is stored as GBK verifies, and has totals") {
    Shell shell;
    const std::string file = test::source_file("tests/sim_bridge/cli/fixtures/gbk_rules.replay");
    CHECK(shell.output("verify '" + file + "'").starts_with("ok: "));
    CHECK(shell.output("stats '" + file + "'") == Containing{"  blue archer\n"});
}

TEST_CASE("diff and inspect read the files of other sims") {
    Shell shell;
    CHECK(shell.run("diff" + sample("race_player_0") + sample("race_player_1")) == 1);
    CHECK(shell.out == Containing{"at tick 20, in the system \"pits\""});
    CHECK(shell.out.ends_with("cars[1].fuel: 100 vs 99\n"));
    CHECK(shell.output("inspect" + sample("pond") + " --tick 0 --field 'fish[2].energy'") ==
          "100\n");
    CHECK(shell.run("inspect" + sample("pond") + " --tick 60") == 1);
    CHECK(shell.err == Containing{"at tick 50 or 100"});
    CHECK(shell.run("verify" + sample("pond")) == 1);
    CHECK(shell.err == Containing{"it is of the sim \"pond\""});
}

TEST_CASE("inspect reads ranges, every row, the setup and commands, all by name") {
    Shell shell;
    record_with_order(shell.folder.path("a"), {12, 8}, 8);
    CHECK(shell.output("inspect a --tick 7..99 --field tick") ==
          "{\"tick\": 7, \"value\": 7}\n{\"tick\": 8, \"value\": 8}\n");
    CHECK(shell.output("inspect a --setup --field seed") == "7\n");

    const std::string types = shell.output("inspect a --tick 3 --field 'units[*].type'");
    CHECK(shell.printed_json());
    REQUIRE(types == Containing{"\"units[Shaman "});
    const std::size_t start = types.find("units[Shaman ");
    const std::string path = types.substr(start, types.find('"', start) - start);
    CHECK(shell.output("inspect a --tick 3 --field '" + path + "'") == "\"Shaman\"\n");
    CHECK(shell.output("inspect a --tick 3 --field 'units[*].type' --raw").find("Shaman") ==
          std::string::npos);
    CHECK(shell.run("inspect a --tick 3 --field 'units[*].helth'") == 1);
    CHECK(shell.err.starts_with(R"(a: tick 3 has no "units[*].helth")"));
    CHECK(shell.err.ends_with("did you mean \"health\"?\n"));

    CHECK(shell.output("inspect a --commands")
              .starts_with(R"({"tick": 5, "sender": null, "command": {)"));
    CHECK(shell.printed_json());
    CHECK(shell.output("inspect a --commands --tick 6..").empty());
}

TEST_CASE("a battle of format 1 is read at any tick, with the battle's names") {
    Shell shell;
    CHECK(shell.output("inspect '" + battle_fixture() + "' --tick 3 --field 'units[*].type'") ==
          Containing{"Shaman"});
}

TEST_CASE("inspect shows the senders, events, notes and runs of the samples of format 2") {
    Shell shell;
    CHECK(shell.output("inspect" + sample("race_format_2") + " --commands --tick 10") ==
          R"({"tick": 10, "left": 1}
{"tick": 10, "sender": 2, "command": {"car": 0, "fuel": 100}}
)");
    CHECK(shell.output("inspect" + sample("race_format_2") + " --events") ==
          "{\"tick\": 10, \"event\": {\"Refuelled\": {\"car\": 0}}}\n");
    CHECK(shell.output("inspect" + sample("farm_format_2") + " --events --run 0") ==
          Containing{R"({"tick": 4, "about": "Hen 8", "note": "lays an egg"})"});
    CHECK(shell.output("inspect" + sample("farm_format_2")) ==
          Containing{R"("run": 1, "runs": 2)"});
    CHECK(shell.err == Containing{"--run picks another"});
}

TEST_CASE("path prints the length and the cells, or null") {
    Shell shell;
    shell.folder.write("m.map", "type octile\nheight 2\nwidth 4\nmap\n..@.\n@.@.\n");
    CHECK(shell.output("path m.map --from 0,0 --to 1,1 --json") ==
          "{\"length\": 2, \"cells\": [[0, 0], [1, 0], [1, 1]]}\n");
    CHECK(shell.output("path m.map --from 0,0 --to 3,0 --json") ==
          "{\"length\": null, \"cells\": []}\n");
    CHECK(shell.run("path m.map --from 0,0 --to 4,0") == 1);
    CHECK(shell.err == Containing{"4,0 is outside the map"});
}

TEST_CASE("inspect names an entity that lived for one tick, long ago") {
    camp::Game game;
    game.play_until(300);
    game.camp.units.push_back({.id = 162});
    game.play_until(301);
    game.camp.units.pop_back();
    game.play_until(3000);
    game.recording.event(camp::Struck{20, 162});
    game.play_until(3001);
    Shell shell;
    test::ok(game.recording.write(shell.folder.path("a")));
    CHECK(shell.output("inspect a --events --tick 3001") == Containing{"Goblin 162"});
}

TEST_CASE("bad usage exits with 2 and bad data with 1, and neither prints a result") {
    Shell shell;
    for (const char* usage :
         {"", "run --seed -1", "run --seed 9..3", "run --threads 0", "run --ticks 1.5",
          "run --seed 1..2 --record a", "diff a", "path m --from 1 --to 1,1", "inspect a --field x",
          "inspect a --tick 9..3", "inspect a --setup --tick 1", "run --ticks 1 --record ''",
          "run --set armor", "run --seed 0..1000000 --scenario gone.json", "stats"}) {
        CHECK_MESSAGE(shell.run(usage) == 2, usage);
        CHECK(shell.out.empty());
    }
    for (const char* data :
         {"run --scenario gone.json", "run --record gone/a", "verify gone", "stats gone"}) {
        CHECK_MESSAGE(shell.run(data) == 1, data);
        CHECK(shell.out.empty());
        CHECK(shell.err.starts_with("gone"));
    }
    CHECK(shell.output("--version").starts_with("uikit-battle "));
}

TEST_SUITE("real data") {
    TEST_CASE("path agrees with the Moving AI benchmark") {
        Shell shell;
        std::istringstream rows(test::read(test::real_file("maps/random-32-32-10-random-1.scen")));
        std::string skipped;
        std::getline(rows, skipped);
        for (int row = 0; row < 20; ++row) {
            std::array<std::string, 4> ends;
            double length = 0;
            REQUIRE(static_cast<bool>(rows >> skipped >> skipped >> skipped >> skipped >> ends[0] >>
                                      ends[1] >> ends[2] >> ends[3] >> length));
            shell.output("path '" + test::real_file("maps/random-32-32-10.map") + "' --from " +
                         ends[0] + ',' + ends[1] + " --to " + ends[2] + ',' + ends[3] + " --json");
            CHECK(std::abs(std::stod(shell.out.substr(shell.out.find(' '))) - length) < 0.001);
        }
    }
}
