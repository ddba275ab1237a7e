#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/core/compiler_hints.hpp>
#include <uikit/events/signal.hpp>
#include <uikit/events/tracked.hpp>
#include <uikit/red_dot/detail/dot_edges.hpp>
#include <uikit/red_dot/detail/dot_names.hpp>
#include <uikit/red_dot/detail/dot_parts.hpp>
#include <uikit/red_dot/detail/dot_slots.hpp>
#include <uikit/red_dot/dot.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace uikit::detail {

class DotHistory;

/// The machinery behind RedDots, on slot numbers that the caller has checked.
///
/// No collection ever sums its children: a change adds its difference to each collection above the
/// module. It climbs from parent to parent until it meets a fork, a node with several parents.
/// A fork keeps a list of the distinct collections above it, which is what counts a shared module
/// once. No way up enters a closed collection. Each ends at an `any` collection, which sends its
/// own 0 or 1 further, as a module would.
class DotGraph final : private Reading, private Reader {
public:
    using Slot = DotSlot;
    using Slots = std::pmr::vector<Slot>;
    using Counter = Callback<std::int64_t()>;

    static constexpr Slot none = no_dot_slot;
    /// Together these keep every sum within 63 bits.
    static constexpr std::int64_t max_count = 1'000'000'000'000;
    static constexpr std::size_t max_nodes = 9'000'000;
    static constexpr std::size_t max_awaited_names = 100'000;

    enum Flag : std::uint32_t {
        is_module = 1U << 0U,
        is_collection = 1U << 1U,
        is_node = is_module | is_collection,
        pushed = 1U << 2U,
        any = 1U << 3U,
        conditional = 1U << 4U,
        has_function = is_module | conditional,
        off = 1U << 5U,
        unmet = 1U << 6U,  // its condition is false, or has not been tested yet
        forced = 1U << 7U,
        closed = off | unmet,
        sealed = closed | forced,  // a collection that takes nothing from its children
        reads = 1U << 8U,          // it has a place in `sources_`
        doubted = 1U << 9U,        // queued only because a Derived that it read may have changed
        never_read = 1U << 10U,    // a collection whose value the game has not asked for
        drawn = 1U << 11U,         // the game has asked for its `top`

        // What a change of value must do. Doing one of the first three clears its flag.
        watched = 1U << 12U,   // put it in `to_notify_`
        followed = 1U << 13U,  // tell the functions that read it
        capped = 1U << 14U,    // put it in `recapping_`
        recorded = 1U << 15U,
        observed = watched | followed | capped | recorded,

        // These stay set after the node is removed, until a flush takes the slot off their lists.
        queued = 1U << 16U,
        deferring = 1U << 17U,
        stale = 1U << 18U,
        listed = queued | deferring | stale,

        kind_bits = 0xFF00'0000U,  // a module's DotKind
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
        return holds(slot, generation) && has(slot, kind) && !counting();
    }
    [[nodiscard]] bool has(Slot slot, std::uint32_t flags) const noexcept {
        return (cells_[slot].flags & flags) != 0;
    }
    [[nodiscard]] std::int64_t value(Slot slot) const noexcept { return cells_[slot].value; }
    [[nodiscard]] DotKind kind(Slot module) const noexcept {
        return static_cast<DotKind>(cells_[module].flags >> kind_shift);
    }
    [[nodiscard]] DotTop top(Slot slot) const noexcept;
    /// The state of a node, or of `none`.
    [[nodiscard]] DotState state(Slot slot) const noexcept {
        return slot != none ? DotState{value(slot), top(slot)} : DotState{};
    }
    [[nodiscard]] std::uint32_t generation(Slot slot) const noexcept {
        return cells_[slot].generation;
    }
    [[nodiscard]] const DotNames& names() const noexcept { return names_; }
    [[nodiscard]] const DotEdges& edges() const noexcept { return edges_; }
    [[nodiscard]] Slot slot_count() const noexcept { return static_cast<Slot>(cells_.size()); }
    [[nodiscard]] std::size_t backlog() const noexcept { return dirty_count_ - next_; }
    [[nodiscard]] std::uint64_t revision() const noexcept { return revision_; }
    [[nodiscard]] bool counting() const noexcept { return counting_ != none; }

