#include <uikit/red_dot/row_dots.hpp>

#include <tests/support/allocations.hpp>
#include <tests/support/checks.hpp>
#include <uikit/save/save_game.hpp>

using uikit::Dot;
using uikit::RedDots;
using uikit::RowDots;

namespace {

struct BagTab {
    RedDots dots;
    Dot tab = dots.add_collection("tab");
    RowDots fresh{dots, "new items", {.switch_bit = 0, .parent = tab}};
    uikit::SaveGame save;

    BagTab() { save.add_section("new", fresh.save_section()); }
    std::int64_t flushed() {
        dots.flush();
        return dots.value(tab);
    }
};

}  // namespace

TEST_CASE_FIXTURE(BagTab, "lit rows add up in one module, and each counts once") {
    CHECK(fresh.light(7));
    CHECK_FALSE(fresh.light(7));
    CHECK(fresh.light(71));
    CHECK(flushed() == 2);
    CHECK(fresh.clear(7));
    CHECK_FALSE(fresh.clear(7));
    CHECK_FALSE(fresh.clear(72));
    CHECK(fresh.value(7) == 0);
    CHECK(fresh.value(71) == 1);
    CHECK(flushed() == 1);
}

TEST_CASE_FIXTURE(BagTab, "a switch hides rows without forgetting them, and seen clears them") {
    fresh.light(1);
    dots.set_switch(0, false);
    dots.mark_seen(tab);
    CHECK(fresh.value(1) == 0);
    dots.set_switch(0, true);
    CHECK(fresh.value(1) == 1);
    dots.mark_seen(tab);
    CHECK(fresh.value(1) == 0);
    CHECK(flushed() == 0);
}

TEST_CASE_FIXTURE(BagTab, "a million lit rows take no node and under two bytes each") {
    const test::Allocations allocations;
    for (std::int64_t key = 0; key < 1'000'000; ++key) fresh.light(key);
    CHECK(allocations.bytes() < 2'000'000);
    CHECK(flushed() == 1'000'000);
    CHECK(dots.nodes().size() == 2);
}

TEST_CASE_FIXTURE(BagTab, "lighting and clearing a row allocates nothing once warm") {
    fresh.light(0);
    fresh.clear(0);
    flushed();
    const test::Allocations allocations;
    fresh.light(1000);
    fresh.clear(1000);
    CHECK(allocations.count() == 0);
}

TEST_CASE_FIXTURE(BagTab, "lit rows of any key survive a save, and replace those of the run") {
    const std::initializer_list<std::int64_t> keys = {INT64_MIN, -1, 0, 63, 64, INT64_MAX};
    for (const std::int64_t key : keys) fresh.light(key);
    BagTab next;
    next.fresh.light(5);
    test::ok(next.save.parse(test::ok(save.to_bytes())));
    for (const std::int64_t key : keys) CHECK(next.fresh.value(key) == 1);
    CHECK(next.fresh.value(5) == 0);
    CHECK(next.flushed() == 6);
}
