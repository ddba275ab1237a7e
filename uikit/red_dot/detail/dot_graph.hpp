#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/core/compiler_hints.hpp>
#include <uikit/events/signal.hpp>

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace uikit {
struct Seen;
}

namespace uikit::detail {

/// The machinery behind RedDots, on slot numbers that the caller has checked.
///
/// No collection ever sums its children: a change adds its difference to each collection above the
/// module. It climbs from parent to parent until it meets a fork, a node with several parents.
/// A fork keeps a list of the distinct collections above it, which is what counts a shared module
/// once.
class DotGraph {
public:
    using Slot = std::uint32_t;
    using Slots = std::pmr::vector<Slot>;
    using Counter = Callback<std::int64_t()>;

    static constexpr Slot none = UINT32_MAX;
    /// Together these keep every sum within 63 bits.
    static constexpr std::int64_t max_count = 1'000'000'000'000;
    static constexpr std::size_t max_nodes = 9'000'000;

    enum Flag : std::uint32_t {
        is_module = 1U << 0U,
        is_collection = 1U << 1U,
        is_node = is_module | is_collection,
        pushed = 1U << 2U,
        off = 1U << 3U,
        watched = 1U << 4U,  // has had watchers, and is not yet in `to_notify_`
        stale = 1U << 5U,
        // `queued` and `deferring` stay set after the node is removed, until a flush takes the slot
        // off `dirty_` or `deferring_`.
        queued = 1U << 6U,
        deferring = 1U << 7U,
    };

    /// One end of an edge. `back` is where the other end is in that node's list.
    struct Edge {
        Slot node;
        std::uint32_t back;
    };
    using Edges = std::pmr::vector<Edge>;

    /// The listeners and triggers of a node. Most nodes have none, so they are allocated apart.
    struct Hooks {
        explicit Hooks(std::pmr::memory_resource* memory)
            : watchers(memory), seen(memory), triggers(memory) {}
        Signal<std::int64_t> watchers;
        Signal<Seen> seen;
        std::pmr::vector<Subscription> triggers;
    };

    /// The part of a node that a flush seldom reads.
    struct Node {
        explicit Node(std::pmr::memory_resource* memory)
            : removed_name(memory), parents(memory), children(memory) {}
        std::string_view name;          // the key in `names_`
        std::pmr::string removed_name;  // of the slot's previous node, for reports
        Edges parents;
        Edges children;
        Hooks* hooks = nullptr;
        std::int64_t deferred = 0;  // a change that a collection does not show yet
        std::uint64_t visit = 0;
        std::uint64_t hold = 0;  // `held_until` counts only while this equals `hold_`
        std::uint32_t held_until = 0;
        int switch_bit = -1;
        std::uint32_t switch_place = 0;
    };

    explicit DotGraph(std::pmr::memory_resource* memory);
    DotGraph(const DotGraph&) = delete;
    DotGraph& operator=(const DotGraph&) = delete;
    ~DotGraph();

    [[nodiscard]] bool holds(Slot slot, std::uint32_t generation) const noexcept {
        return slot < cells_.size() && cells_[slot].generation == generation;
    }
    /// Whether the node exists, has one of the flags in `kind`, and may be changed now.
    [[nodiscard]] bool editable(Slot slot, std::uint32_t generation, Flag kind) const noexcept {
        return holds(slot, generation) && has(slot, kind) && !counting_;
    }
    [[nodiscard]] bool has(Slot slot, std::uint32_t flags) const noexcept {
        return (cells_[slot].flags & flags) != 0;
    }
    [[nodiscard]] std::int64_t value(Slot slot) const noexcept { return cells_[slot].value; }
    [[nodiscard]] std::uint32_t generation(Slot slot) const noexcept {
        return cells_[slot].generation;
    }
    [[nodiscard]] const Node& node(Slot slot) const noexcept { return nodes_[slot]; }
    [[nodiscard]] Slot slot_count() const noexcept { return static_cast<Slot>(cells_.size()); }
    [[nodiscard]] std::size_t node_count() const noexcept { return names_.size(); }
    [[nodiscard]] std::size_t backlog() const noexcept { return dirty_count_ - next_; }
    [[nodiscard]] std::uint64_t revision() const noexcept { return revision_; }
    [[nodiscard]] bool counting() const noexcept { return counting_; }
    [[nodiscard]] Slot find(std::string_view name) const;

    /// A subscription that stays active for as long as the graph exists.
    Subscription watch_lifetime() {
        return lifetime_.subscribe([] {});
    }
    /// Sets every value and pushed count to 0, turns every switch on, and marks every module.
    void reset();

    /// An empty `count` makes a pushed module.
    Slot add_module(std::string_view name, Counter count);
    Slot add_collection(std::string_view name) { return add(name, is_collection); }
    void remove(Slot slot);
    [[nodiscard]] bool linked(Slot parent, Slot child) const noexcept;
    void link(Slot parent, Slot child);
    void unlink(Slot parent, Slot child);

