#include <uikit/red_dot/detail/dot_edges.hpp>

#include <utility>

namespace uikit::detail {

DotEdges::Ring& DotEdges::ring_of(Index edge, Side side) noexcept {
    return rings_[edges_[edge].ends[side == parents ? children : parents].node][side];
}

void DotEdges::link(DotSlot parent, DotSlot child, std::uint32_t rank) {
    if (free_ == no_edge) {
        append_tightly(edges_);
        free_ = static_cast<Index>(edges_.size() - 1);
    }
    const Index edge = std::exchange(free_, edges_[free_].ends[0].next);
    edges_[edge] = {{{{parent, edge, edge}, {child, edge, edge}}}, rank};
    for (const Side side : {parents, children}) {
        Ring& ring = ring_of(edge, side);
        if (ring.size++ == 0) ring.first = edge;
        End& end = edges_[edge].ends[side];
        end.next = ring.first;
        end.previous = std::exchange(edges_[ring.first].ends[side].previous, edge);
        edges_[end.previous].ends[side].next = edge;
    }
}

void DotEdges::isolate(DotSlot slot) noexcept {
    for (const Ring& ring : rings_[slot]) {
        while (ring.size > 0) cut(ring.first);
    }
}

DotEdges::Index DotEdges::find(DotSlot parent, DotSlot child) const noexcept {
    const bool look_up = count(child, parents) <= count(parent, children);
    const Side side = look_up ? parents : children;
    for (auto [edge, left] = rings_[look_up ? child : parent][side]; left > 0; --left) {
        const End& end = edges_[edge].ends[side];
        if (end.node == (look_up ? parent : child)) return edge;
        edge = end.next;
    }
    return no_edge;
}

void DotEdges::cut(Index edge) noexcept {
    for (const Side side : {parents, children}) {
        const End end = edges_[edge].ends[side];
        edges_[end.previous].ends[side].next = end.next;
        edges_[end.next].ends[side].previous = end.previous;
        Ring& ring = ring_of(edge, side);
        if (ring.first == edge) ring.first = end.next;
        --ring.size;
    }
    edges_[edge].ends[0].next = std::exchange(free_, edge);
}

}  // namespace uikit::detail
