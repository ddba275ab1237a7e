#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/inventory/bag.hpp>

#include <cstdint>
#include <map>
#include <memory_resource>
#include <vector>

namespace uikit::detail {

/// Like stacks in one bag, from the smallest, as removals draw on them. The order comes from the
/// entries alone, so it is the same after a rollback or a load.
///
/// It is a tree of short sorted runs, since a node for each entry spends a large bag's time on
/// cache misses.
class StackOrder {
public:
    struct Key {
        Count count;
        Slot slot;

        friend bool operator<(const Key& a, const Key& b) noexcept {
            return a.count != b.count ? a.count < b.count : a.slot > b.slot;
        }
    };

    explicit StackOrder(std::pmr::memory_resource* memory) : runs_(memory) {}

    void insert(Key key);
    /// The key must be there.
    void erase(Key key);

    [[nodiscard]] bool empty() const noexcept { return runs_.empty(); }
    /// Visits the stacks in order, for as long as `visit` returns true. Gives its last answer.
    bool visit_all(CallbackRef<bool(Key)> visit) const;
    /// Visits the stacks below the limit, fullest first, for as long as `visit` returns true.
    void visit_partial(Count stack_limit, CallbackRef<bool(Key)> visit) const;

private:
    // No run is empty. Each is filed under a key that none of its own exceeds, and that has the
    // upper half of their counts. So a stack takes one word: the lower half, then its slot.
    std::pmr::map<Key, std::pmr::vector<std::uint64_t>> runs_;
};

}  // namespace uikit::detail
