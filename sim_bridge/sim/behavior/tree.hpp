#pragma once

#include <sim_bridge/sim/behavior/status.hpp>
#include <uikit/core/random.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace sim_bridge {

namespace detail {
struct TreeProgram;
}

/// One agent's progress through one tree. Keep it in the sim's state. All zeros is an agent that
/// has not started. Any run of at least `TreeShape::cursor_words()` words serves; this is a usual
/// size.
using TreeCursor = std::array<std::uint32_t, 16>;

enum class NodeKind : std::uint8_t {
    action,
    condition,
    sequence,
    selector,
    reactive_sequence,
    reactive_selector,
    parallel,
    random,
    invert,
    repeat,
    retry,
    timeout,
    cooldown,
    wait,
    precondition,
    subtree,
};

/// The kind's key in a tree file.
std::string_view to_string(NodeKind kind) noexcept;

/// A node, as an inspector lists it.
struct TreeNode {
    NodeKind kind = NodeKind::action;
    std::uint32_t depth = 0;  ///< 0 for the root.
    std::string text{};       ///< The file's `label`, or else such as `enemy_within range=8`.
};

/// A tree's nodes and their statuses, whatever its agent's type. A copy shares the tree, and keeps
/// it alive after its `BehaviorTrees` has gone.
class TreeShape {
public:
    explicit TreeShape(std::shared_ptr<const detail::TreeProgram> program) noexcept
        : program_(std::move(program)) {}

    [[nodiscard]] std::string_view name() const noexcept;
    /// Each node before its children, with subtrees written out. Indices here name nodes elsewhere.
    [[nodiscard]] std::span<const TreeNode> nodes() const noexcept;
    [[nodiscard]] std::size_t cursor_words() const noexcept;

    /// Whether a cursor that came from a file can belong to this tree.
    [[nodiscard]] bool accepts(std::span<const std::uint32_t> cursor) const;
    /// What the node last reported in the agent's current pass through the tree. O(nodes).
    [[nodiscard]] NodeStatus status(std::span<const std::uint32_t> cursor, std::size_t node) const;
    /// The ticks left in a running wait or timeout, or in a cooldown. Otherwise empty.
    [[nodiscard]] std::optional<std::uint32_t> ticks_left(std::span<const std::uint32_t> cursor,
                                                          std::size_t node,
                                                          std::uint32_t now) const;

protected:
    NodeStatus tick_agent(void* agent, std::span<std::uint32_t> cursor, std::uint32_t now,
                          uikit::Random& random) const;
    void abort_agent(void* agent, std::span<std::uint32_t> cursor, std::uint32_t now) const;

private:
    std::shared_ptr<const detail::TreeProgram> program_;
};

/// An immutable tree that any number of agents run, on any threads. Running allocates nothing.
///
/// The cursor must stay where it is during a call, so leaves must not grow the array that holds it.
template <class Agent>
class BehaviorTree : public TreeShape {
public:
    using TreeShape::TreeShape;

    /// Runs the agent for the tick `now`. After a success or a failure the next call starts over.
    /// Only `random` nodes draw from `random`.
    NodeStatus tick(Agent& agent, std::span<std::uint32_t> cursor, std::uint32_t now,
                    uikit::Random& random) const {
        return tick_agent(&agent, cursor, now, random);
    }

    /// Ends what is running, with each action's `leave`. Cooldowns keep counting.
    ///
    /// A leaf may abort the very cursor that is being ticked, as when a skill kills its caster. No
    /// further node then starts, and `tick` does the cleaning up and returns `idle`.
    void abort(Agent& agent, std::span<std::uint32_t> cursor, std::uint32_t now) const {
        abort_agent(&agent, cursor, now);
    }
};

}  // namespace sim_bridge
