#include <tests/sim_bridge/battle/arena.hpp>
#include <uikit/core/message.hpp>

#include <algorithm>
#include <set>

using namespace sim_bridge;
using namespace sim_bridge::battle;
using namespace test;

namespace {

std::vector<Event> play_out(Battle& game) {
    std::vector<Event> events;
    while (!game.finished()) {
        game.step();
        events.insert(events.end(), game.events().begin(), game.events().end());
    }
    return events;
}

}  // namespace

TEST_CASE("the player wins the skirmish within 20 to 40 seconds, and takes loot") {
    Battle game = ok(Battle::create({shipped("skirmish"), 7}));
    CHECK(game.loot().empty());
    const std::vector<Event> events = play_out(game);
    CHECK(game.winner() == 0);
    CHECK(game.tick() >= Tick{20} * ticks_per_second);
    CHECK(game.tick() <= Tick{40} * ticks_per_second);
    CHECK(game.survivors(1) == 0);
    const std::vector<Loot> loot = game.loot();
    CHECK(std::count(loot.begin(), loot.end(), Loot{"iron_sword", 1}) == 1);

    std::set<std::size_t> kinds;
    for (const Event& event : events) {
        kinds.insert(event.index());
        CHECK(describe(game.rules(), event).find("unknown") == std::string::npos);
    }
    CHECK(kinds.size() == std::variant_size_v<Event> - 3);  // all but those that players cause
    CHECK(describe(game.rules(), events.back()) == "the battle is won by Wardens");

    CHECK(only<Rejected>(play(game, 5, {Command{}})).at(0).reason == Refusal::battle_over);
    CHECK(game.events().empty());
    CHECK(game.loot() == loot);
}

TEST_CASE("besiegers break through the wall, meet the garrison's answer and raze the keep") {
    Battle game = ok(Battle::create({shipped("siege"), 1}));
    std::vector<std::string> story;
    for (const Event& event : play_out(game)) {
        const Died* died = std::get_if<Died>(&event);
        const Spawned* came = std::get_if<Spawned>(&event);
        if (died != nullptr) story.push_back(game.rules().units[died->type].name.id + " falls");
        if (came != nullptr) story.push_back(game.rules().units[came->type].name.id + " comes");
    }
    const auto when = [&](const char* line) { return std::find(story.begin(), story.end(), line); };
    CHECK(std::min(when("gate falls"), when("wall falls")) < when("raider comes"));
    CHECK(when("raider comes") < when("keep falls"));
    CHECK(when("keep falls") != story.end());
    CHECK(game.winner() == 0);
}

TEST_CASE("a walled-off unit breaks the wall, but one that has a way round takes it") {
    for (const int length : {40, 30}) {
        Arena arena;
        const std::string size =
            uikit::detail::concat(R"("count": )", length, R"(, "size": [1, )", length, ']');
        arena.row("units", {{"id", "fence"}, {"role", "structure"}, {"max_health", "10"}});
        arena.place("blue", "footman", 15, 20).place("red", "dummy", 24, 20);
        Battle game = arena.place("red", "fence", 20, 20, size).start();
        const std::vector<Event> events = play(game, 16 * ticks_per_second);
        CHECK(only<Died>(events).size() == (length == 40 ? 1 : 0));
        CHECK(only<Attacked>(events).at(only<Attacked>(events).size() - 1).target ==
              id_at(game, 1));
    }
}

TEST_CASE("a battle ends by its teams' conditions, its script or its time limit") {
    Arena arena;
    arena.row(
        "units",
        {{"id", "glass"}, {"weapon", "dagger"}, {"ai", "soldier"}, {"loot", "gem 2; gold 1 0%"}});
    arena.place("blue", "glass", 5, 5);
    std::optional<Team> winner;
    Tick end = 1;
    std::vector<Loot> loot;
    SUBCASE("two units that kill each other draw") {
        arena.scenario["teams"] = R"({"blue": {"reward": "gold 5"}, "red": {}})";
        arena.place("red", "glass", 6, 5);
    }
    SUBCASE("the winner takes its reward and the others' drops, not its own") {
        arena.scenario["teams"] = R"({"blue": {"reward": "gold 9"}, "red": {"reward": "gem 5"}})";
        arena.place("red", "glass", 6, 5).place("red", "dummy", 30, 30);
        winner = 1;
        loot = {{"gem", 7}};
    }
    SUBCASE("by holding out") {
        arena.scenario["teams"] = R"({"blue": {"wins_alone": false}, "red": {"survive": 2}})";
        winner = 1;
        end = 60;
    }
    SUBCASE("by the time limit") {
        arena.scenario["time_limit"] = "1";
        end = 30;
    }
    SUBCASE("by the script, after a wave") {
        arena.tree("waves", R"({"sequence": [
            {"wait": 9},
            {"action": "spawn", "team": "red", "unit": "glass", "at": [6, 5]},
            {"retry": "forever", "child": {"condition": "alive", "team": "red", "at_most": 0}},
            {"action": "win", "team": "blue"}]})");
        arena.scenario["script"] = R"("waves")";
        winner = 0;
        end = 12;
        loot = {{"gem", 2}};
    }
    Battle game = arena.start();
    CHECK(only<Ended>(play_out(game)).size() == 1);
    CHECK(game.winner() == winner);
    CHECK(game.tick() == end);
    CHECK(game.loot() == loot);
}

TEST_CASE("the armies have 100, 1,000 and 10,000 units, and start on their own halves") {
    for (const std::size_t size : {100U, 1000U, 10'000U}) {
        const Battle game = ok(Battle::create({shipped("army_" + std::to_string(size))}));
        std::size_t at_home = 0;
        game.each_unit([&](const UnitView& unit) {
            if ((unit.position.x * 2 < game.map().width()) == (unit.team == 0)) ++at_home;
        });
        CHECK(at_home == size);
    }
}

TEST_CASE("the melees have 100, 1,000 and 10,000 units, and many fight from the first tick") {
    for (const std::size_t size : {100U, 1000U, 10'000U}) {
        Battle game = ok(Battle::create({shipped("melee_" + std::to_string(size))}));
        CHECK(game.survivors(0) + game.survivors(1) == size);
        CHECK(only<Attacked>(play(game, 1)).size() > size / 5);
    }
}

TEST_CASE("the player wins nearly every skirmish, and every army fights to its end" *
          doctest::test_suite("soak")) {
    int good = 0;
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        Battle game = ok(Battle::create({shipped("skirmish"), seed}));
        play_out(game);
        if (game.winner() == 0 && game.tick() >= Tick{20} * ticks_per_second &&
            game.tick() <= Tick{40} * ticks_per_second)
            ++good;
    }
    CHECK(good >= 194);
    for (const char* army : {"army_100", "army_1000", "melee_10000"}) {
        Battle game = ok(Battle::create({shipped(army)}));
        while (!game.finished()) game.step();
        CHECK(game.winner());
    }
}
