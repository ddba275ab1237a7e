#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace sim_bridge {

/// What a node reports. `idle` is a node that has not run in its tree's current pass, or was
/// aborted; an action never returns it.
enum class NodeStatus : std::uint8_t { idle, running, success, failure };

std::string_view to_string(NodeStatus status) noexcept;

/// An action's progress for the agent that it is running for.
struct ActionStep {
    std::uint32_t node = 0;     ///< The node's index in the tree, to tell two uses apart.
    std::uint32_t elapsed = 0;  ///< Ticks since the action started.
    bool entering = false;      ///< True on its first tick.
    /// The action's `memory_words`, inside the agent's cursor. All 0 on its first tick.
    std::span<std::uint32_t> memory{};
};

}  // namespace sim_bridge
