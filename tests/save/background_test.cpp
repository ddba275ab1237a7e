#include <tests/save/hero.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/mistakes.hpp>
#include <tests/task/stage.hpp>
#include <uikit/core/random.hpp>

#include <memory>
#include <optional>
#include <set>
#include <stdexcept>
#include <vector>

using test::Containing;
using test::HeroGame;
using uikit::ErrorCode;
using uikit::LoadError;
using uikit::SaveReader;
using uikit::SaveWriter;

namespace {

using LoadOutcome = uikit::Result<uikit::Loaded, LoadError>;

/// A game whose second section defers both ways, and which notes where each piece of work ran.
struct Background {
    struct Tiles {
        Tiles(std::string& to, const bool& flag) : log(to), on_executor(flag) {}
        Tiles(const Tiles&) = delete;
        Tiles& operator=(const Tiles&) = delete;
        ~Tiles() {
            if (!values.empty()) log += on_executor ? "[freed]" : "freed ";
        }
        std::string& log;
        const bool& on_executor;
        std::vector<int> values{};
    };

    Background() {
        const auto write = [this](SaveWriter out) {
            out["tiles"].defer([this, copy = tiles](SaveWriter list) {
                log += on_executor ? "[written]" : "written ";
                for (const int tile : copy) list.append() = tile;
            });
        };
        const auto read = [this](SaveReader in) {
            const auto loaded = std::make_shared<Tiles>(log, on_executor);
            in["tiles"].defer([this, loaded](SaveReader list) {
                log += on_executor ? "[read]" : "read ";
                for (std::size_t i = 0; i < list.size(); ++i) {
                    loaded->values.push_back(list.at(i).integer<std::int8_t>());
                }
                list.report_progress(0.5F);
                if (while_reading) while_reading(list);
            });
            return [this, loaded] { tiles.swap(loaded->values); };
        };
        game.save.add_section("map", {.write = write, .read = read});
    }

    void work() {
        on_executor = true;
        executor.run();
        on_executor = false;
    }
    void run_to_the_end() {
        for (int frames = 0; game.save.pending(); ++frames) {
            REQUIRE(frames < 10);
            work();
            game.save.poll();
        }
    }
    void start_write(int level) { start_write(level, path); }
    void start_write(int level, const std::string& to) {
        game.level = level;
        game.save.start_write(to, executor, [this](uikit::WriteResult result) {
            written.push_back(std::move(result));
        });
    }
    auto on_loaded() {
        return [this](LoadOutcome result) { loads.push_back(std::move(result)); };
    }
    void start_load() { game.save.start_load(path, executor, on_loaded()); }
    static int level_in(const std::string& file) {
        HeroGame reader;
        REQUIRE(test::ok(reader.save.load(file)).found);
        return reader.level;
    }

    test::TempFolder folder;
    std::string path = folder.path("save.json");
    std::string log;
    bool on_executor = false;
    std::vector<int> tiles{1, 2, 3};
    uikit::Callback<void(SaveReader)> while_reading;
    std::vector<uikit::WriteResult> written;
    std::vector<LoadOutcome> loads;
    test::ManualExecutor executor;
    HeroGame game;
};

/// The file holds level 5 and three tiles, and the game has moved on.
struct BackgroundLoad : Background {
    BackgroundLoad() {
        test::ok(game.write_at_level(5, path));
        game.level = 9;
        tiles = {7};
        log.clear();
    }
    [[nodiscard]] bool is_unchanged() const { return game.level == 9 && tiles == std::vector{7}; }
};

}  // namespace

TEST_CASE_FIXTURE(Background, "a started write saves the game as it was at the call") {
    const std::string at_the_call = (game.level = 5, test::ok(game.save.to_bytes()));
    log.clear();
    start_write(5);
    game.level = 6;
    tiles.clear();
    game.save.poll();
    CHECK(game.save.pending());
    CHECK(test::files_in(folder).empty());

    work();
    CHECK(log == "[written]");
    CHECK(test::read(path) == at_the_call);
    CHECK(written.empty());
    game.save.poll();
    REQUIRE(written.size() == 1);
    test::ok(written[0]);
    CHECK_FALSE(game.save.pending());
}

