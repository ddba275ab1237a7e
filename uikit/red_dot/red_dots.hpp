#pragma once

#include <uikit/core/assert.hpp>
#include <uikit/core/callback.hpp>
#include <uikit/core/id.hpp>
#include <uikit/core/result.hpp>
#include <uikit/events/signal.hpp>
#include <uikit/events/subscription.hpp>
#include <uikit/red_dot/detail/dot_graph.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory_resource>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace uikit {

class RedDots;
struct SaveSection;

/// The id of a module or a collection. An id from one `RedDots` refers to nothing in another.
using Dot = Id<RedDots>;

inline constexpr int no_switch = -1;
/// Asks for no parent. It differs from the empty id of a failed `find`, which is reported.
inline constexpr Dot no_parent{.index = UINT32_MAX};

struct ModuleOptions {
    int switch_bit = no_switch;  ///< Below `RedDots::max_switches`. Modules may share a switch.
    Dot parent = no_parent;      ///< The collection that the new module joins.
};

struct FlushOptions {
    std::size_t budget = SIZE_MAX;  ///< The most modules to recount. The rest keep their places.
};

/// The event that `RedDots::mark_seen` sends to each module that the player has seen.
struct Seen {};
/// The event that `RedDots::reset` sends, for dot state that the game keeps itself.
struct DotsReset {};

/// What `RedDots::info` says of a node. `name` is valid until the node is removed.
struct DotInfo {
    std::string_view name{};
    bool is_collection = false;
    bool dirty = false;  ///< True for a module that the next flush will recount.
    bool on = true;      ///< False for a module whose switch is off.
    int switch_bit = no_switch;
    std::size_t child_count = 0;
    std::size_t parent_count = 0;
};

/// One reason why a node is lit: a module below it that counts more than 0.
struct LitModule {
    std::vector<Dot> path{};  ///< A shortest way down: the node first, the module last.
    std::int64_t value = 0;
    std::string text{};  ///< `home > bag > gear > upgradable = 2`
};

/// A module whose data changed while nobody marked it dirty.
struct StaleModule {
    Dot module{};
    std::int64_t cached = 0;
    std::int64_t actual = 0;
    std::string text{};  ///< `"mail" was not marked dirty: cached 0, actual 1`
};

