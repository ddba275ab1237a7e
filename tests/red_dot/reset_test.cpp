#include <tests/support/checks.hpp>
#include <uikit/red_dot/red_dots.hpp>
#include <uikit/red_dot/row_dots.hpp>
#include <uikit/red_dot/seen_marks.hpp>
#include <uikit/save/save_game.hpp>

#include <memory>
#include <string>
#include <vector>

using uikit::Dot;

namespace {

/// Each source of dots counts in a decimal place of its own.
struct Account {
    uikit::RedDots dots;
    Dot home = dots.add_collection("home");
    Dot mail = dots.add_module("mail", {.parent = home});
    Dot shop = dots.add_module("shop", {.switch_bit = 70, .parent = home}, [] { return 10; });
    uikit::SeenMarks seen{dots};
    Dot tip = seen.add_once("tip", {.parent = home}, [] { return 100; });
    Dot news = seen.add_versioned("news", {.parent = home}, [] { return 1000; });
    Dot daily = seen.add_timed(
        "daily", [](std::int64_t now) { return now + 24; }, {.parent = home},
        [] { return 10'000; });
    uikit::RowDots rows{dots, "rows", {.parent = home}};
    uikit::SaveGame save;

    static constexpr std::int64_t untouched = 11'110;

    Account() {
        seen.set_version(news, 7);
        seen.set_time(0);
        save.add_section("switches", dots.save_section());
        save.add_section("seen", seen.save_section());
        save.add_section("rows", rows.save_section());
    }
    void play() {
        dots.mark_seen(home);
        const Dot festival = seen.add_once("festival");
        dots.mark_seen(festival);
        dots.remove(festival);
        dots.set_switch(70, false);
        dots.set(mail, 3);
        rows.light(42);
        dots.flush();
        REQUIRE(dots.value(home) == 4);
    }
};

}  // namespace

TEST_CASE_FIXTURE(Account, "a reset leaves nothing of the last account") {
    play();
    std::vector<std::int64_t> heard;
    const auto watching = dots.subscribe(home, [&](std::int64_t value) { heard.push_back(value); });
    dots.set(mail, 5);  // still on its way
    dots.reset();
    CHECK(dots.value(home) == 0);
    CHECK(rows.value(42) == 0);
    dots.flush();
    CHECK(heard == std::vector<std::int64_t>{4, untouched});
    CHECK(dots.value(mail) == 0);
    CHECK(dots.audit().empty());
    CHECK(dots.switch_on(70));

    const std::string saved = test::ok(save.to_bytes());
    for (const char* trace : {"tip", "news", "daily", "festival"}) {
        CHECK(saved.find(trace) == std::string::npos);
    }
}

TEST_CASE_FIXTURE(Account,
                  "after a reset, a flush on a budget never shows the last account's count") {
    play();
    dots.reset();
    while (dots.backlog() > 0) {
        CHECK(dots.value(home) == 0);
        dots.flush({.budget = 1});
    }
    CHECK(dots.value(home) == untouched);
}

TEST_CASE_FIXTURE(Account, "the game hears a reset last, and may set a new account's defaults") {
    const auto defaults = dots.subscribe<uikit::DotsReset>([&] { dots.set_switch(70, false); });
    std::unique_ptr<uikit::RowDots> late;
    const auto lighting = dots.subscribe<uikit::DotsReset>([&] { late->light(1); });
    late = std::make_unique<uikit::RowDots>(dots, "late");
    dots.reset();
    dots.flush();
    CHECK(dots.value(shop) == 0);
    CHECK(dots.value("late") == 1);
}

TEST_CASE_FIXTURE(Account, "a listener may reset the graph") {
    play();
    std::int64_t shown = 0;
    const auto banned = dots.subscribe(mail, [&](std::int64_t value) {
        if (value == 9) dots.reset();
    });
    const auto watching = dots.subscribe(home, [&](std::int64_t value) { shown = value; });
    dots.set(mail, 9);
    dots.flush();
    CHECK(shown == 0);
    dots.flush();
    CHECK(shown == untouched);
}

TEST_CASE_FIXTURE(Account, "a save without the dots' sections clears all that they keep") {
    play();
    dots.set(mail, 0);
    test::ok(save.parse(test::ok(uikit::SaveGame().to_bytes())));
    dots.flush();
    CHECK(dots.value(home) == untouched);
}
