#pragma once

#include <uikit/core/assert.hpp>
#include <uikit/core/callback.hpp>
#include <uikit/core/result.hpp>
#include <uikit/events/signal.hpp>
#include <uikit/events/subscription.hpp>
#include <uikit/red_dot/detail/dot_graph.hpp>
#include <uikit/red_dot/detail/dot_listener.hpp>
#include <uikit/red_dot/dot.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace uikit {

struct SaveSection;
namespace detail {
class DotWiring;
}

/// The graph of the red dots, "new" labels and rewards of a whole UI.
///
/// A module counts something. A collection is the sum of the distinct modules below it, however
/// many paths lead to each. Values change only in `flush` and `reset`. Use a graph on one thread.
///
/// A counting function or a condition depends on exactly the observables, derived values, bags,
/// dots and `Tracked` data that it last read. It runs again when one of them changes or is
/// destroyed, so remove a node with its data, as a `DotGroup` does. These functions may only read;
/// listeners may do anything.
///
/// A node that does not exist reads as 0. Any other use of its id does nothing, and is reported to
/// the assert hook with its name.
class RedDots {
public:
    /// A module's counting function. It may return any integer, or a bool. The result is clamped to
    /// [0, max_count].
    using Counter = Callback<std::int64_t()>;

    static constexpr std::int64_t max_count = detail::DotGraph::max_count;
    static constexpr int max_switches = 65'536;

    RedDots() : RedDots(std::pmr::get_default_resource()) {}
    /// `memory` must outlive the graph.
    explicit RedDots(std::pmr::memory_resource* memory);
    RedDots(const RedDots&) = delete;
    RedDots& operator=(const RedDots&) = delete;

    // Wiring. All the edits before a flush together cost the nodes above and below those that they
    // change, whatever else the graph holds.

    /// Adds a module that calls `count` at the next flush, and again when its data has changed.
    /// A name that is empty or taken is reported, and gives the empty id. A parent or a switch that
    /// does not exist is reported, and the module is added without it.
    Dot add_module(std::string_view name, ModuleOptions options, Counter count);
    Dot add_module(std::string_view name, Counter count);
    /// Adds a module whose value is pushed with `set`.
    Dot add_module(std::string_view name, ModuleOptions options = {});
    /// Adds a collection. Mistakes are reported as for a module. A child that is repeated, does not
    /// exist or would make a cycle is reported and skipped.
    Dot add_collection(std::string_view name, CollectionOptions options,
                       std::span<const Dot> children = {});
    Dot add_collection(std::string_view name, CollectionOptions options,
                       std::initializer_list<Dot> children);
    Dot add_collection(std::string_view name, std::span<const Dot> children);
    Dot add_collection(std::string_view name, std::initializer_list<Dot> children = {});

    /// Makes `collection` count `child`. Refuses a missing node (`not_found`), a repeated edge
    /// (`conflict`), and a cycle (`bad_data`), whose path the error names.
    Result<> link(Dot collection, Dot child) {
        return link(collection, child, detail::DotEdges::unranked);
    }
    /// Removes the edge from `collection` to `child`, and returns whether there was one.
    bool unlink(Dot collection, Dot child);
    /// Removes a node and keeps its children. Those that listen to its id hear 0 at the next flush,
    /// and end. Removing a node twice is harmless.
    void remove(Dot node);

    /// The node with this name, or the empty id. O(1), and allocates nothing.
    [[nodiscard]] Dot find(std::string_view name) const;
    [[nodiscard]] bool contains(Dot node) const {
        if (!holds(node)) return false;
        graph_.track(node.index);
        return true;
    }

    // Changes

    /// Has the next flush recount a module, or test a collection's condition, because data that the
    /// kit cannot see has changed. O(1), and any number of marks cost one recount.
    void mark_dirty(Dot node) {
        if (editable(node, Graph::has_function)) [[likely]] {
            graph_.mark(node.index);
        } else {
            report_bad_mark(node);
        }
    }
    /// Has the next flush recount every module, and test every condition.
    void mark_all_dirty();
    /// Pushes a count to a module that has no counting function. It shows at the next flush.
    void set(Dot module, std::int64_t value);
    /// Pushes a count to a name. The count is kept until `reset`, for each module that has the name
    /// now or later. Up to 100,000 names may wait for their modules, and `audit` lists them.
    void set(std::string_view name, std::int64_t value);

    /// Forgets the player, for a new game or another account: pushed counts, switches, and all that
    /// this graph's `SeenMarks` and `RowDots` hold. The wiring and the subscriptions stay. Every
    /// node reads 0 until a flush recounts it. Call it before loading the next account's save.
    void reset();
    /// Calls `listener` at the end of each `reset`.
    template <std::same_as<DotsReset> Event, detail::ListenerOf<Event> F>
    Subscription subscribe(F listener, SubscribeOptions options = {}) {
        return resets_.subscribe(std::move(listener), options);
    }

