#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

namespace uikit::detail {

/// A position in the container that a view shows.
using Item = std::uint32_t;
inline constexpr Item no_item = ~Item{0};

/// Some of a view's items, as a bit for each. A million fit in the processor's cache, so they are
/// quick to test in the order of the rows.
class ItemSet {
public:
    explicit ItemSet(std::pmr::memory_resource* memory) : words_(memory) {}

    [[nodiscard]] bool empty() const noexcept { return size_ == 0; }
    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    /// A number above every member.
    [[nodiscard]] std::size_t end() const noexcept { return 64 * words_.size(); }
    [[nodiscard]] bool contains(std::size_t item) const noexcept {
        return (word(item / 64) >> item % 64 & 1U) != 0;
    }
    /// The first member from `item` on, or `no_item`. It looks no further than `end`.
    [[nodiscard]] Item next(std::size_t item, std::size_t end = no_item) const noexcept;
    /// The number of members from `first` up to `end`.
    [[nodiscard]] std::size_t count(std::size_t first, std::size_t end) const noexcept;
    /// Visits the members in ascending order.
    template <class F>
    void each(F visit) const {
        for (std::size_t at = 0; at < words_.size() && !empty(); ++at) {
            for (std::uint64_t bits = words_[at]; bits != 0; bits &= bits - 1)
                visit(static_cast<Item>(64 * at) + static_cast<Item>(std::countr_zero(bits)));
        }
    }
    friend bool operator==(const ItemSet& a, const ItemSet& b) noexcept;

    /// Makes sure that `set` will not allocate for the items below `end`.
    void make_room(std::size_t end) {
        if (end > 64 * words_.size()) words_.resize((end + 63) / 64);
    }
    /// Returns whether the item was a member.
    bool set(std::size_t item, bool member) {
        if (item >= 64 * words_.size() && !member) return false;
        make_room(item + 1);
        std::uint64_t& bits = words_[item / 64];
        const std::uint64_t was = bits >> item % 64 & 1U;
        bits ^= (was ^ std::uint64_t{member}) << item % 64;
        size_ = size_ + std::size_t{member} - (was != 0 ? 1U : 0U);
        return was != 0;
    }
    void set(std::size_t first, std::size_t end, bool members);
    /// There must be room for `items`, and none may be a member yet.
    void add(std::span<const Item> items) noexcept {
        for (const Item item : items) words_[item / 64] |= std::uint64_t{1} << item % 64;
        size_ += items.size();
    }
    /// Takes up to 64 items out of the set, and returns a bit for each that was in it.
    std::uint64_t take(std::span<const Item> items) noexcept;
    /// Adds the next 64 items to a set that is being built after `clear`, as the bits of `members`.
    void append_word(std::uint64_t members);
    void clear() noexcept;
    /// Keeps only the members that `other` has too.
    void intersect(const ItemSet& other) noexcept;

    // As the items' container changes. A new item is no member.
    void insert(std::size_t first, std::size_t count);
    void erase(std::size_t first, std::size_t count);
    void swap(Item a, Item b);

private:
    [[nodiscard]] std::uint64_t word(std::size_t at) const noexcept {
        return at < words_.size() ? words_[at] : 0;
    }
    /// The bits of the 64 items from `first` on.
    [[nodiscard]] std::uint64_t bits_from(std::size_t first) const noexcept;

    std::pmr::vector<std::uint64_t> words_;
    std::size_t size_ = 0;
};

}  // namespace uikit::detail
