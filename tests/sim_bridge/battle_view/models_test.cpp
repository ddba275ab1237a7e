#include <sim_bridge/battle_view/orders.hpp>
#include <sim_bridge/battle_view/scene.hpp>
#include <sim_bridge/sim/math/decimal.hpp>
#include <tests/sim_bridge/battle_view/duel.hpp>
#include <tests/support/allocations.hpp>

using namespace sim_bridge;
using namespace sim_bridge::battle_view;
using test::Duel;

TEST_CASE_FIXTURE(Duel, "a frozen unit says what holds it, from whom and for how long") {
    CHECK(words.why_not(raider, battle::attribute::can_move).empty());
    freeze_raider();
    Tick left = 0;
    timeline.sim().each_buff(raider, [&](const battle::BuffView& buff) {
        if (buff.rule->name.id == "freeze") left = buff.ticks_left.value();
    });
    REQUIRE(left > 60);
    CHECK(words.why_not(raider, battle::attribute::can_move) ==
          "cannot move: Frost Nova from Mage 0, " + std::to_string(left) + " ticks left");
    CHECK(Wording(timeline.sim(), test::chinese()).why_not(raider, battle::attribute::can_move) ==
          "无法移动：冰霜新星，来自法师 0，剩余 " + std::to_string(left) + " 帧");
    CHECK(words.why_not({}, battle::attribute::can_move).empty());
}

TEST_CASE_FIXTURE(Duel, "a name is the content's own, or else the hook's, or else the English") {
    const auto lookup = [](const char*, std::string_view id) {
        return id == "mage" ? "Magier" : nullptr;
    };
    CHECK(Wording(timeline.sim(), {lookup, "zh"}).unit(mage) == "法师 0");
    CHECK(Wording(timeline.sim(), {lookup, "de"}).unit(mage) == "Magier 0");
    CHECK(Wording(timeline.sim(), {lookup, "de"}).unit(raider) == "Raider 1");
    CHECK_FALSE(std::is_constructible_v<Wording, battle::Battle>);
}

TEST_CASE("numbers for players have two decimals at most") {
    CHECK(to_string(Fixed::ratio(2, 3), 2) == "0.67");
    CHECK(to_string(Fixed::ratio(-35, 2), 2) == "-17.5");
    CHECK(to_string(Fixed(1) - Fixed::from_raw(1), 2) == "1");
    CHECK(to_string(Fixed::ratio(2, 3), 1) == "0.7");
    CHECK(to_string(Fixed::ratio(2, 3), -1) == "1");
    CHECK(to_string(Fixed::ratio(4'000'001, 2), 9) == "2000001");
}

TEST_CASE_FIXTURE(Duel, "a scene moves a unit between two ticks, but not across a seek") {
    const Scene scene(timeline);
    const Entity knight = units.back();
    timeline.send({.verb = battle::Verb::move, .unit = knight, .point = {59, 19}});
    play(5);
    const Motion before = scene.find(knight)->motion;
    play(1);
    const Motion now = scene.find(knight)->motion;
    CHECK(now.from.y == before.to.y);
    CHECK((now.from.y < now.at(0.5F).y && now.at(0.5F).y < now.to.y));
    CHECK(scene.find(knight)->heading.y > 0.5F);

    timeline.step_back();
    CHECK(scene.find(knight)->motion.from.y == before.to.y);
    CHECK(scene.find(knight)->motion.to.y == before.to.y);
    CHECK(scene.find({}) == nullptr);
}

TEST_CASE_FIXTURE(
    Duel, "a scene remembers when a unit was struck, and adds no allocation to a warm tick") {
    const Scene scene(timeline);
    CHECK(scene.find(raider)->struck_at == Figure::long_ago);
    freeze_raider();
    CHECK(scene.seconds_since(scene.find(raider)->struck_at) < 0.2F);

    Duel unwatched;
    unwatched.freeze_raider();
    const auto allocations_of = [](Duel& duel) {
        duel.play(80);
        const test::Allocations allocations;
        duel.play(10);
        return allocations.count();
    };
    CHECK(allocations_of(*this) == allocations_of(unwatched));
}

TEST_CASE_FIXTURE(Duel,
                  "a group is sent to a square, in which nobody swaps sides or shares a place") {
    const battle::Battle& sim = timeline.sim();
    const auto commands = group_order(sim, std::span(units).subspan(1),
                                      {.verb = battle::Verb::move, .point = {30, 10}});
    REQUIRE(commands.size() == 4);
    Vec2 sum;
    for (const battle::Command& a : commands) {
        sum += a.point;
        for (const battle::Command& b : commands) {
            const Vec2 apart = sim.unit(a.unit)->position - sim.unit(b.unit)->position;
            CHECK((a.unit == b.unit || distance(a.point, b.point) > 1));
            CHECK(dot(apart, a.point - b.point) >= 0);
        }
    }
    CHECK(sum / 4 == Vec2{30, 10});
    for (const auto& command :
         group_order(sim, units, {.verb = battle::Verb::move, .point = {60, 0}})) {
        CHECK(sim.dry_run(command));
    }
    CHECK(group_order(sim, units, {.verb = battle::Verb::attack, .target = raider}).size() == 5);
    CHECK(group_order(sim, {}, {.verb = battle::Verb::move}).empty());
}
