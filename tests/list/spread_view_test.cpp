#include <tests/list/lists.hpp>
#include <uikit/core/random.hpp>
#include <uikit/list/grouped_view.hpp>
#include <uikit/list/sorted_view.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <numeric>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <tuple>
#include <vector>

namespace {

using namespace uikit;

/// Changes a container at random while its view is short of time. After every call each row must
/// show a live item under its own key, and once the work ends the rows must be those of a plain
/// sort.
class SpreadTrial {
public:
    SpreadTrial(std::uint64_t seed, std::size_t size)
        : random_(seed),
          size_(size),
          view_({.filter = [this](std::size_t item) { return wanted(item); },
                 .text = [this](std::size_t item) { return std::to_string(live(item).value); },
                 .exists = [this](std::size_t item) { return slots_.at(item).key != 0; },
                 .key = [this](std::size_t item) { return live(item).key; },
                 .has_time = [this] { return below(3) == 0; }}),
          groups_(view_),
          shows_groups_(seed % 2 == 0) {
        shows_groups_ ? list_.show(groups_) : list_.show(view_);
    }

    void act() {
        const std::size_t some = 1 + below(below(5) == 0 ? size_ / 4 : 40);
        switch (slots_.size() < size_ ? 0 : below(14)) {
            case 0: insert(slots_.size() < size_ ? size_ / 2 : some); break;
            case 1: erase(some); break;
            case 2: swap_and_pop(); break;
            case 3: sort(); break;
            case 4: filter(); break;
            case 5:
                query_ =
                    below(2) == 0 || query_.size() == 2 ? "" : query_ + std::to_string(below(10));
                view_.search(query_);
                break;
            case 6: reset(); break;
            case 7: select(); break;
            case 8: edit_all(); break;
            case 9: group(); break;
            default: edit(some);
        }
        check_rows();
        busy_calls += view_.busy() ? 1 : 0;
        for (std::size_t frames = below(8); frames > 0; --frames) play_frame();
        if (below(12) == 0) view_.finish();
        if (below(12) == 0) {
            for (int frames = 0; view_.busy(); ++frames) {
                REQUIRE(frames < 1000);
                play_frame();
            }
        }
        if (!view_.busy()) compare();
    }

    int busy_calls = 0;
    int comparisons_with_the_model = 0;

private:
    struct Slot {
        RowKey key = 0;  // 0 when empty
        std::size_t value = 0;
    };

    std::size_t below(std::size_t bound) { return static_cast<std::size_t>(random_.below(bound)); }
    Slot fresh() { return {next_key_++, below(900)}; }
    [[nodiscard]] const Slot& live(std::size_t item) const {
        if (slots_.at(item).key == 0) throw std::logic_error("asked about an empty slot");
        return slots_[item];
    }
    [[nodiscard]] bool wanted(std::size_t item) const { return live(item).value % 4 != hidden_; }
    [[nodiscard]] GroupKey group_of(std::size_t item) const {
        return grouped_ ? static_cast<GroupKey>(live(item).value % 3) - 1 : 0;
    }
    void vacate(std::size_t item) {
        selected_.erase(slots_[item].key);
        slots_[item] = {};
    }

