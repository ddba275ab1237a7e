#include <tests/list/lists.hpp>
#include <uikit/core/random.hpp>
#include <uikit/list/recycler.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

namespace {

using namespace uikit;

/// Does random things to an animated grid under headers, and to a twin with no motion. Both must
/// rest where a walk over a plain array puts the rows, and the animation must never jump.
class ScreenTrial {
public:
    explicit ScreenTrial(std::uint64_t seed)
        : random_(seed),
          options_{.row_size = 48,
                   .spacing = static_cast<float>(seed % 3 * 2),
                   .padding = static_cast<float>(seed % 5),
                   .overscan = static_cast<int>(seed % 2),
                   .cell_size = 90,
                   .follow_end = seed % 7 == 0,
                   .rest_at_end = seed % 4 == 0,
                   .header_size = 24},
          twin_(make(0)),
          list_(make(1)) {}

    void act() {
        const auto before = screen();
        const auto choice = items_.size() < 5 ? 0 : random_.below(9);
        if (choice < 4) {
            for (auto edits = 1 + random_.below(3); edits > 0 && (choice == 0 || items_.size() > 1);
                 --edits)
                edit(choice);
            check_no_jump(before);
        } else if (choice == 4) {
            width_ = static_cast<float>(random_.between(50, 600));
            both([&](VirtualList& list) { list.set_viewport(width_, 400); });
        } else if (choice == 5) {
            const auto pixels = static_cast<double>(random_.between(-600, 600));
            both([&](VirtualList& list) { list.scroll_by(pixels); });
        } else if (choice == 6) {
            const auto move = static_cast<Move>(random_.below(8));
            both([&](VirtualList& list) { list.navigate(move); });
        } else {
            pass_time(choice == 7 ? 0.25 : 1, before);
        }
        check_resting_layout();
        check_cells();
    }

private:
    struct Item {
        RowKey key;
        bool header;
    };
    using Screen = std::map<RowKey, Placement>;

    VirtualList make(float motion_seconds) {
        ListOptions options = options_;
        options.motion_seconds = motion_seconds;
        VirtualList list = test::list_of(options);
        list.set_keys({.key_of = [this](Index row) { return at(row).key; }});
        list.set_sections([this](Index row) {
            while (row >= 0 && !at(row).header) --row;
            return row;
        });
        return list;
    }
    Item& at(Index row) { return items_.at(static_cast<std::size_t>(row)); }
    [[nodiscard]] Index count() const { return std::ssize(items_); }
    void both(CallbackRef<void(VirtualList&)> change) {
        change(twin_);
        change(list_);
    }
    Screen screen() {
        Screen rows;
        for (const Placement& placed : list_.placements())
            REQUIRE(rows.emplace(placed.key, placed).second);
        return rows;
    }

    void edit(std::uint64_t kind) {
        const Index row = random_.between(0, kind == 0 ? count() : count() - 1);
        if (kind == 0) {
            const Index added = random_.between(1, count() < 60 ? 25 : 4);
            for (Index i = 0; i < added; ++i)
                items_.insert(items_.begin() + row, {next_key_++, random_.below(6) == 0});
            both([&](VirtualList& list) { list.insert(row, added); });
        } else if (kind == 1) {
            const Index removed = std::min(random_.between(1, 12), count() - row);
            items_.erase(items_.begin() + row, items_.begin() + row + removed);
            both([&](VirtualList& list) { list.remove(row, removed); });
        } else if (kind == 2) {
            const Index to = random_.between(0, count() - 1);
            const Item item = at(row);
            items_.erase(items_.begin() + row);
            items_.insert(items_.begin() + to, item);
            both([&](VirtualList& list) { list.move(row, to); });
        } else {
            twin_.rearrange([&] {
                list_.rearrange([&] {
                    std::reverse(items_.begin() + row, items_.end());
                    return count();
                });
                return count();
            });
        }
    }

    /// Until time passes, what was in view is where it was, and nothing else shows.
    void check_no_jump(const Screen& before) {
        const Screen after = screen();
        for (const auto& [key, was] : before) {
            if (was.sticky || was.y >= 400 || was.y + was.height <= 0 || was.presence() == 0)
                continue;
            const auto now = after.find(key);
            REQUIRE(now != after.end());
            if (now->second.sticky) continue;
            REQUIRE(std::abs(now->second.x - was.x) + std::abs(now->second.y - was.y) < 0.01F);
            REQUIRE(std::abs(now->second.presence() - was.presence()) < 0.001F);
        }
    }

