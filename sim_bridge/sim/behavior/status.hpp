#pragma once

#include <cstdint>
#include <span>
#include <string_view>

// Threads: plain values, which any thread may use.

namespace sim_bridge {

/// What a node reports. `idle` is a node that has not run in its tree's current pass, or was
/// aborted; an action never returns it.
enum class NodeStatus : std::uint8_t { idle, running, success, failure };

std::string_view to_string(NodeStatus status) noexcept;

/// Where an action stands for the agent that it is called for.
struct ActionStep {
    std::uint32_t node = 0;     ///< Its index in the tree, which tells two uses of one leaf apart.
    std::uint32_t elapsed = 0;  ///< Ticks since it started.
    bool entering = false;      ///< True on its first tick.
    /// The words that it asked for, inside the agent's cursor. All 0 on its first tick.
    std::span<std::uint32_t> memory{};
};

}  // namespace sim_bridge
