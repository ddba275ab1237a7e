#pragma once

#include <uikit/list/virtual_list.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <ostream>
#include <vector>

namespace uikit {

inline std::ostream& operator<<(std::ostream& out, RowRange rows) {
    return out << '[' << rows.first << ", " << rows.end << ')';
}

}  // namespace uikit

namespace test {

inline constexpr uikit::Index huge_count = 10'000'000'000'000'000;

/// With a viewport 400 long and 400 broad.
inline uikit::VirtualList list_of(const uikit::ListOptions& options) {
    uikit::VirtualList list(options);
    list.set_viewport(400, 400);
    return list;
}

/// Does what a renderer does: measures rows until all that are laid out have been.
inline void measure_all(uikit::VirtualList& list, uikit::CallbackRef<float(uikit::Index)> size_of) {
    int rounds = 0;
    for (bool more = true; more;) {
        if (++rounds == 100) FAIL("the layout never settles");
        more = false;
        for (const uikit::Placement& placed : list.placements()) {
            if (placed.row == uikit::no_row) continue;  // it is leaving
            more = more || !list.is_measured(placed.row);
            list.measure(placed.row, size_of(placed.row));
        }
    }
}

inline void measure_all(uikit::VirtualList& list, float size) {
    measure_all(list, [size](uikit::Index) { return size; });
}

inline std::vector<uikit::Index> rows_laid_out(const uikit::VirtualList& list) {
    std::vector<uikit::Index> rows;
    for (const uikit::Placement& placed : list.placements()) rows.push_back(placed.row);
    return rows;
}

/// Where `row` is drawn. Without it, the test stops.
inline uikit::Placement drawn(const uikit::VirtualList& list, uikit::Index row) {
    const auto rows = list.placements();
    const auto found = std::ranges::find(rows, row, &uikit::Placement::row);
    if (found == rows.end()) FAIL("row ", row, " is not drawn");
    return *found;
}

/// A list over a vector of keys, which start as 0, 1, 2...
struct KeyedList {
    explicit KeyedList(const uikit::ListOptions& options)
        : keys(static_cast<std::size_t>(options.count)), list(list_of(options)) {
        std::iota(keys.begin(), keys.end(), 0);
        list.set_keys({.key_of = [this](uikit::Index row) {
            return keys.at(static_cast<std::size_t>(row));
        }});
    }

    void rearrange(uikit::CallbackRef<void()> change) {
        list.rearrange([&] {
            change();
            return static_cast<uikit::Index>(keys.size());
        });
    }
    [[nodiscard]] uikit::Index row_of(uikit::RowKey key) const {
        const auto found = std::find(keys.begin(), keys.end(), key);
        return found == keys.end() ? uikit::no_row : found - keys.begin();
    }
    [[nodiscard]] double y_of(uikit::RowKey key) const { return list.offset_of(row_of(key)); }

    std::vector<uikit::RowKey> keys;
    uikit::VirtualList list;
};

}  // namespace test