    void pass_time(double seconds, const Screen& before) {
        both([&](VirtualList& list) { list.advance(seconds); });
        for (const auto& [key, now] : screen()) {
            const Placement& was = before.at(key);
            if (now.phase != RowPhase::resting && now.phase == was.phase)
                REQUIRE(now.progress == doctest::Approx(was.progress + seconds));
        }
        if (seconds < 1) return;
        REQUIRE(!list_.animating());
        REQUIRE(std::ranges::equal(list_.placements(), twin_.placements(),
                                   [](Placement a, const Placement& b) {
                                       a.key = b.key;
                                       return a == b;
                                   }));
    }

    /// Each row's place from the top of the content.
    std::vector<Placement> walk() {
        const float room = width_ - 2 * options_.padding;
        const float pitch = options_.cell_size + options_.spacing;
        const int columns = std::max(static_cast<int>((room + options_.spacing) / pitch), 1);
        std::vector<Placement> rows;
        int column = 0;
        for (Index row = 0; row < count(); ++row) {
            const bool header = at(row).header;
            const bool new_line = row == 0 || header || at(row - 1).header || column + 1 == columns;
            column = new_line ? 0 : column + 1;
            float y = row == 0 ? options_.padding : rows.back().y;
            if (new_line && row > 0) y += rows.back().height + options_.spacing;
            rows.push_back({row, options_.padding + static_cast<float>(column) * pitch, y,
                            header ? room : options_.cell_size,
                            header ? options_.header_size : options_.row_size});
        }
        return rows;
    }

    void check_resting_layout() {
        if (items_.empty()) return;
        std::vector<Placement> rows = walk();
        const double content = rows.back().y + rows.back().height + options_.padding;
        REQUIRE(twin_.content_size() == content);
        const double scroll = options_.padding - twin_.offset_of(0);
        const double short_rest = options_.rest_at_end ? std::min(content - 400, 0.0) : 0;
        REQUIRE(scroll >= short_rest);
        REQUIRE(scroll <= (content > 400 ? content - 400 : short_rest));

        RowRange shown{count(), 0};
        for (Placement& row : rows) {
            row.y -= static_cast<float>(scroll);
            REQUIRE(list_.offset_of(row.row) == row.y);
            if (row.y < 400 && row.y + row.height > 0)
                shown = {std::min(shown.first, row.row), row.row + 1};
        }
        REQUIRE(twin_.visible() == shown);
        for (const Placement& placed : twin_.placements()) {
            if (!placed.sticky) REQUIRE(placed == rows.at(static_cast<std::size_t>(placed.row)));
        }
    }

    void check_cells() {
        recycler_.update();
        std::map<RowKey, Placement> shown;
        for (auto [cell, placed] : placed_) {
            placed.row = recycler_.row_of(cell);
            placed.key = bound_.at(cell);
            shown.emplace(placed.key, placed);
        }
        REQUIRE(shown == screen());
    }

    Random random_;
    ListOptions options_;
    std::vector<Item> items_;
    RowKey next_key_ = 1;
    float width_ = 400;
    VirtualList twin_;
    VirtualList list_;
    std::map<std::size_t, RowKey> bound_;
    std::map<std::size_t, Placement> placed_;
    Recycler recycler_{
        list_,
        {.type_of = [this](Index row) { return at(row).header ? 1 : 0; },
         .bind = [this](std::size_t cell, Index row, Ticket) { bound_[cell] = at(row).key; },
         .place = [this](std::size_t cell, const Placement& placed) { placed_[cell] = placed; },
         .hide = [this](std::size_t cell) { placed_.erase(cell); }}};
};

void compare_screens(std::uint64_t seeds, int steps) {
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
        CAPTURE(seed);
        ScreenTrial trial(seed);
        for (int step = 0; step < steps; ++step) {
            CAPTURE(step);
            trial.act();
        }
    }
}

TEST_CASE("an animated grid under headers agrees with a plain array, and never jumps") {
    compare_screens(14, 100);
}

TEST_SUITE("soak") {
    TEST_CASE("many more animated grids under headers agree with a plain array") {
        compare_screens(300, 200);
    }
}

}  // namespace
