#include <sim_bridge/sim/blackboard.hpp>

#include <sim_bridge/state/snapshot.hpp>
#include <tests/sim_bridge/sim/math/numbers.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/mistakes.hpp>

using namespace sim_bridge;

namespace {

struct Body {
    Fixed weight{};

    SIM_BRIDGE_FIELDS(Body, weight)
};

struct Board {
    Keys keys;
    World world;
    EntityTable<Body> bodies{world, "body"};
    Blackboard board{world, keys, [this](Entity body, std::uint16_t) {
                         return BoardValue{bodies[body].weight};
                     }};

    Board() {
        test::ok(keys.declare<Fixed>("rage", 5));
        test::ok(keys.declare<bool>("alert", false));
        test::ok(keys.declare<Entity>("rival", {}));
        test::ok(keys.declare<Vec2>("home", {}));
        test::ok(keys.declare({.name = "weight", .derived = true}));
    }
    template <class T>
    Key<T> key(std::string_view name) {
        return test::ok(keys.resolve<T>(name));
    }

    uikit::Result<> after_restore() { return world.relink(); }
    SIM_BRIDGE_FIELDS_EXCEPT(Board, (keys), world, bodies, board)
};

}  // namespace

TEST_CASE("each entity has its own typed values, which are part of the state") {
    Board first;
    const Entity a = first.bodies.create({});
    const Entity b = first.bodies.create({});
    first.board.set(a, first.key<Fixed>("rage"), 9);
    first.board.set(a, first.key<Fixed>("rage"), 10);
    first.board.set(a, first.key<Entity>("rival"), b);
    first.board.set(b, first.key<bool>("alert"), true);
    first.board.set(b, first.key<Vec2>("home"), {1, 2});

    Board second;
    test::ok(Snapshot::of(first).restore(second));
    CHECK(second.board.get(a, second.key<Fixed>("rage")) == 10);
    CHECK(second.board.get(b, second.key<Fixed>("rage")) == 5);
    CHECK(second.board.get(a, second.key<Entity>("rival")) == b);
    CHECK(second.board.get(b, second.key<bool>("alert")));
    CHECK(second.board.get(b, second.key<Vec2>("home")) == Vec2{1, 2});
    std::string names;
    second.board.each(b, [&](const KeyRule& rule, const BoardValue&) { names += rule.name + ' '; });
    CHECK(names == "alert home ");
}

TEST_CASE("a value goes with its holder, and takes no room once it is back to the initial one") {
    Board sim;
    const Key<Fixed> rage = sim.key<Fixed>("rage");
    const Entity body = sim.bodies.create({});
    sim.board.set(body, rage, 9);
    sim.board.set(body, rage, 5);
    CHECK(sim.world.size() == 1);
    sim.board.set(body, rage, 9);
    sim.world.close(body);
    CHECK(sim.world.size() == 0);
    CHECK(sim.board.get(sim.bodies.create({}), rage) == 5);
}

TEST_CASE("a derived key reads from its source and cannot be set") {
    Board sim;
    const Key<Fixed> weight = sim.key<Fixed>("weight");
    const Entity body = sim.bodies.create({80});
    CHECK(test::mistakes_in([&] { sim.board.set(body, weight, 1); }) ==
          test::Containing{"derived"});
    CHECK(sim.board.get(body, weight) == 80);
    sim.world.close(body);
    CHECK(sim.board.get(body, weight) == 0);
}

TEST_CASE("a key that is misspelt, repeated or of another type is refused by name") {
    Board sim;
    CHECK(test::refusal(sim.keys.resolve<Fixed>("raeg")) ==
          test::Containing{"did you mean \"rage\""});
    CHECK(test::refusal(sim.keys.resolve<bool>("rage")) ==
          test::Containing{"a number, not a flag"});
    CHECK(test::refusal(sim.keys.declare<bool>("rage", true)) == test::Containing{"already"});
}

TEST_CASE("reading a key of another type or list is reported, and gives an empty value") {
    Board board;
    const Entity body = board.bodies.create({});
    CHECK(test::mistakes_in([&] { CHECK(!board.board.get(body, Key<bool>{0})); }) ==
          test::Containing{"\"rage\" holds another type"});
    CHECK(test::mistakes_in([&] { CHECK(board.board.get(body, Key<Fixed>{99}) == 0); }) ==
          test::Containing{"key 99"});
    CHECK(board.keys.resolve("rgae").error().code() == uikit::ErrorCode::not_found);
    CHECK(board.keys.declare<bool>("rage", true).error().code() == uikit::ErrorCode::name_taken);
    static_assert(!std::is_constructible_v<Blackboard, World&, Keys>);
}