    /// A node found by `walk`, and the place in the same list of the one it was found from.
    struct Step {
        Slot node;
        std::uint32_t from;
    };
    /// `start` and each distinct node that `Node::parents` or `Node::children` leads to from there,
    /// nearest first.
    [[nodiscard]] std::vector<Step> walk(Slot start, Edges Node::* direction) const;

    [[nodiscard]] bool switch_on(int bit) const noexcept;
    /// Every switch from this one up is on.
    [[nodiscard]] std::size_t switch_count() const noexcept { return switches_.size(); }
    void set_switch(int bit, bool on);
    void set_switch_bit(Slot module, int bit);

    Hooks& hooks(Slot slot);
    /// For a new watcher, who last heard `known`.
    Signal<std::int64_t>& watchers(Slot slot, std::int64_t known);

    void mark(Slot module) noexcept {
        if (!has(module, queued | off)) [[likely]] {
            enqueue(module);
        }
    }
    void push(Slot module, std::int64_t value);
    /// Calls a module's counting function outside a flush.
    [[nodiscard]] std::int64_t count(Slot module) const;
    void flush(std::size_t budget);

private:
    /// Where a change goes from a node: to its one parent's slot, to `first_fork` plus a place in
    /// `forks_`, or to `none`.
    using WayUp = std::uint32_t;
    static constexpr WayUp first_fork = max_nodes;

    struct Cell {
        std::int64_t value = 0;
        std::uint32_t generation = 0;
        std::uint32_t flags = 0;
    };
    struct Switch {
        Slots modules;
        bool on = true;
    };
    struct NameHash {
        using is_transparent = void;
        std::size_t operator()(std::string_view name) const noexcept {
            return std::hash<std::string_view>{}(name);
        }
    };

    /// Visits each distinct collection that a way up leads to.
    template <class F>
    void climb(WayUp way, F visit) const;

    Slot add(std::string_view name, std::uint32_t flags);
    void cut(Slot child, std::uint32_t place);
    void mark_stale(Slot slot);
    void rewire();
    void find_way_up(Slot slot);
    void list_above(Slot slot, Slots& above);
    Switch& switch_at(int bit);
    void set_off(Slot module, bool is_off);

    void enqueue(Slot module) noexcept {
        dirty_[dirty_count_++] = module;
        cells_[module].flags |= queued;
    }
    void change(Cell& cell, std::int64_t difference);
    void spread(WayUp way, std::int64_t difference);
    void gather(WayUp way, std::int64_t difference);
    void defer(WayUp way, std::int64_t difference);
    UIKIT_NOINLINE void queue_notification(Cell& cell);

    UIKIT_NOINLINE void update_in_rounds(std::size_t budget);
    template <class F>
    UIKIT_ALWAYS_INLINE void recount(const Slot* next, const Slot* end, F pass_on);
    UIKIT_COLD void recover(const Slot* failed);
    UIKIT_NOINLINE void flush_later(std::size_t budget);
    UIKIT_NOINLINE void notify_and_flush_again();
    void find_holds();
    void apply_deferred(bool all);
    void notify(const Subscription& alive);

    std::pmr::memory_resource* memory_;

    // By slot, split by how often a flush reads them.
    std::pmr::vector<WayUp> ways_up_;  // as of the last `rewire`
    std::pmr::vector<Cell> cells_;
    std::pmr::vector<Counter> counters_;
    std::pmr::vector<std::int64_t> gathered_;  // not 0 only while modules are being recounted
    std::pmr::vector<Node> nodes_;

    std::pmr::vector<Slots> forks_;  // the distinct collections above each
    Slots free_forks_;

    // A slot is in the round at most once, and once more after it, so a mark always finds room.
    Slots dirty_;
    std::size_t dirty_count_ = 0;
    std::size_t next_ = 0;       // `dirty_` before this is done
    std::size_t round_end_ = 0;  // 0 between rounds
    Slots gathering_;
    Slots deferring_;
    Slots to_notify_;
    Slots stale_;                             // nodes whose parents changed
    std::pmr::vector<Hooks*> removed_hooks_;  // of removed nodes
    std::size_t next_budget_ = 0;
    bool settled_ = true;  // no edge changed, no round is open, and nothing is deferred
    bool flush_again_ = false;
    bool flushing_ = false;
    mutable bool counting_ = false;
    bool holds_known_ = false;

    Slots free_;
    std::pmr::vector<Switch> switches_;
    std::pmr::unordered_map<std::pmr::string, Slot, NameHash, std::equal_to<>> names_;
    std::uint64_t visit_ = 0;
    std::uint64_t hold_ = 0;
    std::uint64_t revision_ = 0;
    std::uint32_t first_generation_;
    Signal<int> lifetime_;  // never published
};

}  // namespace uikit::detail