    // Nodes and their settings: dot_graph.cpp

    /// An empty `count` makes a pushed module.
    Slot add_module(std::string_view name, Counter count);
    Slot add_collection(std::string_view name) { return add(name, is_collection | never_read); }
    void remove(Slot slot);
    /// Sets every value and pushed count to 0, turns every switch on, and marks every function.
    void reset();

    [[nodiscard]] DotSettings settings(Slot slot) const;
    /// Null for a node that has only the default settings, apart from its kind.
    [[nodiscard]] const DotExtras* extras(Slot slot) const noexcept { return extras_.find(slot); }
    void configure(Slot slot, DotSettings settings);
    void force(Slot slot, std::optional<std::int64_t> value);
    void push(Slot module, std::int64_t value);

    [[nodiscard]] bool switch_on(int bit) const noexcept;
    /// Every switch from this one up is on.
    [[nodiscard]] std::size_t switch_count() const noexcept { return switches_.size(); }
    void set_switch(int bit, bool on);
    void set_switch_bit(Slot slot, int bit);

    [[nodiscard]] const DotHistory* history() const noexcept { return history_.get(); }
    void set_recording(bool on);

    // Edges, and the ways up that they make: dot_ways.cpp

    void link(Slot parent, Slot child, std::uint32_t rank = DotEdges::unranked);
    void unlink(Slot parent, Slot child);

    /// A node found by `walk`, and the place in the same list of the one it was found from.
    struct Step {
        Slot node;
        std::uint32_t from;
    };
    /// `start` and each distinct node on one side of it, nearest first. The walk goes no further
    /// from a node that `stop` accepts.
    [[nodiscard]] std::vector<Step> walk(Slot start, DotEdges::Side side,
                                         const std::function<bool(Slot)>& stop = {}) const;

    // Recounting: dot_flush.cpp

    void mark(Slot slot) noexcept {
        if (!has(slot, queued | off)) [[likely]] {
            enqueue(slot);
        } else {
            cells_[slot].flags &= ~doubted;
        }
    }
    /// Like `mark`, with a cause for the history.
    void mark(Slot slot, std::string_view cause);
    /// What a module would count now, or 1 if a collection's condition holds. Changes nothing.
    [[nodiscard]] std::int64_t count_afresh(Slot slot);
    /// Whether the next flush would find the node closed. Changes nothing.
    [[nodiscard]] bool closed_afresh(Slot slot);
    void flush(std::size_t budget) { flush_(*this, budget); }

    // What reads the graph, and what the graph reads: dot_watchers.cpp

    /// A subscription that stays active for as long as the graph exists.
    Subscription watch_lifetime() {
        return lifetime_.subscribe([] {});
    }
    DotHooks& hooks(Slot slot) { return hooks_.get(slot, memory_); }
    [[nodiscard]] const DotHooks* find_hooks(Slot slot) const noexcept { return hooks_.find(slot); }
    /// For a new watcher, who last heard `known`.
    Signal<DotState>& watchers(Slot slot, DotState known);

    /// What is kept for a name, whether or not a node has it. Its watchers hear at the next flush.
    LateName& late_name(std::string_view name);
    [[nodiscard]] const LateNames& late_names() const noexcept { return late_names_; }
    /// Says whether the audit should list a name while no node has it. Returns false if there is no
    /// room for another.
    bool await(std::string_view name, bool awaited = true);
    /// The node that the game reads by name. If there is none, the name is awaited.
    [[nodiscard]] Slot look_for(std::string_view name);

