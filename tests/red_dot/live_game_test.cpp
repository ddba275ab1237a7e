// Tracked reads, kinds, conditions and groups, on a small roster.

#include <tests/inventory/village.hpp>
#include <tests/support/allocations.hpp>
#include <tests/support/mistakes.hpp>
#include <uikit/binding/observable.hpp>
#include <uikit/red_dot/dot_group.hpp>
#include <uikit/red_dot/row_dots.hpp>
#include <uikit/red_dot/seen_marks.hpp>

#include <array>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

using test::Containing;
using uikit::Dot;
using uikit::DotKind;
using uikit::DotTop;

namespace {

/// Two heroes. Each can level up for coins, learn a skill from level 10, and ascend for ore.
struct TwoHeroes : test::Village {
    TwoHeroes() {
        for (std::size_t id = 0; id < groups.size(); ++id) {
            uikit::DotGroup& group = groups[id] = {dots, "hero." + std::to_string(id)};
            const Dot card = group.add_collection(
                "card", {.parent = heroes, .combine = uikit::Combine::any, .tag = 70 + id});
            const Dot skills = group.add_collection(
                "skills", {.parent = card, .when = [this] { return level.get() >= 10; }});
            group.add_module("level_up", {.parent = card}, [this] {
                counted += 'c';
                return coins.get() >= 100;
            });
            group.add_module("skill", {.parent = skills, .order = -1},
                             [this] { return rich.get(); });
            group.add_module("ascend", {.parent = card, .kind = DotKind::reward}, [this, id] {
                counted += 'o';
                return inventory[player].count(id == 0 ? bar : ore) >= 5;
            });
        }
        dots.flush();
        counted.clear();
    }
    std::int64_t flushed(std::string_view name) {
        dots.flush();
        return dots.value(name);
    }

    uikit::Bindings bindings;
    uikit::Observable<int> coins{bindings, 0, "coins"};
    uikit::Observable<int> level{bindings, 10, "level"};
    uikit::Derived<bool> rich{bindings, [this] { return coins.get() >= 100; }, "rich"};
    std::string counted;
    uikit::RedDots dots;
    Dot home = dots.add_collection("home");
    Dot heroes = dots.add_collection("heroes", {.switch_bit = 3, .parent = home});
    std::array<uikit::DotGroup, 2> groups;
};

}  // namespace

TEST_CASE_FIXTURE(TwoHeroes, "a change recounts only the modules that read it, with no mark") {
    coins.set(100);
    CHECK(flushed("hero.0.level_up") == 1);
    CHECK(counted == "cc");
    give(player, gold, 5);
    give(player, ore, 5);
    CHECK(flushed("hero.1.ascend") == 1);
    CHECK(counted == "cco");
}

TEST_CASE_FIXTURE(TwoHeroes,
                  "a module depends on what it last read, and on no derived value's sources") {
    int runs = 0;
    const Dot offer = dots.add_module("offer", [&] {
        ++runs;
        return rich.get() ? level.get() : 0;
    });
    dots.flush();
    level.set(11);
    coins.set(5);
    dots.flush();
    CHECK(runs == 1);
    coins.set(6);
    dots.mark_dirty(offer);
    dots.flush();
    CHECK(runs == 2);
    coins.set(100);
    CHECK(flushed("offer") == 11);
    level.set(12);
    CHECK(flushed("offer") == 12);
}

TEST_CASE_FIXTURE(TwoHeroes, "a module follows data that is replaced or destroyed") {
    uikit::Bindings other;
    auto pet = std::make_unique<uikit::Observable<int>>(other, 1);
    dots.add_module("pet", [&] { return pet ? pet->get() : 0; });
    CHECK(flushed("pet") == 1);
    pet = std::make_unique<uikit::Observable<int>>(other, 2);
    CHECK(flushed("pet") == 2);
    pet->set(3);
    CHECK(flushed("pet") == 3);
    pet.reset();
    CHECK(flushed("pet") == 0);
}

TEST_CASE_FIXTURE(TwoHeroes,
                  "dots that read dots, rows, switches and seen marks settle in one flush") {
    constexpr int steps = 100;
    for (int step = steps; step > 0; --step) {
        dots.add_module("step " + std::to_string(step),
                        [this, step] { return dots.value("step " + std::to_string(step - 1)); });
    }
    dots.flush();
    uikit::SeenMarks seen(dots);
    const Dot intro = seen.add_once("step 0");
    CHECK(flushed("step 100") == 1);
    dots.mark_seen(intro);
    CHECK(flushed("step 100") == 0);

    uikit::RowDots rows(dots, "rows");
    dots.add_module("seventh", [&] { return rows.value(7) + (dots.switch_on(9) ? 0 : 10); });
    const uikit::Derived shown(bindings, [&] { return dots.value("seventh"); });
    CHECK(shown.get() == 0);
    dots.flush();
    rows.light(7);
    CHECK(flushed("seventh") == 1);
    dots.set_switch(9, false);
    dots.flush();
    CHECK(shown.get() == 11);
    dots.remove(dots.find("seventh"));
    CHECK(shown.get() == 0);
}

