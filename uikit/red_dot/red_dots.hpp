#pragma once

#include <uikit/core/assert.hpp>
#include <uikit/core/callback.hpp>
#include <uikit/core/id.hpp>
#include <uikit/core/result.hpp>
#include <uikit/events/signal.hpp>
#include <uikit/events/subscription.hpp>
#include <uikit/red_dot/detail/dot_graph.hpp>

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

/// A module or a collection. An id from one graph refers to nothing in another.
using Dot = Id<RedDots>;

inline constexpr int no_switch = -1;

struct ModuleOptions {
    int switch_bit = no_switch;  ///< Below `RedDots::max_switches`. Modules may share one.
    Dot parent{};                ///< A collection to join at once.
};

struct FlushOptions {
    std::size_t budget = SIZE_MAX;  ///< The most modules to recount. The rest keep their places.
};

/// The player has seen a module: see `RedDots::mark_seen`.
struct Seen {};

/// A node as tools see it. `name` is valid until the node is removed.
struct DotInfo {
    std::string_view name{};
    bool is_collection = false;
    bool dirty = false;  ///< A module that waits for a flush.
    bool on = true;      ///< False for a module whose switch is off.
    int switch_bit = no_switch;
    std::size_t child_count = 0;
    std::size_t parent_count = 0;
};

/// One reason why a node is lit.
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

/// One kind of mark, such as red dots or "new" labels, over a whole UI.
///
/// A module counts something. A collection is the sum of the distinct modules below it, however
/// many paths lead to each. Values change only in `flush`. A graph belongs to one thread.
///
/// Counting functions only read: changing the graph from one is a mistake. Listeners may do
/// anything but destroy the graph.
class RedDots {
public:
    /// May return any integer, or a bool. The result is clamped to [0, max_count].
    using Counter = Callback<std::int64_t()>;

    static constexpr std::int64_t max_count = detail::DotGraph::max_count;
    static constexpr int max_switches = 65'536;

    RedDots() : RedDots(std::pmr::get_default_resource()) {}
    /// `memory` must outlive the graph.
    explicit RedDots(std::pmr::memory_resource* memory);
    RedDots(const RedDots&) = delete;
    RedDots& operator=(const RedDots&) = delete;
    ~RedDots();

    // Wiring. Names are unique and not empty. An edit costs the nodes above and below the one that
    // it changes, whatever else the graph holds.

    /// A module that calls `count` at the next flush, and again whenever it was marked dirty.
    Dot add_module(std::string_view name, ModuleOptions options, Counter count);
    Dot add_module(std::string_view name, Counter count);
    /// A module whose value is pushed with `set`.
    Dot add_module(std::string_view name, ModuleOptions options = {});
    Dot add_collection(std::string_view name, std::span<const Dot> children);
    Dot add_collection(std::string_view name, std::initializer_list<Dot> children = {});

    /// Makes `collection` watch `child`. Refuses a repeated edge, and a cycle, naming its path.
    Result<> link(Dot collection, Dot child);
    /// Returns whether there was such an edge.
    bool unlink(Dot collection, Dot child);
    /// Its children stay. Its listeners hear 0 at the next flush, and end. Harmless when repeated.
    void remove(Dot node);

    /// The default id when there is no such node. O(1), and allocates nothing.
    [[nodiscard]] Dot find(std::string_view name) const;
    [[nodiscard]] bool contains(Dot node) const noexcept {
        return graph_.holds(node.index, node.generation);
    }

    // Changes

    /// O(1). Any number of marks cost one recount.
    void mark_dirty(Dot module) {
        if (graph_.markable(module.index, module.generation)) [[likely]] {
            graph_.mark(module.index);
        } else {
            refuse_mark(module);
        }
    }
    /// Recounts every module, as after a change of account.
    void mark_all_dirty();
    /// Gives a module without a counting function its next value.
    void set(Dot module, std::int64_t value);

