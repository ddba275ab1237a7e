#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/list/rows.hpp>

#include <cstdint>
#include <memory_resource>
#include <span>
#include <utility>
#include <vector>

namespace uikit::detail {

/// The sizes of the rows that were measured, and nothing for the others. A treap whose nodes hold
/// the gap to the one before, so that inserting rows shifts all later ones in O(log n).
class SizeTree {
public:
    /// The measured rows before some row.
    struct Prefix {
        Index count = 0;
        double size = 0;
    };
    struct Neighbours {
        Index before = no_row;
        Index after = no_row;
    };

    explicit SizeTree(std::pmr::memory_resource* memory) : nodes_(memory) {}

    [[nodiscard]] bool empty() const noexcept { return root_ == 0; }
    [[nodiscard]] Prefix total() const noexcept;
    [[nodiscard]] Prefix before(Index row) const noexcept;
    /// 0 if the row was not measured.
    [[nodiscard]] float find(Index row) const noexcept;
    /// The last measured row for which `is_before` holds, and the first for which it does not.
    [[nodiscard]] Neighbours partition(CallbackRef<bool(Index, Prefix)> is_before) const;
    /// The first measured row from `row` on, or `no_row`.
    [[nodiscard]] Index next(Index row) const;

    void set(Index row, float size);
    void forget(Index row);
    void insert_rows(Index row, Index count);
    void remove_rows(Index row, Index count);
    void clear() noexcept;

    /// Gives the size of a row from the number of unmeasured rows just before it.
    using SizeAfterGap = CallbackRef<float(Index)>;
    /// Measures `rows`, which ascend, and no others. O(n).
    void assign(std::span<const Index> rows, SizeAfterGap size_after);
    void resize_all(SizeAfterGap size_after) { resize(root_, size_after); }

private:
    using Link = std::uint32_t;  // 0 is no node

    struct Node {
        Index gap = 0;   // unmeasured rows just before this one
        Index span = 0;  // rows that the subtree covers, gaps included
        double sum = 0;
        float size = 0;
        std::uint32_t count = 0;
        Link left = 0;
        Link right = 0;
    };

    [[nodiscard]] const Node& at(Link link) const noexcept;
    Link make(float size);
    void release(Link tree) noexcept;
    /// Links the nodes from `next` on, up to the first whose priority reaches `ceiling`.
    Link build(Link& next, std::uint64_t ceiling) noexcept;
    void resize(Link tree, SizeAfterGap size_after);
    Link total_up(Link link) noexcept;
    /// The nodes before `row`, and the rest, whose rows then count from the end of the first part.
    std::pair<Link, Link> split(Link tree, Index row) noexcept;
    Link join(Link left, Link right) noexcept;
    void shift(Link tree, Index rows) noexcept;

    std::pmr::vector<Node> nodes_;
    Link root_ = 0;
    Link free_ = 0;
};

}  // namespace uikit::detail
