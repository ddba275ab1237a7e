#include <uikit/inventory/detail/entry_store.hpp>

#include <algorithm>
#include <utility>

namespace uikit::detail {
namespace {

// The unused end of the pool's last chunk could otherwise be megabytes.
constexpr std::size_t max_blocks_per_chunk = 512;

}  // namespace

EntryStore::~EntryStore() {
    for (std::uint32_t page = 0; page < pages_.size(); ++page) {
        before_write(page * page_size);
        pages_.get_allocator().delete_object(pages_[page]);
    }
}

void EntryStore::add_page() {
    if (pages_.size() == pages_.capacity()) pages_.reserve(2 * pages_.size() + 1);
    in_journal_.resize((pages_.size() + 1) * page_size * 2);
    pages_.push_back(pages_.get_allocator().new_object<Page>());
}

std::shared_ptr<FrozenEntries> EntryStore::freeze() {
    auto frozen = std::make_shared<FrozenEntries>(pages_.size());
    for (std::uint32_t page = 0; page < pages_.size(); ++page) {
        const std::uint32_t used = std::min(page_size, size_ - page * page_size);
        frozen->pages_[page].source = std::span(*pages_[page]).first(used);
    }
    drop_released();
    frozen_.push_back(frozen);
    return frozen;
}

void EntryStore::before_write(std::uint32_t index) {
    drop_released();
    for (const auto& frozen : frozen_) {
        if (index / page_size < frozen->pages()) frozen->copy(index / page_size);
    }
}

void EntryStore::drop_released() noexcept {
    std::erase_if(frozen_, [](const auto& frozen) { return frozen->is_released_.load(); });
}

void FrozenEntries::copy(std::size_t number) {
    Page& page = pages_[number];
    const std::scoped_lock lock(page.copying);
    page.copy.reserve(page.source.size());
    for (const Entry& entry : std::exchange(page.source, {})) {
        if (!entry) continue;
        page.copy.push_back({entry.count, entry.properties, entry.item.index, entry.bag.index,
                             entry.slot, entry.is_new, entry.is_unique});
    }
}

void FrozenEntries::release() noexcept {
    for (Page& page : pages_) {
        const std::scoped_lock lock(page.copying);
        page.source = {};
        page.copy = std::vector<Stack>();
    }
    is_released_ = true;
}

Storage::Storage(std::pmr::memory_resource* memory)
    : pool({.max_blocks_per_chunk = max_blocks_per_chunk}, memory),
      records(memory),
      free_records(&pool),
      totals(&pool) {}

}  // namespace uikit::detail
