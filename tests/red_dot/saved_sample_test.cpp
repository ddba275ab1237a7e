#include <tests/support/checks.hpp>
#include <tests/support/files.hpp>
#include <uikit/red_dot/red_dots.hpp>
#include <uikit/red_dot/row_dots.hpp>
#include <uikit/red_dot/seen_marks.hpp>
#include <uikit/save/save_game.hpp>

TEST_CASE("the sample of saved switches, seen marks and row dots opens") {
    uikit::RedDots dots;
    uikit::SeenMarks marks(dots);
    uikit::RowDots rows(dots, "rows");
    const uikit::Dot intro = marks.add_once("intro");
    const uikit::Dot news = marks.add_versioned("news");
    const uikit::Dot daily = marks.add_timed("daily", [](std::int64_t now) { return now + 100; });
    uikit::SaveGame save;
    save.add_section("switches", dots.save_section());
    save.add_section("seen", marks.save_section());
    save.add_section("rows", rows.save_section());
    test::ok(save.parse(test::read(test::source_file("tests/red_dot/format_1.json"))));

    CHECK(dots.switches(0) == ~std::uint64_t{0b10});
    CHECK(dots.switches(1) == ~(std::uint64_t{1} << 63U));
    CHECK(rows.count() == 3);
    for (const std::int64_t key : {-1, 7, 1'000'000}) CHECK(rows.value(key) == 1);

    marks.set_version(news, 7);
    marks.set_time(1099);
    dots.flush();
    CHECK(dots.value(intro) + dots.value(news) + dots.value(daily) == 0);
    marks.set_version(news, 8);
    marks.set_time(1100);
    dots.flush();
    CHECK(dots.value(intro) == 0);
    CHECK(dots.value(news) + dots.value(daily) == 2);
}