    void insert(std::size_t count) {
        const std::size_t at = below(2) == 0 ? slots_.size() : below(slots_.size() + 1);
        slots_.insert(slots_.begin() + static_cast<std::ptrdiff_t>(at), count, {});
        for (std::size_t i = 0; i < count; ++i) slots_[at + i] = fresh();
        view_.inserted(at, count);
    }
    void erase(std::size_t count) {
        const std::size_t last_start = slots_.size() - count;
        const std::size_t at = below(2) == 0 ? last_start : below(last_start);
        for (std::size_t i = 0; i < count; ++i) vacate(at + i);
        const auto from = slots_.begin() + static_cast<std::ptrdiff_t>(at);
        slots_.erase(from, from + static_cast<std::ptrdiff_t>(count));
        view_.removed(at, count);
    }
    void swap_and_pop() {
        for (std::size_t times = 1 + below(9); times > 0; --times) {
            const std::size_t item = below(slots_.size());
            vacate(item);
            slots_[item] = slots_.back();
            slots_.pop_back();
            view_.removed_by_swap(item);
        }
    }
    void edit(std::size_t count) {
        std::vector<std::size_t> items;
        while (items.size() < count) {
            const std::size_t item = below(slots_.size());
            const std::size_t how = below(6);
            if (how < 2) vacate(item);
            if (how == 1) slots_[item] = fresh();
            if (how == 2 || how == 3) slots_[item].value = below(900);
            if (how == 4 && !items.empty()) std::swap(slots_[item], slots_[items.back()]);
            items.push_back(item);
        }
        view_.changed(items);
    }
    void edit_all() {
        for (Slot& slot : slots_) slot.value = below(10) == 0 ? below(900) : slot.value;
        view_.changed_all();
    }
    void reset() {
        for (std::size_t gone = below(90); gone > 0; --gone) {
            vacate(slots_.size() - 1);
            slots_.pop_back();
        }
        if (below(2) == 0) std::reverse(slots_.begin(), slots_.end());
        view_.reset(slots_.size());
    }
    void sort() {
        descending_ = below(2) == 0;
        order_ = below(4);
        const SortOptions options{.descending = descending_};
        const auto value = [this](std::size_t item) { return live(item).value; };
        if (order_ == 0) view_.sort_by({}, options);
        if (order_ == 1)
            view_.sort_by([=](auto a, auto b) { return value(a) < value(b); }, options);
        if (order_ == 2) view_.sort_by_key(value, options);
        if (order_ == 3) {  // the first eight bytes leave long ties
            view_.sort_by_key(
                [=](auto item) { return "items " + std::to_string(1000 + value(item)); }, options);
        }
    }
    void group() {
        grouped_ = !grouped_;
        if (!grouped_) return view_.group_by({});
        view_.group_by([this](std::size_t item) { return group_of(item); });
    }
    void filter() {
        hidden_ = below(5);
        if (below(2) == 0) return view_.refilter();
        view_.filter_by([this](std::size_t item) { return wanted(item); });
    }
    void select() {
        if (list_.count() == 0) return;
        const Index first = random_.between(0, list_.count() - 1);
        const RowRange rows{first, std::min(first + random_.between(1, 300), list_.count())};
        list_.selection().set(rows, true);
        for (Index row = rows.first; row < rows.end; ++row) {
            if (!list_.is_header(row)) selected_.insert(list_.key(row));
        }
    }

    void play_frame() {
        const float before = view_.progress();
        const bool was_busy = view_.busy();
        list_.advance(0.016);
        if (was_busy) REQUIRE(view_.progress() >= before);
        REQUIRE((view_.progress() < 1) == view_.busy());
    }

    [[nodiscard]] std::optional<std::size_t> item_in(Index row) const {
        return shows_groups_ ? groups_.find_item(row) : view_.find_item(row);
    }
    void check_rows() {
        std::vector<bool> seen(slots_.size());
        Index shown = 0;
        bool sound = true;
        for (Index row = 0; row < list_.count() && sound; ++row) {
            const auto item = item_in(row);
            if (!item) continue;
            const RowKey key = live(*item).key;
            sound = !seen[*item] && list_.key(row) == key &&
                    list_.selection().contains(row) == selected_.contains(key);
            seen[*item] = true;
            ++shown;
        }
        REQUIRE(sound);
        REQUIRE(shown == view_.count());
    }

    void compare() {
        ++comparisons_with_the_model;
        check_rows();
        std::vector<std::size_t> expected;
        for (std::size_t item = 0; item < slots_.size(); ++item) {
            if (slots_[item].key != 0 && wanted(item) &&
                std::to_string(slots_[item].value).find(query_) != std::string::npos) {
                expected.push_back(item);
            }
        }
        std::ranges::stable_sort(expected, {}, [this](std::size_t item) {
            const auto value = order_ == 0 ? 0 : static_cast<int>(slots_[item].value);
            return 1000 * group_of(item) + (descending_ ? -value : value);
        });
        std::vector<std::size_t> rows;
        rows.reserve(static_cast<std::size_t>(view_.count()));
        for (Index row = 0; row < view_.count(); ++row) rows.push_back(view_.item(row));
        REQUIRE(rows.size() == expected.size());
        REQUIRE((rows == expected));
        const Selection& selection = list_.selection();
        REQUIRE(selection.count() + selection.hidden_count() == std::ssize(selected_));
        for (Index row = 0; shows_groups_ && grouped_ && row < list_.count(); row += 37) {
            if (const auto item = item_in(row)) REQUIRE(groups_.group(row) == group_of(*item));
        }
    }