TEST_CASE_FIXTURE(Background, "a started write brings back its failure and its notes") {
    test::ok(HeroGame().write_at_level(3, path));
    start_write(4);
    start_write(4, path + "/below");
    start_write(4, "");
    run_to_the_end();
    REQUIRE(written.size() == 3);
    REQUIRE(written[0].notes.size() == 1);
    CHECK(level_in(written[0].notes[0].place.file) == 3);
    CHECK(test::refusal(written[1]) == Containing{"cannot write"});
    CHECK(test::refusal(written[2]) == Containing{"the path is empty"});
}

TEST_CASE_FIXTURE(Background, "writes that wait for one file become one, with the newest copy") {
    for (int level = 1; level <= 50; ++level) {
        start_write(level);
        start_write(-level, folder.path("other.json"));
    }
    run_to_the_end();
    CHECK(log == "[written][written]");
    CHECK(level_in(path) == 50);
    CHECK(level_in(folder.path("other.json")) == -50);
    CHECK(written.size() == 100);
    for (const uikit::WriteResult& result : written) test::ok(result);
}

TEST_CASE_FIXTURE(Background, "an older copy never replaces a newer save") {
    start_write(1);
    SUBCASE("a blocking write") {
        test::ok(game.write_at_level(3, path));
    }
    SUBCASE("another path to the file") {
        start_write(2, folder.path("./save.json"));
        start_write(3);
    }
    SUBCASE("another executor, which is quicker") {
        game.level = 3;
        game.save.start_write(folder.path("./save.json"), uikit::inline_executor(), {});
    }
    work();
    run_to_the_end();
    CHECK(level_in(path) == 3);
    CHECK(level_in(path + ".previous") < 3);
    CHECK(test::files_in(folder).size() == 2);
}

TEST_CASE_FIXTURE(Background, "a load sees the write that was started before it") {
    start_write(4);
    game.level = 0;
    SUBCASE("blocking") {
        test::ok(game.save.load(path));
    }
    SUBCASE("started") {
        start_load();
    }
    run_to_the_end();
    CHECK(game.level == 4);
}

TEST_CASE_FIXTURE(Background, "a new game does not lose the last one's save that is under way") {
    start_write(40);
    game.save.reset();
    start_write(1);
    run_to_the_end();
    CHECK(level_in(path) == 1);
    REQUIRE(written.at(1).notes.size() == 1);
    CHECK(level_in(written[1].notes[0].place.file) == 40);
}

TEST_CASE_FIXTURE(Background, "a reset clears the game at once, and may leave the freeing") {
    game.save.reset(executor);
    CHECK(tiles.empty());
    CHECK(log == "read ");
    work();
    CHECK(log == "read [freed]");
}

TEST_CASE_FIXTURE(Background, "an exit finishes the writes, whatever the executor does") {
    start_write(4);
    SUBCASE("finish") {
        game.save.finish();
        CHECK(written.size() == 1);
    }
    SUBCASE("the destructor") {
        game.save = uikit::SaveGame();
        CHECK(written.empty());
    }
    SUBCASE("a failure that nobody can hear is reported") {
        start_write(5, path + "/below");
        CHECK(test::mistakes_in([&] { game.save = uikit::SaveGame(); }) ==
              Containing{"cannot write"});
    }
    CHECK(level_in(path) == 4);
    const auto before = test::files_in(folder);
    work();
    CHECK(test::files_in(folder) == before);
}

TEST_CASE_FIXTURE(Background, "a result's callback may save again, or destroy the save") {
    int calls = 0;
    uikit::Callback<void()> save_again = [&] {
        game.save.start_write(path, uikit::inline_executor(), [&](const uikit::WriteResult&) {
            if (++calls == 3) game.save = uikit::SaveGame();
            if (calls < 3) save_again();
        });
    };
    save_again();
    game.save.poll();
    CHECK(calls == 1);
    game.save.poll();
    save_again();
    game.save.poll();
    CHECK(calls == 3);
    CHECK_FALSE(game.save.pending());
}

TEST_CASE_FIXTURE(Background, "bytes are made and parsed in the background too") {
    std::string bytes;
    game.level = 12;
    game.save.start_to_bytes(
        executor, [&](uikit::Result<std::string> made) { bytes = test::ok(std::move(made)); });
    game.level = 0;
    run_to_the_end();
    game.save.start_parse(bytes, executor, on_loaded());
    run_to_the_end();
    CHECK(game.level == 12);
    game.save.start_parse("{", executor, on_loaded(), "cloud");
    run_to_the_end();
    CHECK(test::refusal(loads.at(1)) == Containing{"cloud:1:2: not valid JSON"});
}

