#pragma once

#include <uikit/list/detail/view_items.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

namespace uikit::detail {

/// Whether an item that an earlier slice of work noted is still in its slot.
[[nodiscard]] inline bool is_in_slot(const ViewItems& items, Item item) noexcept {
    return item < items.size() && items.flags(item).exists && !items.flags(item).displaced;
}
/// Whether it may be compared, which it may not if the host has since edited what `less` reads.
[[nodiscard]] inline bool can_compare(const ViewItems& items, Item item) noexcept {
    return is_in_slot(items, item) && !(items.flags(item).pending && items.sorting.less);
}

/// Sorts some of a view's items, a slice at a time. It packs as much of each item's group and key
/// as fits into 64 bits, sorts those by radix, and compares only the items that this leaves equal.
/// An item that can no longer be compared ends up anywhere in its group.
class ItemSort {
public:
    ItemSort(const ViewItems& items, std::pmr::memory_resource* memory);

    /// Begins anew, with room for `count` items, whose keys and groups have all been read.
    void start(std::size_t count);
    /// Adds up to `SortKeys::batch_size` items. All are added in ascending order.
    void add(std::span<const Item> items);
    /// Does a slice of the work, and returns the steps that it took.
    std::size_t sort();
    [[nodiscard]] bool done() const noexcept { return stage_ == Stage::done; }
    /// About how many steps sorting `count` items takes.
    [[nodiscard]] std::size_t steps_for(std::size_t count) const noexcept;

    [[nodiscard]] std::size_t size() const noexcept { return records_.size(); }
    [[nodiscard]] Item operator[](std::size_t at) const noexcept { return records_[at].item; }

    void renumber(CallbackRef<Item(Item)> new_number);
    /// Frees one of its arrays, if that is large. Returns false if none is.
    bool release_some();

private:
    enum class Stage { adding, scattering, finding_ties, sorting_blocks, merging, done };
    /// 12 bytes, where a 64-bit member would make it 16.
    struct Record {
        [[nodiscard]] std::uint64_t packed() const noexcept {
            return std::uint64_t{high} << 32U | low;
        }

        std::uint32_t low;
        std::uint32_t high;
        Item item;
    };
    /// How the group, or one of the key's digits, is packed.
    struct Field {
        std::uint64_t lowest = 0;
        std::uint64_t flipped = 0;  // all bits, for a descending order
        unsigned kept_bits = 0;
        unsigned dropped_bits = 0;
    };

    void start_scattering();
    std::size_t scatter();
    std::size_t find_ties();
    std::size_t sort_block();
    std::size_t merge();
    void start_merging_at(std::size_t first) noexcept;
    [[nodiscard]] bool in_order(const Record& a, const Record& b) const;

    const ViewItems& items_;
    std::pmr::vector<Record> records_;
    std::pmr::vector<Record> spare_;
    Stage stage_ = Stage::done;
    std::size_t next_ = 0;  // the record that the stage has come to

    std::array<Field, 1 + SortKeys::max_digits> fields_{};  // the group first
    bool exact_ = false;  // whether the packed bits decide the whole order
    unsigned radix_bits_ = 0;
    unsigned passes_ = 0;
    unsigned pass_ = 0;
    std::pmr::vector<std::uint32_t> places_;  // by pass and radix digit

    ItemPass ties_;  // records whose packed bits are equal
    std::size_t width_ = 0;
    ItemPass left_;
    ItemPass right_;
    bool in_spare_ = false;  // where the runs that are being merged are
};

}  // namespace uikit::detail
