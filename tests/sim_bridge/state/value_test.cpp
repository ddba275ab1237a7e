#include <sim_bridge/state/diff.hpp>
#include <sim_bridge/state/snapshot.hpp>
#include <tests/sim_bridge/state/zoo.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/mistakes.hpp>

#include <limits>

using sim_bridge::Part;
using sim_bridge::Snapshot;
using sim_bridge::Value;

namespace {

void each_leaf(const Value& value, const std::string& path,
               uikit::CallbackRef<void(const std::string&, const Value&)> visit) {
    if (value.kind() < sim_bridge::Kind::list) visit(path, value);
    value.each([&](const Part& part) {
        std::string longer = path;
        part.append_to(longer);
        each_leaf(part.value, longer, visit);
    });
}

template <class Left, class Right>
std::string differences(const Left& left, const Right& right) {
    std::string lines;
    for (const auto& difference : diff(Snapshot::of(left).root(), Snapshot::of(right).root())) {
        lines += difference.message() + "\n";
    }
    return lines;
}

struct LaterPoint {
    std::int64_t y = 0;
    std::int32_t x = 0;
    bool seen = false;
    SIM_BRIDGE_FIELDS(LaterPoint, y, x, seen)
};

class Twins {
public:
    std::int32_t size = 1;

private:
    std::int32_t size_ = 2;
    SIM_BRIDGE_FIELDS(Twins, size, size_)
};

struct Nameless {
    std::int32_t a = 1;
    std::int32_t b = 2;
};
auto declare_fields(sim_bridge::Tag<Nameless>, auto& self, auto&& visit) {
    return visit("Nameless", "a", self.a, self.b);
}

}  // namespace

TEST_CASE("a path finds a value, which prints as its type would") {
    const Snapshot zoo = Snapshot::of(zoo::sample());
    CHECK(zoo.find("heat").to_string() == "0.1");
    CHECK(zoo.find("visitors").to_string() == "18446744073709551615");
    CHECK(zoo.find("star").to_string() == "3:1");
    CHECK(zoo.find("animals[3:1].height").number() == 1.5);
    CHECK(zoo.find("animals[3:1].den.y").to_string() == "-2");
    CHECK(zoo.find("animals[3:1].plan").to_string() == "Walk {to: {x: 5, y: 6}}");
    CHECK(zoo.find("animals[7:2].diet").to_string() == "meat");
    CHECK(zoo.find("animals[7:2].den").to_string() == "none");
    CHECK(zoo.find("stock[\"hay\"]").to_string() == "3");
    CHECK(zoo.find("queue[0].first").to_string() == "255");
    CHECK(zoo.find("keepers[4].x").to_string() == "2");
    CHECK(zoo.find("lamps").to_string(8) == "[true, false, ...]");
    for (const char* path : {"nothing", "animals[3:2]", "animals[", "tills[2]", "tills[-1]",
                             "tills[]", "tills.x", "open.x", "animals[7:2].den.x", "..", "[0]"}) {
        CHECK_MESSAGE(!zoo.find(path), path);
    }
}

TEST_CASE("every leaf is found by its path, and its text reads back as the same bytes") {
    const Snapshot zoo = Snapshot::of(zoo::sample());
    int leaves = 0;
    each_leaf(zoo.root(), "", [&](const std::string& path, const Value& leaf) {
        ++leaves;
        CHECK(zoo.find(path).bytes().data() == leaf.bytes().data());
        CHECK(test::ok(zoo.with(path, leaf.to_string())) == zoo);
    });
    CHECK(leaves == 37);
}

