#include <uikit/inventory/detail/slot_table.hpp>

#include <algorithm>
#include <bit>

namespace uikit::detail {
namespace {

constexpr std::size_t word_bits = 64;
constexpr std::uint64_t all_bits = ~std::uint64_t{0};

constexpr std::uint64_t bit_of(std::size_t index) {
    return std::uint64_t{1} << (index % word_bits);
}

/// The index of the lowest set bit of `bits`, counted from the start of all words.
constexpr std::size_t lowest_bit(std::size_t word, std::uint64_t bits) {
    return word * word_bits + static_cast<std::size_t>(std::countr_zero(bits));
}

constexpr std::size_t highest_bit(std::size_t word, std::uint64_t bits) {
    return (word + 1) * word_bits - 1 - static_cast<std::size_t>(std::countl_zero(bits));
}

}  // namespace

SlotTable::~SlotTable() {
    for (const Page& page : pages_) {
        if (page.records) pages_.get_allocator().deallocate_object(page.records, page_size);
    }
}

void SlotTable::fill(const Entry& entry) {
    const auto index = static_cast<std::size_t>(entry.slot);
    const std::size_t page = index / page_size;
    if (page >= pages_.size()) {
        pages_in_use_.resize(page / word_bits + 1);
        full_pages_.resize(page / word_bits + 1);
        pages_.resize(page + 1);
    }
    auto& [used, records] = pages_[page];
    if (records == nullptr)
        records = pages_.get_allocator().allocate_object<std::uint32_t>(page_size);
    if (entry.is_new) mark(entry.slot, true);
    records[index % page_size] = entry.id.index;
    used |= bit_of(index);
    pages_in_use_[page / word_bits] |= bit_of(page);
    if (used == all_bits) full_pages_[page / word_bits] |= bit_of(page);
    extent_ = std::max(extent_, entry.slot + 1);
    ++size_;
}

void SlotTable::vacate(Slot slot) noexcept {
    const auto index = static_cast<std::size_t>(slot);
    const std::size_t page = index / page_size;
    std::size_t word = page / word_bits;
    pages_[page].used &= ~bit_of(index);
    mark(slot, false);
    full_pages_[word] &= ~bit_of(page);
    if (pages_[page].used == 0) pages_in_use_[word] &= ~bit_of(page);
    full_words_ = std::min(full_words_, word);
    if (--size_ == 0) {
        extent_ = 0;
    } else if (slot + 1 == extent_) {
        while (pages_in_use_[word] == 0) --word;
        const std::size_t last_page = highest_bit(word, pages_in_use_[word]);
        extent_ = static_cast<Slot>(highest_bit(last_page, pages_[last_page].used) + 1);
    }
}

void SlotTable::mark(Slot slot, bool is_new) {
    const auto index = static_cast<std::size_t>(slot);
    const std::size_t page = index / page_size;
    if (is_new) {
        if (page >= marked_.size()) marked_.resize(page + 1);
        marked_[page] |= bit_of(index);
    } else if (page < marked_.size()) {
        marked_[page] &= ~bit_of(index);
    }
}

Slot SlotTable::first_free() const noexcept {
    if (size_ == extent_) return extent_;
    while (full_pages_[full_words_] == all_bits) ++full_words_;
    const std::size_t page = lowest_bit(full_words_, ~full_pages_[full_words_]);
    return static_cast<Slot>(lowest_bit(page, ~pages_[page].used));
}

Slot SlotTable::next_used(Slot slot) const noexcept {
    if (slot >= extent_) return no_slot;
    const auto index = static_cast<std::size_t>(slot);
    std::size_t page = index / page_size;
    std::uint64_t slots = pages_[page].used & (all_bits << (index % page_size));
    if (slots == 0) {
        std::size_t word = ++page / word_bits;
        std::uint64_t pages = pages_in_use_[word] & (all_bits << (page % word_bits));
        while (pages == 0) pages = pages_in_use_[++word];
        page = lowest_bit(word, pages);
        slots = pages_[page].used;
    }
    return static_cast<Slot>(lowest_bit(page, slots));
}

}  // namespace uikit::detail