    /// Calls `mark_dirty(node)` whenever `source` notifies, for as long as both exist. A source is
    /// anything with `subscribe(key..., listener)`. Returns `node`.
    ///
    ///     dots.dirty_on<MailArrived>(mail, bus);
    template <class... Event, class Source, class... Key>
    Dot dirty_on(Dot node, Source&& source, const Key&... key) {
        if (!UIKIT_EXPECT(editable(node, Graph::has_function), refusal("dirty_on", node)))
            return node;
        const auto mark = [this, node](const auto&...) { trigger(node); };
        if constexpr (sizeof...(Event) == 0) {
            keep_trigger(node, source.subscribe(key..., mark));
        } else {
            keep_trigger(node, source.template subscribe<Event...>(key..., mark));
        }
        return node;
    }

    /// Recounts the dirty modules, updates the collections above those that changed, and then
    /// notifies. Call it once a frame. Inside a listener, it runs after the current notifications.
    ///
    /// With a `budget`, it takes at most that many modules, oldest mark first. The modules that are
    /// dirty when a backlog starts form a round, and a collection keeps its old value until its
    /// modules in that round are recounted. Later marks form the next round, so nothing starves.
    void flush(FlushOptions options = {}) { graph_.flush(options.budget); }
    /// An upper bound on how many modules and conditions wait for a flush.
    [[nodiscard]] std::size_t backlog() const noexcept { return graph_.backlog(); }

    // Reading. Each gives the state as of the last flush.

    /// The node's count, over all kinds, or 0 if there is no such node. `audit` lists a name that
    /// no node has. O(1).
    [[nodiscard]] std::int64_t value(Dot node) const {
        return holds(node) ? graph_.read_value(node.index) : 0;
    }
    [[nodiscard]] std::int64_t value(std::string_view name) const;
    /// What the node's badge shows: the highest kind that is lit at or below it, and that kind's
    /// count. `audit` takes the node as shown, and lists a name that no node has. O(1).
    [[nodiscard]] DotTop top(Dot node) const;
    [[nodiscard]] DotTop top(std::string_view name) const;
    /// The module that a tap on `node` should lead to. Each step down takes the child with the
    /// highest lit kind, then the lowest `order`, then the first in the wiring file, then the first
    /// linked. It costs the children of the collections on that way, and allocates nothing.
    [[nodiscard]] DotTarget first_lit(Dot node) const;

    /// Calls `listener` now, and once after each flush that changes what it takes: the node's value
    /// as an integer, its `DotTop`, or nothing, to hear of both. If there is no such node, that is
    /// reported, and the listener hears 0 and ends.
    template <detail::DotListener F>
    Subscription subscribe(Dot node, F listener) {
        const bool known = UIKIT_EXPECT(editable(node, Graph::is_node), refusal("subscribe", node));
        const detail::DotState first = graph_.state(holds(node) ? node.index : Graph::none);
        const Subscription alive = graph_.watch_lifetime();
        detail::tell_dot_listener(listener, first);
        if (!known || !alive.active() || !holds(node)) return {};
        return graph_.watchers(node.index, first)
            .subscribe(detail::hearing_changes(std::move(listener), first));
    }
    /// Like subscribing to an id, but follows whichever node has the name, and hears 0 while none
    /// has. So a widget may come before its node, and outlasts a reload of the wiring.
    template <detail::DotListener F>
    Subscription subscribe(std::string_view name, F listener) {
        const std::pmr::string kept(name, memory_);  // the first call may destroy the caller's
        const bool allowed = may_name("subscribe", kept);
        const detail::DotState first = graph_.state(graph_.names().find(kept));
        const Subscription alive = graph_.watch_lifetime();
        detail::tell_dot_listener(listener, first);
        if (!allowed || !alive.active()) return {};
        return graph_.late_name(kept).watchers.subscribe(
            detail::hearing_changes(std::move(listener), first));
    }

    // Switches. All start on. One that is off closes its nodes, as a false condition does.

    /// Turns a switch on or off, for every node under it, from the next flush.
    void set_switch(int bit, bool on);
    [[nodiscard]] bool switch_on(int bit) const;
    /// The 64 switches from `64 * word` up as a mask, in which a set bit is on.
    [[nodiscard]] std::uint64_t switches(int word = 0) const;
    /// Sets the 64 switches from `64 * word` up. A set bit is on.
    void set_switches(std::uint64_t mask, int word = 0);
    /// Moves a node to another switch, or to `no_switch`.
    void set_switch_bit(Dot node, int bit);
    /// A section that keeps the switches in a `SaveGame`. The graph must outlive the section.
    [[nodiscard]] SaveSection save_section();

    // Seen

    /// Tells each module at or below `node` that the player has seen it, apart from what is closed
    /// now. `SeenMarks` and `RowDots` go dark on that; others do what their `Seen` listeners say.
    void mark_seen(Dot node);
    /// Calls `listener` when `mark_seen` reaches `module`. The module is then marked dirty.
    template <std::same_as<Seen> Event, detail::ListenerOf<Event> F>
    Subscription subscribe(Dot module, F listener, SubscribeOptions options = {}) {
        if (!UIKIT_EXPECT(editable(module, Graph::is_module), refusal("subscribe", module)))
            return {};
        return graph_.hooks(module.index).seen.subscribe(std::move(listener), options);
    }

