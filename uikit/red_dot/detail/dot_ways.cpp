// Edges, and the ways up that they make.

#include <uikit/red_dot/detail/dot_graph.hpp>
#include <uikit/red_dot/detail/dot_history.hpp>

#include <unordered_set>
#include <utility>

namespace uikit::detail {

void DotGraph::link(Slot parent, Slot child, std::uint32_t rank) {
    edges_.link(parent, child, rank);
    blame("link", child);
    mark_stale(child);
    tell_followers(parent);
    ++revision_;
}

void DotGraph::unlink(Slot parent, Slot child) {
    edges_.unlink(parent, child);
    if (holds_known_ && held_until(child) > next_) holds_known_ = false;
    blame("unlink", child);
    mark_stale(child);
    tell_followers(parent);
    ++revision_;
}

void DotGraph::mark_stale(Slot slot) {
    settled_ = false;
    if (history_) history_->park_for_rewire(slot);
    if (has(slot, stale)) return;
    stale_.push_back(slot);
    cells_[slot].flags |= stale;
}

void DotGraph::mark_children_stale(Slot slot) {
    edges_.each(slot, DotEdges::children, [this](Slot child) { mark_stale(child); });
}

// Moves the values below every changed edge from their old collections to their new ones. Waiting
// for the flush lets any number of edits share one pass.
void DotGraph::rewire() {
    for (std::size_t i = 0; i < stale_.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows
        const Slot slot = stale_[i];
        if (history_) history_->resume_rewire(slot);
        contribute(slot, -1);
        if (!has(slot, any | sealed)) mark_children_stale(slot);
    }
    for (const Slot slot : stale_) find_way_up(slot);
    for (const Slot slot : stale_) {
        cells_[slot].flags &= ~stale;
        if (DotExtras* extras = has(slot, is_collection) ? extras_.find(slot) : nullptr) {
            extras->forced_in = has(slot, forced) ? extras->forced : 0;
            if (!has(slot, any)) extras->cap = {};
            if (has(slot, any)) recapping_.push_back(slot);
        }
        if (history_) history_->resume_rewire(slot);
        contribute(slot, 1);
        if (holds_known_ && held_until(slot) > next_) hold(slot, held_until(slot));
    }
    stale_.clear();
    free_.insert(free_.end(), retired_.begin(), retired_.end());
    retired_.clear();
}

// Adds to the collections above a node what the node itself gives them, or takes it away.
void DotGraph::contribute(Slot slot, std::int64_t sign) {
    if (has(slot, is_module)) {
        defer(ways_up_[slot], kind(slot), sign * value(slot));
    } else if (const DotExtras* extras = extras_.find(slot)) {
        defer(extras->cap_way, extras->cap.kind, sign * extras->cap.count);
        defer(slot, DotKind::plain, sign * extras->forced_in);
    }
}

void DotGraph::find_way_up(Slot slot) {
    DotExtras* extras = extras_.find(slot);
    WayUp way = std::exchange(ways_up_[slot], none);
    if (extras != nullptr && way == none) way = std::exchange(extras->cap_way, none);

    if (edges_.count(slot, DotEdges::parents) < 2) {
        release(way);
        edges_.each(slot, DotEdges::parents, [&](Slot parent) {
            if (!has(parent, sealed)) way = parent;
        });
    } else {
        if (way < first_fork || way == none) {
            if (free_forks_.empty()) {
                free_forks_.push_back(static_cast<std::uint32_t>(forks_.size()));
                forks_.emplace_back();
            }
            way = first_fork + free_forks_.back();
            free_forks_.pop_back();
        }
        list_above(slot, forks_[way - first_fork]);
    }
    (has(slot, any) ? extras_[slot].cap_way : ways_up_[slot]) = way;
}

void DotGraph::release(WayUp& way) {
    if (way >= first_fork && way != none) free_forks_.push_back(way - first_fork);
    way = none;
}

void DotGraph::list_above(Slot slot, Slots& above) {
    const auto list_parents = [&](Slot child) {
        edges_.each(child, DotEdges::parents, [&](Slot parent) {
            if (!has(parent, sealed) && std::exchange(stamps(parent).visit, visit_) != visit_) {
                above.push_back(parent);
            }
        });
    };
    above.clear();
    ++visit_;
    list_parents(slot);
    for (std::size_t i = 0; i < above.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows
        if (!has(above[i], any)) list_parents(above[i]);
    }
}

std::vector<DotGraph::Step> DotGraph::walk(Slot start, DotEdges::Side side,
                                           const std::function<bool(Slot)>& stop) const {
    std::vector<Step> steps{{start, none}};
    std::unordered_set<Slot> found;
    const auto opposite = side == DotEdges::parents ? DotEdges::children : DotEdges::parents;
    for (std::uint32_t i = 0; i < steps.size(); ++i) {
        if (stop && stop(steps[i].node)) continue;
        edges_.each(steps[i].node, side, [&](Slot next) {
            const bool one_way_in = edges_.count(next, opposite) == 1;
            if (one_way_in || found.insert(next).second) steps.push_back({next, i});
        });
    }
    return steps;
}

}  // namespace uikit::detail
