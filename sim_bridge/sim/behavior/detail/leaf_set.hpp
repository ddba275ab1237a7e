#pragma once

#include <sim_bridge/sim/behavior/leaf_args.hpp>
#include <sim_bridge/sim/behavior/status.hpp>
#include <uikit/core/callback.hpp>

#include <concepts>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

// Leaves with the agent's type erased, so that trees are loaded and run by compiled code.
namespace sim_bridge::detail {

/// A function of an `Agent&`, kept as a function of its address.
template <class Agent, class R, class... Args>
struct AgentCallback {
    AgentCallback() noexcept = default;
    template <std::invocable<Agent&, Args...> F>
    AgentCallback(F function)  // NOLINT(google-explicit-constructor): stands in for any callable
        : erased([kept = std::move(function)](void* agent, Args... args) -> R {
              return kept(*static_cast<Agent*>(agent), args...);
          }) {}

    uikit::Callback<R(void*, Args...)> erased;
};

using ConditionLeaf = uikit::Callback<bool(void*)>;
using ValueLeaf = uikit::Callback<std::int64_t(void*)>;
struct ActionLeaf {
    uikit::Callback<NodeStatus(void*, const ActionStep&)> tick;
    uikit::Callback<void(void*, const ActionStep&, NodeStatus)> leave;
    std::uint32_t memory_words = 0;
};

template <class Leaf>
struct LeafFactories {
    std::vector<std::string> names;
    std::vector<uikit::Callback<Leaf(LeafArgs&)>> factories;

    void add(std::string name, uikit::Callback<Leaf(LeafArgs&)> factory) {
        for (const std::string& taken : names) {
            if (!UIKIT_EXPECT(taken != name, "Leaves: \"" + name + "\" is registered twice")) {
                return;
            }
        }
        names.push_back(std::move(name));
        factories.push_back(std::move(factory));
    }
};

struct LeafSet {
    LeafFactories<ConditionLeaf> conditions;
    LeafFactories<ActionLeaf> actions;
    LeafFactories<ValueLeaf> values;
};

}  // namespace sim_bridge::detail
