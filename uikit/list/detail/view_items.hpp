#pragma once

#include <uikit/list/detail/folded_texts.hpp>
#include <uikit/list/sorted_view.hpp>

#include <cstddef>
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
        bool accepted : 1 = false;  // by the filter
        bool matches : 1 = false;   // the search, or there is none
        bool marked : 1 = false;    // only within one filter or search
        bool pending : 1 = false;   // waiting to be placed, so its place in the order means nothing
        bool edited : 1 = false;    // pending, and all that is known of it is out of date too
        bool emptied : 1 = false;   // pending, and known not to exist
        bool moved : 1 = false;     // placed since the last full sort

        [[nodiscard]] bool passes() const noexcept { return accepted && matches; }
    };
    /// What a pending item will have once it is placed.
    struct Status {
        RowKey key = 0;
        Flags flags{};
    };
    /// By `less`, by `keys`, or with neither in the container's order.
    struct Sorting {
        Callback<bool(std::size_t, std::size_t)> less{};
        std::unique_ptr<SortKeys> keys{};
        bool descending = false;
    };
    struct Grouping {
        struct Membership {
            GroupKey read = 0;    // what the item sorts by
            GroupKey placed = 0;  // the group that its row is in, which differs while it is pending
        };

        Callback<GroupKey(std::size_t)> group_of;
        std::pmr::vector<Membership> items;  // empty without `group_of`
    };
    /// Whether a filter or a search made any item pass, and any fail, that did not before.
    struct Difference {
        bool gained = false;
        bool lost = false;
    };

    ViewItems(SortedViewOptions view_options, std::pmr::memory_resource* memory);

    [[nodiscard]] std::size_t size() const noexcept { return flags_.size(); }
    [[nodiscard]] Flags& flags(std::size_t item) noexcept { return flags_[item]; }
    [[nodiscard]] Flags flags(std::size_t item) const noexcept { return flags_[item]; }
    [[nodiscard]] RowKey key(std::size_t item) const noexcept { return keys_[item]; }
    /// Every slot's key, and `no_key` for an empty one.
    [[nodiscard]] std::pmr::vector<RowKey> keys() const;
    [[nodiscard]] std::optional<GroupKey> group(Item item) const noexcept;
    [[nodiscard]] bool searching() const noexcept { return !words_.empty(); }

    // As the container changes.
    void insert(std::size_t first, std::size_t count);
    void erase(std::size_t first, std::size_t count);
    void swap(Item a, Item b);

    [[nodiscard]] bool exists(Item item) const;
    [[nodiscard]] Status read(Item item);
    void commit(Item item, Status status) noexcept;
    /// Reads every item into a new `sorting` or `grouping`.
    void read_sort_keys();
    void read_groups();

    /// The view's order: by group, then by `sorting`, then by slot.
    [[nodiscard]] bool before(Item a, Item b) const;
    /// `items` exist, and are in ascending order.
    void sort(std::span<Item> items) const;

    /// Asks the filter about every item. Nothing changes if it throws.
    Difference filter();
    /// Matches every item against `words`. Nothing changes if a text function throws.
    Difference search(std::string_view words, FoldText fold);
    /// Repeats the search on texts that are read anew.
    Difference search_again();

    SortedViewOptions options;  // `count` is the container's size; `less` has moved to `sorting`
    Sorting sorting;
    Grouping grouping;

private:
    [[nodiscard]] bool less(Item a, Item b) const;
    /// Valid until the next call.
    [[nodiscard]] std::string_view folded_text(Item item);
    void fold_missing_texts();
    [[nodiscard]] bool texts_look_current();
    /// Calls `take` with each item's flags, which it updates from `marked`.
    template <class F>
    Difference take_marks(F take) noexcept;

    std::pmr::vector<Flags> flags_;
    std::pmr::vector<RowKey> keys_;  // kept, since an item's key is needed after it is gone
    RowKey next_key_ = 0;

    FoldedTexts texts_;  // from the first search on
    bool all_folded_ = false;
    FoldText fold_ = nullptr;
    std::string words_;
    std::string folded_;
};

}  // namespace uikit::detail