    Random random_;
    std::size_t size_;
    std::vector<Slot> slots_;
    std::set<RowKey> selected_;
    RowKey next_key_ = 1;
    std::size_t hidden_ = 4;
    std::size_t order_ = 0;
    std::string query_;
    bool descending_ = false;
    bool grouped_ = false;
    SortedView view_;
    GroupedView groups_;
    bool shows_groups_;
    VirtualList list_ = test::list_of({.selection = SelectionMode::multiple});
};

void compare_spread_work(std::uint64_t seeds, std::size_t size, int steps) {
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
        CAPTURE(seed);
        SpreadTrial trial(seed, size);
        for (int step = 0; step < steps; ++step) {
            CAPTURE(step);
            trial.act();
        }
        CHECK(trial.busy_calls > steps / 10);
        CHECK(trial.comparisons_with_the_model > steps / 10);
    }
}

TEST_CASE("work that is spread over frames keeps the rows safe, and loses no change") {
    compare_spread_work(4, 2500, 120);
    compare_spread_work(1, 9000, 50);  // several pages of keys
}

TEST_SUITE("soak") {
    TEST_CASE("much more work that is spread over frames loses no change") {
        compare_spread_work(150, 2500, 400);
        compare_spread_work(20, 12'000, 400);
    }
}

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

TEST_CASE("numbers of every kind, and tuples of them, sort as < does") {
    enum class Tier : std::int8_t { low = -3, high = 100 };
    constexpr double infinity = std::numeric_limits<double>::infinity();
    const std::vector<double> reals{-infinity, -1e30, -1.5, -0.0, 0.0, 1e-30, 2, infinity};
    Random random(1);
    std::vector<std::uint64_t> bits(3000);
    for (std::uint64_t& each : bits) each = random.below(~std::uint64_t{0}) >> random.below(64);
    const auto sorts_as_less = [&](auto key_of) {
        const auto key = [&](std::size_t item) { return key_of(bits[item]); };
        SortedView view({.count = bits.size()});
        view.sort_by_key(key, {.descending = true});
        std::vector<std::size_t> expected(bits.size());
        std::iota(expected.begin(), expected.end(), 0);
        std::ranges::stable_sort(expected, [&](auto a, auto b) { return key(b) < key(a); });
        return std::ranges::all_of(expected, [&, row = Index{0}](std::size_t item) mutable {
            return view.item(row++) == item;
        });
    };
    const auto real = [&](std::uint64_t n) { return reals[static_cast<std::size_t>(n % 8)]; };
    CHECK(sorts_as_less([](auto n) { return n; }));
    CHECK(sorts_as_less([](auto n) { return static_cast<std::int16_t>(n); }));
    CHECK(sorts_as_less([](auto n) { return n % 2 == 0; }));
    CHECK(sorts_as_less(real));
    CHECK(sorts_as_less([&](auto n) { return std::pair(static_cast<float>(real(n)), n % 5); }));
    CHECK(sorts_as_less([](auto n) {  // more than 64 bits
        return std::tuple(n % 2 == 0 ? Tier::low : Tier::high, n >> 60U << 60U, n);
    }));
    CHECK(sorts_as_less([](auto n) { return std::tuple(n % 3, std::to_string(n % 50), n % 7); }));
    CHECK(sorts_as_less([](auto n) { return std::tuple(n % 2, n % 3, 0, 0, 0, n % 5, n % 7); }));
}

TEST_CASE("a key of NaN sorts above every number, and misplaces no other item") {
    Random random(1);
    const auto any_rate = [&] {
        constexpr double nan = std::numeric_limits<double>::quiet_NaN();
        const auto number = static_cast<double>(random.below(50));
        return number < 10 ? nan : number < 20 ? -nan : number;
    };
    std::vector<double> rates(300);
    std::ranges::generate(rates, any_rate);
    const auto stays_in_order = [&](auto key_of) {
        SortedView view({.count = rates.size()});
        view.sort_by_key(key_of);
        for (std::size_t item = 0; item < 100; ++item) {
            rates[item] = any_rate();
            if (item < 50) view.changed(item);
            if (item >= 50) view.changed_all();
        }
        std::vector<std::pair<double, std::size_t>> rows;
        for (Index row = 0; row < view.count(); ++row) {
            const std::size_t item = view.item(row);
            rows.emplace_back(std::isnan(rates[item]) ? 99 : rates[item], item);
        }
        return rows.size() == rates.size() && std::ranges::is_sorted(rows);
    };
    CHECK(stays_in_order([&](std::size_t item) { return rates[item]; }));
    CHECK(stays_in_order([&](std::size_t item) {
        return std::tuple(std::string("same"), std::pair(static_cast<float>(rates[item]), item));
    }));
}

}  // namespace
