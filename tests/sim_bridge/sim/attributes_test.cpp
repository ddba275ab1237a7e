#include <sim_bridge/sim/attributes.hpp>

#include <sim_bridge/state/snapshot.hpp>
#include <tests/sim_bridge/sim/math/numbers.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/mistakes.hpp>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

using namespace sim_bridge;

namespace {

struct Blank {
    SIM_BRIDGE_FIELDS(Blank)
};

constexpr Attribute speed{0};
constexpr Attribute can_move{1};

struct Runner {
    std::vector<AttributeRule> rules{{.name = "speed", .lowest = 0, .highest = 1000},
                                     {.name = "can_move", .is_flag = true}};
    World world;
    EntityTable<Blank> scopes{world, "scope"};
    Attributes attributes{world, rules,
                          [](Entity, Attribute which) { return Fixed{which == speed ? 100 : 1}; }};
    Entity unit = scopes.create({});

    Runner() { attributes.refresh(unit); }

    /// Returns the source's owner.
    Entity apply(Attribute attribute, std::string_view change) {
        const Entity owner = scopes.create({});
        attributes.add(unit, test::ok(parse_modifier(attribute, change)), owner);
        return owner;
    }
    [[nodiscard]] Fixed get(Attribute attribute) const { return attributes.get(unit, attribute); }

    uikit::Result<> after_restore() {
        uikit::Result<> linked = world.relink();
        if (linked) attributes.refresh(unit);
        return linked;
    }
    SIM_BRIDGE_FIELDS_EXCEPT(Runner, (rules), world, scopes, attributes, unit)
};

}  // namespace

TEST_CASE("a long haste and a short slow give 120, 60, 120, then exactly 100") {
    Runner runner;
    const Entity haste = runner.apply(speed, "*1.2");
    CHECK(runner.get(speed) == 120);
    const Entity slow = runner.apply(speed, "*0.5");
    CHECK(runner.get(speed) == 60);
    runner.world.close(slow);
    CHECK(runner.get(speed) == 120);
    runner.world.close(haste);
    CHECK(runner.get(speed) == 100);
}

TEST_CASE("a flag stays off until its last lock goes") {
    Runner runner;
    const Entity stun = runner.apply(can_move, "lock");
    const Entity freeze = runner.apply(can_move, "lock");
    runner.apply(can_move, "=1");
    runner.world.close(stun);
    CHECK(!runner.attributes.allows(runner.unit, can_move));
    runner.world.close(freeze);
    CHECK(runner.attributes.allows(runner.unit, can_move));
}

TEST_CASE("operations apply in their own order, whatever order they came in") {
    std::array<std::string_view, 4> changes{"*2", "+10", "+20%", "+30%"};
    do {
        Runner runner;
        for (const std::string_view change : changes) runner.apply(speed, change);
        REQUIRE(runner.get(speed) == 330);
    } while (std::next_permutation(changes.begin(), changes.end()));

    Runner runner;
    const auto after = [&](std::string_view change) {
        runner.apply(speed, change);
        return runner.get(speed);
    };
    CHECK(after("-500") == 0);
    CHECK(after("=5000") == 1000);
    CHECK(after("=7") == 7);
    CHECK(after("+1") == 7);
    CHECK(after(">=9") == 9);
    CHECK(after("<=8") == 8);
    CHECK(after(">=20") == 8);
}

TEST_CASE("a total depends only on the sources that remain, also after a restore") {
    constexpr std::array<std::string_view, 7> changes{"+3.3", "-7%", "*1.07", "*0.33",
                                                      "+11%", "-1",  "<=140"};
    uikit::Random random(5);
    Runner runner;
    std::vector<std::pair<Entity, std::string_view>> live;
    for (int step = 0; step < 300; ++step) {
        if (random.below(12) >= live.size()) {
            const std::string_view change =
                changes[static_cast<std::size_t>(random.below(changes.size()))];
            live.emplace_back(runner.apply(speed, change), change);
        } else {
            const auto which =
                live.begin() + static_cast<std::ptrdiff_t>(random.below(live.size()));
            runner.world.close(which->first);
            live.erase(which);
        }
        Runner fresh;
        for (const auto& [owner, change] : live) fresh.apply(speed, change);
        REQUIRE(runner.get(speed) == fresh.get(speed));
        test::ok(Snapshot::of(runner).restore(fresh));
        REQUIRE(runner.get(speed) == fresh.get(speed));
    }
}

TEST_CASE("a value lists its own sources, each with its owner") {
    Runner runner;
    const std::vector<Entity> owners{runner.apply(speed, "+20%"), runner.apply(speed, "* 0.5")};
    runner.apply(can_move, "lock");
    std::string text;
    std::vector<Entity> listed;
    runner.attributes.each_source(runner.unit, speed, [&](Entity source, const Modifier& modifier) {
        text += to_string(modifier) + ' ';
        listed.push_back(runner.world.ties(source).owner);
    });
    CHECK(text == "+20% *0.5 ");
    CHECK(listed == owners);
}

TEST_CASE("a change reads back as it was written, and other text is refused") {
    for (const char* text :
         {"+5", "-2.5", "+20%", "-0.5%", "*1.2", "*0.0001", "=-3", ">=1", "<=3", "lock"}) {
        CHECK(to_string(test::ok(parse_modifier(speed, text))) == text);
    }
    for (const char* text : {"", "5", "+", "=5%", "*x", "locked", ">3"}) {
        CHECK(!parse_modifier(speed, text));
    }
}

TEST_CASE("a source that does not suit its attribute is a mistake, and refused in a snapshot") {
    Runner runner;
    CHECK(test::mistakes_in([&] { runner.apply(speed, "lock"); }) == test::Containing{"suit"});
    CHECK(test::mistakes_in([&] { runner.apply(can_move, "+1"); }) == test::Containing{"suit"});
    runner.apply(speed, "+1");
    const Snapshot bad =
        test::ok(Snapshot::of(runner).with("attributes.sources[16777216:5].attribute", "9"));
    CHECK(test::refusal(bad.restore(runner)) == test::Containing{"source 0 suits none"});
    CHECK(runner.get(speed) == 101);
}

TEST_CASE("an entity that was never refreshed has the right totals") {
    Runner runner;
    const Entity late = runner.scopes.create({});
    runner.attributes.add(late, test::ok(parse_modifier(speed, "+20%")), {});
    CHECK(runner.attributes.get(late, speed) == 120);
    runner.attributes.refresh(late);
    CHECK(runner.attributes.totals(late)[speed.index] == 120);
}

TEST_CASE("a closed entity or an unknown attribute is reported and reads as 0") {
    Runner runner;
    CHECK(test::mistakes_in([&] { CHECK(runner.get({9}) == 0); }) ==
          test::Containing{"no attribute 9"});
    runner.world.close(runner.unit);
    CHECK(test::mistakes_in([&] { CHECK(runner.get(speed) == 0); }) ==
          test::Containing{"scope 0 has been closed"});
    CHECK(test::mistakes_in([&] { CHECK(!runner.attributes.add(runner.unit, {speed}, {})); }) ==
          test::Containing{"scope 0 has been closed"});
    static_assert(
        !std::is_constructible_v<Attributes, World&, std::vector<AttributeRule>, Attributes::Base>);
}
