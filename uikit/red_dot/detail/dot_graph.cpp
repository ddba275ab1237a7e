#include <uikit/red_dot/detail/dot_graph.hpp>

#include <uikit/core/assert.hpp>

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace uikit::detail {
namespace {

// Graphs number their generations from far apart, so one's ids find nothing in another.
std::uint32_t generation_for(const void* graph) {
    const std::uint64_t mixed = reinterpret_cast<std::uintptr_t>(graph) * 0x9E3779B97F4A7C15U;
    return static_cast<std::uint32_t>(mixed >> 32U) | 1U;
}

}  // namespace

DotGraph::DotGraph(std::pmr::memory_resource* memory)
    : memory_(memory),
      ways_up_(memory),
      cells_(memory),
      counters_(memory),
      gathered_(memory),
      nodes_(memory),
      forks_(memory),
      free_forks_(memory),
      dirty_(memory),
      gathering_(memory),
      deferring_(memory),
      to_notify_(memory),
      stale_(memory),
      removed_hooks_(memory),
      free_(memory),
      switches_(memory),
      names_(memory),
      first_generation_(generation_for(this)),
      lifetime_(memory) {}

DotGraph::~DotGraph() {
    UIKIT_ASSERT(!counting_, "a RedDots was destroyed by a counting function, which may only read");
    lifetime_ = {};  // first, since a callback that is destroyed below may own a ScopedDot
    std::pmr::polymorphic_allocator<> allocator(memory_);
    for (Node& node : nodes_) {
        if (node.hooks != nullptr) allocator.delete_object(std::exchange(node.hooks, nullptr));
    }
    for (Hooks* hooks : removed_hooks_) allocator.delete_object(hooks);
}

DotGraph::Slot DotGraph::find(std::string_view name) const {
    const auto found = names_.find(name);
    return found != names_.end() ? found->second : none;
}

DotGraph::Slot DotGraph::add(std::string_view name, std::uint32_t flags) {
    if (free_.empty()) {
        dirty_.resize(2 * (cells_.size() + 1));
        free_.push_back(slot_count());
        ways_up_.push_back(none);
        cells_.push_back({.generation = first_generation_});
        counters_.emplace_back();
        gathered_.push_back(0);
        nodes_.emplace_back(memory_);
    }
    const Slot slot = free_.back();
    free_.pop_back();
    nodes_[slot].name = names_.emplace(name, slot).first->first;
    cells_[slot].flags |= flags;
    ++revision_;
    return slot;
}

DotGraph::Slot DotGraph::add_module(std::string_view name, Counter count) {
    const Slot slot = add(name, count ? is_module : is_module | pushed);
    if (count) {
        counters_[slot] = std::move(count);
        mark(slot);
    } else {
        counters_[slot] = [] { return 0; };
    }
    return slot;
}

void DotGraph::remove(Slot slot) {
    Node& node = nodes_[slot];
    while (!node.parents.empty()) cut(slot, static_cast<std::uint32_t>(node.parents.size() - 1));
    while (!node.children.empty()) cut(node.children.back().node, node.children.back().back);
    rewire();  // now, since no way up may lead to a slot that can be reused
    set_switch_bit(slot, -1);

    node.removed_name = std::move(names_.extract(names_.find(node.name)).key());
    node.name = {};
    node.deferred = 0;
    node.hold = 0;
    Cell& cell = cells_[slot];
    cell = {.generation = std::max(cell.generation + 1, 1U),
            .flags = cell.flags & (queued | deferring)};
    free_.push_back(slot);
    ++revision_;

    // The user's destructors run last, since they may edit the graph.
    const Counter count = std::move(counters_[slot]);
    if (Hooks* hooks = std::exchange(node.hooks, nullptr)) {
        removed_hooks_.push_back(hooks);
        const auto triggers = std::move(hooks->triggers);
        const auto seen = std::move(hooks->seen);
    }
}

bool DotGraph::linked(Slot parent, Slot child) const noexcept {
    const Edges& up = nodes_[child].parents;
    const Edges& down = nodes_[parent].children;
    const bool look_up = up.size() <= down.size();
    const Edges& edges = look_up ? up : down;
    return std::any_of(edges.begin(), edges.end(),
                       [&](Edge edge) { return edge.node == (look_up ? parent : child); });
}

void DotGraph::link(Slot parent, Slot child) {
    Edges& up = nodes_[child].parents;
    Edges& down = nodes_[parent].children;
    up.push_back({parent, static_cast<std::uint32_t>(down.size())});
    down.push_back({child, static_cast<std::uint32_t>(up.size() - 1)});
    mark_stale(child);
}

void DotGraph::unlink(Slot parent, Slot child) {
    const Edges& up = nodes_[child].parents;
    const auto edge = std::find_if(up.begin(), up.end(), [&](Edge e) { return e.node == parent; });
    cut(child, static_cast<std::uint32_t>(edge - up.begin()));
}

void DotGraph::cut(Slot child, std::uint32_t place) {
    const auto erase = [this](Edges& edges, std::uint32_t at, Edges Node::* other_side) {
        const Edge last = edges.back();
        edges.pop_back();
        if (at == edges.size()) return;
        edges[at] = last;
        (nodes_[last.node].*other_side)[last.back].back = at;
    };
    const Edge up = nodes_[child].parents[place];
    erase(nodes_[child].parents, place, &Node::children);
    erase(nodes_[up.node].children, up.back, &Node::parents);
    mark_stale(child);
}

void DotGraph::mark_stale(Slot slot) {
    ++revision_;
    settled_ = false;
    if (has(slot, stale)) return;
    stale_.push_back(slot);
    cells_[slot].flags |= stale;
}

// Moves the values of the modules below every changed edge from their old collections to their new
// ones. Waiting for the flush lets a whole file's edges share one pass.
void DotGraph::rewire() {
    for (std::size_t i = 0; i < stale_.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows
        const Slot slot = stale_[i];
        for (const Edge edge : nodes_[slot].children) {
            if (!has(edge.node, stale)) mark_stale(edge.node);
        }
        if (has(slot, is_module)) defer(ways_up_[slot], -value(slot));
    }
    for (const Slot slot : stale_) find_way_up(slot);
    for (const Slot slot : stale_) {
        cells_[slot].flags &= ~stale;
        if (has(slot, is_module)) defer(ways_up_[slot], value(slot));
        if (has(slot, queued)) holds_known_ = false;
    }
    stale_.clear();
}

void DotGraph::find_way_up(Slot slot) {
    WayUp& way = ways_up_[slot];
    if (way >= first_fork && way != none) free_forks_.push_back(way - first_fork);
    const Edges& parents = nodes_[slot].parents;
    if (parents.size() < 2) {
        way = parents.empty() ? none : parents.front().node;
        return;
    }
    if (free_forks_.empty()) {
        free_forks_.push_back(static_cast<std::uint32_t>(forks_.size()));
        forks_.emplace_back();
    }
    const std::uint32_t fork = free_forks_.back();
    free_forks_.pop_back();
    way = first_fork + fork;
    list_above(slot, forks_[fork]);
}

void DotGraph::list_above(Slot slot, Slots& above) {
    above.clear();
    ++visit_;
    std::size_t done = 0;
    for (Slot from = slot;; from = above[done++]) {
        for (const Edge edge : nodes_[from].parents) {
            if (std::exchange(nodes_[edge.node].visit, visit_) != visit_) {
                above.push_back(edge.node);
            }
        }
        if (done == above.size()) return;
    }
}

std::vector<DotGraph::Step> DotGraph::walk(Slot start, Edges Node::* direction) const {
    std::vector<Step> steps{{start, none}};
    std::unordered_set<Slot> found;
    const auto opposite = direction == &Node::parents ? &Node::children : &Node::parents;
    for (std::uint32_t i = 0; i < steps.size(); ++i) {
        for (const Edge edge : nodes_[steps[i].node].*direction) {
            const bool one_way_in = (nodes_[edge.node].*opposite).size() == 1;
            if (one_way_in || found.insert(edge.node).second) steps.push_back({edge.node, i});
        }
    }
    return steps;
}

bool DotGraph::switch_on(int bit) const noexcept {
    const auto index = static_cast<std::size_t>(bit);
    return index >= switches_.size() || switches_[index].on;
}

void DotGraph::set_switch(int bit, bool on) {
    if (switch_on(bit) == on) return;
    Switch& changed = switch_at(bit);
    changed.on = on;
    for (const Slot module : changed.modules) set_off(module, !on);
}

void DotGraph::set_switch_bit(Slot module, int bit) {
    Node& node = nodes_[module];
    if (node.switch_bit >= 0) {
        Slots& modules = switch_at(node.switch_bit).modules;
        nodes_[modules.back()].switch_place = node.switch_place;
        modules[node.switch_place] = modules.back();
        modules.pop_back();
    }
    node.switch_bit = bit;
    if (bit >= 0) {
        Slots& modules = switch_at(bit).modules;
        node.switch_place = static_cast<std::uint32_t>(modules.size());
        modules.push_back(module);
    }
    set_off(module, bit >= 0 && !switch_on(bit));
    ++revision_;
}

DotGraph::Switch& DotGraph::switch_at(int bit) {
    const auto index = static_cast<std::size_t>(bit);
    while (switches_.size() <= index) switches_.push_back({.modules = Slots(memory_)});
    return switches_[index];
}

void DotGraph::set_off(Slot module, bool is_off) {
    if (has(module, off) == is_off) return;
    cells_[module].flags ^= off;
    if (!has(module, queued)) enqueue(module);
}

DotGraph::Hooks& DotGraph::hooks(Slot slot) {
    Hooks*& hooks = nodes_[slot].hooks;
    if (hooks == nullptr) {
        hooks = std::pmr::polymorphic_allocator<>(memory_).new_object<Hooks>(memory_);
    }
    return *hooks;
}

}  // namespace uikit::detail