TEST_CASE_FIXTURE(BackgroundLoad, "a started load shows progress, and applies in one poll") {
    CHECK_FALSE(game.save.load_progress());
    std::vector<float> seen;
    while_reading = [&](SaveReader) { seen.push_back(game.save.load_progress().value_or(-1)); };
    start_load();
    while (game.save.pending()) {
        CHECK(is_unchanged());
        seen.push_back(game.save.load_progress().value_or(-1));
        work();
        CHECK(is_unchanged());
        game.save.poll();
    }
    REQUIRE(seen.size() == 3);
    CHECK((seen[0] == 0 && 0 < seen[1] && seen[1] < seen[2] && seen[2] < 1));
    CHECK(test::ok(loads.at(0)).found);
    CHECK(game.level == 5);
    CHECK(tiles == std::vector{1, 2, 3});
    CHECK_FALSE(game.save.load_progress());

    CHECK(log == "[read]");
    work();
    CHECK(log == "[read][freed]");
    CHECK(game.save.write(path).notes.empty());
}

TEST_CASE_FIXTURE(BackgroundLoad, "nothing is written over a save while it loads") {
    start_load();
    CHECK(game.save.write(path).error().code() == ErrorCode::wrong_state);
    CHECK(game.save.to_bytes().error().code() == ErrorCode::wrong_state);
    start_write(9);
    run_to_the_end();
    CHECK(written.at(0).error().code() == ErrorCode::wrong_state);
    CHECK(level_in(path) == 5);
}

TEST_CASE_FIXTURE(BackgroundLoad, "a load that is cancelled at any point changes nothing") {
    for (int turns = 0; turns < 4; ++turns) {
        start_load();
        for (int turn = 0; turn < turns; ++turn) turn % 2 == 0 ? work() : game.save.poll();
        game.save.cancel_load();
        CHECK_FALSE(game.save.load_progress());
        run_to_the_end();
        CHECK(loads.back().error().kind == LoadError::Kind::cancelled);
        CHECK(is_unchanged());
    }
    CHECK(loads.size() == 4);
    CHECK(game.save.write(path).notes.empty());  // the file did not count as rejected
    CHECK(level_in(path + ".previous") == 5);
}

TEST_CASE_FIXTURE(BackgroundLoad, "a deferred function learns that its load is cancelled") {
    std::optional<bool> may_go_on;
    while_reading = [&](SaveReader in) {
        game.save.cancel_load();
        may_go_on = in.report_progress(0.75F);
    };
    start_load();
    run_to_the_end();
    CHECK(may_go_on == false);
    CHECK(is_unchanged());
}

TEST_CASE_FIXTURE(BackgroundLoad, "a reset, another load or an exit cancels a load") {
    start_load();
    work();
    game.save.poll();
    SUBCASE("a reset") {
        game.save.reset();
    }
    SUBCASE("another load") {
        HeroGame other;
        other.level = 1;
        test::ok(game.save.parse(test::ok(other.save.to_bytes())));
    }
    SUBCASE("an exit") {
        game.save = uikit::SaveGame();
        work();
        CHECK(is_unchanged());
        return;
    }
    run_to_the_end();
    CHECK(loads.at(0).error().kind == LoadError::Kind::cancelled);
    CHECK(game.level == 1);
    CHECK(tiles.empty());
}

TEST_CASE_FIXTURE(BackgroundLoad, "a started load fails as a blocking one does") {
    test::ok(game.save.write(path));
    LoadError::Kind kind = LoadError::Kind::rejected;
    SUBCASE("damaged") {
        folder.write("save.json", "{");
        kind = LoadError::Kind::damaged;
    }
    SUBCASE("refused by a deferred function") {
        tiles = {1, 1000};
        test::ok(game.save.write(path));
        tiles = {7};
    }
    start_load();
    run_to_the_end();
    CHECK(is_unchanged());
    CHECK(loads.at(0).error().kind == kind);
    CHECK(loads[0].error().has_previous);
    CHECK(test::refusal(loads[0]) == test::refusal(game.save.load(path)));

    game.save.start_load_previous(path, executor, on_loaded());
    game.save.finish();
    CHECK(test::ok(loads.at(1)).found);
}

