#pragma once

#include <cstddef>

namespace uikit::tables::detail {

/// Walks a small view through its `operator[]`. It holds a copy, so the view may be a temporary.
template <class View>
struct IndexIterator {
    View view;
    std::size_t position;

    auto operator*() const { return view[position]; }
    IndexIterator& operator++() noexcept {
        ++position;
        return *this;
    }
    bool operator==(const IndexIterator& other) const noexcept {
        return position == other.position;
    }
};

}  // namespace uikit::tables::detail
