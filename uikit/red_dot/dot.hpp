#pragma once

#include <uikit/core/id.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// What the calls of `RedDots` take and give. These are plain values, which any thread may use.

namespace uikit {

class RedDots;

/// The id of a module or a collection. An id from one `RedDots` refers to nothing in another.
using Dot = Id<RedDots>;

inline constexpr int no_switch = -1;
/// Asks for no parent. It differs from the empty id of a failed `find`, which is reported.
inline constexpr Dot no_parent{.index = UINT32_MAX};

/// What a lit module means to the player. A higher kind outranks a lower one, and a game may add
/// its own between these: `constexpr uikit::DotKind upgrade{50};`.
enum class DotKind : std::uint8_t {
    plain = 0,
    fresh = 100,  ///< "New".
    reward = 200,
};

/// What a collection counts as to the collections above it.
enum class Combine : std::uint8_t {
    sum,  ///< As the modules below it.
    any,  ///< As one module, which counts 1 of the collection's top kind while anything is lit.
};

struct ModuleOptions {
    int switch_bit = no_switch;  ///< Below `RedDots::max_switches`. Nodes may share a switch.
    Dot parent = no_parent;      ///< The collection that the new module joins.
    DotKind kind = DotKind::plain;
    int order = 0;                      ///< Among its siblings, `first_lit` takes the lowest.
    std::optional<std::int64_t> tag{};  ///< The game's own number, which `first_lit` gives back.
    /// While this is false, the module reads 0 and its counting function is not called. It depends
    /// on what it reads, as a counting function does.
    std::function<bool()> when{};
};

/// As `ModuleOptions`. While its switch is off or `when` is false, a collection reads 0 and passes
/// nothing up. The nodes below it keep their own values.
struct CollectionOptions {
    int switch_bit = no_switch;
    Dot parent = no_parent;
    Combine combine = Combine::sum;
    int order = 0;
    std::optional<std::int64_t> tag{};
    std::function<bool()> when{};
};

struct FlushOptions {
    std::size_t budget = SIZE_MAX;  ///< The most modules to recount. The rest keep their places.
};

/// The event that `RedDots::mark_seen` sends to each module that the player has seen.
struct Seen {
    /// Every module with a listener that this call reaches, for those that can be cleared together.
    std::span<const Dot> modules{};
};
/// The event that `RedDots::reset` sends, for dot state that the game keeps itself.
struct DotsReset {};

/// What a node's badge shows: the highest kind that is lit, and that kind's count. False if dark.
struct DotTop {
    DotKind kind = DotKind::plain;
    std::int64_t count = 0;

    explicit operator bool() const noexcept { return count > 0; }
    friend bool operator==(const DotTop&, const DotTop&) = default;
};

/// Where a tap on a lit node should lead. False if the node is dark.
struct DotTarget {
    Dot module{};
    /// The module's tag, or else that of the last collection with one on the way down, or else 0.
    std::int64_t tag = 0;

    explicit operator bool() const noexcept { return static_cast<bool>(module); }
};

/// What `RedDots::info` says of a node. `name` is valid until the node is removed.
struct DotInfo {
    std::string_view name{};
    bool is_collection = false;
    bool dirty = false;  ///< True if the next flush will recount the node, or test its condition.
    bool on = true;      ///< False while the node's switch is off.
    bool open = true;    ///< False while the node's switch is off or its condition is false.
    bool forced = false;
    int switch_bit = no_switch;
    std::int64_t value = 0;
    DotKind kind = DotKind::plain;  ///< A module's own kind, or a collection's top kind.
    Combine combine = Combine::sum;
    std::size_t child_count = 0;
    std::size_t parent_count = 0;
};

/// One answer of `RedDots::why`: a module that lights a node, or a closed node that darkens it.
struct DotReason {
    std::vector<Dot> path{};  ///< A shortest way down: the node first, the reason last.
    std::int64_t value = 0;   ///< 0 for a closed node.
    /// `home > bag > upgradable = 2`, or `home > shop is closed: switch 3 is off`
    std::string text{};
};

/// One fault that `RedDots::audit` found.
struct DotFault {
    enum class Kind {
        stale,         ///< Data that the kit cannot see changed, and nobody marked the node dirty.
        unknown_name,  ///< A widget, a pushed count or a wiring file waits for a node of this name.
        not_shown,     ///< The module is lit, and no menu leads to it.
    };

    Kind kind = Kind::stale;
    std::string name{};
    Dot module{};             ///< Empty for an unknown name.
    std::int64_t cached = 0;  ///< The module's value, or 1 if a collection's condition was true.
    std::int64_t actual = 0;  ///< What its function says now.
    std::string text{};       ///< `"mail" was not marked dirty: cached 0, actual 1`
};

/// One change of a node, from `RedDots::history`.
struct DotChange {
    std::uint64_t flush = 0;  ///< Which flush showed it, counted from when recording began.
    std::int64_t before = 0;
    std::int64_t after = 0;
    DotKind kind = DotKind::plain;  ///< The top kind afterwards.
    std::string cause{};            ///< The name of the data that changed, or of the call.
    std::string origin{};           ///< The node that the cause acted on: this one or one below.
    std::size_t others = 0;         ///< How many more changes from below came in that flush.
};

}  // namespace uikit