    /// Has the function that is running, if any, depend on the node, or for `none` on the wiring.
    void track(Slot slot) {
        if (Tracked::is_reading()) [[unlikely]] {
            follow(slot);
        }
    }
    /// `value` and `top` as the game reads them: tracked, and noted for the audit.
    [[nodiscard]] std::int64_t read_value(Slot slot) {
        return Tracked::is_reading() || has(slot, never_read) ? note_read(slot) : value(slot);
    }
    [[nodiscard]] DotTop read_top(Slot slot);
    /// The names of what the node's functions last read.
    [[nodiscard]] std::vector<std::string_view> sources(Slot slot) const;

private:
    /// Where a change goes from a node: to its one parent's slot, to `first_fork` plus a place in
    /// `forks_`, or to `none`.
    using WayUp = std::uint32_t;
    static constexpr WayUp first_fork = 1U << 31U;
    static constexpr unsigned kind_shift = 24;

    /// The part of a node that every flush reads.
    struct Cell {
        std::int64_t value = 0;
        std::uint32_t generation = 0;
        std::uint32_t flags = 0;
    };
    /// What searches have noted on a node. Only forks and budgets need them.
    struct Stamps {
        std::uint64_t visit = 0;
        std::uint32_t hold = 0;  // `held_until` counts only while this equals `hold_`
        std::uint32_t held_until = 0;
    };
    /// How much of each collection's value, and of its deferred change, is of one kind.
    struct KindShares {
        struct Share {
            std::int64_t value = 0;
            std::int64_t deferred = 0;
        };
        DotKind kind;
        std::pmr::vector<Share> by_slot;
    };
    struct Switch {
        Slots nodes;
        bool on = true;
    };

    [[nodiscard]] static std::int64_t clamp_count(std::int64_t count) noexcept {
        if (count >= 0 && count <= max_count) [[likely]] {
            return count;
        }
        return count < 0 ? 0 : max_count;
    }
    void set_flag(Slot slot, std::uint32_t flag, bool on) noexcept {
        cells_[slot].flags = on ? cells_[slot].flags | flag : cells_[slot].flags & ~flag;
    }
    void enqueue(Slot slot) noexcept {
        dirty_[dirty_count_++] = slot;
        cells_[slot].flags |= queued;
    }
    Stamps& stamps(Slot slot) {
        while (stamps_.size() <= slot) append_tightly(stamps_);
        return stamps_[slot];
    }
    [[nodiscard]] std::uint32_t held_until(Slot slot) {
        return stamps(slot).hold == hold_ ? stamps(slot).held_until : 0;
    }
    /// Visits each distinct collection that a way up leads to.
    template <class F>
    void climb(WayUp way, F visit) const {
        for (const WayUp* ways = ways_up_.data(); way < first_fork; way = ways[way]) visit(way);
        if (way == none) return;
        for (const Slot collection : forks_[way - first_fork]) visit(collection);
    }

    Slot add(std::string_view name, std::uint32_t flags);
    void add_slot();
    void set_kind(Slot module, DotKind kind);
    void set_seal(Slot slot, Flag flag, bool on);
    void requeue(Slot slot);
    void blame(std::string_view cause, Slot origin) noexcept;
    Switch& switch_at(int bit);

    void mark_stale(Slot slot);
    void mark_children_stale(Slot slot);
    void rewire();
    void contribute(Slot slot, std::int64_t sign);
    void find_way_up(Slot slot);
    void release(WayUp& way);
    void list_above(Slot slot, Slots& above);

    void change(Cell& cell, std::int64_t difference);
    UIKIT_NOINLINE void observe_change(Cell& cell, std::int64_t difference);
    void spread(WayUp way, std::int64_t difference);
    void gather(WayUp way, std::int64_t difference);
    void defer(WayUp way, DotKind kind, std::int64_t difference);
    void apply_deferred(bool all);
    void show_deferred(Slot collection);
    void recap();
    void find_holds();
    void hold(Slot slot, std::uint32_t until);

