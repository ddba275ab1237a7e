#include <tests/list/lists.hpp>
#include <uikit/core/random.hpp>
#include <uikit/list/sorted_view.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

namespace {

using namespace uikit;

/// Random prices, in a view that has no time beyond what each call must do.
struct SlowShop {
    explicit SlowShop(std::size_t count) : prices(count), ids(count) {
        for (std::uint64_t& price : prices) price = random.below(100'000);
        std::iota(ids.begin(), ids.end(), 0);
        view.reset(count);
        view.finish();
        list.show(view);
    }
    void sort() {
        view.sort_by(
            [this](std::size_t a, std::size_t b) { return ++calls, prices[a] < prices[b]; });
    }
    [[nodiscard]] bool in_order() const {
        for (Index row = 1; row < view.count(); ++row) {
            if (prices[view.item(row)] < prices[view.item(row - 1)]) return false;
        }
        return view.count() == std::ssize(prices);
    }

    Random random{1};
    std::vector<std::uint64_t> prices;
    std::vector<RowKey> ids;
    int calls = 0;
    SortedView view{
        {.key = [this](std::size_t item) { return ids[item]; }, .has_time = [] { return false; }}};
    VirtualList list = test::list_of({.selection = SelectionMode::single});
};

TEST_CASE("a frame with no time does a slice of a sort, and the old rows stay until it ends") {
    SlowShop shop(10'000);
    shop.sort();
    while (shop.calls < 50'000) {
        REQUIRE(shop.view.item(77) == 77);
        const int before = shop.calls;
        shop.list.advance(0.016);
        REQUIRE(shop.calls - before < 10'000);
    }
    CHECK(shop.view.progress() > 0.1F);
    shop.view.finish();
    CHECK(shop.in_order());
}

TEST_CASE("a huge view swaps in its new rows in a call that does nothing else") {
    int asked = 0;
    SortedView view({.count = 140'000, .has_time = [] { return true; }});
    view.finish();
    view.filter_by([&](std::size_t item) { return ++asked, item % 2 == 0; });
    CHECK(asked == 140'000);
    view.work();  // which may be in the same frame
    CHECK(view.count() == 140'000);
    view.work();
    CHECK(view.count() == 70'000);
    CHECK(!view.busy());
}

TEST_CASE("edits that are partly placed when a reset comes all end up in order") {
    SlowShop shop(3000);
    shop.view.sort_by_key([&](std::size_t item) { return shop.prices[item]; });
    shop.view.finish();
    // Whichever end is placed first lands next to an item from the other end, which still waits.
    std::vector<std::size_t> edited(60);
    Index row = 0;
    for (std::size_t& item : edited) item = shop.view.item(row += 40);
    shop.prices[edited[0]] = shop.prices[edited[58]] + 1;
    shop.prices[edited[59]] = shop.prices[edited[1]] + 1;
    shop.view.changed(edited);
    shop.view.work();
    REQUIRE(shop.view.busy());
    shop.view.reset(3000);
    shop.view.finish();
    CHECK(shop.in_order());
}

TEST_CASE("a small view finishes each call even with no time") {
    SlowShop shop(100);
    shop.sort();
    CHECK(!shop.view.busy());
    CHECK(shop.in_order());
}

TEST_CASE("a sort ends although items arrive, change and are filtered again in every frame") {
    SlowShop shop(5000);
    shop.sort();
    int frames = 0;
    for (; shop.view.item(0) == 0 && frames < 200; ++frames) {
        shop.prices.push_back(shop.random.below(100'000));
        shop.ids.push_back(shop.ids.size());
        shop.view.inserted(shop.prices.size() - 1);
        shop.prices[9] = shop.random.below(100'000);
        shop.view.changed(9);
        shop.view.refilter();
        shop.list.advance(0.016);
    }
    CHECK(frames < 200);
    shop.view.finish();
    CHECK(shop.in_order());
}

TEST_CASE("a large view gets its new rows although an item arrives in every frame") {
    for (const std::size_t size : {70'000U, 140'000U}) {
        SortedView view({.count = size, .has_time = [] { return false; }});
        view.finish();
        view.filter_by([](std::size_t item) { return item % 2 == 1; });
        for (std::size_t frame = 0; view.busy(); ++frame) {
            REQUIRE(frame < 200);
            view.inserted(size + frame);
            view.work();
        }
        CHECK(view.item(0) == 1);
    }
}

TEST_CASE("a view catches up with a steady few edits after a sort") {
    SlowShop shop(30'000);
    shop.view.sort_by_key([&](std::size_t item) { return shop.prices[item]; });
    for (int frame = 0; shop.view.busy(); ++frame) {
        REQUIRE(frame < 200);
        for (int edit = 0; edit < 12; ++edit) {
            const auto item = static_cast<std::size_t>(shop.random.below(30'000));
            shop.prices[item] = shop.random.below(100'000);
            shop.view.changed(item);
        }
        shop.list.advance(0.016);
    }
    CHECK(shop.in_order());
}

TEST_CASE("a sort ends in order although every item is reported in every frame") {
    for (const bool resets : {false, true}) {
        SlowShop shop(3000);
        shop.sort();
        for (int frame = 0; shop.view.item(0) == 0; ++frame) {
            REQUIRE(frame < 200);
            resets ? shop.view.reset(3000) : shop.view.changed_all();
            shop.list.advance(0.016);
        }
        CHECK(shop.in_order());
    }
}

TEST_CASE("edits that are reported frames after a sort has seen them leave the rest in order") {
    SlowShop shop(3000);
    shop.sort();
    std::vector<std::size_t> edited;
    while (shop.view.item(0) == 0) {
        shop.prices[edited.emplace_back(shop.random.below(3000))] = shop.random.below(100'000);
        shop.view.work();
    }
    shop.view.finish();
    for (const std::size_t item : edited) shop.view.changed(item);
    shop.view.finish();
    CHECK(shop.in_order());
}

TEST_CASE("the reader's place and selection outlast the frames in which a reset has no rows") {
    SlowShop shop(10'000);
    shop.sort();
    shop.view.finish();
    shop.list.scroll_to(6000);
    shop.list.selection().pick(6002);
    const RowKey picked = shop.list.key(6002);
    const double y = shop.list.offset_of(6002);
    std::ranges::reverse(shop.prices);
    std::ranges::reverse(shop.ids);
    shop.view.reset(10'000);
    CHECK(shop.list.count() == 0);
    while (shop.view.busy()) shop.list.advance(0.016);
    CHECK(shop.list.key(shop.list.selection().first()) == picked);
    CHECK(shop.list.offset_of(shop.list.selection().first()) == y);
}

}  // namespace
