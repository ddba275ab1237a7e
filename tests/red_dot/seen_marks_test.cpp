#include <uikit/red_dot/seen_marks.hpp>

#include <tests/support/checks.hpp>
#include <tests/support/mistakes.hpp>
#include <uikit/save/save_game.hpp>

using uikit::Dot;
using uikit::RedDots;

namespace {

struct Player {
    RedDots dots;
    uikit::SeenMarks seen{dots};
    Dot home = dots.add_collection("home");
    Dot tip = seen.add_once("tip", {.parent = home});
    Dot news = seen.add_versioned("news", {.parent = home});
    Dot daily = seen.add_timed("daily", [](std::int64_t now) { return now / 24 * 24 + 24; },
                               {.parent = home});
    uikit::SaveGame save;

    Player() {
        save.add_section("seen", seen.save_section());
        save.add_section("switches", dots.save_section());
    }
    void load_from(Player& other) { test::ok(save.parse(test::ok(other.save.to_bytes()))); }
    std::int64_t flushed(Dot node) {
        dots.flush();
        for (const uikit::DotFault& fault : dots.audit()) CHECK(fault.cached == fault.actual);
        return dots.value(node);
    }
};

}  // namespace

TEST_CASE_FIXTURE(Player,
                  "news that was seen stays dark after a reload, until its version changes") {
    seen.set_version(news, 7);
    CHECK(flushed(news) == 1);
    dots.mark_seen(news);

    Player next;
    next.load_from(*this);
    CHECK(next.flushed(next.news) == 0);  // the current version is still unknown
    next.dots.mark_seen(next.news);
    next.seen.set_version(next.news, 7);
    CHECK(next.flushed(next.news) == 0);
    next.seen.set_version(next.news, 8);
    CHECK(next.flushed(next.news) == 1);
}

TEST_CASE_FIXTURE(Player, "a timed mark returns at the host's time, also after a reload") {
    CHECK(flushed(daily) == 0);
    seen.set_time(30);
    CHECK(flushed(daily) == 1);
    dots.mark_seen(daily);
    CHECK(flushed(daily) == 0);

    Player next;
    next.seen.set_time(31);
    next.load_from(*this);
    for (Player* player : {static_cast<Player*>(this), &next}) {
        player->dots.flush();
        player->seen.set_time(47);
        CHECK(player->dots.backlog() == 0);
        CHECK(player->flushed(player->daily) == 0);
        player->seen.set_time(48);
        CHECK(player->flushed(player->daily) == 1);
        player->seen.set_time(40);
        CHECK(player->flushed(player->daily) == 0);
    }
}

TEST_CASE_FIXTURE(Player,
                  "a mark seen under a clock that was ahead returns once the clock is right") {
    for (const int days_ahead : {1, 365}) {
        seen.set_time(30 + 24 * days_ahead);
        dots.mark_seen(daily);
        Player restarted;
        restarted.load_from(*this);
        for (Player* player : {static_cast<Player*>(this), &restarted}) {
            player->seen.set_time(30);
            CHECK(player->flushed(player->daily) == 1);
            player->dots.mark_seen(player->daily);
            player->seen.set_time(47);
            CHECK(player->flushed(player->daily) == 0);
            player->seen.set_time(48);
            CHECK(player->flushed(player->daily) == 1);
        }
    }
}

TEST_CASE_FIXTURE(Player,
                  "a save that does not say when a mark was seen recovers from a wrong clock too") {
    uikit::SaveGame old;
    old.add_section("seen", {.write = [](uikit::SaveWriter out) { out["daily"]["until"] = 9600; },
                             .read = [](uikit::SaveReader) { return [] {}; }});
    test::ok(save.parse(test::ok(old.to_bytes())));
    seen.set_time(30);
    CHECK(flushed(daily) == 1);
    seen.set_time(9590);
    CHECK(flushed(daily) == 0);
}

TEST_CASE_FIXTURE(Player, "a mark seen under a clock that was ahead misses no return afterwards") {
    for (const int ahead : {3, 24, 100}) {
        CAPTURE(ahead);
        seen.forget_all();
        seen.set_time(46 + ahead);
        dots.mark_seen(daily);
        seen.set_time(46);
        Player restarted;
        restarted.load_from(*this);
        for (int now = 48; now < 200; ++now) {
            for (Player* player : {static_cast<Player*>(this), &restarted}) {
                player->seen.set_time(now);
                REQUIRE(player->flushed(player->daily) == 1);
            }
        }
    }
}

TEST_CASE_FIXTURE(Player, "a cooldown that began under a clock that was ahead takes its own time") {
    const Dot chest =
        seen.add_timed("chest", [](std::int64_t now) { return now + 100; }, {.parent = home});
    seen.set_time(1050);
    dots.mark_seen(chest);
    seen.set_time(1060);
    seen.set_time(1010);  // the clock was 50 ahead
    seen.set_time(1099);
    CHECK(flushed(chest) == 0);
    seen.set_time(1100);
    CHECK(flushed(chest) == 1);
}