TEST_CASE("fixed-point text is short and exact") {
    CHECK(Snapshot::of(zoo::Metres{-6554}).root().to_string() == "-0.1");
    CHECK(Snapshot::of(zoo::Metres{1}).root().to_string() == "0.00002");
    uikit::Random random(3);
    using Limits = std::numeric_limits<std::int64_t>;
    std::vector<std::int64_t> raws{Limits::min(), Limits::max(), 65'535, -1};
    for (int i = 0; i < 2000; ++i) raws.push_back(random.between(-500'000, 500'000));
    for (const std::int64_t raw : raws) {
        const Snapshot number = Snapshot::of(zoo::Metres{raw});
        CHECK(test::ok(Snapshot::of(zoo::Metres{}).with("", number.root().to_string())) == number);
    }
}

TEST_CASE("an edit changes one value, or says why not") {
    const Snapshot zoo = Snapshot::of(zoo::sample());
    const auto edited = [&](const char* path, const char* text) {
        return test::ok(zoo.with(path, text)).find(path).to_string();
    };
    CHECK(edited("animals[3:1].name", "Bao Bao") == "\"Bao Bao\"");
    CHECK(edited("animals[3:1].name", R"("a\n\u0009\xff")") == R"("a\n\u0009\xff")");
    CHECK(edited("animals[3:1].den", "none") == "none");
    CHECK(edited("animals[7:2].den", "{}") == "{x: 0, y: 0}");
    CHECK(edited("animals[7:2].plan", "Walk") == "Walk {to: {x: 0, y: 0}}");
    CHECK(edited("lamps", "4") == "[true, false, true, false]");
    CHECK(edited("lamps", "1") == "[true]");
    CHECK(edited("keepers[9].x", "-32768") == "-32768");
    CHECK(test::refusal(zoo.with("keepers[9].x", "32768")) ==
          "keepers[9].x: expected a whole number that fits 16 bits, found \"32768\"");
    CHECK(test::refusal(zoo.with("visitors", "-1")) == test::Containing{"without a sign"});
    CHECK(test::refusal(zoo.with("tills[0]", "1.5")) == test::Containing{"whole number"});
    CHECK(test::refusal(zoo.with("heat", "1,5")) == test::Containing{"expected a number"});
    CHECK(test::refusal(zoo.with("animals[7:2].diet", "fish")) == test::Containing{"plants, meat"});
    CHECK(test::refusal(zoo.with("random", "1")) == test::Containing{"has parts"});
    CHECK(test::refusal(zoo.with("moat", "1")) == "moat: there is no such field");
    CHECK(zoo.with("moat", "1").error().code() == uikit::ErrorCode::not_found);
    CHECK(zoo.with("heat", "hot").error().code() == uikit::ErrorCode::bad_data);
}

TEST_CASE("a value prints as JSON") {
    const zoo::Animal animal{"a\"\n\xff", zoo::Diet::meat, {16'384}, {}, zoo::Walk{{1, 2}}, {}};
    CHECK(Snapshot::of(std::map<zoo::AnimalId, zoo::Animal>{{{1, 2}, animal}}).root().to_json() ==
          R"({
  "1:2": {
    "name": "a\"\n�",
    "diet": "meat",
    "height": 0.25,
    "den": null,
    "plan": {
      "Walk": {
        "to": {"x": 1, "y": 2}
      }
    },
    "young": []
  }
})");
    CHECK(Snapshot::of(std::numeric_limits<double>::infinity()).root().to_json() == "\"inf\"");
}

TEST_CASE("a diff names the entity, the field and both values") {
    const zoo::Zoo before = zoo::sample();
    zoo::Zoo after = before;
    CHECK(differences(before, after).empty());

    SUBCASE("of a field") {
        after.animals[{7, 2}].height.raw += 1;
        after.rain = -0.0;
        CHECK(differences(before, after) == "rain: 0 vs -0\nanimals[7:2].height: 1 vs 1.00002\n");
        CHECK(diff(Snapshot::of(before).root(), Snapshot::of(after).root(), 1).size() == 1);
    }
    SUBCASE("without blaming the rows after one that was removed") {
        after.keepers = {{4, 5}, {{2, 2}, {0, 0}}};
        CHECK(differences(before, after) ==
              "keepers[9]: {x: 1, y: 1} vs absent\nkeepers[5]: absent vs {x: 0, y: 0}\n");
    }
    SUBCASE("of rows in another order") {
        after.keepers = {{4, 9}, {{2, 2}, {1, 1}}};
        CHECK(differences(before, after) == "keepers: [9] comes first vs [4] comes first\n");
    }
    SUBCASE("of another alternative and a longer list") {
        after.animals[{7, 2}].plan = zoo::Walk{};
        after.lamps.push_back(true);
        CHECK(differences(before, after) ==
              "animals[7:2].plan: Sleep {} vs Walk {to: {x: 0, y: 0}}\nlamps[3]: absent vs true\n");
    }
}

TEST_CASE("a diff matches the fields of two versions by name") {
    CHECK(differences(zoo::Point{1, 2}, LaterPoint{3, 1, true}) ==
          "y: 2 vs 3\nseen: absent vs true\n");
}

TEST_CASE("a diff of long texts shows where they part") {
    const std::string same(500, 'x');
    const std::string around(60, 'x');
    CHECK(differences(same + "1", same + "2") == "..." + around + "1\" vs ..." + around + "2\"\n");
}

TEST_CASE("a field with no name, or with another field's, gets a name of its own") {
    CHECK(Snapshot::of(Twins()).root().to_string() == "{size: 1, size_1: 2}");
    Snapshot nameless;
    CHECK(test::mistakes_in([&] { nameless.capture(Nameless()); }) ==
          test::Containing{"Nameless has more fields than names"});
    CHECK(nameless.root().to_string() == "{a: 1, unnamed: 2}");
}