    // Explaining. These allocate, and cost the nodes that they visit.

    /// The lit modules at or below `node`, nearest first. If `node` is dark, the closed nodes at or
    /// below it instead, each with its switch or with what its condition read. Under a lit node it
    /// enters no dark collection, and no collection at all once it has `limit` reasons.
    [[nodiscard]] std::vector<DotReason> why(Dot node, std::size_t limit = SIZE_MAX) const;
    /// Finds stale nodes, by calling every function that is not dirty, and then names that no node
    /// has, and lit modules that no menu shows. A menu is a collection that the game has read or
    /// subscribed to, or any collection if there is none such yet. Changes nothing.
    [[nodiscard]] std::vector<DotFault> audit() const;
    /// The graph with its values, in the DOT language.
    [[nodiscard]] std::string to_graphviz() const;

    /// The name and state of a node, or the defaults if there is no such node.
    [[nodiscard]] DotInfo info(Dot node) const;
    /// Every module and collection, in no particular order.
    [[nodiscard]] std::vector<Dot> nodes() const;
    /// The nodes directly below `node`, in the order of linking.
    [[nodiscard]] std::vector<Dot> children(Dot node) const;
    /// The collections directly above `node`, in the order of linking.
    [[nodiscard]] std::vector<Dot> parents(Dot node) const;
    /// A number that changes whenever the wiring does, so that a tool knows when to look again.
    [[nodiscard]] std::uint64_t revision() const noexcept { return graph_.revision(); }

    // Tools

    /// Gives a node a value from the next flush, whatever its function, switch or children say, to
    /// try a menu out. `std::nullopt` or `reset` lets it go.
    void force(Dot node, std::optional<std::int64_t> value);
    /// While recording, each node that changes keeps its last 8 changes, in about 2 KB.
    void set_recording(bool on);
    [[nodiscard]] bool recording() const noexcept { return graph_.history() != nullptr; }
    /// The node's recorded changes and their causes, newest first.
    [[nodiscard]] std::vector<DotChange> history(Dot node) const;
    /// In debug mode, hovering a badge shows why it is lit.
    void set_debug(bool on) noexcept { debug_ = on; }
    [[nodiscard]] bool debug() const noexcept { return debug_; }

private:
    friend class detail::DotWiring;
    friend class DotGroup;
    friend class ScopedDot;
    using Graph = detail::DotGraph;

    [[nodiscard]] Dot id(std::uint32_t index) const noexcept {
        return {index, graph_.generation(index)};
    }
    [[nodiscard]] bool holds(Dot node) const noexcept {
        return graph_.holds(node.index, node.generation);
    }
    [[nodiscard]] bool editable(Dot node, Graph::Flag kind) const noexcept {
        return graph_.editable(node.index, node.generation, kind);
    }
    /// The report for a `call` on a node that is not `editable`.
    [[nodiscard]] std::string refusal(std::string_view call, Dot node) const;
    [[nodiscard]] bool may_name(std::string_view call, std::string_view name) const;
    [[nodiscard]] bool may_add(std::string_view call, std::string_view name) const;
    void set_up(std::string_view call, Graph::Slot added, Dot parent, detail::DotSettings settings);
    Result<> link(Dot collection, Dot child, std::uint32_t rank);
    [[nodiscard]] std::vector<Dot> neighbours(Dot node, detail::DotEdges::Side side) const;
    void report_bad_mark(Dot node) const;
    void trigger(Dot node);
    void keep_trigger(Dot node, Subscription trigger);
    [[nodiscard]] int switch_words_in_use() const noexcept;

    std::pmr::memory_resource* memory_;
    mutable Graph graph_;  // a read leaves a note of who read
    Signal<DotsReset> resets_;
    Signal<Dot> added_;     // for each DotFile
    Signal<Dot> removing_;  // likewise
    // An empty id has no name, so a report gives the last name that `find` did not know. Several
    // are kept, newest first, since code often looks for a name just before it adds it.
    mutable std::array<detail::ShortName, 4> missed_{};
    std::pmr::vector<std::pair<Dot, detail::ShortName>> last_removed_;  // a ring, for reports
    std::size_t removals_ = 0;
    bool debug_ = false;
};

/// Removes a node when it is destroyed or assigned over. It is a `DotGroup` of one node, with
/// no prefix. It may outlive its `RedDots`.
class [[nodiscard]] ScopedDot {
public:
    ScopedDot() noexcept = default;
    ScopedDot(RedDots& dots, Dot node);
    ScopedDot(ScopedDot&& other) noexcept = default;
    ScopedDot& operator=(ScopedDot&& other) noexcept;
    ~ScopedDot();

    // NOLINTNEXTLINE(google-explicit-constructor): stands in for its id
    operator Dot() const noexcept { return lifetime_.active() ? node_ : Dot{}; }
    /// The node's graph, or null once the graph or the node is gone.
    [[nodiscard]] RedDots* graph() const noexcept {
        return lifetime_.active() && dots_->holds(node_) ? dots_ : nullptr;
    }

private:
    RedDots* dots_ = nullptr;
    Dot node_{};
    Subscription lifetime_;
};

}  // namespace uikit