TEST_CASE_FIXTURE(Player, "a clock that is behind for a while costs no sighting") {
    const Dot chest = seen.add_timed("chest", [](std::int64_t now) { return now + 100; });
    seen.set_time(1000);
    dots.mark_seen(chest);
    dots.mark_seen(daily);
    seen.set_time(995);  // a small correction
    CHECK(flushed(chest) + flushed(daily) == 0);
    seen.set_time(0);  // the server's time is not known yet
    dots.flush();
    seen.set_time(1001);
    CHECK(flushed(chest) + flushed(daily) == 0);
    seen.set_time(1100);
    CHECK(flushed(chest) + flushed(daily) == 2);
}

TEST_CASE_FIXTURE(Player, "a mark whose name is not UTF-8 is saved like any other") {
    const std::string_view gbk = "\xD3\xCA\xBC\xFE";
    dots.mark_seen(seen.add_once(gbk));
    Player next;
    next.load_from(*this);
    const Dot mark = next.seen.add_once(gbk);
    CHECK(next.flushed(mark) == 0);
    next.seen.forget(mark);
    CHECK(next.flushed(mark) == 1);
}

TEST_CASE_FIXTURE(Player, "marking a collection seen clears every kind of mark below it") {
    int unread = 4;
    const Dot mail = dots.add_module("mail", {.parent = home}, [&] { return unread; });
    const auto reading = dots.subscribe<uikit::Seen>(mail, [&] { unread = 0; });
    dots.add_module("claimable", {.parent = home}, [] { return 10; });
    const Dot elsewhere = seen.add_once("elsewhere");
    seen.set_version(news, 1);
    seen.set_time(0);
    CHECK(flushed(home) == 17);
    dots.mark_seen(home);
    CHECK(flushed(home) == 10);
    CHECK(dots.value(elsewhere) == 1);

    seen.forget(tip);
    CHECK(flushed(home) == 11);
    seen.forget_all();
    CHECK(flushed(home) == 13);
}

TEST_CASE_FIXTURE(Player, "a mark with a count is not used up before it has anything to show") {
    int offers = 0;
    const Dot shop = seen.add_once("shop", {}, [&] { return offers; });
    dots.mark_seen(shop);
    offers = 3;
    dots.mark_dirty(shop);
    CHECK(flushed(shop) == 3);
    dots.mark_seen(shop);
    CHECK(flushed(shop) == 0);
}

TEST_CASE_FIXTURE(Player, "a menu that opens in the frame that unlocks it is seen") {
    bool unlocked = false;
    const Dot shop = dots.add_collection("shop", {.when = [&] { return unlocked; }});
    const Dot offers = seen.add_once("offers", {.parent = shop});
    dots.mark_seen(shop);
    CHECK(flushed(offers) == 1);

    unlocked = true;
    dots.mark_dirty(shop);
    const Dot sale = seen.add_once("sale", {.parent = shop, .when = [&] { return unlocked; }});
    dots.mark_seen(shop);
    CHECK(flushed(offers) + flushed(sale) == 0);
}

TEST_CASE_FIXTURE(Player, "a run that lacks a mark keeps what was seen of it") {
    dots.mark_seen(seen.add_once("festival"));
    Player without;
    without.load_from(*this);
    Player later;
    later.load_from(without);
    CHECK(later.flushed(later.seen.add_once("festival")) == 0);
    CHECK(later.flushed(later.tip) == 1);
}

TEST_CASE_FIXTURE(Player, "a removed mark can be added again, and is still seen") {
    dots.mark_seen(tip);
    dots.remove(tip);
    seen.forget(news);
    CHECK(flushed(seen.add_once("tip")) == 0);
    CHECK(test::mistakes_in([&] { seen.forget(tip); }) == test::Containing{"not one of"});
    CHECK(test::mistakes_in([&] { seen.set_version(daily, 1); }) ==
          test::Containing{"add_versioned"});
}

TEST_CASE_FIXTURE(Player, "switches survive a save, and a load resets those that it lacks") {
    dots.set_switch(63, false);
    dots.set_switch(100, false);
    Player next;
    next.dots.set_switch(1, false);
    next.dots.set_switch(5000, false);
    next.load_from(*this);
    for (const int bit : {1, 63, 100, 5000}) CHECK(next.dots.switch_on(bit) == dots.switch_on(bit));
}

TEST_CASE_FIXTURE(Player, "a save with a wrong value is refused and changes nothing") {
    uikit::SaveGame wrong;
    wrong.add_section("seen", {.write = [](uikit::SaveWriter out) { out["news"]["version"] = "7"; },
                               .read = [](uikit::SaveReader) { return [] {}; }});
    dots.mark_seen(tip);
    CHECK(test::refusal(save.parse(test::ok(wrong.to_bytes()))) == test::Containing{"news"});
    CHECK(flushed(tip) == 0);
}

TEST_CASE("a timed mark that returns costs the other marks nothing") {
    uikit::RedDots dots;
    uikit::SeenMarks seen(dots);
    const uikit::Dot home = dots.add_collection("home");
    int asked = 0;
    for (int wait = 1; wait <= 100; ++wait) {
        const auto returns_at = [&asked, wait](std::int64_t now) {
            ++asked;
            return now + wait;
        };
        seen.add_timed("mark " + std::to_string(wait), returns_at, {.parent = home});
    }
    seen.set_time(0);
    dots.mark_seen(home);
    asked = 0;
    for (int now = 1; now <= 100; ++now) {
        seen.set_time(now);
        dots.flush();
        REQUIRE(dots.value(home) == now);
    }
    CHECK(asked <= 100);
}
