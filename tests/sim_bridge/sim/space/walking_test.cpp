#include <sim_bridge/sim/space/crowd.hpp>
#include <sim_bridge/sim/space/route.hpp>
#include <sim_bridge/state/snapshot.hpp>
#include <tests/sim_bridge/sim/space/maps.hpp>
#include <tests/support/allocations.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/mistakes.hpp>

#include <algorithm>

using namespace sim_bridge;

namespace {

struct Hiker {
    Vec2 position{};
    Vec2 goal{};
    Route route{};
    bool pinned = false;
    bool arrived = false;
    SIM_BRIDGE_FIELDS(Hiker, position, goal, route, pinned, arrived)
};

/// A game's movement system. A hiker stops once it is within `near_enough` of its goal.
struct Outing {
    TileMap map{};
    std::vector<Hiker> hikers{};
    Fixed near_enough{};
    Fixed speed = Fixed::ratio(1, 8);
    PathFinder finder{};
    Crowd crowd{};
    SIM_BRIDGE_FIELDS_EXCEPT(Outing, (finder, crowd), map, hikers, near_enough, speed)

    void tick() {
        crowd.clear();
        for (Hiker& hiker : hikers) {
            hiker.arrived = hiker.arrived || within(hiker.position, hiker.goal, near_enough);
            const Vec2 waypoint =
                hiker.arrived ? hiker.position
                              : hiker.route.next_waypoint(map, finder, hiker.position, hiker.goal);
            crowd.add({.position = hiker.position,
                       .step = move_toward(hiker.position, waypoint, speed) - hiker.position,
                       .pinned = hiker.pinned});
        }
        crowd.build();
        for (std::size_t i = 0; i < hikers.size(); ++i) {
            hikers[i].position = crowd.next_position(i, map);
        }
    }

    /// The ticks until all have arrived, or `most`.
    int walk(int most) {
        for (int ticks = 0; ticks < most; ++ticks) {
            tick();
            if (std::all_of(hikers.begin(), hikers.end(), [](auto& h) { return h.arrived; })) {
                return ticks;
            }
        }
        return most;
    }

    [[nodiscard]] Fixed closest_pair() const {
        Fixed closest = Fixed::highest();
        for (std::size_t i = 0; i < hikers.size(); ++i) {
            for (std::size_t j = 0; j < i; ++j) {
                closest = std::min(closest, distance(hikers[i].position, hikers[j].position));
            }
        }
        return closest;
    }
};

/// Two rooms joined by a corridor one tile wide. Each hiker wants the mirror image of its place.
Outing two_rooms(int from_left, int from_right, int corridor) {
    Outing outing{.map = TileMap(30 + corridor, 15), .near_enough = 2};
    for (int i = 0; i < 15 * corridor; ++i)
        outing.map.set_blocked({15 + i / 15, i % 15}, i % 15 != 7);
    for (int i = -from_right; i < from_left; ++i) {
        const int place = i < 0 ? -i - 1 : i;
        const Vec2 left = center_of({1 + place / 13, 1 + place % 13});
        const Vec2 right{outing.map.width() - left.x, left.y};
        outing.hikers.push_back(i < 0 ? Hiker{right, left} : Hiker{left, right});
    }
    return outing;
}

void check_lone_hikers(int rounds) {
    uikit::Random random(51);
    for (int round = 0; round < rounds; ++round) {
        CAPTURE(round);
        Outing outing{.map = test::any_map(random),
                      .speed = Fixed::ratio(random.between(2, 12), 16)};
        const Vec2 start = outing.map.standing_point(test::any_point(random, outing.map));
        const Vec2 goal = outing.map.standing_point(test::any_point(random, outing.map));
        outing.hikers = {{start, goal}};
        const std::optional<Path> path =
            outing.finder.find(outing.map, tile_at(start), tile_at(goal));
        if (path) {
            const auto most = static_cast<int>(ceil_to_int((path->length + 2) / outing.speed) +
                                               std::ssize(path->tiles));
            REQUIRE(outing.walk(most) < most);
        } else {
            outing.walk(400);
            const Tile end = tile_at(outing.hikers[0].position);
            REQUIRE(outing.hikers[0].route.cut_off());
            REQUIRE(outing.finder.nearest_reachable(outing.map, end, tile_at(goal)) == end);
        }
    }
}

}  // namespace

TEST_CASE("a walker on a random map arrives with no detour, or as near as it can get") {
    check_lone_hikers(150);
}