    /// Marks `module` dirty whenever `source` notifies, for as long as both exist. A source is
    /// anything with `subscribe(key..., listener)`. Returns `module`.
    ///
    ///     dots.dirty_on<MailArrived>(mail, bus);
    ///     dots.dirty_on(can_afford, gold);
    template <class... Event, class Source, class... Key>
    Dot dirty_on(Dot module, Source&& source, const Key&... key) {
        if (!expect_module(module, "dirty_on")) return module;
        const auto mark = [this, module](const auto&...) { mark_dirty(module); };
        if constexpr (sizeof...(Event) == 0) {
            keep(module, source.subscribe(key..., mark));
        } else {
            keep(module, source.template subscribe<Event...>(key..., mark));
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
    /// How many modules wait for a flush, at most.
    [[nodiscard]] std::size_t backlog() const noexcept { return graph_.backlog(); }

    // Reading

    /// As of the last flush; 0 for a node that does not exist. O(1).
    [[nodiscard]] std::int64_t value(Dot node) const noexcept {
        return contains(node) ? graph_.value(node.index) : 0;
    }
    [[nodiscard]] std::int64_t value(std::string_view name) const { return value(find(name)); }

    /// Calls `listener` with the value now, and once after each flush that changes it.
    template <detail::ListenerOf<std::int64_t> F>
    Subscription subscribe(Dot node, F listener) {
        if (!expect_node(node, "subscribe")) return {};
        const std::int64_t first = value(node);
        detail::call_listener(listener, first);
        if (!contains(node)) return {};
        return graph_.watchers(node.index, first)
            .subscribe([listener = std::move(listener), last = first](std::int64_t now) mutable {
                if (std::exchange(last, now) != now) detail::call_listener(listener, now);
            });
    }

    // Switches. All start on. A module that is off reads 0 and is never recounted.

    void set_switch(int bit, bool on);
    [[nodiscard]] bool switch_on(int bit) const;
    /// Switches `64 * word` and up as a mask, in which a set bit is on.
    [[nodiscard]] std::uint64_t switches(int word = 0) const;
    void set_switches(std::uint64_t mask, int word = 0);
    /// Moves a module to another switch, or to `no_switch`.
    void set_switch_bit(Dot module, int bit);
    /// Keeps the switches in a `SaveGame`. The graph must outlive the section.
    [[nodiscard]] SaveSection save_section();

    // Seen

    /// Tells each module at or below `node` that the player has seen it, unless its switch is off.
    /// `SeenMarks` and `RowDots` go dark on that; others do what their `Seen` listeners say.
    void mark_seen(Dot node);
    /// Hears `Seen` for one module, which is then marked dirty.
    template <std::same_as<Seen> Event, detail::ListenerOf<Event> F>
    Subscription subscribe(Dot module, F listener, SubscribeOptions options = {}) {
        if (!expect_module(module, "subscribe")) return {};
        return graph_.hooks(module.index).seen.subscribe(std::move(listener), options);
    }

    // Explaining. These allocate, and cost the nodes that they visit.

    /// The lit modules at or below `node`, nearest first.
    [[nodiscard]] std::vector<LitModule> why(Dot node, std::size_t limit = SIZE_MAX) const;
    /// Calls every counting function whose module is on and not dirty. Changes nothing.
    [[nodiscard]] std::vector<StaleModule> audit() const;
    /// The graph with its values, in the DOT language.
    [[nodiscard]] std::string to_graphviz() const;

    [[nodiscard]] DotInfo info(Dot node) const;
    /// These three are in no particular order.
    [[nodiscard]] std::vector<Dot> nodes() const;
    [[nodiscard]] std::vector<Dot> children(Dot node) const;
    [[nodiscard]] std::vector<Dot> parents(Dot node) const;
    /// Changes whenever the wiring does, so that a tool knows when to look again.
    [[nodiscard]] std::uint64_t revision() const noexcept { return graph_.revision(); }

    /// In debug mode, hovering a badge shows why it is lit.
    void set_debug(bool on) noexcept { debug_ = on; }
    [[nodiscard]] bool debug() const noexcept { return debug_; }

private:
    friend class ScopedDot;

    [[nodiscard]] Dot id(std::uint32_t index) const noexcept {
        return {index, graph_.generation(index)};
    }
    [[nodiscard]] bool expect_writable(std::string_view call) const;
    [[nodiscard]] bool expect_node(Dot node, std::string_view call) const;
    [[nodiscard]] bool expect_module(Dot node, std::string_view call) const;
    [[nodiscard]] bool expect_collection(Dot node, std::string_view call) const;
    [[nodiscard]] bool expect_new_name(std::string_view name, std::string_view call) const;
    [[gnu::cold]] void refuse_mark(Dot module) const;
    void keep(Dot module, Subscription trigger);
    [[nodiscard]] std::vector<Dot> neighbours(
        Dot node, detail::DotGraph::Edges detail::DotGraph::Node::* direction) const;

    detail::DotGraph graph_;
    Signal<int> lifetime_;  // never published: a subscription to it tells that the graph exists
    bool debug_ = false;
};

/// Removes a node when it is destroyed or assigned over. Keep one beside the data that the counting
/// function reads. It may outlive the graph.
class [[nodiscard]] ScopedDot {
public:
    ScopedDot() noexcept = default;
    ScopedDot(RedDots& dots, Dot node);
    ScopedDot(ScopedDot&& other) noexcept = default;
    ScopedDot& operator=(ScopedDot&& other) noexcept;
    ~ScopedDot();

    // NOLINTNEXTLINE(google-explicit-constructor): stands in for its id
    operator Dot() const noexcept { return lifetime_.active() ? node_ : Dot{}; }
    /// The graph, or null once it or the node is gone.
    [[nodiscard]] RedDots* graph() const noexcept {
        return lifetime_.active() && dots_->contains(node_) ? dots_ : nullptr;
    }

private:
    RedDots* dots_ = nullptr;
    Dot node_{};
    Subscription lifetime_;
};

}  // namespace uikit
