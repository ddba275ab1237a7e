#include <sim_bridge/state/snapshot.hpp>
#include <tests/sim_bridge/sim/space/maps.hpp>
#include <tests/support/files.hpp>
#include <tests/support/mistakes.hpp>

using namespace sim_bridge;
using test::Containing;

TEST_CASE("a map reads the same however it was saved") {
    const std::uint64_t clean = hash_of(test::map_of({".@G", "TSW"}));
    const std::string crlf = "type octile\r\nheight 2\r\nwidth 3\r\nmap\r\n.@G\r\nTSW";
    std::string utf16 = "\xFF\xFE";
    for (const char c : crlf) utf16 += {c, '\0'};
    for (const std::string& bytes :
         {crlf, "\xEF\xBB\xBF" + crlf, utf16,
          std::string("type  octile \rwidth\t3\rheight 2\rmap\r.O. \r@.@\r\r\r")}) {
        CHECK(hash_of(test::ok(TileMap::parse(bytes, "a.map"))) == clean);
    }
    const test::TempFolder folder;
    const TileMap map = test::ok(TileMap::load(folder.write("地图.map", crlf)));
    CHECK((map.blocked({1, 0}) && !map.blocked({1, 1}) && map.blocked({3, 0})));
    CHECK(test::refusal(TileMap::load(folder.path("none.map"))) == Containing{"none.map"});
}

TEST_CASE("a broken map is refused with its place and cause") {
    const auto refusal = [](const std::string& text) {
        return test::refusal(TileMap::parse(text, "a.map"));
    };
    const std::string head = "type octile\nheight 2\nwidth 3\nmap\n";
    CHECK(refusal("") == Containing{"the file ends"});
    CHECK(refusal("version 1\n") == Containing{"a.map:1:1: expected \"type octile\""});
    CHECK(refusal("type octile\nheight 99999999999\n") == Containing{":2:1: expected \"height\""});
    CHECK(refusal("type octile\nheight 2\nwidth 2049\n") == Containing{"from 1 to 2048"});
    CHECK(refusal("type octile\nheight 2\nheight 2\n") == Containing{"expected \"width\""});
    CHECK(refusal("type octile\nheight 2\nwidth 3\n...") == Containing{"expected \"map\""});
    CHECK(refusal(head + "...\n.墙.") == Containing{":6:2: expected a tile"});
    CHECK(refusal(head + "....\n") == Containing{":5:4: this row has 4 tiles"});
    CHECK(refusal(head + "...\n") == Containing{"ends after 1 of 2 rows"});
    CHECK(refusal(head + "...\n...\n...") == Containing{":7:1: the map has more"});
}

TEST_CASE("a map is state, and an impossible one is refused") {
    TileMap map(9, 9);
    map.set_blocked({8, 8}, true);
    const Snapshot saved = Snapshot::of(map);
    TileMap restored;
    test::ok(saved.restore(restored));
    CHECK((restored.has_walls() && restored.blocked({8, 8})));
    CHECK(test::refusal(test::ok(saved.with("width", "900")).restore(restored)) ==
          Containing{"cannot be 900 by 9"});
    CHECK(test::mistakes_in([&] { map.set_blocked({9, 0}, true); }) ==
          Containing{"not on the map"});
    map.set_blocked({8, 8}, false);
    CHECK_FALSE(map.has_walls());
}

TEST_CASE("a line is clear exactly when no place along it touches a wall") {
    uikit::Random random(31);
    const TileMap map = test::any_map(random);
    int clear_lines = 0;
    for (int i = 0; i < 600; ++i) {
        const Vec2 from = test::any_point(random, map);
        const Vec2 to = move_toward(from, test::any_point(random, map), 3);
        const Fixed margin = i % 2 == 0 ? Fixed(0) : TileMap::clearance;
        const auto touches = [&](Fixed reach) {
            for (int step = 0; step <= 60; ++step) {
                const Vec2 at = from + (to - from) * Fixed::ratio(step, 60);
                for (const Vec2 corner : {Vec2{1, 1}, Vec2{1, -1}, Vec2{-1, 1}, Vec2{-1, -1}}) {
                    if (map.blocked(tile_at(at + corner * reach))) return true;
                }
            }
            return false;
        };
        const bool clear = map.is_clear(from, to, margin);
        REQUIRE((clear ? !touches(margin) : touches(margin + Fixed::ratio(1, 20))));
        clear_lines += clear ? 1 : 0;
    }
    CHECK(clear_lines > 100);
}

TEST_CASE("a walker slides along a wall, and no step takes it through one") {
    const TileMap map = test::map_of({"..@..", "..@..", "..@.."});
    const Fixed face = 2 - TileMap::clearance;
    CHECK(map.slide({1, 1}, {1, 1}) == Vec2{face, 2});
    CHECK(map.slide({1, 1}, {Fixed::highest(), 0}) == Vec2{face, 1});
    CHECK(map.slide({4, 1}, {-3, -9}) == Vec2{3 + TileMap::clearance, TileMap::clearance});
    CHECK(TileMap().slide({1, 1}, {-500, 0}) == Vec2{-499, 1});
}

TEST_CASE("a walker inside a wall is put out on its nearer side") {
    const TileMap map = test::map_of({"..@..", "..@..", "..@.."});
    CHECK(map.standing_point({Fixed::ratio(22, 10), 1}).x == 2 - TileMap::clearance);
    CHECK(map.standing_point({Fixed::ratio(28, 10), 1}).x == 3 + TileMap::clearance);
    uikit::Random random(32);
    const TileMap rough = test::any_map(random);
    for (int i = 0; i < 2000; ++i) {
        const Vec2 step{test::any_fixed(random, 18), test::any_fixed(random, 18)};
        const Vec2 at = rough.slide(test::any_point(random, rough), step);
        REQUIRE(rough.is_clear(at, at, TileMap::clearance));
    }
}

TEST_CASE("a walker whose shoulder catches on a corner slips round it") {
    const TileMap map = test::map_of({"..@..", ".....", "..@.."});
    Vec2 at{1, Fixed::ratio(11, 10)};
    for (int step = 0; step < 16; ++step) at = map.slide(at, {Fixed::ratio(1, 8), 0});
    CHECK(at.x > 2);
    CHECK(at.y == 1 + TileMap::clearance);
}