TEST_CASE_FIXTURE(TwoHeroes, "a dot that darkens itself is reported, and holds up no other") {
    dots.add_module("contrary", {.parent = home}, [&] { return dots.value(home) == 0; });
    CHECK(test::mistakes_in([&] { dots.flush(); }) == Containing{"\"contrary\" never settles"});
    coins.set(100);
    CHECK(flushed("home") == 2);
}

TEST_CASE_FIXTURE(TwoHeroes, "a function that throws is tried again, and may not set a value") {
    dots.add_module("share", [&] {
        if (coins.get() == 0) throw std::domain_error("nothing to share");
        level.set(99);
        return coins.get();
    });
    CHECK_THROWS(dots.flush());
    coins.set(4);
    CHECK(test::mistakes_in([&] { dots.flush(); }) == Containing{"only read"});
    CHECK(dots.value("share") == 4);
    CHECK(level.get() == 10);
}

TEST_CASE_FIXTURE(TwoHeroes, "the roster counts heroes, not reasons, and why reaches the leaves") {
    coins.set(100);
    give(player, ore, 5);
    give(player, bar, 5);
    test::ok(dots.link(home, groups[0].find("card")));  // a second way up
    CHECK(flushed("hero.0.card") == 3);
    CHECK(dots.value(heroes) == 2);
    CHECK(dots.value(home) == 2);
    const auto reasons = dots.why(heroes);
    CHECK(reasons.size() == 6);
    CHECK(reasons.back().text == "heroes > hero.1.card > hero.1.skills > hero.1.skill = 1");
}

TEST_CASE_FIXTURE(TwoHeroes, "a condition or a switch closes a collection, and why says which") {
    coins.set(100);
    level.set(9);
    CHECK(flushed("hero.0.skills") == 0);
    CHECK(dots.value("hero.0.card") == 1);
    CHECK(dots.why(groups[0].find("skills")).at(0).text ==
          R"(hero.0.skills is closed: its condition is false, and reads "level")");
    const Dot bank = dots.add_collection("bank", {.when = [this] { return !rich.get(); }});
    dots.set_switch(3, false);
    CHECK(flushed("home") == 0);
    CHECK(dots.why(bank).at(0).text == Containing{R"(reads "rich")"});
    CHECK(dots.why(home).at(0).text == "home > heroes is closed: switch 3 is off");
}

TEST_CASE_FIXTURE(TwoHeroes, "what is closed is not counted, and not used up by being seen") {
    uikit::SeenMarks seen(dots);
    const Dot hint = seen.add_once("hint", {.parent = groups[0].find("skills")});
    dots.add_module("late", {.when = [&] { return level.get() >= 10; }}, [&] {
        counted += 'l';
        return coins.get();
    });
    level.set(9);
    dots.flush();
    dots.mark_seen(home);
    CHECK(counted.empty());
    level.set(10);
    CHECK(flushed("home") == 1);
    CHECK(dots.value(hint) == 1);
    CHECK(counted == "l");
}

TEST_CASE_FIXTURE(TwoHeroes, "a reward outranks new, which outranks plain, all the way up") {
    std::vector<DotTop> heard;
    const auto watching = dots.subscribe(home, [&](DotTop top) { heard.push_back(top); });
    coins.set(100);
    dots.flush();
    dots.add_module("story", {.parent = groups[0].find("card"), .kind = DotKind::fresh},
                    [] { return 3; });
    dots.flush();
    give(player, ore, 5);
    CHECK(flushed("home") == 2);
    CHECK(heard ==
          std::vector<DotTop>{{}, {DotKind::plain, 2}, {DotKind::fresh, 1}, {DotKind::reward, 1}});
}

TEST_CASE_FIXTURE(TwoHeroes,
                  "a tap leads to the highest kind, then the first in order, with its tag") {
    CHECK_FALSE(dots.first_lit(home));
    coins.set(100);
    dots.flush();
    CHECK(dots.first_lit(home).module == groups[0].find("skill"));
    CHECK(dots.first_lit(home).tag == 70);
    give(player, ore, 5);
    dots.flush();
    CHECK(dots.first_lit(home).module == groups[1].find("ascend"));
    CHECK(dots.first_lit(home).tag == 71);
}