    static void flush_now(DotGraph& graph, std::size_t budget);
    UIKIT_NOINLINE void flush_later(std::size_t budget);
    UIKIT_NOINLINE void update_in_rounds(std::size_t budget);
    template <class F>
    UIKIT_ALWAYS_INLINE void recount(const Slot* next, const Slot* end, F pass_on);
    UIKIT_NOINLINE std::int64_t evaluate(Slot slot);
    UIKIT_NOINLINE bool pass_on_apart(Slot module, std::int64_t difference);
    UIKIT_COLD void recover(const Slot* failed, const Slot* end);

    Function running() override;
    template <class F>
    F tracked_here(F function);
    template <class F>
    auto call_untracked(Slot slot, F function);
    const Tracked* notice(std::span<const ReaderEntry> functions, SourceChange change,
                          const Tracked& origin) noexcept override;
    void notice(Slot slot, SourceChange change, const Tracked& origin) noexcept;
    [[nodiscard]] bool doubt_is_confirmed(Slot slot);
    void follow(Slot slot);
    std::int64_t note_read(Slot slot);
    void tell_followers(Slot slot) noexcept;
    void bind_late_name(Slot slot);
    void queue_notification(LateNames::value_type& name);
    UIKIT_NOINLINE void notify_and_flush_again();
    void notify(const Subscription& alive);
    void notify_late_names(const Subscription& alive);

    std::pmr::memory_resource* memory_;
    // A shared library with its own copy of the kit has its own `current_reading`. Every flush runs
    // in the copy that made the graph, and `tracked_here` covers the functions from the others.
    void (*flush_)(DotGraph&, std::size_t) = flush_now;

    // By slot, split by how often a flush reads them.
    std::pmr::vector<WayUp> ways_up_;  // as of the last `rewire`
    std::pmr::vector<Cell> cells_;
    std::pmr::vector<Counter> counters_;
    std::pmr::vector<std::int64_t> gathered_;  // not 0 only while modules are being recounted
    std::pmr::vector<std::int64_t> deferred_;  // a change that a collection does not show yet
    std::pmr::vector<Stamps> stamps_;          // as far as needed
    std::pmr::vector<KindShares> kinds_;       // each kind in use but plain, highest first
    std::pmr::vector<ReadLinks> sources_;      // as far as needed
    SideTable<DotExtras> extras_;
    SideTable<DotHooks> hooks_;
    DotNames names_;
    DotEdges edges_;

    std::pmr::vector<Slots> forks_;  // the distinct collections above each
    Slots free_forks_;

    // A slot is in the round at most once, and once more after it, so a mark always finds room.
    Slots dirty_;
    std::size_t dirty_count_ = 0;
    std::size_t next_ = 0;       // `dirty_` before this is done
    std::size_t round_end_ = 0;  // 0 between rounds
    Slots gathering_;
    Slots deferring_;
    Slots recapping_;  // `any` collections that have changed
    Slots stale_;      // nodes whose ways up may have changed
    Slots to_notify_;
    std::pmr::vector<LateNames::value_type*> names_to_notify_;
    std::pmr::vector<SideTable<DotHooks>::Owned> removed_hooks_;
    std::size_t next_budget_ = 0;
    Slot counting_ = none;
    bool settled_ = true;    // no edge changed, no round is open, and nothing is deferred
    bool has_news_ = false;  // for a listener
    bool flush_again_ = false;
    bool flushing_ = false;
    bool auditing_ = false;
    bool holds_known_ = false;

    Slots free_;
    Slots retired_;  // of removed collections, which ways up lead through until the next `rewire`
    std::pmr::vector<Switch> switches_;
    LateNames late_names_;
    std::size_t late_names_at_sweep_ = 0;
    std::size_t awaited_names_ = 0;
    std::size_t followed_nodes_ = 0;
    Tracked wiring_{"the wiring", memory_};
    std::unique_ptr<DotHistory> history_;
    std::uint64_t visit_ = 0;
    std::uint32_t hold_ = 0;
    std::uint64_t revision_ = 0;
    std::uint32_t first_generation_;
    Signal<int> lifetime_;  // never published
};

}  // namespace uikit::detail
