#include <tests/save/hero.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/files.hpp>
#include <tests/support/mistakes.hpp>

#include <nlohmann/json.hpp>

using test::Containing;
using test::HeroGame;
using test::number_section;
using uikit::ErrorCode;
using uikit::LoadError;

namespace {

std::string with_replaced(std::string text, std::string_view from, std::string_view to) {
    const auto at = text.find(from);
    REQUIRE(at != std::string::npos);
    return text.replace(at, from.size(), to);
}

struct SavedTwice {
    SavedTwice() {
        test::ok(game.write_at_level(1, path));
        test::ok(game.write_at_level(2, path));
        game.level = 99;
    }
    test::TempFolder folder;
    std::string path = folder.path("存档/slot 1.json");
    HeroGame game;
};

}  // namespace

TEST_CASE_FIXTURE(SavedTwice, "a save loads back, and the one before it is kept") {
    HeroGame next;
    next.name.clear();
    CHECK(test::ok(next.save.load(path)).found);
    CHECK(next.level == 2);
    CHECK(next.name == "勇者");
    test::ok(next.save.load_previous(path));
    CHECK(next.level == 1);
}

TEST_CASE_FIXTURE(SavedTwice, "having no save yet is not an error") {
    CHECK_FALSE(test::ok(game.save.load(folder.path("none.json"))).found);
    CHECK(game.level == 99);
    CHECK(test::refusal(game.save.load_previous(folder.path("none.json"))) ==
          Containing{"none.json.previous: cannot read"});
}

