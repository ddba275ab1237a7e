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
        std::int64_t serial = 0;  ///< Of an instance.
        bool operator==(const Cell&) const = default;
    };

    const uikit::Catalog* catalog;
    std::size_t slots;
    std::int64_t max_tenths;
    std::string only_category;
    std::vector<Cell> cells = std::vector<Cell>(slots);

    [[nodiscard]] uikit::Count limit(uikit::ItemId item) const {
        return (*catalog)[item].stack_limit;
    }
    [[nodiscard]] uikit::Count count(uikit::ItemId item) const {
        uikit::Count sum = 0;
        for (const Cell& cell : cells) sum += cell.item == item ? cell.count : 0;
        return sum;
    }

    Cell& first_free() {
        const auto free = std::find(cells.begin(), cells.end(), Cell{});
        return free != cells.end() ? *free : cells.emplace_back();
    }

    void add(Cell more) {
        while (more.count > 0) {
            Cell* fullest = nullptr;
            for (Cell& cell : cells) {
                const bool has_room = cell.item == more.item && cell.serial == 0 &&
                                      more.serial == 0 && cell.count < limit(more.item);
                if (has_room && (!fullest || cell.count > fullest->count)) fullest = &cell;
            }
            Cell& into = fullest ? *fullest : first_free() = {more.item, 0, more.serial};
            const uikit::Count part = std::min(more.count, limit(more.item) - into.count);
            into.count += part;
            more.count -= part;
        }
    }

    static Cell take_from(Cell& cell, uikit::Count count) {
        const Cell taken{cell.item, count, cell.serial};
        cell.count -= count;
        if (cell.count == 0) cell = {};
        return taken;
    }

    /// Gives what it takes to `receiver`, if there is one.
    bool take(uikit::ItemId item, uikit::Count wanted, NaiveBag* receiver) {
        if (count(item) < wanted) return false;
        while (wanted > 0 && receiver != this) {
            const auto rank = [&](const Cell& cell) {
                return std::tuple(cell.item != item, cell.serial != 0, cell.count);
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
        } else if (from.item == onto.item && from.serial + onto.serial == 0 &&
                   onto.count < limit(onto.item)) {
            onto.count += take_from(from, std::min(count, limit(onto.item) - onto.count)).count;
        } else {
            if (count < from.count) return false;
            std::swap(from, onto);
        }
        return true;
    }

    void tidy() {
        const std::vector<Cell> old = std::exchange(cells, std::vector<Cell>(slots));
        for (const uikit::ItemId item : catalog->items()) {  // which the tests list by category
            for (const bool instances : {false, true}) {
                for (const Cell& cell : old) {
                    if (cell.item == item && (cell.serial != 0) == instances) add(cell);
                }
            }
        }
    }

    /// Moves what overflowed into free slots, and says whether the bag is then within its limits.
    bool settle(bool may_merge) {
        const std::vector<Cell> overflow(cells.begin() + static_cast<std::ptrdiff_t>(slots),
                                         cells.end());
        cells.resize(slots);
        for (Cell cell : overflow) {
            const bool is_full = std::find(cells.begin(), cells.end(), Cell{}) == cells.end();
            for (Cell& stack : cells) {
                if (!may_merge || !is_full || stack.item != cell.item ||
                    stack.serial + cell.serial != 0)
                    continue;
                const uikit::Count part = std::min(cell.count, limit(cell.item) - stack.count);
                stack.count += part;
                cell.count -= part;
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