TEST_CASE_FIXTURE(BackgroundLoad, "a section that defers nothing reads in the frame that applies") {
    int frame = 0;
    std::string applied;
    const auto read = [&](SaveReader in) {
        in.note("a note");
        return [&, then = frame] { applied += then == frame ? "fresh" : "stale"; };
    };
    game.save.add_section("plain", {.write = [](SaveWriter) {}, .read = read});
    start_load();
    for (; game.save.pending(); ++frame) {
        work();
        game.save.poll();
    }
    CHECK(frame == 2);
    CHECK(applied == "fresh");
    CHECK(test::ok(loads.at(0)).notes.size() == 1);
}

TEST_CASE_FIXTURE(BackgroundLoad, "a section that is added during a load gets its data") {
    int pets = 4;
    HeroGame modded;
    modded.save.add_section("pets", test::number_section(pets));
    modded.save.add_section("mod", test::number_section(pets));
    folder.write("save.json", test::ok(modded.save.to_bytes()));
    pets = 0;
    start_load();
    work();
    game.save.poll();
    game.save.add_section("pets", test::number_section(pets));
    run_to_the_end();
    CHECK(loads.size() == 1);
    CHECK(pets == 4);
    start_write(1);
    run_to_the_end();
    CHECK(test::read(path) == Containing{R"("mod":{"version":1,"data":4})"});
}

TEST_CASE_FIXTURE(BackgroundLoad, "a migration runs on the game's thread") {
    HeroGame later({}, 2, [&](int, nlohmann::json&) {
        log += on_executor ? "[migrated]" : "migrated";
        return uikit::Result<>();
    });
    later.save.start_load(path, executor, on_loaded());
    while (later.save.pending()) {
        work();
        later.save.poll();
    }
    CHECK(log == "migrated");
    CHECK(later.level == 5);
}

TEST_CASE_FIXTURE(BackgroundLoad, "what a deferred function throws reaches the game's thread") {
    while_reading = [](SaveReader) { throw std::runtime_error("reading"); };
    start_load();
    CHECK_THROWS_WITH(run_to_the_end(), "reading");
    CHECK(is_unchanged());
    CHECK_FALSE(game.save.pending());
    CHECK(game.save.write(path).notes.size() == 1);  // the save that did not load is kept

    const auto write = [](SaveWriter out) {
        out.defer([](SaveWriter) { throw std::runtime_error("writing"); });
    };
    game.save.add_section("bad", {.write = write, .read = [](SaveReader) { return [] {}; }});
    start_write(1);
    CHECK_THROWS_WITH(run_to_the_end(), "writing");
    CHECK_THROWS_WITH(static_cast<void>(game.save.write(path)), "writing");
    CHECK(level_in(path) == 9);
}

namespace {

/// Makes 30 random calls, and gives the files and the results that they leave.
auto play_random_calls(std::uint64_t seed, bool blocking) {
    Background one;
    HeroGame second_game;
    uikit::Random random(seed);
    std::set<std::string> waiting;  // a second write to one of these would replace the first
    for (int step = 0; step < 30; ++step) {
        const std::string path = one.folder.path(random.below(2) == 0 ? "a" : "b");
        const std::uint64_t action = random.below(10);
        if (action >= 8 || (action < 4 && waiting.contains(path))) {
            one.work();
            waiting.clear();
        }
        if (action < 4 && !blocking) {
            one.start_write(step, path);
            waiting.insert(path);
        } else if (action < 5) {
            auto result = one.game.write_at_level(step, path);
            one.game.save.poll();
            one.written.push_back(std::move(result));
        } else if (action == 5) {
            one.game.save.reset();
        } else if (action < 8 && blocking) {
            one.loads.push_back(one.game.save.load(path));
        } else if (action < 8) {
            one.game.save.start_load(path, one.executor, one.on_loaded());
            one.run_to_the_end();
        } else if (action == 8) {
            test::ok(second_game.write_at_level(100 + step, path));
        } else {
            one.folder.write("a", "{");
        }
    }
    one.run_to_the_end();
    auto outcome = test::files_in(one.folder);
    for (const auto& result : one.written) outcome["notes"] += std::to_string(result.notes.size());
    for (const auto& load : one.loads) outcome["loads"] += load ? "y" : "n";
    return outcome;
}

}  // namespace

TEST_CASE("started calls leave the same files and results as blocking ones") {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        CAPTURE(seed);
        REQUIRE(play_random_calls(seed, false) == play_random_calls(seed, true));
    }
}