TEST_CASE("a walker re-routes when a wall appears, and takes the short way when it falls") {
    Outing outing{.map = TileMap(20, 12), .hikers = {{center_of({1, 1}), center_of({18, 1})}}};
    const Hiker& hiker = outing.hikers[0];
    outing.walk(20);
    CHECK(hiker.position.y == hiker.goal.y);
    for (int y = 0; y < 11; ++y) outing.map.set_blocked({10, y}, true);
    outing.walk(30);
    CHECK(hiker.position.y > 4);

    Outing around{.map = outing.map, .hikers = outing.hikers};
    outing.map.set_blocked({10, 4}, false);
    CHECK(outing.walk(300) < 110);
    const int long_way = around.walk(300);
    CHECK((long_way > 150 && long_way < 200));
}

TEST_CASE("a goal inside a wall is approached from the walker's own side") {
    Outing outing{.map = test::map_of({".......", "...@...", "...@...", "...@..."})};
    outing.hikers = {{center_of({6, 3}), center_of({3, 3})}};
    outing.walk(60);
    CHECK(outing.hikers[0].position == center_of({4, 3}));
    CHECK(outing.hikers[0].route.cut_off());
}

TEST_CASE("walkers that meet head on pass each other, and go around a pinned one") {
    Outing outing{.hikers = {{{0, 0}, {10, 0}}, {{10, 0}, {0, 0}}, {{0, 9}, {10, 9}}}};
    outing.hikers.push_back({.position = {5, 9}, .goal = {5, 9}, .pinned = true});
    for (int tick = 0; tick < 100; ++tick) {
        outing.tick();
        REQUIRE(outing.closest_pair() > Fixed::ratio(9, 10));
    }
    CHECK(outing.walk(1) == 0);
    CHECK(outing.hikers[3].position == Vec2{5, 9});
}

TEST_CASE("walkers that start on one spot spread out and come to rest") {
    Outing outing{.hikers = std::vector<Hiker>(30, {.arrived = true})};
    for (int tick = 0; tick < 150; ++tick) outing.tick();
    CHECK(outing.closest_pair() > Fixed::ratio(95, 100));
    const std::vector<Hiker> before = outing.hikers;
    outing.tick();
    for (std::size_t i = 0; i < before.size(); ++i) {
        CHECK(within(before[i].position, outing.hikers[i].position, Fixed::ratio(1, 500)));
    }
}

TEST_CASE("a crowd passes a gap without jamming, also against a crowd from the other side") {
    CHECK(two_rooms(39, 0, 1).walk(700) < 700);
    CHECK(two_rooms(15, 15, 4).walk(900) < 900);
}

TEST_CASE("a walk restored into fresh objects at every tick is the same walk") {
    Outing outing = two_rooms(4, 4, 2);
    for (int tick = 0; tick < 150; ++tick) {
        Outing fresh;
        test::ok(Snapshot::of(outing).restore(fresh));
        for (Outing* each : {&outing, &fresh}) {
            if (tick == 60) each->map.set_blocked({13, 6}, true);
            each->tick();
        }
        REQUIRE(hash_of(fresh) == hash_of(outing));
    }
}

TEST_CASE("a warm tick of walking allocates nothing") {
    Outing outing = two_rooms(10, 0, 1);
    outing.tick();
    const test::Allocations allocations;
    const int ticks = outing.walk(500);
    CHECK(allocations.count() == 0);
    CHECK(ticks < 500);
}

TEST_SUITE("soak") {
    TEST_CASE("lone walkers arrive on many maps") {
        check_lone_hikers(20'000);
    }

    TEST_CASE("crowds of any size and speed pass a corridor") {
        uikit::Random random(52);
        for (int round = 0; round < 60; ++round) {
            CAPTURE(round);
            const auto left = static_cast<int>(random.between(1, 90));
            const auto right = static_cast<int>(random.between(0, 90));
            Outing outing = two_rooms(left, right, static_cast<int>(random.between(1, 8)));
            outing.speed = Fixed::ratio(random.between(1, 8), 24);
            CHECK(outing.walk(10'000) < 10'000);
        }
    }
}

TEST_CASE("a crowd that was not built, or lacks the walker, reports it and carries on") {
    sim_bridge::Crowd crowd;
    const sim_bridge::TileMap map;
    crowd.add({.position = {1, 1}});
    crowd.build();
    crowd.clear();
    crowd.add({.position = {5, 5}, .step = {1, 0}});
    CHECK(test::mistakes_in([&] { CHECK(crowd.next_position(0, map).x == 6); }) ==
          test::Containing{"build()"});
    CHECK(test::mistakes_in([&] { CHECK(crowd.next_position(1, map).x == 0); }) ==
          test::Containing{"no walker 1"});
}
