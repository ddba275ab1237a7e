#include <tests/list/lists.hpp>
#include <uikit/core/random.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace {

using namespace uikit;

/// The obvious list: an array of rows, and a scroll offset from the top.
struct ArrayList {
    struct Row {
        RowKey key = 0;
        double size = 0;  // 0 until measured
        bool selected = false;
    };

    [[nodiscard]] Index count() const { return static_cast<Index>(rows.size()); }
    Row& at(Index row) { return rows.at(static_cast<std::size_t>(row)); }
    auto place(Index row) { return rows.begin() + static_cast<std::ptrdiff_t>(row); }
    double size(Index row) { return at(row).size > 0 ? at(row).size : options.row_size; }
    double top(Index row) {
        double y = options.padding;
        for (Index above = 0; above < row; ++above) y += size(above) + options.spacing;
        return y;
    }
    double range() {
        return std::max(top(count()) - options.spacing + options.padding - viewport, 0.0);
    }
    void scroll_to(double offset) { scroll = rows.empty() ? 0 : std::clamp(offset, 0.0, range()); }
    Index find(RowKey key) {
        for (Index row = 0; row < count(); ++row) {
            if (at(row).key == key) return row;
        }
        return no_row;
    }
    RowRange visible() {
        RowRange shown{count(), 0};
        double y = options.padding - scroll;
        for (Index row = 0; row < count(); y += size(row++) + options.spacing) {
            if (y + size(row) > 0 && y < viewport) shown = {std::min(shown.first, row), row + 1};
        }
        return shown;
    }
    /// Makes a change, and keeps `reading` where it is on screen.
    void keeping(Index reading, CallbackRef<void()> change) {
        const bool follows = options.follow_end && scroll == range();
        const RowKey key = reading == no_row ? 0 : at(reading).key;
        const double y = reading == no_row ? 0 : top(reading) - scroll;
        change();
        scroll_to(follows ? range() : (reading == no_row ? 0 : top(find(key)) - y));
    }

    ListOptions options;
    std::vector<Row> rows{};
    double viewport = 400;
    double scroll = 0;
    RowKey next_key = 1;
};

/// Does the same random things to both lists. Like a renderer, it measures what comes into view.
class ListPair {
public:
    explicit ListPair(std::uint64_t seed)
        : random_(seed),
          model_{.options = {.row_size = 30,
                             .spacing = static_cast<float>(seed % 3 * 2),
                             .padding = static_cast<float>(seed % 5),
                             .measured = seed % 4 != 0,
                             .selection = SelectionMode::multiple,
                             .follow_end = seed % 7 == 0}},
          list_(test::list_of(model_.options)) {
        list_.set_keys({.key_of = [this](Index row) { return model_.at(row).key; }});
    }

    void act() {
        switch (model_.count() < 4 ? 0 : random_.below(10)) {
            case 0: insert(); break;
            case 1: remove(); break;
            case 2: move(); break;
            case 3: shuffle(); break;
            case 4: resize_row(); break;
            case 5: resize_viewport(); break;
            case 6: jump(); break;
            case 7: select(); break;
            default: scroll();
        }
        compare();
        measure_shown();
        list_.advance(0);
        compare();
    }

private:
    Index any_row() { return random_.between(0, model_.count() - 1); }
    float any_size() { return static_cast<float>(random_.between(4, 400)) / 4; }

    /// The row that must stay in place: the first in view that is not leaving, nor a chat's first
    /// row, nor cut off at the top so that less than `least_shown` of it shows.
    Index reading(RowRange leaving = {}, double least_shown = 0.5) {
        const RowRange shown = model_.visible();
        Index row = shown.first;
        for (; row + 1 < shown.end; ++row) {
            if (row == 0 && model_.options.follow_end) continue;
            const double end = model_.top(row) + model_.size(row) - model_.scroll;
            if (end >= model_.size(row) * least_shown || end > model_.viewport / 2) break;
        }
        if (leaving.contains(row)) row = leaving.end;
        return shown.contains(row) ? row : no_row;
    }

