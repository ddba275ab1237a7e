#include <sim_bridge/state/entt.hpp>

#include <sim_bridge/state/diff.hpp>
#include <sim_bridge/timeline/timeline.hpp>
#include <sim_bridge/timeline/verify.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/mistakes.hpp>
#include <uikit/core/random.hpp>

using sim_bridge::Snapshot;
using test::ok;

namespace swarm {

struct Place {
    std::int32_t x = 0;
    std::int32_t y = 0;
    SIM_BRIDGE_FIELDS(Place, x, y)
};
struct Bee {
    std::string name;
    entt::entity follows = entt::null;
    SIM_BRIDGE_FIELDS(Bee, name, follows)
};
struct Cell {
    static constexpr bool in_place_delete = true;
    std::int32_t honey = 0;
    SIM_BRIDGE_FIELDS(Cell, honey)
};
struct Asleep {};
struct Sprite {
    int frame = 0;
};

using Registry = sim_bridge::EnttRegistry<Place, Bee, Cell, Asleep>;

/// Every order that a registry has decides what this sim does next.
struct Hive {
    using Command = std::int32_t;

    void step(std::span<const Command> /*commands*/) {
        for (std::int32_t born = roll(4); born > 0; --born) {
            const entt::entity entity = registry.create();
            if (roll(4) != 0) registry.emplace<Place>(entity, roll(50), roll(50));
            if (roll(4) != 0) registry.emplace<Bee>(entity, "Bee", newest);
            if (roll(2) != 0) registry.emplace<Cell>(entity, roll(9));
            newest = entity;
        }
        for (auto [entity, place, bee] :
             registry.group<Place, Bee>(entt::get<>, entt::exclude<Asleep>).each()) {
            place.x += roll(5) + (registry.valid(bee.follows) ? 1 : 0);
        }
        for (auto [entity, cell] : registry.view<Cell>().each()) cell.honey += roll(3);
        const auto all = registry.view<entt::entity>();
        for (const entt::entity entity : std::vector(all.begin(), all.end())) {
            const std::int32_t fate = roll(12);
            if (fate == 0) registry.destroy(entity);
            if (fate == 1 && registry.remove<Asleep>(entity) == 0) registry.emplace<Asleep>(entity);
        }
    }
    std::int32_t roll(int sides) { return static_cast<std::int32_t>(random.between(0, sides - 1)); }

    void declare_names(sim_bridge::Names& names) const {
        registry.declare_names(
            names, "registry",
            {.name = "Bee.name", .position = "Place", .team = "Cell", .lanes = {"Asleep", "Cell"}});
    }

    uikit::Random random{3};
    entt::entity newest = entt::null;
    Registry registry;
    SIM_BRIDGE_FIELDS(Hive, random, newest, registry)
};

Hive hive_after(int ticks) {
    Hive hive;
    while (ticks-- > 0) hive.step({});
    return hive;
}

}  // namespace swarm

TEST_CASE("an EnTT sim with groups, holes and reused entities passes the sync test") {
    // The seed also decides which component is used first.
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        CAPTURE(seed);
        swarm::Hive hive;
        hive.random = uikit::Random(seed);
        sim_bridge::Timeline<swarm::Hive> timeline(std::move(hive));
        while (timeline.tick() < 120) timeline.step();
        const auto verdict = ok(sim_bridge::sync_test<swarm::Hive>(timeline.replay()));
        if (verdict.divergence) FAIL(verdict.divergence->message());
        CHECK(verdict.comparisons == 120);
    }
}

TEST_CASE("a registry that is restored over a later one, with its group, goes on the same") {
    swarm::Hive played = swarm::hive_after(40);
    const auto& cells = played.registry.storage<swarm::Cell>();
    const auto holes = [&] {
        return std::count_if(cells.data(), cells.data() + cells.size(),
                             [](entt::entity entity) { return entity == entt::tombstone; });
    };
    while (holes() < 3) played.step({});
    swarm::Hive rewound = swarm::hive_after(70);
    const Snapshot snapshot = Snapshot::of(played);
    REQUIRE(snapshot.find("registry.released").size() > 0);
    ok(sim_bridge::detail::check_bytes(*snapshot.schema(), snapshot.bytes()));
    ok(snapshot.schema()->after_restore());
    ok(snapshot.restore(rewound));
    for (int tick = 0; tick < 30; ++tick) {
        REQUIRE(Snapshot::of(rewound) == Snapshot::of(played));
        played.step({});
        rewound.step({});
    }
}

