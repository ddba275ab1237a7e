#include <tests/support/checks.hpp>
#include <tests/support/mistakes.hpp>
#include <uikit/core/message.hpp>
#include <uikit/core/random.hpp>
#include <uikit/save/save_game.hpp>

#include <array>
#include <limits>
#include <set>

using uikit::SaveReader;
using uikit::SaveWriter;

namespace {

uikit::SaveGame save_of(uikit::Callback<void(SaveWriter)> write,
                        uikit::Callback<void(SaveReader)> read = {}) {
    uikit::SaveGame save;
    save.add_section("s",
                     {.write = std::move(write), .read = [look = std::move(read)](SaveReader in) {
                          look(in);
                          return uikit::SaveSection::Apply();
                      }});
    return save;
}

auto round_trip(uikit::Callback<void(SaveWriter)> write, uikit::Callback<void(SaveReader)> read) {
    auto save = save_of(std::move(write), std::move(read));
    return save.parse(test::ok(save.to_bytes()));
}

void nest_lists(SaveWriter out, int depth) {
    if (depth > 0) nest_lists(out.append(), depth - 1);
}

}  // namespace

TEST_CASE("every kind of value comes back exactly") {
    constexpr auto lowest = std::numeric_limits<std::int64_t>::min();
    constexpr auto highest = std::numeric_limits<std::uint64_t>::max();
    static const std::string awkward("\"\\\n\0 金", 8);
    const auto loaded = test::ok(round_trip(
        [=](SaveWriter out) {
            out["low"] = lowest;
            out["high"] = highest;
            out["flag"] = true;
            out[awkward] = awkward;
            for (const double real : {0.1, -2.0, 1e300}) out["reals"].append() = real;
        },
        [=](SaveReader in) {
            CHECK(in["low"].integer() == lowest);
            CHECK(in["high"].integer<std::uint64_t>() == highest);
            CHECK(in["flag"].boolean());
            CHECK(in[awkward].text() == awkward);
            CHECK(in["reals"].at(0).number() == 0.1);
            CHECK(in["reals"].at(1).number() == -2.0);
            CHECK(in["reals"].at(2).number() == 1e300);
            CHECK(in["reals"].at(3).number(5) == 5);
            CHECK(in["absent"]["deeper"].text("fallback") == "fallback");
            int members = 0;
            in.each_member([&](std::string_view, SaveReader) { ++members; });
            in.note(std::to_string(members) + " members");
        }));
    REQUIRE(loaded.notes.size() == 1);
    CHECK(loaded.notes[0].message() == "save: section \"s\": 5 members");
}

TEST_CASE("values of the wrong type or range fail the load, each with its place") {
    CHECK(test::refusal(round_trip(
              [](SaveWriter out) {
                  out["party"].append()["level"] = "high";
                  out["party"].append()["level"] = 300;
              },
              [](SaveReader in) {
                  CHECK(in["party"].at(0)["level"].integer(4) == 4);
                  CHECK(in["party"].at(1)["level"].integer<std::uint8_t>() == 0);
              })) ==
          "save: section \"s\", party[0].level: expected a whole number, found \"high\"\n"
          "save: section \"s\", party[1].level: expected a whole number from 0 to 255, found 300");
}

TEST_CASE("what would not load again is refused when saving") {
    const auto refusal = [](uikit::Callback<void(SaveWriter)> write) {
        return test::refusal(save_of(std::move(write)).to_bytes());
    };
    CHECK(refusal([](SaveWriter out) { out["x"] = std::numeric_limits<double>::quiet_NaN(); }) ==
          "section \"s\", x: JSON cannot hold NaN or infinity");
    CHECK(refusal([](SaveWriter out) { nest_lists(out, 65); }) == test::Containing{"64 deep"});
    test::ok(round_trip([](SaveWriter out) { nest_lists(out, 64); }, [](SaveReader) {}));
}

TEST_CASE("any bytes come back exactly as a text, a key or a section's name") {
    constexpr std::array<std::string_view, 9> pieces{
        "\xFF", "\xCC\xFA", "\xEF\xB7\x90", "\xEF\xB7", "\x90", "ff", "4", "金", "\xE9\x87"};
    uikit::Random random(3);
    std::set<std::string> names;
    while (names.size() < 500) {
        std::string name;
        for (auto left = random.between(1, 5); left > 0; --left) {
            name += pieces.at(static_cast<std::size_t>(random.below(pieces.size())));
        }
        names.insert(name);
    }

    std::set<std::string> loaded;
    uikit::SaveGame save;
    const auto write = [&](SaveWriter out) {
        for (const std::string& name : names) out[name] = name;
    };
    const auto read = [&](SaveReader in) {
        in.each_member([&](std::string_view key, SaveReader value) {
            if (key == value.text()) loaded.emplace(key);
        });
        return [] {};
    };
    save.add_section("\xB4\xE6\xB5\xB5", {.write = write, .read = read});
    const std::string bytes = test::ok(save.to_bytes());
    CHECK(uikit::detail::is_valid_utf8(bytes));
    test::ok(save.parse(bytes));
    CHECK(loaded == names);

    uikit::SaveGame without_the_section;
    test::ok(without_the_section.parse(bytes));
    CHECK(test::ok(without_the_section.to_bytes()) == bytes);
}

TEST_CASE("a list's element can be filled in after the list has grown") {
    test::ok(round_trip(
        [](SaveWriter out) {
            const SaveWriter first = out.append();
            for (int more = 0; more < 100; ++more) out.append() = more;
            first["name"] = "Ada";
        },
        [](SaveReader in) { CHECK(in.at(0)["name"].text() == "Ada"); }));
}

TEST_CASE("a value that is written as two kinds is reported, and the last one is saved") {
    const std::string mistakes = test::mistakes_in([] {
        test::ok(round_trip(
            [](SaveWriter out) {
                out = 7;
                out["level"] = 1;
                out["level"].append() = 2;
            },
            [](SaveReader in) { CHECK(in["level"].at(0).integer() == 2); }));
    });
    CHECK(mistakes == test::Containing{"the member \"level\" replaces 7"});
    CHECK(mistakes == test::Containing{"a list replaces 1"});
}
