#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/inventory/bag.hpp>

#include <cstdint>
#include <map>
#include <memory_resource>
#include <span>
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
    void visit_partial(Count stack_limit, CallbackRef<bool(Key)> visit) const {
        visit_below({stack_limit, INT32_MAX}, visit);
    }
    /// Visits the stacks that come before `end`, from the last of them, for as long as `visit`
    /// returns true.
    void visit_below(Key end, CallbackRef<bool(Key)> visit) const;

private:
    friend class StackBatches;
    static constexpr std::uint32_t no_batch = UINT32_MAX;

    /// Inserts sorted words, whose counts are below 2^32.
    void merge(std::span<const std::uint64_t> words);

    // No run is empty. Each is filed under a key that none of its own exceeds, and that has the
    // upper half of their counts. So a stack takes one word: the lower half, then its slot.
    std::pmr::map<Key, std::pmr::vector<std::uint64_t>> runs_;
    std::uint32_t batch_ = no_batch;
};

/// Inserts into a bag's `StackOrder`s. Once thousands of stacks have come in a row, it holds back
/// the rest, to sort them and build whole runs, which is several times quicker.
class StackBatches {
public:
    explicit StackBatches(std::pmr::memory_resource* memory) : batches_(memory) {}

    void insert(StackOrder& order, StackOrder::Key key);
    /// Inserts what was held back. Call it before any other use of the orders.
    void flush() {
        in_a_row_ = 0;
        if (!batches_.empty()) merge_all();
    }

private:
    struct Batch {
        StackOrder* order;
        std::pmr::vector<std::uint64_t> words;
    };

    void merge_all();

    std::pmr::vector<Batch> batches_;
    std::size_t in_a_row_ = 0;
};

}  // namespace uikit::detail