TEST_CASE_FIXTURE(TwoHeroes, "a group's nodes go with it, wherever it has moved") {
    coins.set(100);
    CHECK(flushed("home") == 2);
    {
        const uikit::DotGroup moved = std::move(groups[0]);
        CHECK(moved.find("card") == dots.find("hero.0.card"));
        coins.set(101);
    }
    counted.clear();
    CHECK(flushed("home") == 1);
    CHECK(counted == "c");
    groups[1] = {};
    CHECK(dots.nodes().size() == 2);
}

TEST_CASE("a group may outlive its graph") {
    auto dots = std::make_unique<uikit::RedDots>();
    uikit::DotGroup group(*dots, "pet");
    group.add_module("hungry");
    dots.reset();
    CHECK(test::mistakes_in([&] { CHECK_FALSE(group.add_module("bored")); }) ==
          Containing{"\"pet.bored\""});
}

TEST_CASE_FIXTURE(TwoHeroes, "a forced node shows its value until it is let go") {
    coins.set(100);
    dots.force(heroes, 40);
    CHECK(flushed("home") == 40);
    CHECK(dots.why(home).at(0).text == "home > heroes = 40, forced");
    dots.force(heroes, std::nullopt);
    dots.force(groups[0].find("ascend"), 7);
    CHECK(flushed("home") == 2);
    CHECK(dots.top(home).kind == DotKind::reward);
    CHECK(dots.audit().empty());
}

TEST_CASE_FIXTURE(TwoHeroes, "a node's history names what caused each change") {
    dots.set_recording(true);
    const Dot mail = dots.add_module("mail", {.parent = home});
    const auto last_change = [&](Dot node) {
        dots.flush();
        const uikit::DotChange change = dots.history(node).at(0);
        return std::to_string(change.before) + " to " + std::to_string(change.after) + ", " +
               change.cause + " > " + change.origin;
    };
    give(player, ore, 5);
    CHECK(last_change(home) == "0 to 1, player: ore > hero.1.ascend");
    coins.set(100);
    CHECK(last_change(groups[0].find("skill")) == "0 to 1, coins > hero.0.skill");
    CHECK(dots.history(groups[0].find("card")).at(0).others == 1);
    level.set(1);
    CHECK(last_change(groups[0].find("card")) == "2 to 1, level > hero.0.skills");
    dots.set(mail, 4);
    CHECK(last_change(home) == "2 to 6, set > mail");
    dots.set_switch(3, false);
    CHECK(last_change(home) == "6 to 4, switch 3 > heroes");
    dots.remove(mail);
    CHECK(last_change(home) == "4 to 0, remove > mail");
    CHECK(dots.history(home).size() == 5);
}

TEST_CASE_FIXTURE(TwoHeroes, "a history blames no dirty mark for what came before it began") {
    const Dot mail = dots.add_module("mail", {.parent = home});
    dots.flush();
    dots.set(mail, 1);
    coins.set(100);
    const Dot gift = dots.add_module("gift", [] { return 1; });
    dots.set_recording(true);
    dots.flush();
    for (const Dot node : {mail, gift, groups[0].find("skill")}) {
        CHECK(dots.history(node).at(0).cause == "a change before recording");
    }
}

TEST_CASE_FIXTURE(TwoHeroes, "a warm flush allocates nothing with every mechanism at work") {
    SUBCASE("as a game runs") {}
    SUBCASE("while recording") {
        dots.set_recording(true);
    }
    test::ok(dots.link(home, groups[0].find("skill")));
    dots.add_module("mail", {.parent = home, .kind = DotKind::fresh});
    dots.add_module("echo", [&] { return dots.value(heroes); });
    std::int64_t shown = 0;
    const auto watching = dots.subscribe("echo", [&](DotTop top) { shown += top.count; });
    const auto frames = [&] {
        for (const bool on : {true, false}) {
            counted.clear();  // or it would grow
            coins.set(on ? 100 : 0);
            level.set(on ? 10 : 1);
            dots.set("mail", on ? 2 : 0);
            uikit::Trade trade = inventory.trade();
            shown +=
                (on ? trade.add(player, ore, 5) : trade.remove(player, ore, 5)).commit() ? 0 : 99;
            dots.flush({.budget = 2});
            dots.flush();
            shown += dots.first_lit(home).tag;
        }
    };
    frames();
    frames();
    const test::Allocations allocations;
    frames();
    CHECK(allocations.count() == 0);
    CHECK(shown == 3 * (2 + 71));
}
