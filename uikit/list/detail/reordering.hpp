#pragma once

#include <uikit/list/detail/item_order.hpp>
#include <uikit/list/detail/item_sort.hpp>
#include <uikit/list/detail/view_items.hpp>

#include <cstddef>
#include <memory_resource>
#include <vector>

namespace uikit::detail {

/// Works out a view's new order after many edits or a new sort, a slice at a time, and leaves the
/// old one alone. It reads the pending items, keeps those that are still in their places, sorts the
/// others and merges them in.
///
/// The container may change between two slices. An item that is edited after it was read stays
/// pending, at any place in its group, and one that is gone is left out.
class Reordering {
public:
    struct Needs {
        bool full_sort = false;    ///< Every item's sort key and group are out of date.
        bool all_edited = false;   ///< So no edit is unreported, and no item will have `moved`.
        bool check_moved = false;  ///< Any item that has `moved` may be out of order.
    };

    Reordering(ViewItems& items, const ItemOrder& old_order, std::pmr::memory_resource* memory);

    /// Begins, or begins again, adding `needs` to those that are still unmet.
    void start(Needs needs);
    /// Whether it was started, and has not been ended.
    [[nodiscard]] bool active() const noexcept { return stage_ != Stage::idle; }
    [[nodiscard]] bool working() const noexcept { return active() && stage_ != Stage::done; }
    /// Does a slice of the work, and returns the steps that it took.
    std::size_t work();
    /// An estimate.
    [[nodiscard]] std::size_t steps_left() const noexcept;

    /// Whether the work that is done has a new order to give.
    [[nodiscard]] bool has_new_order() const noexcept {
        return active() && (unplaced_ > 0 || needs_.full_sort);
    }
    /// The number of items that `end` will fill `order` with, in place.
    [[nodiscard]] std::size_t size_to_fill() const noexcept {
        return is_built_ ? 0 : merged_.size();
    }
    [[nodiscard]] std::size_t new_size() const noexcept { return merged_.size(); }
    /// Gives the items that were `stale` the keys that it read for their slots.
    void commit_keys();
    /// Replaces `order` with the new one, if there is any, and ends. With `doubtful`, the items
    /// that it sorted are left `unchecked`.
    void end(ItemOrder& order, bool doubtful);
    /// Frees one of its arrays, if that is large. Returns false if none is.
    bool release_some();

    // As the container changes.
    void insert(Item first, Item count);
    void erase(Item first, Item count, bool at_end);

private:
    enum class Stage {
        idle,
        reading,
        copying,
        checking,
        collecting,
        sorting,
        merging,
        building,
        done
    };
    struct NewKey {
        Item item;
        RowKey key;
    };

    std::size_t read();
    void read_edited(Item item);
    std::size_t copy_old_order();
    std::size_t check();
    void start_collecting();
    std::size_t collect();
    std::size_t merge();
    std::size_t build();
    /// Copies the old items that come before `arrival`, up to `end`. Returns whether it found one
    /// that does not.
    bool merge_before(Item arrival, std::size_t end);
    /// Asks the host about an item. One whose slot was emptied with no report yet becomes `stale`.
    bool still_exists(Item item);
    /// Whether an item of the old order belongs in the new one.
    [[nodiscard]] bool stays(Item item) const noexcept;
    void renumber(CallbackRef<Item(Item)> new_number);

    ViewItems& items_;
    const ItemOrder& old_order_;
    Stage stage_ = Stage::idle;
    Needs needs_;
    ItemPass pass_;
    std::size_t unplaced_ = 0;
    std::size_t sorting_steps_ = 0;  // that are left, by the first estimate
    std::pmr::vector<NewKey> new_keys_;

    std::pmr::vector<Item> old_;
    std::size_t next_old_ = 0;
    bool after_gap_ = false;
    ItemSort arrivals_;
    std::size_t next_arrival_ = 0;
    std::pmr::vector<Item> merged_;  // while checking, the items found to be in order
    ItemSet present_;
    /// `merged_` as an order, made in slices if the work is spread, to keep the last step short.
    ItemOrder built_;
    std::size_t next_to_build_ = 0;
    bool is_built_ = false;
};

}  // namespace uikit::detail