/// The graph of one kind of mark, such as red dots or "new" labels, over a whole UI.
///
/// A module counts something. A collection is the sum of the distinct modules below it, however
/// many paths lead to each. Values change only in `flush` and `reset`. Use a graph on one thread.
///
/// A node that does not exist reads as 0. Any other use of it does nothing, and is reported to the
/// assert hook with its name. Counting functions may only read; listeners may do anything.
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

    // Wiring. An edit costs the nodes above and below the one that it changes, whatever else the
    // graph holds.

    /// Adds a module that calls `count` at the next flush, and again whenever it was marked dirty.
    /// A name that is empty or taken is reported, and gives the empty id. A parent or a switch that
    /// does not exist is reported, and the module is added without it.
    Dot add_module(std::string_view name, ModuleOptions options, Counter count);
    Dot add_module(std::string_view name, Counter count);
    /// Adds a module whose value is pushed with `set`.
    Dot add_module(std::string_view name, ModuleOptions options = {});
    /// Adds a collection. A name that is empty or taken is reported, and gives the empty id. A
    /// child that is repeated or does not exist is reported and skipped.
    Dot add_collection(std::string_view name, std::span<const Dot> children);
    Dot add_collection(std::string_view name, std::initializer_list<Dot> children = {});

    /// Makes `collection` count `child`. Refuses a missing node (`not_found`), a repeated edge
    /// (`conflict`), and a cycle (`bad_data`), whose path the error names.
    Result<> link(Dot collection, Dot child);
    /// Removes the edge from `collection` to `child`, and returns whether there was one.
    bool unlink(Dot collection, Dot child);
    /// Removes a node and keeps its children. The node's listeners hear 0 at the next flush, and
    /// end. Removing a node twice is harmless.
    void remove(Dot node);

    /// The node with this name, or the empty id. O(1), and allocates nothing.
    [[nodiscard]] Dot find(std::string_view name) const;
    [[nodiscard]] bool contains(Dot node) const noexcept {
        return graph_.holds(node.index, node.generation);
    }

    // Changes

    /// Has the next flush recount `module`. O(1), and any number of marks cost one recount.
    void mark_dirty(Dot module) {
        if (editable(module, Graph::is_module)) [[likely]] {
            graph_.mark(module.index);
        } else {
            report_bad_mark(module);
        }
    }
    /// Has the next flush recount every module.
    void mark_all_dirty();
    /// Pushes a count to a module that has no counting function. It shows at the next flush.
    void set(Dot module, std::int64_t value);

    /// Forgets the player, for a new game or another account: pushed counts, switches, and all that
    /// this graph's `SeenMarks` and `RowDots` hold. The wiring and the subscriptions stay. Every
    /// node reads 0 until a flush recounts it. Call it before loading the next account's save.
    void reset();
    /// Calls `listener` at the end of each `reset`.
    template <std::same_as<DotsReset> Event, detail::ListenerOf<Event> F>
    Subscription subscribe(F listener, SubscribeOptions options = {}) {
        return resets_.subscribe(std::move(listener), options);
    }

    /// Marks `module` dirty whenever `source` notifies, for as long as both exist. A source is
    /// anything with `subscribe(key..., listener)`. Returns `module`.
    ///
    ///     dots.dirty_on<MailArrived>(mail, bus);
    ///     dots.dirty_on(can_afford, gold);
    template <class... Event, class Source, class... Key>
    Dot dirty_on(Dot module, Source&& source, const Key&... key) {
        if (!UIKIT_EXPECT(editable(module, Graph::is_module), refusal("dirty_on", module)))
            return module;
        const auto mark = [this, module](const auto&...) { mark_dirty(module); };
        if constexpr (sizeof...(Event) == 0) {
            keep_trigger(module, source.subscribe(key..., mark));
        } else {
            keep_trigger(module, source.template subscribe<Event...>(key..., mark));
        }
        return module;
    }

    /// Recounts the dirty modules, updates the collections above those that changed, and then
    /// notifies. Call it once a frame. Inside a listener, it runs after the current notifications.
    ///
    /// With a `budget`, it takes at most that many modules, oldest mark first. The modules that are
    /// dirty when a backlog starts form a round, and a collection keeps its old value until its
    /// modules in that round are recounted. Later marks form the next round, so nothing starves.
    void flush(FlushOptions options = {}) { graph_.flush(options.budget); }
    /// An upper bound on how many modules wait to be recounted.
    [[nodiscard]] std::size_t backlog() const noexcept { return graph_.backlog(); }

    // Reading

    /// The node's count as of the last flush, or 0 if there is no such node. O(1).
    [[nodiscard]] std::int64_t value(Dot node) const noexcept {
        return contains(node) ? graph_.value(node.index) : 0;
    }
    [[nodiscard]] std::int64_t value(std::string_view name) const {
        const Graph::Slot slot = graph_.find(name);
        return slot != Graph::none ? graph_.value(slot) : 0;
    }

    /// Calls `listener` with the node's value now, and once after each flush that changes it. If
    /// there is no such node, that is reported, and the listener hears 0 and ends.
    template <detail::ListenerOf<std::int64_t> F>
    Subscription subscribe(Dot node, F listener) {
        const bool known = UIKIT_EXPECT(editable(node, Graph::is_node), refusal("subscribe", node));
        const std::int64_t first = value(node);
        const Subscription alive = graph_.watch_lifetime();
        detail::call_listener(listener, first);
        if (!known || !alive.active() || !contains(node)) return {};
        return graph_.watchers(node.index, first)
            .subscribe([listener = std::move(listener), last = first](std::int64_t now) mutable {
                if (std::exchange(last, now) != now) detail::call_listener(listener, now);
            });
    }

    // Switches. All start on. A module that is off reads 0 and is never recounted.

    /// Turns a switch on or off, for every module under it, from the next flush.
    void set_switch(int bit, bool on);
    [[nodiscard]] bool switch_on(int bit) const;
    /// The 64 switches from `64 * word` up as a mask, in which a set bit is on.
    [[nodiscard]] std::uint64_t switches(int word = 0) const;
    /// Sets the 64 switches from `64 * word` up. A set bit is on.
    void set_switches(std::uint64_t mask, int word = 0);
    /// Moves a module to another switch, or to `no_switch`.
    void set_switch_bit(Dot module, int bit);
    /// A section that keeps the switches in a `SaveGame`. The graph must outlive the section.
    [[nodiscard]] SaveSection save_section();

    // Seen

    /// Tells each module at or below `node` that the player has seen it, unless its switch is off.
    /// `SeenMarks` and `RowDots` go dark on that; others do what their `Seen` listeners say.
    void mark_seen(Dot node);
    /// Calls `listener` when `mark_seen` reaches `module`. The module is then marked dirty.
    template <std::same_as<Seen> Event, detail::ListenerOf<Event> F>
    Subscription subscribe(Dot module, F listener, SubscribeOptions options = {}) {
        if (!UIKIT_EXPECT(editable(module, Graph::is_module), refusal("subscribe", module)))
            return {};
        return graph_.hooks(module.index).seen.subscribe(std::move(listener), options);
    }

    // Explaining. These allocate, and cost the nodes that they visit.

    /// The lit modules at or below `node`, nearest first.
    [[nodiscard]] std::vector<LitModule> why(Dot node, std::size_t limit = SIZE_MAX) const;
    /// Finds the modules that nobody marked dirty when their data changed, by calling the counting
    /// function of each one that is on and not dirty. Changes nothing.
    [[nodiscard]] std::vector<StaleModule> audit() const;
    /// The graph with its values, in the DOT language.
    [[nodiscard]] std::string to_graphviz() const;

    /// The name and state of a node, or the defaults if there is no such node.
    [[nodiscard]] DotInfo info(Dot node) const;
    /// Every module and collection, in no particular order.
    [[nodiscard]] std::vector<Dot> nodes() const;
    /// The nodes directly below `node`, in no particular order.
    [[nodiscard]] std::vector<Dot> children(Dot node) const;
    /// A number that changes whenever the wiring does, so that a tool knows when to look again.
    [[nodiscard]] std::uint64_t revision() const noexcept { return graph_.revision(); }

    /// In debug mode, hovering a badge shows why it is lit.
    void set_debug(bool on) noexcept { debug_ = on; }
    [[nodiscard]] bool debug() const noexcept { return debug_; }

