#pragma once

#include <uikit/inventory/bag.hpp>
#include <uikit/inventory/detail/paged_vector.hpp>

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <mutex>
#include <span>
#include <vector>

namespace uikit::detail {

class FrozenEntries;

/// The records of an inventory's entries, by `EntryId::index`. They never move. A record whose
/// entry is gone keeps its id.
class EntryStore {
public:
    static constexpr std::uint32_t page_size = 128;

    explicit EntryStore(std::pmr::memory_resource* memory) : pages_(memory), in_journal_(memory) {}
    EntryStore(const EntryStore&) = delete;
    EntryStore& operator=(const EntryStore&) = delete;
    ~EntryStore();

    /// Adds a record that has no entry, and gives its index.
    std::uint32_t add() {
        if (size_ % page_size == 0) add_page();
        return size_++;
    }

    [[nodiscard]] std::uint32_t size() const noexcept { return size_; }
    Entry& operator[](std::uint32_t index) const noexcept {
        return (*pages_[index / page_size])[index % page_size];
    }
    /// The flag that says that a transaction, or the part inside it, has the record in its journal.
    [[nodiscard]] auto in_journal(std::uint32_t index, bool is_part) {
        return in_journal_[std::size_t{index} * 2 + (is_part ? 1 : 0)];
    }

    /// The entries as they are now, for another thread to read later. O(pages).
    [[nodiscard]] std::shared_ptr<FrozenEntries> freeze();
    /// Whether `before_write` must be called before a record changes.
    [[nodiscard]] bool is_frozen() const noexcept { return !frozen_.empty(); }
    void before_write(std::uint32_t index);

private:
    using Page = std::array<Entry, page_size>;

    void add_page();
    void drop_released() noexcept;

    std::pmr::vector<Page*> pages_;
    std::pmr::vector<bool> in_journal_;
    std::uint32_t size_ = 0;
    std::vector<std::shared_ptr<FrozenEntries>> frozen_;
};

/// A copy of an `EntryStore` that is made late. Each page is copied by whoever comes first: the
/// reader, on any thread, or the store as it is about to change the page.
class FrozenEntries {
public:
    struct Stack {
        Count count;
        SharedProperties properties;
        std::uint32_t item;  ///< The index of the item's id.
        std::uint32_t bag;   ///< The index of the bag's id.
        Slot slot;
        bool is_new;
        bool is_unique;
    };

    explicit FrozenEntries(std::size_t pages) : pages_(pages) {}

    [[nodiscard]] std::size_t pages() const noexcept { return pages_.size(); }
    /// The entries that a page had. Valid until `release`.
    [[nodiscard]] std::span<const Stack> page(std::size_t number) {
        copy(number);
        return pages_[number].copy;
    }
    /// Frees the copies, and tells the store to make no more.
    void release() noexcept;

private:
    friend class EntryStore;

    // A lock for each page, so that the game never waits for more than one to be copied.
    struct Page {
        std::mutex copying;
        std::span<const Entry> source;  // until it is copied
        std::vector<Stack> copy;
    };

    void copy(std::size_t number);

    std::vector<Page> pages_;
    std::atomic<bool> is_released_ = false;
};

/// All that an inventory's entries take, apart from the bags' indexes, which use its pool. A load
/// builds another, and swaps the two.
struct Storage {
    explicit Storage(std::pmr::memory_resource* memory);

    std::pmr::unsynchronized_pool_resource pool;
    EntryStore records;
    PagedVector<std::uint32_t> free_records;
    std::pmr::vector<std::uint64_t> totals;  ///< An undone prediction may take one past a `Count`.
};

}  // namespace uikit::detail