TEST_CASE_FIXTURE(SavedTwice, "a damaged save is kept aside, and the previous one is offered") {
    std::string damaged = test::read(path);
    SUBCASE("one digit") {
        damaged = with_replaced(damaged, "\"level\":2", "\"level\":3");
    }
    SUBCASE("cut short") {
        damaged.resize(damaged.size() / 2);
    }
    SUBCASE("zeroed") {
        damaged.assign(damaged.size(), '\0');
    }
    SUBCASE("empty") {
        damaged.clear();
    }
    SUBCASE("other JSON") {
        damaged = "[1, 2]";
    }
    SUBCASE("endless nesting") {
        damaged.assign(100'000, '[');
    }
    folder.write("存档/slot 1.json", damaged);

    const auto loaded = game.save.load(path);
    CHECK(test::refusal(loaded) == Containing{"slot 1.json"});
    CHECK(loaded.error().kind == LoadError::Kind::damaged);
    CHECK(loaded.error().has_previous);
    CHECK(test::read(loaded.error().kept_as) == damaged);
    CHECK(game.level == 99);

    test::ok(game.write_at_level(5, path));
    test::ok(game.save.load_previous(path));
    CHECK(game.level == 1);
}

TEST_CASE("no flipped bit loads as different data") {
    HeroGame game;
    game.level = 1234;
    const std::string text = test::ok(game.save.to_bytes());
    std::size_t refused = 0;
    for (std::size_t bit = 0; bit < text.size() * 8; ++bit) {
        std::string flipped = text;
        flipped[bit / 8] = static_cast<char>(flipped[bit / 8] ^ (1 << (bit % 8)));
        if (const auto loaded = game.save.parse(flipped); !loaded) {
            ++refused;
            if (bit / 8 != text.find('1'))
                REQUIRE(loaded.error().kind == LoadError::Kind::damaged);  // the format
        }
        REQUIRE(game.level == 1234);
        REQUIRE(game.name == "勇者");
    }
    CHECK(refused > text.size() * 7);
}

TEST_CASE("a save that an editor respelled still loads") {
    HeroGame game;
    game.level = 7;
    const std::string ascii =
        nlohmann::json::parse(test::ok(game.save.to_bytes())).dump(2, ' ', true);
    std::string crlf = "\xEF\xBB\xBF";
    std::string utf16 = "\xFF\xFE";
    for (const char c : ascii) {
        crlf += c == '\n' ? std::string("\r\n") : std::string(1, c);
        utf16 += {c, '\0'};
    }
    for (const std::string& text : {ascii, crlf, utf16}) {
        game.level = 0;
        test::ok(game.save.parse(text));
        CHECK(game.level == 7);
    }
}

TEST_CASE_FIXTURE(SavedTwice, "a save from a newer version is refused and never replaced") {
    std::string newer;
    SUBCASE("format") {
        newer = R"({"format": 2, "anything": []})";
    }
    SUBCASE("game") {
        newer = test::ok(HeroGame({.version = 2}).save.to_bytes());
    }
    SUBCASE("section") {
        newer = test::ok(HeroGame({}, 2).save.to_bytes());
    }
    folder.write("存档/slot 1.json", newer);

    CHECK(test::refusal(game.save.write(path)) == Containing{"is 2, and this build knows up to 1"});
    CHECK(game.save.write(path).error().code() == ErrorCode::newer_version);
    CHECK(game.save.load(path).error().kind == LoadError::Kind::newer);
    CHECK(game.level == 99);
    CHECK(test::read(path) == newer);
}

TEST_CASE("sections that this build does not know are kept") {
    int pets = 4;
    HeroGame modded;
    modded.save.add_section("pets", number_section(pets));
    HeroGame plain;
    test::ok(plain.save.parse(test::ok(modded.save.to_bytes())));
    plain.level = 8;
    pets = 0;
    test::ok(modded.save.parse(test::ok(plain.save.to_bytes())));
    CHECK(pets == 4);
    CHECK(modded.level == 8);

    SUBCASE("until another save is loaded") {
        test::ok(plain.save.parse(test::ok(HeroGame().save.to_bytes())));
    }
    SUBCASE("until a new game") {
        plain.save.reset();
    }
    CHECK(test::ok(plain.save.to_bytes()).find("pets") == std::string::npos);
}

TEST_CASE("a section that is added after the load gets its saved data") {
    int pets = 4;
    HeroGame modded;
    auto section = number_section(pets);
    section.version = 2;
    modded.save.add_section("pets", std::move(section));
    HeroGame plain;
    test::ok(plain.save.parse(test::ok(modded.save.to_bytes())));

    int late_pets = 0;
    CHECK(test::mistakes_in([&] { plain.save.add_section("pets", number_section(late_pets)); }) ==
          Containing{"\"pets\" is left out, and its saved data is kept: a newer version"});
    CHECK(test::ok(plain.save.to_bytes()) == Containing{R"("data":4)"});

    section = number_section(late_pets);
    section.version = 2;
    plain.save.add_section("pets", std::move(section));
    CHECK(late_pets == 4);
    late_pets = 5;
    CHECK(test::ok(plain.save.to_bytes()) == Containing{R"("data":5)"});
}

TEST_CASE("a reset clears every section that can be absent, and reports one that cannot") {
    HeroGame game;
    game.level = 40;
    game.save.add_section("map", {.write = [](uikit::SaveWriter) {},
                                  .read =
                                      [](uikit::SaveReader in) {
                                          if (!in) in.refuse("a map is needed");
                                          return [] { FAIL("applied"); };
                                      }});
    int pets = 4;
    game.save.add_section("pets", number_section(pets));
    CHECK(test::mistakes_in([&] { game.save.reset(); }) == Containing{"\"map\": a map is needed"});
    CHECK(game.level == 1);
    CHECK(game.name == "nobody");
    CHECK(pets == 0);
}

TEST_CASE_FIXTURE(SavedTwice, "a listener that saves during a load or a reset writes nothing") {
    std::vector<ErrorCode> refusals;
    const auto autosave = [&] { refusals.push_back(game.save.write(path).error().code()); };
    game.save.add_section("listener", {.write = [](uikit::SaveWriter) {},
                                       .read = [&](uikit::SaveReader) { return autosave; }});
    const auto before = test::files_in(folder);
    test::ok(game.save.load(path));
    CHECK(game.level == 2);
    game.save.reset();
    CHECK(refusals == std::vector{ErrorCode::wrong_state, ErrorCode::wrong_state});
    CHECK(test::files_in(folder) == before);
    test::ok(game.save.write(path));
}

TEST_CASE("a migration that meets a value of another type fails the load, and does not throw") {
    const auto count_name = [](int, nlohmann::json& data) -> uikit::Result<> {
        data["level"] = data["name"].get<int>();
        return {};
    };
    HeroGame later({}, 2, count_name);
    const auto loaded = later.save.parse(test::ok(HeroGame().save.to_bytes()));
    CHECK(test::refusal(loaded) == Containing{"section \"hero\": cannot migrate from version 1"});
    CHECK(loaded.error().kind == LoadError::Kind::rejected);
}

TEST_CASE_FIXTURE(SavedTwice, "a load that one section refuses changes nothing and loses nothing") {
    const std::string whole = test::read(path);
    game.save.add_section("picky", {.write = [](uikit::SaveWriter) {},
                                    .read =
                                        [](uikit::SaveReader in) {
                                            in.refuse("no such map");
                                            return [] { FAIL("applied"); };
                                        }});
    const auto loaded = game.save.load(path);
    CHECK(test::refusal(loaded) == Containing{"section \"picky\": no such map"});
    CHECK(loaded.error().kind == LoadError::Kind::rejected);
    CHECK(game.level == 99);

    for (int level = 0; level < 3; ++level) test::ok(game.write_at_level(level, path));
    CHECK(std::ranges::count(test::files_in(folder), whole,
                             [](auto& file) { return file.second; }) == 1);
}

TEST_CASE("migrations run step by step, the file's before the sections'") {
    HeroGame old;
    old.level = 3;
    const std::string text = test::ok(old.save.to_bytes());
    const auto add_one = [](int, nlohmann::json& sections) -> uikit::Result<> {
        auto& level = sections["hero"]["data"]["level"];
        level = level.get<int>() + 1;
        return {};
    };
    const auto append_digit = [](int from, nlohmann::json& data) -> uikit::Result<> {
        if (from == 3) return uikit::Error("the class is gone");
        data["level"] = data["level"].get<int>() * 10 + from;
        return {};
    };

    HeroGame later({.version = 2, .migrate = add_one}, 3, append_digit);
    test::ok(later.save.parse(text));
    CHECK(later.level == 412);
    test::ok(later.save.parse(test::ok(later.save.to_bytes())));
    CHECK(later.level == 412);

    HeroGame latest({}, 4, append_digit);
    CHECK(test::refusal(latest.save.parse(text)) ==
          "save: section \"hero\": cannot migrate from version 3: the class is gone");
    CHECK(latest.level == 0);
}

TEST_CASE_FIXTURE(SavedTwice, "a save over the size limit is neither read nor written") {
    HeroGame small({.max_bytes = 50});
    CHECK(small.save.load(path).error().kind == LoadError::Kind::unreadable);
    CHECK(test::refusal(small.save.parse(test::read(path))) == Containing{"limit of 50"});
    CHECK(small.save.write(path).error().code() == ErrorCode::too_large);
}

TEST_CASE_FIXTURE(SavedTwice, "a path that cannot hold a save is reported") {
    CHECK(test::refusal(game.save.write(path + "/below.json")) == Containing{"cannot write"});
    CHECK(test::refusal(game.save.write(folder.path("存档"))) == Containing{"cannot read"});
    CHECK(test::refusal(game.save.write("")) == Containing{"the path is empty"});
}

TEST_CASE("misusing a save is reported") {
    HeroGame game;
    int number = 0;
    CHECK(test::mistakes_in([&] { game.save.add_section("hero", number_section(number)); }) ==
          Containing{"added already"});
    CHECK(test::mistakes_in([&] { game.save.add_section("empty", {}); }) ==
          Containing{"needs a write"});

    auto reentrant = number_section(number);
    reentrant.write = [&](uikit::SaveWriter) {
        CHECK_FALSE(game.save.parse("{}"));
        game.save.reset();
        game.save.add_section("later", number_section(number));
    };
    game.save.add_section("reentrant", std::move(reentrant));
    const std::string mistakes = test::mistakes_in([&] { test::ok(game.save.to_bytes()); });
    for (const std::string call : {"load", "reset", "add_section"}) {
        CHECK(mistakes == Containing{"SaveGame::" + call + ": the game is being saved"});
    }
    CHECK(game.name == "勇者");
    CHECK(test::mistakes_in([] { test::ok(HeroGame({.version = 0}).save.to_bytes()); }) ==
          Containing{"versions start at 1"});
}