private:
    friend class DotFile;
    friend class ScopedDot;
    using Graph = detail::DotGraph;

    [[nodiscard]] Dot id(std::uint32_t index) const noexcept {
        return {index, graph_.generation(index)};
    }
    [[nodiscard]] bool editable(Dot node, Graph::Flag kind) const noexcept {
        return graph_.editable(node.index, node.generation, kind);
    }
    /// The report for a `call` on a node that is not `editable`.
    [[nodiscard]] std::string refusal(std::string_view call, Dot node) const;
    [[nodiscard]] bool may_add(std::string_view call, std::string_view name) const;
    Dot announce(Graph::Slot added);
    void report_bad_mark(Dot module) const;
    void keep_trigger(Dot module, Subscription trigger);
    [[nodiscard]] int switch_words_in_use() const noexcept;

    Graph graph_;
    Signal<DotsReset> resets_;
    Signal<Dot> added_;  // for each DotFile
    // An empty id has no name, so a report gives the last name that `find` did not know. Several
    // are kept, newest first, since code often looks for a name just before it adds it.
    struct MissedName {
        std::array<char, 96> text{};
        std::size_t size = 0;
    };
    mutable std::array<MissedName, 4> missed_{};
    bool debug_ = false;
};

/// Removes a node when it is destroyed or assigned over. Keep a `ScopedDot` beside the data that
/// the node's counting function reads. It may outlive its `RedDots`.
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
        return lifetime_.active() && dots_->contains(node_) ? dots_ : nullptr;
    }

private:
    RedDots* dots_ = nullptr;
    Dot node_{};
    Subscription lifetime_;
};

}  // namespace uikit
