#include <tests/list/lists.hpp>
#include <uikit/core/random.hpp>
#include <uikit/list/grouped_view.hpp>
#include <uikit/list/sorted_view.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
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

}  // namespace
