#include <tests/support/checks.hpp>
#include <tests/support/mistakes.hpp>
#include <uikit/core/fnv.hpp>
#include <uikit/core/message.hpp>
#include <uikit/core/random.hpp>
#include <uikit/save/save_game.hpp>

#include <nlohmann/json.hpp>

#include <array>
#include <bit>
#include <cmath>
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

nlohmann::json random_json(uikit::Random& random, int depth) {
    const auto text = [&] {
        constexpr std::array<std::string_view, 8> pieces{"a",  "b",    "\"", "\\",
                                                         "\n", "\x7F", "金", "/"};
        std::string made(random.below(20) == 0 ? random.below(300) : 0, 'x');
        for (auto left = random.below(4); left > 0; --left) {
            made += pieces.at(static_cast<std::size_t>(random.below(pieces.size())));
        }
        return made;
    };
    const std::uint64_t bits = random.below(UINT64_MAX) >> random.below(64);
    switch (random.below(depth == 0 ? 7 : 9)) {
        case 0: return nullptr;
        case 1: return bits % 2 == 0;
        case 2: return bits;
        case 3: return static_cast<std::int64_t>(0 - bits);
        case 4: return static_cast<double>(bits) / 4;
        case 5:
            return std::isfinite(std::bit_cast<double>(~bits)) ? std::bit_cast<double>(~bits) : 0.5;
        case 6: return text();
        default: break;
    }
    nlohmann::json parent = bits % 2 == 0 ? nlohmann::json::array() : nlohmann::json::object();
    for (auto left = random.below(12); left > 0; --left) {
        const nlohmann::json child = random_json(random, depth - 1);
        (parent.is_array() ? parent[parent.size()] : parent[text()]) = child;
    }
    return parent;
}

/// Format 1's checksum, one byte at a time.
void add_to_checksum(uikit::detail::Fnv& hash, const nlohmann::json& value) {
    if (value.is_structured()) {
        hash.add_byte(value.is_object() ? '{' : '[').add(value.size());
        for (auto child = value.begin(); child != value.end(); ++child) {
            if (value.is_object()) add_to_checksum(hash, child.key());
            add_to_checksum(hash, *child);
        }
    } else if (const auto* text = value.get_ptr<const std::string*>()) {
        hash.add_byte('"').add(text->size()).add(*text);
    } else if (const auto* real = value.get_ptr<const double*>()) {
        if (std::abs(*real) < 0x1p53 && *real == std::trunc(*real)) {
            return add_to_checksum(hash, static_cast<std::int64_t>(*real));
        }
        hash.add_byte('.').add(std::bit_cast<std::uint64_t>(*real));
    } else if (value.is_number()) {
        hash.add_byte(value.dump()[0] == '-' ? '-' : '+').add(value.get<std::uint64_t>());
    } else {
        hash.add_byte(static_cast<std::uint8_t>(value.dump()[0]));
    }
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

TEST_CASE("any JSON is saved with format 1's checksum, and comes back with its types") {
    uikit::Random random(5);
    for (int round = 0; round < 150; ++round) {
        const nlohmann::json value = random_json(random, 3);
        std::string loaded;
        auto save = save_of([&](SaveWriter out) { out.json() = value; },
                            [&](SaveReader in) { loaded = in.json().dump(); });
        const std::string bytes = test::ok(save.to_bytes());
        const nlohmann::json file = nlohmann::json::parse(bytes);
        REQUIRE(file["sections"]["s"]["data"].dump() == value.dump());

        uikit::detail::Fnv hash;
        add_to_checksum(hash.add(1).add(1), "s");
        add_to_checksum(hash, value);
        REQUIRE(file["checksum"] == uikit::detail::hex(hash.value, 16));
        test::ok(save.parse(bytes));
        REQUIRE(loaded == value.dump());
    }
}

TEST_CASE("a save with its members in another order, or one repeated, still loads") {
    int first = 0;
    auto save = save_of(
        [](SaveWriter out) {
            out["a"] = 1;
            out["b"] = 2;
        },
        [&](SaveReader in) { first = in["a"].integer<int>(); });
    std::string bytes = test::ok(save.to_bytes());
    const std::string_view members = R"("a":1,"b":2)";
    bytes.replace(bytes.find(members), members.size(), R"("a":7,"b":2,"a":1)");
    test::ok(save.parse(bytes));
    CHECK(first == 1);
}

TEST_CASE("writing and loading count a save's values alike") {
    constexpr std::size_t limit = std::size_t{1} << 20U;
    std::size_t zeros = limit - 9;  // the envelope has 7 commas and brackets, and `[[]` 2
    const auto make = [&](std::uint64_t max_bytes) {
        uikit::SaveGame save({.max_bytes = max_bytes});
        const auto write = [&](SaveWriter out) {
            out.append().make_list();
            out.json().insert(out.json().end(), zeros, 0);
        };
        save.add_section("s", {.write = write, .read = [](SaveReader) { return [] {}; }});
        return save;
    };
    test::ok(make(4 * limit).parse(test::ok(make(4 * limit).to_bytes())));
    ++zeros;
    const test::Containing too_many{"limit of 1048576 values"};
    CHECK(test::refusal(make(4 * limit).to_bytes()) == too_many);
    CHECK(test::refusal(make(4 * limit).parse(test::ok(make(32 * limit).to_bytes()))) == too_many);
}

TEST_CASE("a deferred value is written as if in place, whatever the section does with it") {
    const auto party = [](SaveWriter out) {
        out["party"].defer([](SaveWriter list) {
            list.append().defer([](SaveWriter hero) { hero["level"] = 3; });
        });
    };
    const auto data_of = [&](uikit::CallbackRef<void(SaveWriter)> then) {
        const auto write = [&](SaveWriter out) {
            party(out);
            then(out);
        };
        const auto bytes = save_of(write).to_bytes();
        if (!bytes) return bytes.error().message();
        return nlohmann::json::parse(*bytes)["sections"]["s"]["data"].dump();
    };
    CHECK(data_of([](SaveWriter) {}) == R"({"party":[{"level":3}]})");
    CHECK(data_of([](SaveWriter out) { out["party"] = 1; }) == R"({"party":1})");
    CHECK(data_of([](SaveWriter out) { out["party"].append() = 1; }) ==
          R"({"party":[{"level":3},1]})");
    CHECK(data_of([](SaveWriter out) { out.json()["party"][0]["level"] = 4; }) ==
          R"({"party":[{"level":4}]})");
    CHECK(data_of([](SaveWriter out) {
              out["map"].defer([](SaveWriter map) { map.append()["x"].refuse("off the map"); });
          }) == "section \"s\", map[0].x: off the map");

    nlohmann::json own;
    party(SaveWriter(own));
    CHECK(own.dump() == R"({"party":[{"level":3}]})");
}
