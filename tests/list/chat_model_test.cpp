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

/// Does random things to an animated list of uneven rows, a frame at a time, and watches its cells.
/// The row that the player reads must move only by what the player scrolls, no edit may make a row
/// jump, and once all is still the cells must lie as a plain array of sizes says.
class ChatTrial {
public:
    explicit ChatTrial(std::uint64_t seed)
        : random_(seed),
          list_(test::list_of({.row_size = 40,
                               .spacing = static_cast<float>(seed % 3 * 2),
                               .overscan = static_cast<int>(seed % 2),
                               .measured = true,
                               .follow_end = seed % 4 == 0,
                               .motion_seconds = seed % 5 == 0 ? 0 : 0.25F,
                               .overscroll = true})) {
        list_.set_keys({.key_of = [this](Index row) { return at(row).key; }});
        insert(0, 300);
        list_.scroll_to(150);
        frame(0);
        frame(0);
    }

    void act() {
        switch (random_.below(8)) {
            case 0: return scroll();
            case 1: return resize_above();
            case 2: return reorder();
            case 3: return come_to_rest();
            case 4: return fling();
            default: return edit();
        }
    }

private:
    struct Message {
        RowKey key;
        float size;
    };
    struct Cell {
        Message message{};
        Placement placed{};
        bool shown = false;
    };

    Message& at(Index row) { return messages_.at(static_cast<std::size_t>(row)); }
    float any_size() { return static_cast<float>(random_.between(15, 90)); }
    [[nodiscard]] Index row_of(RowKey key) const {
        return std::ranges::find(messages_, key, &Message::key) - messages_.begin();
    }
    /// The first row that is wholly in view.
    [[nodiscard]] Index row_being_read() const {
        const Index first = list_.visible().first;
        return first == 0 || list_.offset_of(first) < 0 ? first + 1 : first;
    }
    [[nodiscard]] bool at_an_end() const { return list_.at_start() || list_.at_end(); }
    [[nodiscard]] std::map<RowKey, Placement> screen() const {
        std::map<RowKey, Placement> rows;
        for (const Cell& cell : cells_) {
            if (cell.shown) REQUIRE(rows.emplace(cell.message.key, cell.placed).second);
        }
        return rows;
    }

    void frame(double seconds) {
        list_.advance(seconds);
        recycler_.update();
    }
    void insert(Index row, Index count) {
        for (Index i = 0; i < count; ++i)
            messages_.insert(messages_.begin() + row, {next_key_++, any_size()});
        list_.insert(row, count);
    }
    void move(Index from, Index to) {
        const Message message = at(from);
        messages_.erase(messages_.begin() + from);
        messages_.insert(messages_.begin() + to, message);
        list_.move(from, to);
    }

    /// Runs `change` and a frame, after which the row being read must have moved by `pixels`.
    void expect_reader_to_move(double pixels, CallbackRef<void(Index read)> change) {
        const Index read = row_being_read();
        const RowKey key = at(read).key;
        const double y = list_.offset_of(read);
        const bool was_at_an_end = at_an_end();
        change(read);
        frame(0);
        if (!was_at_an_end && !at_an_end())
            REQUIRE(list_.offset_of(row_of(key)) == doctest::Approx(y + pixels));
    }

    void scroll() {
        const auto pixels = static_cast<double>(random_.between(-200, 0));
        expect_reader_to_move(-pixels, [&](Index) { list_.scroll_by(pixels); });
        frame(0.05);
    }

    void resize_above() {
        expect_reader_to_move(0, [&](Index read) {
            const Index row = std::max<Index>(read - random_.between(1, 4), 0);
            if (row == list_.selection().focus()) return;  // which would grow downwards
            at(row).size = any_size();
            list_.refresh(row);
        });
        frame(0.05);
    }

    void edit() {
        const auto before = screen();
        expect_reader_to_move(0, [&](Index read) {
            const Index count = random_.between(1, 5);
            const Index away = random_.between(1, 8);
            const bool above = random_.below(2) == 0;
            const Index row = above ? read - away - count : read + away;
            if (row < 0 || row + count > list_.count()) return;
            if (random_.below(2) == 0 || list_.count() < 100) return insert(row, count);
            messages_.erase(messages_.begin() + row, messages_.begin() + row + count);
            list_.remove(row, count);
        });
        const auto after = screen();
        for (const auto& [key, was] : before) {
            const bool seen = was.y < 400 && was.y + was.height > 0 && was.presence() > 0;
            if (!seen || list_.options().motion_seconds == 0) continue;
            REQUIRE(after.contains(key));
            REQUIRE(std::abs(after.at(key).y - was.y) < 0.01F);
        }
        frame(0.05);
    }

    void reorder() {
        const float y = static_cast<float>(random_.between(0, 399));
        const Index row = list_.row_at(10, y);
        if (!list_.grab(row, 10, y)) return;
        const RowKey key = at(row).key;
        for (int step = 0; step < 4; ++step) {
            list_.carry(10, static_cast<float>(random_.between(-50, 450)));
            frame(0.05);
            REQUIRE(list_.held() == row_of(key));
            REQUIRE(screen().at(key).phase == RowPhase::held);
        }
        if (random_.below(2) == 0) {
            list_.put_back();
            REQUIRE(row_of(key) == row);
        }
        list_.drop();
        frame(0);
        frame(0.05);
    }

    void fling() {
        list_.drag(static_cast<double>(random_.between(-100, 200)));
        frame(0.02);
        list_.release();
        for (int step = 0; step < 8; ++step) frame(0.2);
        come_to_rest();
    }

    void come_to_rest() {
        expect_reader_to_move(0, [&](Index) { frame(1); });
        REQUIRE(!list_.animating());
        const auto shown = screen();
        const RowRange rows = list_.visible();
        double y = list_.offset_of(rows.first);
        for (Index row = rows.first; row < rows.end; ++row) {
            const Placement& placed = shown.at(at(row).key);
            REQUIRE(placed.phase == RowPhase::resting);
            REQUIRE(std::abs(placed.y - y) < 0.01);
            REQUIRE(placed.height == at(row).size);
            y += at(row).size + list_.options().spacing;
        }
        REQUIRE(y >= 399.99);
    }

    Random random_;
    std::vector<Message> messages_;
    RowKey next_key_ = 1;
    VirtualList list_;
    std::vector<Cell> cells_;
    Recycler recycler_{
        list_,
        {.create = [this](std::size_t, int) { cells_.emplace_back(); },
         .bind = [this](std::size_t cell, Index row, Ticket) { cells_[cell].message = at(row); },
         .measure = [this](std::size_t cell) { return cells_[cell].message.size; },
         .place =
             [this](std::size_t cell, const Placement& placed) {
                 cells_[cell] = {cells_[cell].message, placed, true};
             },
         .hide = [this](std::size_t cell) { cells_[cell].shown = false; }}};
    Subscription drags_ =
        list_.subscribe<RowDragged>([this](RowDragged drag) { move(drag.from, drag.to); });
};

TEST_CASE(
    "in an animated list of uneven rows, nothing jumps and only the player moves the reader") {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        CAPTURE(seed);
        ChatTrial trial(seed);
        for (int step = 0; step < 100; ++step) {
            CAPTURE(step);
            trial.act();
        }
    }
}

}  // namespace
