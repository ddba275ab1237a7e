#include <tests/list/lists.hpp>
#include <uikit/core/random.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>

namespace {

using namespace uikit;

/// Any calls on a list with any options, of any length, leave the viewport properly filled.
class ListTrial {
public:
    explicit ListTrial(std::uint64_t seed) : random_(seed), list_(any_options()) {
        const ListOptions& options = list_.options();
        if (!options.loop && options.cell_size == 0 && chance()) {
            list_.set_sections([](Index row) { return row < 2 ? no_row : (row - 2) / 5 * 5 + 2; });
        }
        list_.set_keys({.key_of = [this](Index row) { return static_cast<RowKey>(row + shift_); },
                        .row_of = [this](RowKey key) { return static_cast<Index>(key) - shift_; }});
        list_.set_viewport(300, length_);
    }

    void act() {
        if (chance()) {
            edit();
        } else {
            scroll();
        }
        list_.advance(static_cast<float>(random_.below(10)) / 50);
        if (list_.options().measured) {
            test::measure_all(list_,
                              [](Index row) { return static_cast<float>(5 + row % 7 * 20); });
        }
        check_layout();
    }

private:
    bool chance() { return random_.below(2) == 0; }
    float size(Index least, Index most) {
        return static_cast<float>(random_.between(least * 10, most * 10)) / 10;
    }
    Index any_count() {
        const std::array<Index, 5> most{0, 4, 60, 100'000, max_rows / 2};
        return random_.between(0, most.at(static_cast<std::size_t>(random_.below(most.size()))));
    }
    Index any_row() {
        const Index row = chance() ? list_.visible().first + random_.between(-3, 9) : any_count();
        return std::clamp(row, Index{0}, std::max(list_.count() - 1, Index{0}));
    }

    ListOptions any_options() {
        ListOptions options{.count = any_count(),
                            .row_size = size(8, 90),
                            .spacing = chance() ? size(0, 12) : 0,
                            .padding = chance() ? size(0, 30) : 0,
                            .overscan = static_cast<int>(random_.below(3)),
                            .measured = chance(),
                            .max_measured = chance() ? 5U : 1000U,
                            .selection = SelectionMode::multiple,
                            .follow_start = chance(),
                            .follow_end = chance(),
                            .loop = chance() && random_.below(3) > 0};
        if (!options.measured && chance()) options.cell_size = size(40, 200);
        if (chance()) options.snap = static_cast<Align>(random_.below(3));
        if (random_.below(3) == 0) {
            options.motion_seconds = 0.2F;
            options.overscroll = chance();
            options.pull_to_refresh = chance() ? 30 : 0;
        }
        return options;
    }

    void edit() {
        const Index row = any_row();
        switch (list_.count() == 0 ? 0 : random_.below(7)) {
            case 0: list_.insert(row, std::min(any_count(), max_rows - list_.count())); break;
            case 1: list_.remove(row, std::min(any_count(), list_.count() - row)); break;
            case 2: list_.move(row, any_row()); break;
            case 3: list_.set_row_size(size(8, 90)); break;
            case 4: list_.restore(list_.position()); break;
            case 5:
                length_ = size(100, 500);
                list_.set_viewport(size(50, 500), length_);
                break;
            default:
                list_.rearrange([this] {
                    shift_ += random_.between(-5, 5);
                    return chance() ? list_.count() : any_count();
                });
        }
    }

    void scroll() {
        const float seconds = chance() ? 0.3F : 0;
        switch (random_.below(8)) {
            case 0: list_.scroll_by(static_cast<double>(any_count() - any_count()) * 100); break;
            case 1:
                list_.scroll_to(any_row(), static_cast<Align>(random_.below(4)), seconds);
                break;
            case 2: list_.step(any_count() - any_count(), seconds); break;
            case 3: list_.drag(size(-300, 300)); break;
            case 4: list_.release(); break;
            case 5: list_.scroll_to_fraction(size(0, 1)); break;
            case 6: drag_a_row(); break;
            default: list_.navigate(static_cast<Move>(random_.below(8)));
        }
    }

    void drag_a_row() {
        if (list_.options().loop) return;
        if (list_.grab(any_row(), size(0, 300), size(0, 300)))
            return list_.carry(size(-90, 600), size(-90, 600));
        list_.set_refreshing(false);
        list_.drop();
    }

    void check_layout() const {
        const ListOptions& options = list_.options();
        REQUIRE(list_.selection().focus() < list_.count());
        auto rows = list_.placements();
        for (const Placement& placed : rows) {
            REQUIRE(placed.row < list_.count());
            REQUIRE(std::isfinite(placed.y));
        }
        const auto in_motion = [](const Placement& placed) {
            return placed.phase != RowPhase::resting;
        };
        if (list_.overscroll() != 0 || std::ranges::any_of(rows, in_motion)) return;
        REQUIRE(rows.empty() == (list_.count() == 0));
        if (rows.empty() || rows.back().sticky) return;

        constexpr float slack = 0.01F;
        for (std::size_t i = 1; i < rows.size(); ++i) {
            REQUIRE(rows[i].row == (rows[i - 1].row + 1) % list_.count());
            const bool new_line = rows[i].row % list_.columns() == 0;
            const float step = new_line ? rows[i - 1].height + options.spacing : 0;
            REQUIRE(std::abs(rows[i].y - rows[i - 1].y - step) < slack);
        }
        const bool starts = !options.loop && rows.front().row == 0;
        const bool ends = !options.loop && rows.back().row == list_.count() - 1;
        REQUIRE(rows.front().y <= (starts ? options.padding : options.spacing) + slack);
        const float gap = length_ - rows.back().y - rows.back().height;
        if (!ends || !list_.at_start()) {
            REQUIRE(gap <= (ends ? options.padding : options.spacing) + slack);
        }
    }

    Random random_;
    VirtualList list_;
    float length_ = 400;
    Index shift_ = 1'000'000;
};

void try_any_options(std::uint64_t seeds) {
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
        CAPTURE(seed);
        ListTrial trial(seed);
        for (int step = 0; step < 100; ++step) {
            CAPTURE(step);
            trial.act();
        }
    }
}

TEST_CASE("with any options and any calls, rows are in order and fill the viewport") {
    try_any_options(100);
}

TEST_SUITE("soak") {
    TEST_CASE("with many more options and calls, rows are in order and fill the viewport") {
        try_any_options(5000);
    }
}

}  // namespace
