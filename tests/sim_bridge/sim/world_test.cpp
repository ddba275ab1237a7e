#include <sim_bridge/sim/world.hpp>

#include <sim_bridge/sim/entity_table.hpp>
#include <sim_bridge/state/snapshot.hpp>
#include <tests/support/allocations.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/mistakes.hpp>
#include <uikit/core/random.hpp>

#include <deque>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

using namespace sim_bridge;

namespace {

struct Named {
    char letter = ' ';

    SIM_BRIDGE_FIELDS(Named, letter)
};

struct Forest {
    std::string released;
    uikit::Callback<void(Entity)> on_release;
    World world;
    EntityTable<Named> things{world, "thing", [this](Entity entity, Named& thing) {
                                  released += thing.letter;
                                  if (on_release) on_release(entity);
                              }};
    EntityTable<Named> others{world, "other"};

    uikit::Result<> after_restore() { return world.relink(); }
    SIM_BRIDGE_FIELDS_EXCEPT(Forest, (released, on_release), world, things, others)
};

}  // namespace

TEST_CASE("closing a scope releases all that it owns, newest first, and nothing else") {
    Forest forest;
    const Entity unit = forest.things.create({'u'});
    const Entity cast = forest.things.create({'c'}, {.owner = unit});
    forest.things.create({'l'}, {.owner = cast, .host = unit});
    const Entity summon = forest.things.create({'s'}, {.owner = cast});
    forest.things.create({'b'}, {.host = summon});
    const Entity stun = forest.things.create({'x'}, {.host = unit});

    forest.world.close(cast);
    CHECK(forest.released == "bslc");
    CHECK(forest.world.size() == 2);
    CHECK(*forest.world.attached(unit).begin() == stun);
    CHECK(forest.world.owned(unit).empty());
    forest.world.close(cast);
    CHECK(forest.released == "bslc");
}

TEST_CASE("an old id never finds the new occupant of its slot, nor a row of another table") {
    Forest forest;
    const Entity old = forest.things.create({'a'});
    forest.world.close(old);
    CHECK(forest.things.find({}) == nullptr);
    const Entity fresh = forest.things.create({'b'});
    const Entity other = forest.others.create({'c'});
    CHECK(slot_of(fresh) == slot_of(old));
    CHECK(forest.things.find(old) == nullptr);
    CHECK(forest.things.find(other) == nullptr);
    CHECK(forest.others.find(fresh) == nullptr);
    CHECK(forest.world.describe(other) == "other 0");
    CHECK(test::mistakes_in([&] { forest.things.create({'d'}, {.owner = old}); }) ==
          test::Containing{"has been closed"});
    CHECK(forest.world.size() == 2);
}

TEST_CASE("a release hook may close its own parent and its siblings") {
    Forest forest;
    const Entity parent = forest.things.create({'p'});
    forest.things.create({'a'}, {.owner = parent});
    const Entity child = forest.things.create({'b'}, {.owner = parent});
    forest.on_release = [&](Entity) { forest.world.close(parent); };
    SUBCASE("by close") {
        forest.world.close(child);
    }
    SUBCASE("by close_if") {
        forest.world.close_if(forest.world.owned(parent), [](Entity) { return true; });
    }
    CHECK(forest.released == "bap");
    CHECK(forest.world.size() == 0);
}

TEST_CASE("what is handed over outlives its first owner, but nothing can own itself") {
    Forest forest;
    const Entity unit = forest.things.create({'u'});
    const Entity cast = forest.things.create({'c'}, {.owner = unit});
    const Entity wolf = forest.things.create({'w'}, {.owner = cast});
    CHECK(test::mistakes_in([&] { forest.world.hand_over(unit, wolf); }) ==
          test::Containing{"thing 0 would own itself"});
    forest.world.hand_over(wolf, unit);
    forest.world.close(cast);
    CHECK(forest.released == "c");
    forest.world.close(unit);
    CHECK(forest.released == "cwu");
}

