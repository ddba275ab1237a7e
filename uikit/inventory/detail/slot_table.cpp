#include <uikit/inventory/detail/slot_table.hpp>

#include <algorithm>
#include <bit>

namespace uikit::detail {
namespace {

constexpr std::size_t word_bits = 64;
constexpr std::uint64_t all_bits = ~std::uint64_t{0};
constexpr std::uint32_t no_page = UINT32_MAX;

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

void SlotTable::fill(const Entry& entry) {
    const auto index = static_cast<std::size_t>(entry.slot);
    const std::size_t page = index / word_bits;
    if (page >= used_.size()) {
        pages_in_use_.resize(page / word_bits + 1);
        full_pages_.resize(page / word_bits + 1);
        page_starts_.resize(page + 1, no_page);
        used_.resize(page + 1);
    }
    if (page_starts_[page] == no_page) {
        entries_.resize(entries_.size() + word_bits);
        page_starts_[page] = static_cast<std::uint32_t>(entries_.size() - word_bits);
    }
    entries_[page_starts_[page] + index % word_bits] = entry.id.index;
    used_[page] |= bit_of(index);
    pages_in_use_[page / word_bits] |= bit_of(page);
    if (used_[page] == all_bits) full_pages_[page / word_bits] |= bit_of(page);
    extent_ = std::max(extent_, entry.slot + 1);
    ++size_;
}

void SlotTable::vacate(Slot slot) noexcept {
    const auto index = static_cast<std::size_t>(slot);
    const std::size_t page = index / word_bits;
    std::size_t word = page / word_bits;
    used_[page] &= ~bit_of(index);
    full_pages_[word] &= ~bit_of(page);
    if (used_[page] == 0) pages_in_use_[word] &= ~bit_of(page);
    full_words_ = std::min(full_words_, word);
    if (--size_ == 0) {
        extent_ = 0;
    } else if (slot + 1 == extent_) {
        while (pages_in_use_[word] == 0) --word;
        const std::size_t last_page = highest_bit(word, pages_in_use_[word]);
        extent_ = static_cast<Slot>(highest_bit(last_page, used_[last_page]) + 1);
    }
}

const Entry* SlotTable::at(Slot slot) const noexcept {
    const auto index = static_cast<std::size_t>(slot);
    const std::size_t page = index / word_bits;
    if (slot < 0 || slot >= extent_ || (used_[page] & bit_of(index)) == 0) return nullptr;
    return &(*records_)[entries_[page_starts_[page] + index % word_bits]];
}

Slot SlotTable::first_free() const noexcept {
    if (size_ == extent_) return extent_;
    while (full_pages_[full_words_] == all_bits) ++full_words_;
    const std::size_t page = lowest_bit(full_words_, ~full_pages_[full_words_]);
    return static_cast<Slot>(lowest_bit(page, ~used_[page]));
}

Slot SlotTable::next_used(Slot slot) const noexcept {
    if (slot >= extent_) return no_slot;
    const auto index = static_cast<std::size_t>(slot);
    std::size_t page = index / word_bits;
    std::uint64_t slots = used_[page] & (all_bits << (index % word_bits));
    if (slots == 0) {
        std::size_t word = ++page / word_bits;
        std::uint64_t pages = pages_in_use_[word] & (all_bits << (page % word_bits));
        while (pages == 0) pages = pages_in_use_[++word];
        page = lowest_bit(word, pages);
        slots = used_[page];
    }
    return static_cast<Slot>(lowest_bit(page, slots));
}

}  // namespace uikit::detail
