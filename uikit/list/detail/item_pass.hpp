#pragma once

#include <algorithm>
#include <cstddef>

namespace uikit::detail {

/// A view's long work is counted in steps, each about as much as asking the host about one item.
/// This many are done between two looks at the time.
inline constexpr std::size_t steps_in_slice = 4096;

/// Frees an array that the next small job would not need, and returns whether it did.
template <class Vector>
bool release_if_large(Vector& array) {
    if (array.capacity() <= steps_in_slice) return false;
    array = Vector(array.get_allocator());
    return true;
}

/// The items that a pass over a view's container has yet to visit. It keeps its place if the
/// container changes between two slices.
struct ItemPass {
    [[nodiscard]] std::size_t left() const noexcept { return end - std::min(next, end); }
    [[nodiscard]] bool done() const noexcept { return next >= end; }

    void insert(std::size_t first, std::size_t count) noexcept {
        if (first < next) next += count;
        if (first < end) end += count;
    }
    void erase(std::size_t first, std::size_t count) noexcept {
        if (first < next) next -= std::min(count, next - first);
        if (first < end) end -= std::min(count, end - first);
    }

    std::size_t next = 0;
    std::size_t end = 0;
};

}  // namespace uikit::detail