    void insert() {
        const Index row = random_.between(0, model_.count());
        const Index count = random_.between(1, model_.count() < 80 ? 20 : 3);
        const bool is_history = row == 1 && model_.count() > 1 && reading() == 0 &&
                                model_.top(1) - model_.scroll < model_.viewport / 2 &&
                                count >= model_.visible().end - 1;
        model_.keeping(is_history ? 1 : reading(), [&] {
            for (Index i = 0; i < count; ++i) {
                model_.rows.insert(model_.place(row), {.key = model_.next_key++});
            }
        });
        list_.insert(row, count);
    }

    void remove() {
        const Index row = any_row();
        const Index end = std::min(row + random_.between(1, 12), model_.count());
        const Index kept = reading({row, end});
        if (kept == no_row) return;
        model_.keeping(kept, [&] { model_.rows.erase(model_.place(row), model_.place(end)); });
        list_.remove(row, end - row);
    }

    void move() {
        const Index from = any_row();
        const Index to = any_row();
        const Index kept = reading({from, from + 1});
        if (kept == no_row || from == to) return;
        model_.keeping(model_.scroll == 0 ? no_row : kept, [&] {
            const ArrayList::Row row = model_.at(from);
            model_.rows.erase(model_.place(from));
            model_.rows.insert(model_.place(to), row);
        });
        list_.move(from, to);
    }

    void shuffle() {
        list_.rearrange([&] {
            model_.keeping(model_.scroll == 0 ? no_row : reading(), [&] {
                for (Index row = 1; row < model_.count(); ++row) {
                    std::swap(model_.at(row), model_.at(random_.between(0, row)));
                }
            });
            return model_.count();
        });
    }

    void resize_row() {
        if (!model_.options.measured) return;
        const Index row = any_row();
        const float size = any_size();
        model_.keeping(reading({}, 1), [&] { model_.at(row).size = size; });
        list_.measure(row, size);
    }

    void resize_viewport() {
        const auto length = static_cast<float>(random_.between(120, 600));
        model_.keeping(reading(), [&] { model_.viewport = length; });
        list_.set_viewport(400, length);
    }

    void jump() {
        const Index row = any_row();
        list_.scroll_to(row, Align::end);
        measure_shown();
        model_.scroll_to(model_.top(row) + model_.size(row) + model_.options.padding -
                         model_.viewport);
    }

    void select() {
        const Index first = any_row();
        const RowRange rows{first, std::min(first + random_.between(0, 9), model_.count())};
        const bool selected = random_.below(2) == 0;
        for (Index row = rows.first; row < rows.end; ++row) model_.at(row).selected = selected;
        list_.selection().set(rows, selected);
    }

    void scroll() {
        const auto pixels = static_cast<double>(random_.between(-2000, 2000)) / 4;
        model_.scroll_to(model_.scroll + pixels);
        list_.scroll_by(pixels);
    }

    /// Which row a first measurement holds still is the list's choice, so the model takes its word.
    void measure_shown() {
        if (!model_.options.measured) return;
        test::measure_all(list_, [this](Index row) {
            if (model_.at(row).size == 0) model_.at(row).size = any_size();
            return static_cast<float>(model_.at(row).size);
        });
        model_.scroll_to(model_.options.padding - list_.offset_of(0));
    }

    void compare() {
        REQUIRE(list_.count() == model_.count());
        REQUIRE(list_.visible() == model_.visible());
        double y = model_.options.padding - model_.scroll;
        for (Index row = 0; row < model_.count(); ++row) {
            REQUIRE(list_.offset_of(row) == y);
            REQUIRE(list_.selection().contains(row) == model_.at(row).selected);
            y += model_.size(row) + model_.options.spacing;
        }
        for (const Placement& placed : list_.placements()) {
            REQUIRE(placed.y == list_.offset_of(placed.row));
            REQUIRE(placed.height == model_.size(placed.row));
        }
        REQUIRE(list_.at_end() == (model_.scroll == model_.range()));
    }

    Random random_;
    ArrayList model_;
    VirtualList list_;
};

void compare_with_array(std::uint64_t seeds, int steps) {
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
        CAPTURE(seed);
        ListPair lists(seed);
        for (int step = 0; step < steps; ++step) {
            CAPTURE(step);
            lists.act();
        }
    }
}

TEST_CASE("random edits and scrolls agree with a plain array") {
    compare_with_array(30, 200);
}

TEST_SUITE("soak") {
    TEST_CASE("many more random edits and scrolls agree with a plain array") {
        compare_with_array(420, 500);
    }
}

}  // namespace
