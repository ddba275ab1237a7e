#pragma once

#include <uikit/inventory/catalog.hpp>

#include <algorithm>
#include <cmath>
#include <tuple>
#include <vector>

namespace test {

/// The rules of a bag, said as plainly as possible: an array of cells, searched from end to end.
/// A trade is tried on a copy. It shares no code with the inventory.
struct NaiveBag {
    struct Cell {
        uikit::ItemId item{};
        uikit::Count count = 0;
        std::int64_t tag = 0;  ///< The value of its one property, or 0 for none.
        bool unique = false;

        [[nodiscard]] bool joins(const Cell& other) const {
            return item == other.item && tag == other.tag && !unique && !other.unique;
        }
        bool operator==(const Cell&) const = default;
    };
    /// Takes only the tags from `least_tag` on, and with `highest_first` in that order.
    struct Choice {
        std::int64_t least_tag;
        bool highest_first;
    };

    const uikit::Catalog* catalog;
    std::size_t slots;
    std::int64_t max_tenths;
    std::string only_category;
    std::vector<Cell> cells = std::vector<Cell>(slots);

    [[nodiscard]] uikit::Count limit(uikit::ItemId item) const {
        return (*catalog)[item].stack_limit;
    }
    [[nodiscard]] uikit::Count count(uikit::ItemId item, std::int64_t least_tag = 0) const {
        uikit::Count sum = 0;
        for (const Cell& cell : cells) {
            if (cell.item == item && cell.tag >= least_tag) sum += cell.count;
        }
        return sum;
    }

    Cell& first_free() {
        const auto free = std::find(cells.begin(), cells.end(), Cell{});
        return free != cells.end() ? *free : cells.emplace_back();
    }

    /// The fullest stack that `more` can join and that has room, or null.
    Cell* fullest_for(const Cell& more) {
        Cell* fullest = nullptr;
        for (Cell& cell : cells) {
            const bool has_room = cell.joins(more) && cell.count < limit(more.item);
            if (has_room && (!fullest || cell.count > fullest->count)) fullest = &cell;
        }
        return fullest;
    }

    void pour(Cell& from, Cell& into) const {
        const uikit::Count part = std::min(from.count, limit(from.item) - into.count);
        into.count += part;
        from.count -= part;
    }

    void add(Cell more) {
        while (more.count > 0) {
            Cell* fullest = fullest_for(more);
            pour(more, fullest ? *fullest : first_free() = {more.item, 0, more.tag, more.unique});
        }
    }

    /// Adds as many as fit, one at a time, and gives the rest.
    Cell add_what_fits(Cell more) {
        for (; more.count > 0; --more.count) {
            NaiveBag tried = *this;
            tried.add({more.item, 1, more.tag, more.unique});
            if (!tried.settle(true)) break;
            *this = tried;
        }
        return more;
    }

    static Cell take_from(Cell& cell, uikit::Count count) {
        const Cell taken{cell.item, count, cell.tag, cell.unique};
        cell.count -= count;
        if (cell.count == 0) cell = {};
        return taken;
    }

    /// Gives what it takes to `receiver`, if there is one.
    bool take(uikit::ItemId item, uikit::Count wanted, NaiveBag* receiver, Choice choice = {}) {
        if (count(item, choice.least_tag) < wanted) return false;
        while (wanted > 0 && receiver != this) {
            const auto rank = [&](const Cell& cell) {
                return std::tuple(cell.item != item || cell.tag < choice.least_tag,
                                  choice.highest_first ? -cell.tag : 0, cell.unique,
                                  cell.unique ? 0 : cell.tag, cell.count);
            };
            Cell& least = *std::min_element(cells.rbegin(), cells.rend(),
                                            [&](auto& a, auto& b) { return rank(a) < rank(b); });
            const Cell taken = take_from(least, std::min(wanted, least.count));
            wanted -= taken.count;
            if (receiver) receiver->add(taken);
        }
        return true;
    }

    bool drop(Cell& from, uikit::Count count, Cell& onto) const {
        if (count > from.count) return false;
        if (&from == &onto) return true;
        if (onto.count == 0) {
            onto = take_from(from, count);
        } else if (from.joins(onto) && onto.count < limit(onto.item)) {
            onto.count += take_from(from, std::min(count, limit(onto.item) - onto.count)).count;
        } else {
            if (count < from.count) return false;
            std::swap(from, onto);
        }
        return true;
    }

    void tidy() {
        std::vector<Cell> old = std::exchange(cells, std::vector<Cell>(slots));
        std::ranges::stable_sort(old, {}, [](const Cell& cell) {  // the tests list by category
            return std::tuple(cell.item.index, cell.unique, cell.tag, -cell.count);
        });
        for (const Cell& cell : old) add(cell);
    }

    /// Moves what overflowed into free slots, and says whether the bag is then within its limits.
    bool settle(bool may_merge) {
        const std::vector<Cell> overflow(cells.begin() + static_cast<std::ptrdiff_t>(slots),
                                         cells.end());
        cells.resize(slots);
        for (Cell cell : overflow) {
            const bool is_full = std::find(cells.begin(), cells.end(), Cell{}) == cells.end();
            while (Cell* stack =
                       may_merge && is_full && cell.count > 0 ? fullest_for(cell) : nullptr) {
                pour(cell, *stack);
            }
            if (cell.count > 0) first_free() = cell;
        }
        std::int64_t tenths = 0;
        for (const Cell& cell : cells) {
            if (cell.count == 0) continue;
            const uikit::Item& item = (*catalog)[cell.item];
            if (!only_category.empty() && item.category != only_category) return false;
            tenths += std::llround(item.weight * 10) * cell.count;
        }
        return cells.size() == slots && tenths <= max_tenths;
    }
};

}  // namespace test
