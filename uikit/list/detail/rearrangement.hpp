#pragma once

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

    explicit Rearrangement(std::pmr::memory_resource* memory) : marks_(memory) {}

    void remember(ListState& list);
    /// The list has its new count, and its keys are those of the new order.
    void restore(ListState& list);
    void forget_hidden_focus() noexcept { hidden_focus_.reset(); }

private:
    enum class Role { in_view, measured, selected, focus, pivot };

    struct Mark {
        RowKey key;
        Role role;
        float value = 0;  // in_view: where on screen; measured: the size
        Index row = no_row;
    };

    /// A number that two different sets of hidden items almost never share.
    static std::uint64_t digest_of_hidden(const ListState& list);
    void find_rows(const ListState& list);
    void restore_selection(ListState& list);
    void restore_place(ListState& list);
    [[nodiscard]] bool stays_at_start(const ListState& list) const;

    std::pmr::vector<Mark> marks_;
    std::optional<RowKey> hidden_focus_;
    // To see whether the selection has changed.
    bool was_changed_ = false;
    Index selected_ = 0;
    std::uint64_t hidden_digest_ = 0;
    bool following_ = false;
    // How the list stood.
    Index count_ = 0;
    Index content_in_view_ = 0;  // at the start, the rows in view that are not `loading_rows`
    bool at_start_ = false;
    bool focus_in_view_ = false;
};

}  // namespace uikit::detail
