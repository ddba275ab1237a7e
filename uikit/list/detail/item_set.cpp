#include <uikit/list/detail/item_set.hpp>

#include <algorithm>
#include <bit>

namespace uikit::detail {
namespace {

/// The bits of the word `at` that stand for items below `end`.
std::uint64_t bits_below(std::size_t end, std::size_t at) noexcept {
    if (end / 64 != at) return end / 64 > at ? ~std::uint64_t{0} : 0;
    return (std::uint64_t{1} << end % 64) - 1;
}

std::size_t bits_in(std::uint64_t word) noexcept {
    return word == 0 ? 0 : static_cast<std::size_t>(std::popcount(word));
}

}  // namespace

Item ItemSet::next(std::size_t item, std::size_t end) const noexcept {
    end = empty() ? 0 : std::min(end, 64 * words_.size());
    for (; item < end; item = (item / 64 + 1) * 64) {
        const std::uint64_t bits = words_[item / 64] >> item % 64;
        if (bits == 0) continue;
        item += static_cast<std::size_t>(std::countr_zero(bits));
        return item < end ? static_cast<Item>(item) : no_item;
    }
    return no_item;
}

std::size_t ItemSet::count(std::size_t first, std::size_t end) const noexcept {
    std::size_t members = 0;
    for (std::size_t at = first / 64; 64 * at < end && at < words_.size(); ++at)
        members += bits_in(words_[at] & bits_below(end, at) & ~bits_below(first, at));
    return members;
}

bool operator==(const ItemSet& a, const ItemSet& b) noexcept {
    // With equal sizes, whatever the longer one has beyond the other's end is empty.
    return a.size_ == b.size_ &&
           std::equal(a.words_.data(), a.words_.data() + std::min(a.words_.size(), b.words_.size()),
                      b.words_.data());
}

void ItemSet::set(std::size_t first, std::size_t end, bool members) {
    if (members) make_room(end);
    for (std::size_t at = first / 64; 64 * at < end && at < words_.size(); ++at) {
        const std::uint64_t range = bits_below(end, at) & ~bits_below(first, at);
        const std::uint64_t flipped = (members ? ~words_[at] : words_[at]) & range;
        words_[at] ^= flipped;
        size_ = members ? size_ + bits_in(flipped) : size_ - bits_in(flipped);
    }
}

std::uint64_t ItemSet::take(std::span<const Item> items) noexcept {
    const std::span words(words_);
    std::uint64_t members = 0;
    for (std::size_t at = 0; at < items.size(); ++at) {
        const Item item = items[at];
        if (item / 64 >= words.size()) continue;
        members |= (words[item / 64] >> item % 64 & 1U) << at;
        words[item / 64] &= ~(std::uint64_t{1} << item % 64);
    }
    size_ -= bits_in(members);
    return members;
}

void ItemSet::append_word(std::uint64_t members) {
    words_.push_back(members);
    size_ += bits_in(members);
}

void ItemSet::clear() noexcept {
    words_.clear();
    size_ = 0;
}

void ItemSet::intersect(const ItemSet& other) noexcept {
    for (std::size_t at = 0; at < words_.size(); ++at) {
        size_ -= bits_in(words_[at] & ~other.word(at));
        words_[at] &= other.word(at);
    }
}

void ItemSet::insert(std::size_t first, std::size_t count) {
    if (next(first) == no_item) return;
    while (words_.back() == 0) words_.pop_back();
    make_room(64 * words_.size() + count);
    for (std::size_t at = words_.size(); at-- > first / 64;) {
        std::uint64_t moved = 0;
        if (64 * at >= count) {
            moved = bits_from(64 * at - count);
        } else if (count - 64 * at < 64) {
            moved = words_[0] << (count - 64 * at);
        }
        words_[at] =
            (words_[at] & bits_below(first, at)) | (moved & ~bits_below(first + count, at));
    }
}

void ItemSet::erase(std::size_t first, std::size_t count) {
    set(first, first + count, false);
    if (next(first) == no_item) return;
    for (std::size_t at = first / 64; at < words_.size(); ++at) {
        const std::uint64_t staying = bits_below(first, at);
        words_[at] = (words_[at] & staying) | (bits_from(64 * at + count) & ~staying);
    }
}

void ItemSet::swap(Item a, Item b) {
    set(a, set(b, contains(a)));
}

std::uint64_t ItemSet::bits_from(std::size_t first) const noexcept {
    const std::size_t shift = first % 64;
    return word(first / 64) >> shift | (shift == 0 ? 0 : word(first / 64 + 1) << (64 - shift));
}

}  // namespace uikit::detail
