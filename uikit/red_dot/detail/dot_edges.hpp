#pragma once

#include <uikit/red_dot/detail/dot_slots.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <vector>

namespace uikit::detail {

/// Which node is under which. Each edge is in two rings, its child's parents and its parent's
/// children, so a cut is O(1) and leaves the others in the order of linking.
class DotEdges {
public:
    enum Side : std::uint8_t { parents, children };
    /// The rank of an edge that code made. A wiring file gives its own their places in its list.
    static constexpr std::uint32_t unranked = UINT32_MAX;

    explicit DotEdges(std::pmr::memory_resource* memory) : rings_(memory), edges_(memory) {}

    void add_slot() { append_tightly(rings_); }
    void link(DotSlot parent, DotSlot child, std::uint32_t rank);
    /// `linked` and `unlink` cost the parents or the children, whichever are fewer.
    [[nodiscard]] bool linked(DotSlot parent, DotSlot child) const noexcept {
        return find(parent, child) != no_edge;
    }
    void unlink(DotSlot parent, DotSlot child) noexcept { cut(find(parent, child)); }
    /// Cuts every edge of a node.
    void isolate(DotSlot slot) noexcept;

    [[nodiscard]] std::uint32_t count(DotSlot slot, Side side) const noexcept {
        return rings_[slot][side].size;
    }
    /// Calls `visit(slot, rank)` for each parent or each child, in the order of linking.
    template <class F>
    void each_ranked(DotSlot slot, Side side, F visit) const {
        for (auto [edge, left] = rings_[slot][side]; left > 0; --left) {
            const End& end = edges_[edge].ends[side];
            visit(end.node, edges_[edge].rank);
            edge = end.next;
        }
    }
    template <class F>
    void each(DotSlot slot, Side side, F visit) const {
        each_ranked(slot, side, [&](DotSlot other, std::uint32_t /*rank*/) { visit(other); });
    }

private:
    using Index = std::uint32_t;
    static constexpr Index no_edge = UINT32_MAX;

    struct Ring {
        Index first = no_edge;
        std::uint32_t size = 0;
    };
    /// The node on one side of an edge, and the edge's place in the other node's ring of that side.
    struct End {
        DotSlot node = no_dot_slot;
        Index next = no_edge;
        Index previous = no_edge;
    };
    struct Edge {
        std::array<End, 2> ends{};
        std::uint32_t rank = unranked;
    };

    [[nodiscard]] Ring& ring_of(Index edge, Side side) noexcept;
    [[nodiscard]] Index find(DotSlot parent, DotSlot child) const noexcept;
    void cut(Index edge) noexcept;

    std::pmr::vector<std::array<Ring, 2>> rings_;  // by slot
    std::pmr::vector<Edge> edges_;
    Index free_ = no_edge;  // a chain through the first end's `next`
};

}  // namespace uikit::detail