TEST_CASE("a pass over a table skips what it closes and what it creates") {
    Forest forest;
    for (const char letter : {'a', 'b', 'c'}) forest.things.create({letter});
    std::string seen;
    forest.things.each([&](Entity, Named& thing) {
        if (thing.letter == 'a') forest.world.close(forest.things.at_slot(1));
        for (int i = 0; i < 200; ++i) forest.things.create({'n'});
        seen += thing.letter;
    });
    CHECK(seen == "ac");
}

TEST_CASE("a restored world goes on exactly as the original, which matches a simple model") {
    Forest forest;
    Forest twin;
    std::map<Entity, Ties> model;
    uikit::Random random(3);
    const auto any = [&] {
        return forest.things.at_slot(static_cast<std::uint32_t>(random.below(40)));
    };
    for (int step = 0; step < 600; ++step) {
        test::ok(Snapshot::of(forest).restore(twin));
        forest.released = twin.released = "";
        if (random.below(4) != 0) {
            const Ties ties{any(), any()};
            const Named thing{static_cast<char>('a' + step % 26)};
            const Entity made = forest.things.create(thing, ties);
            REQUIRE(twin.things.create(thing, ties) == made);
            model[made] = ties;
        } else {
            const Entity closed = any();
            forest.world.close(closed);
            twin.world.close(closed);
            model.erase(closed);
            const auto gone = [&](Entity parent) { return parent && !model.contains(parent); };
            while (std::erase_if(model, [&](const auto& entry) {
                       return gone(entry.second.owner) || gone(entry.second.host);
                   }) != 0) {
            }
        }
        REQUIRE(forest.released == twin.released);
        REQUIRE(hash_of(forest) == hash_of(twin));
        REQUIRE(forest.world.size() == model.size());
        for (const auto& [entity, ties] : model) REQUIRE(forest.world.alive(entity));
    }
}

TEST_CASE("a snapshot whose ties lead nowhere or in a ring is refused, and changes nothing") {
    Forest forest;
    const Entity first = forest.things.create({'a'});
    forest.things.create({'b'}, {.owner = first});
    const Snapshot good = Snapshot::of(forest);
    CHECK(test::refusal(test::ok(good.with("things[0:1].owner", "7:7")).restore(forest)) ==
          test::Containing{"thing 0 is tied to thing 7"});
    CHECK(test::refusal(test::ok(good.with("things[0:1].owner", "1:2")).restore(forest)) ==
          test::Containing{"ring"});
    CHECK(Snapshot::of(forest) == good);
    forest.world.close(first);
    CHECK(forest.released == "ba");
}

