#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/list/detail/item_set.hpp>
#include <uikit/list/rows.hpp>

#include <cstdint>
#include <memory_resource>
#include <optional>
#include <vector>

namespace uikit::detail {

class ListState;

/// Carries a list's place, selection, focus and measurements across a change of order: notes the
/// keys of the rows that matter before it, and finds them again after.
class Rearrangement {
public:
    /// A larger selection is cleared, unless it is in a view, whose memory grows with its items
    /// anyway.
    static constexpr Index max_carried = Index{1} << 23;

    explicit Rearrangement(std::pmr::memory_resource* memory)
        : marks_(memory), lost_place_(memory), hidden_items_(memory) {}

    void remember(ListState& list);
    /// Between `remember` and `restore`: an item that loses its row may be gone, and not hidden.
    void expect_deletions() noexcept { may_delete_ = true; }
    /// The list has its new count, and its keys are those of the new order.
    void restore(ListState& list);
    void forget_hidden_focus() noexcept {
        hidden_focus_.reset();
        lost_place_.clear();
    }

private:
    enum class Role { in_view, measured, selected, absent, focus, pivot };

    struct Mark {
        RowKey key;
        Role role;
        float value = 0;  // in_view: where on screen; measured: the size
        Index row = no_row;
    };

    /// Notes the key of a row, and returns false if that can no longer be known.
    using MarkRow = CallbackRef<bool(Index row, Role role, double value)>;

    /// A number that two different sets of hidden items almost never share.
    static std::uint64_t digest_of_hidden(const ListState& list);
    void remember_place(ListState& list, MarkRow mark);
    void find_rows(const ListState& list);
    void restore_selection(ListState& list);
    void restore_place(ListState& list);
    [[nodiscard]] bool stays_at_start(const ListState& list) const;

    std::pmr::vector<Mark> marks_;
    std::optional<RowKey> hidden_focus_;
    /// The rows that were in view when a busy view took them all away. They may be back soon.
    std::pmr::vector<Mark> lost_place_;
    bool may_delete_ = false;
    // To see whether the selection has changed.
    bool was_changed_ = false;
    Index selected_ = 0;
    std::uint64_t hidden_digest_ = 0;
    ItemSet hidden_items_;
    bool following_ = false;
    // How the list stood.
    Index count_ = 0;
    Index content_in_view_ = 0;  // at the start, the rows in view that are not `loading_rows`
    bool at_start_ = false;
    bool focus_in_view_ = false;
};

}  // namespace uikit::detail
