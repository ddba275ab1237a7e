#pragma once

#include <uikit/list/rows.hpp>

#include <cstddef>
#include <memory_resource>
#include <optional>
#include <vector>

namespace uikit::detail {

class ListState;

/// Carries a list's place, selection, focus and measurements across a change of order: notes the
/// keys of the rows that matter before it, and finds them again after.
class Rearrangement {
public:
    /// A selection is carried key by key up to this many rows. A larger one is carried as the rows
    /// that it leaves out, and if they are as many, it is cleared.
    static constexpr Index max_carried = Index{1} << 22;

    explicit Rearrangement(std::pmr::memory_resource* memory) : marks_(memory) {}

    void remember(const ListState& list);
    /// The list has its new count, and its keys are those of the new order.
    void restore(ListState& list);
    void forget_hidden_focus() noexcept { hidden_focus_.reset(); }

private:
    enum class Role { in_view, measured, selected, left_out, focus, pivot };

    struct Mark {
        RowKey key;
        Role role;
        float value = 0;  // in_view: where on screen; measured: the size
        Index row = no_row;
    };

    void remember_selection(const ListState& list);
    void find_rows(const ListState& list);
    void restore_selection(ListState& list);
    void restore_place(ListState& list);

    std::pmr::vector<Mark> marks_;
    std::optional<RowKey> hidden_focus_;
    bool inverted_ = false;
    bool following_ = false;
};

}  // namespace uikit::detail