TEST_CASE("a chain of owners of any length closes") {
    Forest forest;
    const Entity first = forest.others.create({});
    Entity last = first;
    for (int i = 0; i < 200'000; ++i) last = forest.others.create({}, {.owner = last});
    forest.world.close(first);
    CHECK(forest.world.size() == 0);
}

TEST_CASE("a snapshot cannot make a world hold millions of empty slots") {
    Forest forest;
    const Entity thing = forest.things.create({});
    const Entity other = forest.others.create({});
    Snapshot far = Snapshot::of(forest);
    const auto move_on = [&](std::string_view table, Entity entity, std::uint32_t slots) {
        // The first key follows the table's count.
        const auto at =
            static_cast<std::size_t>(far.find(table).bytes().data() - far.bytes().data()) + 4;
        std::string bytes(far.bytes());
        detail::put(&bytes[at], entity.index + slots);
        far.assign_bytes(bytes);
    };
    move_on("things", thing, 600'000);
    test::ok(far.restore(forest));
    test::ok(far.restore(forest));
    move_on("others", other, 600'000);
    CHECK(test::refusal(far.restore(forest)) == test::Containing{"limit of 1048576 slots empty"});
    CHECK(forest.world.alive(other));
}

TEST_CASE("ids stay valid when the count of creations wraps round") {
    Forest forest;
    test::ok(test::ok(Snapshot::of(forest).with("world.created", "4294967294")).restore(forest));
    for (const char letter : {'a', 'b'}) CHECK(forest.things.create({letter}));
    std::string seen;
    forest.things.each([&](Entity, Named& thing) {
        seen += thing.letter;
        forest.things.create({'n'});
    });
    CHECK(seen == "ab");
}

TEST_CASE("a reserved table creates and closes without allocating") {
    Forest forest;
    forest.others.reserve(500);
    const test::Allocations allocations;
    const Entity root = forest.others.create({});
    for (int i = 1; i < 500; ++i) forest.others.create({}, {.owner = root});
    forest.world.close(root);
    CHECK(allocations.count() == 0);
}

TEST_CASE("a closed entity's record is reported, reads as blank, and changes no state") {
    Forest forest;
    const Entity gone = forest.things.create({'g'});
    forest.world.close(gone);
    forest.things.create({'n'});
    const Snapshot before = Snapshot::of(forest);
    const std::string reported = test::mistakes_in([&] {
        forest.things[gone].letter = 'x';
        CHECK(forest.things[gone].letter == ' ');
        CHECK(std::as_const(forest.others)[gone].letter == ' ');
    });
    CHECK(reported == test::Containing{"thing 0 is not a live other; use find()"});
    CHECK(Snapshot::of(forest) == before);
}

TEST_CASE("a loop over an entity's children may close any of them") {
    Forest forest;
    const Entity unit = forest.things.create({'u'});
    forest.things.create({'a'}, {.host = unit});
    const Entity b = forest.things.create({'b'}, {.host = unit});
    forest.things.create({'c'}, {.owner = b, .host = unit});
    forest.things.create({'d'}, {.host = unit});
    std::string seen;
    for (const Entity child : forest.world.attached(unit)) {
        seen += forest.things[child].letter;
        if (seen != "a") forest.world.close(child);
    }
    CHECK(seen == "abd");
    CHECK(forest.released == "cbd");
}

TEST_CASE("after a release hook throws, closing again releases the rest once each") {
    Forest forest;
    const Entity unit = forest.things.create({'u'});
    const Entity cast = forest.things.create({'c'}, {.owner = unit});
    forest.things.create({'a'}, {.owner = cast});
    forest.things.create({'b'}, {.owner = cast});
    forest.on_release = [](Entity) { throw std::runtime_error("hook"); };
    CHECK_THROWS(forest.world.close(unit));
    CHECK(forest.world.is_open(cast));
    forest.on_release = {};
    forest.world.close(unit);
    CHECK(forest.released == "bacu");
    CHECK(forest.world.size() == 0);
}

TEST_CASE("a restore that forgets to relink is reported, and mended at the next change") {
    Forest forest;
    const Entity unit = forest.things.create({'u'});
    forest.things.create({'c'}, {.owner = unit});
    test::ok(Snapshot::of(forest.things).restore(forest.things));
    CHECK(test::mistakes_in([&] { forest.world.close(unit); }) == test::Containing{"relink()"});
    CHECK(forest.released == "cu");
}

TEST_CASE("a table beyond the world's limit creates nothing") {
    World world;
    std::deque<EntityTable<Named>> tables;
    while (tables.size() <= World::max_tables) tables.emplace_back(world, "row");
    CHECK(test::mistakes_in([&] { CHECK(!tables.back().create({})); }) ==
          test::Containing{"255 tables"});
    CHECK(world.alive(tables[World::max_tables - 1].create({})));
}

TEST_CASE("an entity hashes, and has a 64-bit form") {
    Forest forest;
    const Entity thing = forest.things.create({});
    const Entity other = forest.others.create({});
    CHECK(Entity::from_uint64(other.to_uint64()) == other);
    CHECK(std::hash<Entity>()(thing) != std::hash<Entity>()(other));
}
