#include <uikit/list/sorted_view.hpp>

#include <tests/list/lists.hpp>
#include <tests/support/allocations.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/mistakes.hpp>
#include <uikit/core/random.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace {

using namespace uikit;
using Kind = RowChange::Kind;

/// Item n costs 10 n at first.
struct Prices {
    explicit Prices(std::size_t count) : prices(count) {
        for (std::size_t item = 0; item < count; ++item) prices[item] = static_cast<int>(item) * 10;
        view.reset(count);
    }
    void set(std::size_t item, int price) {
        prices[item] = price;
        view.changed(item);
    }

    std::vector<int> prices;
    Callback<void()> on_compare = [] {};
    SortedView view{{.less = [this](std::size_t a, std::size_t b) {
        on_compare();
        return prices[a] < prices[b];
    }}};
};

TEST_CASE("one change takes a few comparisons, allocates nothing and says what moved") {
    Prices shop(50'000);
    auto list = test::list_of({.selection = SelectionMode::single});
    list.show(shop.view);
    list.scroll_to(20'000);
    list.selection().pick(100);
    std::vector<RowChange> told;
    const auto listening =
        shop.view.subscribe([&](const RowChange& step) { told.push_back(step); });
    shop.set(7, 85);
    told.clear();
    told.reserve(2);

    int comparisons = 0;
    shop.on_compare = [&] { ++comparisons; };
    const test::Allocations allocations;
    shop.set(100, 400'005);
    CHECK(allocations.count() == 0);
    CHECK(comparisons <= 32);
    CHECK(told == std::vector<RowChange>{{.kind = Kind::moved, .row = 100, .to = 40'000},
                                         {.kind = Kind::refreshed, .row = 40'000}});
    CHECK(list.selection().first() == 40'000);
    CHECK(list.offset_of(shop.view.row_of(20'000)) == 0);
}

TEST_CASE("a sort key is computed once for each item, and again only when it changes") {
    std::vector<std::string> names{"b", "a", "c", "a"};
    int computed = 0;
    SortedView view({.count = names.size()});
    // The key is a view, and the vector then moves its strings.
    view.sort_by_key(
        [&](std::size_t item) {
            ++computed;
            return std::tuple(std::string_view(names[item]), item % 2 == 0);
        },
        {.descending = true});
    names.insert(names.begin(), "bb");
    view.inserted(0);
    names[3] = "0";
    view.changed(3);
    std::vector<std::size_t> items;
    items.reserve(names.size());
    for (Index row = 0; row < view.count(); ++row) items.push_back(view.item(row));
    CHECK(items == std::vector<std::size_t>{0, 1, 2, 4, 3});
    CHECK(computed == 6);
}

TEST_CASE("a listener may change or destroy the view, and the others hear each step in order") {
    std::optional<Prices> shop(std::in_place, 10);
    std::vector<Index> moved_from;
    const auto first = shop->view.subscribe([&](const RowChange& step) {
        if (step.kind == Kind::moved && step.row == 2) shop->set(5, -1);
    });
    const auto second = shop->view.subscribe([&](const RowChange& step) {
        if (step.kind == Kind::moved) moved_from.push_back(step.row);
        if (moved_from.size() == 2) shop.reset();
    });
    shop->set(2, 1000);
    CHECK(moved_from == std::vector<Index>{2, 4});
}

TEST_CASE("a large selection follows its items through filters, and gains no hidden row") {
    constexpr std::size_t items = 9000;
    for (const RowKey key_step : {RowKey{1}, RowKey{0x0123'4567'89AB'CDEF}}) {
        CAPTURE(key_step);
        SortedView view({.count = items,
                         .filter = [](std::size_t item) { return item % 3 != 0; },
                         .key = [key_step](std::size_t item) { return item * key_step; }});
        auto list = test::list_of({.selection = SelectionMode::multiple});
        list.show(view);
        list.selection().select_all();
        view.filter_by([](std::size_t item) { return item % 2 == 0; });
        CHECK(list.selection().count() == 3000);

        view.filter_by({});
        std::vector<RowRange> expected;
        for (Index row = 0; row < view.count(); row += 3) expected.push_back({row + 1, row + 3});
        CHECK(std::ranges::equal(list.selection().ranges(), expected));
    }
}

TEST_CASE("a list that shows a view refuses rows from anywhere else") {
    Prices shop(10);
    auto list = test::list_of({});
    list.show(shop.view);
    CHECK(test::mistakes_in([&] { list.set_count(11); }) == test::Containing{"tell the view"});
    CHECK(test::mistakes_in([&] { list.remove(0); }) == test::Containing{"tell the view"});
    CHECK(test::mistakes_in([&] { list.set_keys({.key_of = [](Index) { return RowKey{0}; }}); }) ==
          test::Containing{"SortedViewOptions::key"});
    list.set_options({.row_size = 40});
    shop.view.removed(9);
    CHECK(list.count() == 9);
}

TEST_CASE("a list whose view is assigned to has no stale rows, and can show the new one") {
    SortedView view({.count = 10});
    auto list = test::list_of({.selection = SelectionMode::single});
    list.show(view);
    list.selection().pick(1);
    view = SortedView({.count = 2});
    CHECK(list.placements().empty());
    list.show(view);
    CHECK(list.count() == 2);
    CHECK(list.selection().empty());
}

TEST_CASE("a comparator that changes the view is reported") {
    Prices shop(10);
    shop.on_compare = [&] { shop.view.removed(0); };
    CHECK(test::mistakes_in([&] { shop.set(3, 1000); }) == test::Containing{"may only read"});
    CHECK(shop.view.count() == 10);
}

TEST_CASE("a comparator that answers at random still leaves each item in one row") {
    Random random(1);
    SortedView view({.count = 300, .less = [&](std::size_t a, std::size_t b) {
                         REQUIRE(std::max(a, b) < 300);
                         return random.below(10) > 0;
                     }});
    for (std::size_t item = 0; item < 300; item += 7) view.changed(item);
    REQUIRE(view.count() == 300);
    for (std::size_t item = 0; item < 300; ++item) REQUIRE(view.item(view.row_of(item)) == item);
}

TEST_CASE("after a comparator throws, the rows are whole and the change is not lost") {
    Prices shop(100);
    shop.on_compare = [] { throw std::runtime_error("no price"); };
    CHECK_THROWS(shop.set(3, 5000));
    CHECK_THROWS(
        shop.view.sort_by([](std::size_t, std::size_t) -> bool { throw std::exception(); }));
    CHECK(shop.view.item(3) == 3);
    shop.on_compare = [] {};
    shop.set(4, -1);
    CHECK(shop.view.item(0) == 4);
    CHECK(shop.view.item(99) == 3);
}

TEST_CASE("a list and its view may be moved, and either may go first") {
    std::optional<SortedView> view(std::in_place, SortedViewOptions{.count = 5});
    std::optional<VirtualList> list = test::list_of({});
    list->show(*view);
    {
        VirtualList moved_list = std::move(*list);
        SortedView moved_view = std::move(*view);
        moved_view.inserted(5);
        CHECK(moved_list.count() == 6);
        *list = std::move(moved_list);
    }
    CHECK(list->count() == 0);
    view.emplace(SortedViewOptions{.count = 2});
    list->show(*view);
    list.reset();
    view->removed(0);
    CHECK(view->count() == 1);
}

/// Does random things to a container with holes, and compares its view with sorting from scratch.
class ViewTrial {
public:
    ViewTrial(std::uint64_t seed, std::size_t size)
        : random_(seed),
          size_(size),
          view_({.filter = [this](std::size_t item) { return wanted(item); },
                 .text = [this](std::size_t item) { return std::to_string(slots_.at(item).value); },
                 .exists = [this](std::size_t item) { return slots_.at(item).key != 0; },
                 .key = [this](std::size_t item) { return slots_.at(item).key; }}),
          list_(test::list_of({.selection = SelectionMode::single})),
          replay_(view_.subscribe([this](const RowChange& step) { replay(step); })) {
        list_.show(view_);
        sort();
    }

    void act() {
        const RowKey selected = select_one();
        const std::size_t at = below(slots_.size() + 1);
        const std::size_t some = 1 + below(below(6) == 0 ? size_ / 4 : 60);
        const auto from = slots_.begin() + static_cast<std::ptrdiff_t>(at);
        switch (slots_.size() < size_ ? 0 : below(10)) {
            case 0:
                slots_.insert(from, some, {});
                for (std::size_t i = 0; i < some; ++i) slots_[at + i] = fresh();
                view_.inserted(at, some);
                break;
            case 1: {
                const std::size_t count = std::min(some, slots_.size() - at);
                slots_.erase(from, from + static_cast<std::ptrdiff_t>(count));
                view_.removed(at, count);
                break;
            }
            case 2: sort(); break;
            case 3:
                hidden_ = below(5);
                view_.refilter();
                break;
            case 4:
                query_ = below(2) == 0 ? "" : query_ + std::to_string(below(10));
                view_.search(query_);
                break;
            case 5:
                slots_.resize(slots_.size() - below(5));
                view_.reset(slots_.size());
                break;
            default: edit(some);
        }
        compare(selected);
    }

private:
    struct Slot {
        RowKey key = 0;  // 0 when empty
        std::size_t value = 0;
    };

    std::size_t below(std::size_t bound) { return static_cast<std::size_t>(random_.below(bound)); }
    Slot fresh() { return {next_key_++, below(500)}; }
    [[nodiscard]] bool wanted(std::size_t item) const {
        return slots_.at(item).value % 4 != hidden_;
    }

    void sort() {
        descending_ = below(2) == 0;
        view_.sort_by([this](std::size_t a,
                             std::size_t b) { return slots_.at(a).value < slots_.at(b).value; },
                      {.descending = descending_});
    }

    void edit(std::size_t count) {
        std::vector<std::size_t> items;
        while (items.size() < count) {
            const std::size_t item = below(slots_.size() + 1);
            if (item == slots_.size()) slots_.emplace_back();
            const std::size_t how = below(5);
            if (how < 2) slots_[item] = how == 0 ? Slot{} : fresh();
            if (how >= 2) slots_[item].value = below(how == 2 ? 500 : 3);  // these pile up
            if (how == 4 && !items.empty()) std::swap(slots_[item], slots_[items.back()]);
            items.push_back(item);
        }
        view_.changed(items);
    }

    RowKey select_one() {
        if (list_.count() == 0) return 0;
        const Index row = random_.between(0, list_.count() - 1);
        list_.selection().pick(row);
        return list_.key(row);
    }

    /// Follows the view by its steps alone. 0 stands for a row whose key no step has told.
    void replay(const RowChange& step) {
        const auto at = [this](Index row) {
            return told_.begin() + static_cast<std::ptrdiff_t>(row);
        };
        if (step.kind == Kind::rearranged) told_.assign(static_cast<std::size_t>(step.count), 0);
        if (step.kind == Kind::inserted) told_.insert(at(step.row), 0);
        if (step.kind == Kind::removed) told_.erase(at(step.row));
        if (step.kind == Kind::moved) {
            const RowKey key = *at(step.row);
            told_.erase(at(step.row));
            told_.insert(at(step.to), key);
        }
    }

    void compare(RowKey selected) {
        std::vector<std::size_t> rows;
        for (std::size_t item = 0; item < slots_.size(); ++item) {
            if (slots_[item].key != 0 && wanted(item) &&
                std::to_string(slots_[item].value).find(query_) != std::string::npos) {
                rows.push_back(item);
            }
        }
        std::stable_sort(rows.begin(), rows.end(), [this](std::size_t a, std::size_t b) {
            return descending_ ? slots_[b].value < slots_[a].value
                               : slots_[a].value < slots_[b].value;
        });
        REQUIRE(view_.count() == static_cast<Index>(rows.size()));
        REQUIRE(list_.count() == view_.count());
        REQUIRE(told_.size() == rows.size());
        Index selected_row = no_row;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const auto row = static_cast<Index>(i);
            const RowKey key = slots_[rows[i]].key;
            REQUIRE(view_.item(row) == rows[i]);
            if (i % 50 == 0) REQUIRE(view_.row_of(rows[i]) == row);
            if (told_[i] != 0) REQUIRE(told_[i] == key);
            told_[i] = key;
            if (key == selected) selected_row = row;
        }
        if (selected != 0) REQUIRE(list_.selection().first() == selected_row);
    }

    Random random_;
    std::size_t size_;
    std::vector<Slot> slots_;
    std::vector<RowKey> told_;
    RowKey next_key_ = 1;
    std::size_t hidden_ = 4;
    std::string query_;
    bool descending_ = false;
    SortedView view_;
    VirtualList list_;
    Subscription replay_;
};

void compare_with_sorting(std::uint64_t seeds, std::size_t size, int steps) {
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
        CAPTURE(seed);
        ViewTrial trial(seed, size);
        for (int step = 0; step < steps; ++step) trial.act();
    }
}

TEST_CASE("random changes agree with sorting and filtering from scratch") {
    compare_with_sorting(6, 40, 150);
    compare_with_sorting(1, 2000, 200);
}

TEST_CASE("a view grown and emptied one item at a time stays in order") {
    Prices shop(0);
    Random random(1);
    const auto in_order = [&] {
        for (Index row = 0; row < shop.view.count(); ++row) {
            const std::size_t item = shop.view.item(row);
            if (row > 0) REQUIRE(shop.prices[shop.view.item(row - 1)] <= shop.prices[item]);
            if (row % 20 == 0) REQUIRE(shop.view.row_of(item) == row);
        }
        return shop.view.count();
    };
    for (const std::size_t size : {5000U, 900U, 3000U, 0U, 10U}) {
        while (shop.prices.size() < size) {
            shop.prices.push_back(static_cast<int>(random.below(1000)));
            shop.view.inserted(shop.prices.size() - 1);
        }
        while (shop.prices.size() > size) {
            shop.prices.pop_back();
            shop.view.removed(shop.prices.size());
        }
        CHECK(in_order() == static_cast<Index>(size));
    }
}

TEST_SUITE("soak") {
    TEST_CASE("many more random changes agree with sorting and filtering from scratch") {
        compare_with_sorting(100, 40, 300);
        compare_with_sorting(5, 8000, 400);
    }
}

}  // namespace
