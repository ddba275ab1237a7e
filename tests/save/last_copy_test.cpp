// A write never destroys the last copy of anything that its game did not load or write.

#include <tests/save/hero.hpp>
#include <tests/support/checks.hpp>
#include <uikit/core/random.hpp>

#include <array>
#include <set>

namespace {

/// An earlier run left a save at level 2, whose previous one is at level 1.
struct EarlierRun {
    EarlierRun() {
        test::HeroGame earlier;
        for (const int level : {1, 2}) test::ok(earlier.write_at_level(level, path));
    }

    [[nodiscard]] bool keeps_level(int level) const {
        return test::some_file_has(folder, "\"level\":" + std::to_string(level) + ",");
    }
    void save_twice() {
        for (const int level : {101, 102}) test::ok(game.write_at_level(level, path));
    }
    void delete_the_save() const { std::filesystem::remove(uikit::detail::to_path(path)); }

    test::TempFolder folder;
    std::string path = folder.path("slot.json");
    test::HeroGame game;
};

}  // namespace

TEST_CASE_FIXTURE(EarlierRun,
                  "runs that load and save leave two files, however a path is spelled") {
    for (int run = 0; run < 5; ++run) {
        test::HeroGame next;
        test::ok(run == 3 ? next.save.parse(test::read(path)) : next.save.load(path));
        for (int save = 0; save <= run; ++save) {
            const auto written = next.write_at_level(
                next.level + 1, save % 2 == 0 ? folder.path("./slot.json") : path);
            REQUIRE(written);
            CHECK(written.notes.empty());
        }
    }
    CHECK(test::files_in(folder).size() == 2);
}

TEST_CASE_FIXTURE(EarlierRun, "a second game keeps the first one's progress, and is told") {
    test::HeroGame first;
    test::ok(first.save.load(path));
    test::ok(game.save.load(path));
    test::ok(first.write_at_level(10'000, path));

    const uikit::WriteResult written = game.write_at_level(3, path);
    REQUIRE(written);
    REQUIRE(written.notes.size() == 1);
    CHECK(written.notes[0].code == uikit::ErrorCode::conflict);
    save_twice();
    test::ok(game.save.load(written.notes[0].place.file));
    CHECK(game.level == 10'000);
}

TEST_CASE_FIXTURE(EarlierRun, "two games that keep saving do not pile up copies") {
    std::array<test::HeroGame, 2> games;
    for (test::HeroGame& each : games) test::ok(each.save.load(path));
    uikit::Random random(1);
    for (int level = 10; level < 70; ++level) {
        test::ok(games.at(random.below(2)).write_at_level(level, path));
        REQUIRE(test::files_in(folder).size() <= 4);
        for (const test::HeroGame& each : games)
            REQUIRE((each.level == 2 || keeps_level(each.level)));
    }
}

TEST_CASE_FIXTURE(EarlierRun,
                  "the previous save is offered when the save is lost, and outlives it") {
    int previous_level = 1;
    SUBCASE("deleted") {
        delete_the_save();
    }
    SUBCASE("emptied") {
        folder.write("slot.json", "");
    }
    SUBCASE("deleted while the game runs") {
        test::ok(game.save.load(path));
        for (const int level : {3, 4}) test::ok(game.write_at_level(level, path));
        delete_the_save();
        previous_level = 3;
    }
    const auto loaded = game.save.load(path);
    CHECK((loaded ? !loaded->found && loaded->has_previous && loaded->notes.size() == 1
                  : loaded.error().has_previous));
    save_twice();
    save_twice();
    CHECK(keeps_level(previous_level));
}

TEST_CASE_FIXTURE(EarlierRun, "a previous save that was loaded needs no copy") {
    delete_the_save();
    test::ok(game.save.load_previous(path));
    save_twice();
    CHECK(test::files_in(folder).size() == 2);
}

TEST_CASE_FIXTURE(EarlierRun, "a game that did not load the save keeps both of its files") {
    SUBCASE("it never loaded") {}
    SUBCASE("it was reset since") {
        test::ok(game.save.load(path));
        game.save.reset();
    }
    save_twice();
    save_twice();
    CHECK(keeps_level(1));
    CHECK(keeps_level(2));
    CHECK(test::files_in(folder).size() == 4);
}

TEST_CASE_FIXTURE(EarlierRun, "the section of a mod that is switched off outlives other loads") {
    int pets = 4;
    test::HeroGame modded;
    modded.save.add_section("pets", test::number_section(pets));
    const std::string slot = folder.path("modded.json");
    test::ok(modded.save.write(slot));
    test::ok(game.save.load(slot));

    SUBCASE("of a file that is not there, which changes nothing") {
        const auto before = std::pair(test::files_in(folder), test::ok(game.save.to_bytes()));
        const uikit::Loaded loaded = test::ok(game.save.load(folder.path("quick/save.json")));
        CHECK_FALSE((loaded.found || loaded.has_previous || !loaded.notes.empty()));
        CHECK(std::pair(test::files_in(folder), test::ok(game.save.to_bytes())) == before);
        CHECK_FALSE(std::filesystem::exists(uikit::detail::to_path(folder.path("quick"))));
    }
    SUBCASE("of a save that lacks it") {
        test::ok(game.save.load(path));
    }
    for (const int level : {101, 102}) test::ok(game.write_at_level(level, slot));
    CHECK(test::some_file_has(folder, "pets"));
}

TEST_CASE("whatever three games and their player do, a write destroys only its own game's saves") {
    const test::TempFolder folder;
    const std::string path = folder.path("slot.json");
    const auto contents = [&] {
        std::set<std::string> all;
        for (const auto& file : test::files_in(folder)) all.insert(file.second);
        return all;
    };
    std::array<test::HeroGame, 3> games;
    std::array<std::set<std::string>, 3> own;
    std::map<std::string, std::set<std::string>> ancestors;  // of each save
    uikit::Random random(7);
    for (int step = 0; step < 200; ++step) {
        const auto who = static_cast<std::size_t>(random.below(3));
        test::HeroGame& game = games.at(who);
        const auto action = random.below(12);
        if (action == 0) {
            std::filesystem::remove(uikit::detail::to_path(path));
        } else if (action == 1) {
            folder.write("slot.json", "damage " + std::to_string(step));
        } else if (action == 2) {
            game.save.reset();
            own.at(who).clear();
        } else if (action < 6) {
            const auto loaded = action == 3 ? game.save.load_previous(path) : game.save.load(path);
            if (loaded && loaded->found) own.at(who).insert(test::ok(game.save.to_bytes()));
        } else {
            const std::set<std::string> before = contents();
            test::ok(game.write_at_level(step, path));
            const std::set<std::string> after = contents();
            for (const std::string& old : before) {
                const auto carries_on = [&](const std::string& save) {
                    return save == old || ancestors[save].contains(old);
                };
                REQUIRE((after.contains(old) || std::ranges::any_of(own.at(who), carries_on)));
            }
            ancestors[test::read(path)] = own.at(who);
            own.at(who).insert(test::read(path));
        }
    }
}
