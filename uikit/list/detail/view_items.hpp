#pragma once

#include <uikit/list/detail/column.hpp>
#include <uikit/list/detail/folded_texts.hpp>
#include <uikit/list/detail/item_pass.hpp>
#include <uikit/list/detail/item_set.hpp>
#include <uikit/list/sorted_view.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace uikit::detail {

/// What a view knows about each slot of the host's container. Only this class calls the host's
/// functions, any of which may throw.
class ViewItems {
public:
    struct Flags {
        bool exists : 1 = false;
        bool pending : 1 = false;  // waiting to be placed, so its place in the order means nothing
        bool edited : 1 = false;   // pending, and all that is known of it is out of date too
        bool moved : 1 = false;    // placed since the last full sort
        bool unchecked : 1 = false;  // to be compared with its neighbours by the next `Reordering`
        bool unplaced : 1 = false;   // to be taken out of the order and sorted in by a `Reordering`
        bool displaced : 1 = false;  // has changed slots since a `Reordering` read it
        bool unused : 1 = false;     // so that every bit of the byte has a value
    };
    /// What a pending item will have once it is placed.
    struct Status {
        RowKey key = 0;
        bool exists = false;
    };
    /// By `less`, by `keys`, or with neither in the container's order.
    struct Sorting {
        Callback<bool(std::size_t, std::size_t)> less{};
        std::unique_ptr<SortKeys> keys{};
        bool descending = false;
    };

    ViewItems(SortedViewOptions view_options, std::pmr::memory_resource* memory);

    [[nodiscard]] std::size_t size() const noexcept { return flags_.size(); }
    [[nodiscard]] Flags& flags(std::size_t item) noexcept { return flags_[item]; }
    [[nodiscard]] Flags flags(std::size_t item) const noexcept { return flags_[item]; }
    /// The key of an item that exists.
    [[nodiscard]] RowKey key(std::size_t item) const noexcept { return keys_[item]; }
    /// Calls `visit(item, key)` for every item that exists, and for some slots that are empty.
    template <class F>
    void each_key(F visit) const {
        Item item = 0;
        for (const auto& page : keys_.pages()) {
            // The column has spare values past the last item.
            for (const RowKey key : std::span(page).first((std::min)(page.size(), size() - item)))
                visit(item++, key);
        }
    }
    /// Every slot's key, and `no_key` for an empty one.
    [[nodiscard]] std::pmr::vector<RowKey> keys() const;
    /// The group of an item's row.
    [[nodiscard]] std::optional<GroupKey> group(Item item) const noexcept;
    /// The group that an item sorts by, or 0 if there are no groups.
    [[nodiscard]] GroupKey read_group(Item item) const noexcept {
        return group_of ? read_groups_[item] : 0;
    }
    /// The same as an unsigned number, in the same order.
    [[nodiscard]] std::uint64_t group_digit(Item item) const noexcept {
        return static_cast<std::uint64_t>(read_group(item)) ^ std::uint64_t{1} << 63U;
    }
    [[nodiscard]] bool searching() const noexcept { return !words_.empty(); }
    [[nodiscard]] std::string_view words() const noexcept { return words_; }
    [[nodiscard]] bool passes(Item item) const noexcept {
        return accepted_.contains(item) && (!searching() || matches_.contains(item));
    }
    /// Replaces the contents of `items` with all that pass.
    void find_passing(ItemSet& items) const;

    // As the container changes.
    void insert(std::size_t first, std::size_t count);
    void erase(std::size_t first, std::size_t count);
    void swap(Item a, Item b);

    [[nodiscard]] bool exists(Item item) const {
        return item < options.count && (!options.exists || options.exists(item));
    }
    /// Whether the slot of an item that existed still holds that item.
    [[nodiscard]] bool remains(Item item) const;
    /// Asks the host all about an edited item. It becomes `unplaced` if that shows that it sorts
    /// elsewhere.
    [[nodiscard]] Status read(Item item);
    /// Asks only for the sort keys and groups of `items`, which are in ascending order.
    void read_places(std::span<const Item> items);
    /// Gives a slot its new occupant, or none.
    void set_occupant(Item item, Status status);
    /// Leaves the slot of each `stale` item with none.
    void vacate_stale() noexcept;
    /// Gives an item that has been placed its status.
    void commit(Item item, Status status);
    /// Clears `unplaced` and `unchecked`, but with `doubtful` turns the one into the other.
    /// `present` gets the items that exist and are not `displaced`.
    void end_reordering(bool doubtful, ItemSet& present);
    /// Notes that every row is now in the group that was read for it.
    void commit_groups();

    /// The order of `sorting` alone.
    [[nodiscard]] bool less(Item a, Item b) const {
        if (sorting.descending) std::swap(a, b);
        return sorting.keys ? sorting.keys->less(a, b) : sorting.less && sorting.less(a, b);
    }
    /// The view's order: by group, then by `sorting`, then by position.
    [[nodiscard]] bool before(Item a, Item b) const;

    // Passes over all items, which `sift` carries out.
    void start_filter() noexcept { filtering_ = {0, size()}; }
    void start_search(std::string_view words, FoldText fold);
    /// Repeats the search on texts that are read anew.
    void start_search_again() noexcept;
    [[nodiscard]] std::size_t left_to_sift() const noexcept {
        return filtering_.left() + matching_.left();
    }
    /// Does a slice of those passes, and returns the steps that it took.
    std::size_t sift();

    SortedViewOptions options;  // `count` is the container's size; `less` has moved to `sorting`
    Sorting sorting;
    Callback<GroupKey(std::size_t)> group_of;
    DigitRange group_range;  // of every `group_digit` since the last new `group_of`
    /// An item's place in the container's order, if that is not the order of the slots.
    Callback<std::size_t(std::size_t)> position;
    /// Items that have left their slots, but still have their keys and rows. Empty between calls.
    ItemSet stale;

private:
    void read_group_of(Item item);
    /// Valid until the next call.
    [[nodiscard]] std::string_view folded_text(Item item);
    [[nodiscard]] bool texts_look_current();

    std::pmr::vector<Flags> flags_;
    Column<RowKey> keys_;  // kept, since an item's key is needed after it is gone
    RowKey next_key_ = 0;
    Column<GroupKey> read_groups_;  // what the items sort by
    Column<GroupKey> row_groups_;   // where their rows are, which differs until they are placed
    bool rows_are_grouped_ = false;

    ItemSet accepted_;  // by the filter
    ItemPass filtering_;

    ItemSet matches_;  // while there is a search
    ItemPass matching_;
    bool narrowing_ = false;  // whether `matches_` has every item that will match
    FoldedTexts texts_;       // from the first search on
    FoldText fold_ = nullptr;
    std::string words_;
    std::string folded_;
};

}  // namespace uikit::detail
