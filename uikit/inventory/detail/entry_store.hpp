#pragma once

#include <uikit/inventory/bag.hpp>

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <vector>

namespace uikit::detail {

/// The records of an inventory's entries, by `EntryId::index`. They never move. A record whose
/// entry is gone keeps its id, for the generation.
class EntryStore {
public:
    explicit EntryStore(std::pmr::memory_resource* memory) : pages_(memory) {}
    EntryStore(const EntryStore&) = delete;
    EntryStore& operator=(const EntryStore&) = delete;
    ~EntryStore() {
        for (Page* page : pages_) pages_.get_allocator().delete_object(page);
    }

    /// Adds a record that has no entry, and gives its index.
    std::uint32_t add() {
        if (size_ % page_size == 0) {
            if (pages_.size() == pages_.capacity()) pages_.reserve(2 * pages_.size() + 1);
            pages_.push_back(pages_.get_allocator().new_object<Page>());
        }
        (*this)[size_].id.index = size_;
        return size_++;
    }

    [[nodiscard]] std::uint32_t size() const noexcept { return size_; }
    Entry& operator[](std::uint32_t index) const noexcept {
        return pages_[index / page_size]->records[index % page_size];
    }
    /// The flag that says that a transaction, or the part inside it, has the record in its journal.
    [[nodiscard]] auto in_journal(std::uint32_t index, bool is_part) const {
        return pages_[index / page_size]->in_journal[index % page_size * 2 + (is_part ? 1 : 0)];
    }

private:
    static constexpr std::uint32_t page_size = 128;
    struct Page {
        std::array<Entry, page_size> records{};
        std::bitset<2 * std::size_t{page_size}> in_journal{};
    };

    std::pmr::vector<Page*> pages_;
    std::uint32_t size_ = 0;
};

}  // namespace uikit::detail
