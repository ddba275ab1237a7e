#include <sim_bridge/timeline/timeline.hpp>
#include <sim_bridge/timeline/verify.hpp>
#include <tests/sim_bridge/battle/arena.hpp>
#include <tests/support/files.hpp>

using namespace sim_bridge;
using namespace sim_bridge::battle;
using namespace test;

namespace {

Timeline<Battle> released_skirmish() {
    return ok(Timeline<Battle>::open(
        ok(Replay::load(source_file("tests/sim_bridge/cli/fixtures/skirmish.replay")))));
}

/// Three teams with walls, skills, summons and awakenings. Its rules are those of a stored replay,
/// so that balancing the demo changes nothing here.
std::string hash_of_brawl(bool as_1_0) {
    Sources sources = released_skirmish().sim().rules().sources;
    sources.plays_as_1_0 = as_1_0;
    sources.files.at(sources.scenario) = R"({
        "version": 1, "rules": "rules", "mode": "sudden_death", "map": "skirmish.map",
        "teams": {"a": {}, "b": {}, "c": {}},
        "squads": [
  {"team": "a", "unit": "knight", "count": 5, "at": [12, 10], "size": [3, 3], "awakening": 3},
  {"team": "a", "unit": "mage", "count": 3, "at": [10, 10], "awakening": 3},
  {"team": "a", "unit": "druid", "at": [10, 12]},
  {"team": "a", "unit": "catapult", "at": [8, 12]},
  {"team": "b", "unit": "brute", "count": 2, "at": [18, 10], "awakening": 3},
  {"team": "b", "unit": "knight", "count": 4, "at": [17, 10], "weapon": "flail", "awakening": 3},
  {"team": "b", "unit": "cleric", "count": 2, "at": [20, 10]},
  {"team": "b", "unit": "tower", "count": 2, "at": [16, 13]},
  {"team": "c", "unit": "archer", "count": 4, "at": [15, 16], "weapon": "musket", "awakening": 3},
  {"team": "c", "unit": "necromancer", "count": 2, "at": [15, 18], "awakening": 3},
  {"team": "c", "unit": "wall", "count": 4, "at": [15, 14], "size": [4, 1]},
  {"team": "c", "unit": "slinger", "count": 3, "at": [13, 16], "weapon": "blowpipe", "awakening": 3}
        ]})";
    Battle game = ok(Battle::create({ok(parse_scenario(sources)), 1}));
    while (game.tick() < 500) game.step();
    return hash_text(hash_of(game.state()));
}

}  // namespace

TEST_CASE("each version of the battle reaches the hash that it always did") {
    INFO("Users hold replays of these versions. Raise Battle::version, and keep the old behaviour");
    CHECK(hash_of_brawl(true) == "8505dbb4239c50d8");
    CHECK(hash_of_brawl(false) == "9bd7583357db3403");
}

TEST_CASE("a replay of 1.0 still plays as it did after it is written again, and in a fork") {
    Timeline<Battle> timeline = released_skirmish();
    const Replay written = ok(Replay::parse(timeline.replay().to_bytes()));
    CHECK(!ok(verify_replay<Battle>(written)).divergence);

    timeline.seek(200);
    const std::vector<SetupChange> harmless{{"units.keep.armor", "1"}};
    AnyTimeline fork = ok(timeline.fork(timeline.state(), harmless));
    fork.seek(300);
    CHECK(fork.hash() == timeline.replay().hash(300));
}