TEST_CASE("a registry differs by entity, and reads by name") {
    swarm::Hive hive;
    swarm::Registry& registry = hive.registry;
    registry.destroy(registry.create());
    const entt::entity queen = registry.create();
    const entt::entity drone = registry.create();
    registry.emplace<swarm::Bee>(queen, "Queen");
    registry.emplace<swarm::Bee>(drone, "Drone", queen);
    registry.emplace<swarm::Cell>(queen, 6);
    registry.emplace<swarm::Place>(drone, 3, 4);
    const Snapshot before = Snapshot::of(hive);
    registry.get<swarm::Place>(drone).y = 5;
    const Snapshot after = Snapshot::of(hive);

    const auto names = sim_bridge::Names::of(hive);
    ok(names.validate(before.root()));
    const sim_bridge::Namer namer(names, before.root());
    const auto found = diff(before.root(), after.root(), namer, {});
    REQUIRE(found.size() == 1);
    CHECK(found[0].message() == "registry.entities[Drone 1].Place.y: 4 vs 5");
    CHECK(found[0].entity == namer.entity("", entt::to_integral(drone)));
    CHECK(
        namer.text(before.find("registry.entities[1]")) ==
        R"({Place: {x: 3, y: 4}, Bee: {name: "Drone", follows: Queen 0}, Cell: none, Asleep: false})");
    CHECK(namer.text(before.find("newest")) == "none");
    CHECK(namer.entities()[1].position()->y == 4);
    CHECK_FALSE(namer.entities()[0].position());
    CHECK(namer.entities()[0].team().number() == 6);
    CHECK(namer.lanes(namer.entities()[0].entity) ==
          std::vector<sim_bridge::LaneEntry>{{"Cell", "Cell", {}}});
}

TEST_CASE("an edit may add or remove a component, and a bad list of entities is refused") {
    swarm::Hive hive = swarm::hive_after(40);
    const auto group =
        hive.registry.group<swarm::Place, swarm::Bee>(entt::get<>, entt::exclude<swarm::Asleep>);
    const std::size_t members = group.size();
    const std::string id = std::to_string(entt::to_integral(group.back()));
    const Snapshot snapshot = Snapshot::of(hive);
    const Snapshot edited = ok(snapshot.with("registry.entities[" + id + "].Bee", "none"));
    ok(ok(edited.with("registry.pools.Cell", "1")).restore(hive));
    CHECK(group.size() == members - 1);
    for (const entt::entity entity : group) {
        CHECK(hive.registry.all_of<swarm::Place, swarm::Bee>(entity));
    }

    const Snapshot kept = Snapshot::of(hive);
    for (const std::string& bad : {id, std::string("4294967295")}) {
        CHECK(test::refusal(ok(snapshot.with("registry.released[0]", bad)).restore(hive)) ==
              test::Containing{"is there twice, or is no entity"});
        CHECK(Snapshot::of(hive) == kept);
    }
}

TEST_CASE("a restore leaves unlisted components on the entities that it keeps") {
    swarm::Registry registry;
    const entt::entity old = registry.create();
    const Snapshot snapshot = Snapshot::of(registry);
    registry.emplace<swarm::Sprite>(old, 4);
    registry.emplace<swarm::Sprite>(registry.create(), 5);
    ok(snapshot.restore(registry));
    CHECK(registry.storage<swarm::Sprite>().size() == 1);
    CHECK(registry.get<swarm::Sprite>(old).frame == 4);
}

TEST_CASE("a listener that changes the registry during a restore is reported") {
    struct Mover {
        swarm::Registry& registry;
        bool careful = false;

        void placed(entt::registry& /*base*/, entt::entity entity) const {
            if (!careful || !registry.restoring()) ++registry.get<swarm::Place>(entity).x;
        }
    };
    swarm::Registry registry;
    Mover mover{registry};
    registry.on_construct<swarm::Place>().connect<&Mover::placed>(mover);
    registry.emplace<swarm::Place>(registry.create());
    const Snapshot snapshot = Snapshot::of(registry);
    CHECK(test::mistakes_in([&] { ok(snapshot.restore(registry)); }) ==
          test::Containing{"restoring()"});
    mover.careful = true;
    ok(snapshot.restore(registry));
    CHECK(Snapshot::of(registry) == snapshot);
}
