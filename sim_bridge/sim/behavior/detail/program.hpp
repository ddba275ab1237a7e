#pragma once

#include <sim_bridge/sim/behavior/detail/cursor.hpp>
#include <sim_bridge/sim/behavior/detail/leaf_set.hpp>
#include <sim_bridge/sim/behavior/tree.hpp>

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// A loaded tree, as a jump table.
//
// Sequences, selectors, inverts, preconditions and subtrees only decide what comes next, so they
// never run. The other nodes are *steps*, and each knows which step follows its success and which
// its failure. The root and each child of a step begin a *strand*: a run of steps, of which at most
// one is running. Jumps stay within a strand, and only go forward.
namespace sim_bridge::detail {

/// In the order of `NodeKind`.
inline constexpr std::array<std::string_view, 16> node_keys = {"action",
                                                               "condition",
                                                               "sequence",
                                                               "selector",
                                                               "reactive_sequence",
                                                               "reactive_selector",
                                                               "parallel",
                                                               "random",
                                                               "invert",
                                                               "repeat",
                                                               "retry",
                                                               "timeout",
                                                               "cooldown",
                                                               "wait",
                                                               "precondition",
                                                               "subtree"};

inline constexpr std::uint32_t forever = 0xFFFF'FFFF;

constexpr bool is_reactive(NodeKind kind) noexcept {
    return kind == NodeKind::reactive_sequence || kind == NodeKind::reactive_selector;
}

constexpr bool is_step(NodeKind kind) noexcept {
    return kind != NodeKind::sequence && kind != NodeKind::selector && !is_reactive(kind) &&
           kind != NodeKind::invert && kind != NodeKind::precondition && kind != NodeKind::subtree;
}

/// The result of a child that sends a node that is no step on to its next child. A precondition is
/// its check and its child in sequence, and a subtree a sequence of one.
constexpr NodeStatus carries_on(NodeKind kind) noexcept {
    const bool selects = kind == NodeKind::selector || kind == NodeKind::reactive_selector;
    return selects ? NodeStatus::failure : NodeStatus::success;
}

/// A jump to here, plus a `NodeStatus`, leaves the strand with that result. It is past every node.
inline constexpr std::uint32_t strand_exit = 0x100'0000;

constexpr std::uint32_t exit_with(NodeStatus result) noexcept {
    return strand_exit + static_cast<std::uint32_t>(result);
}

/// The earlier children of a reactive node, which run again before a later one resumes: the steps
/// from `first` up to `end`. Both are 0 when there are none.
struct Recheck {
    std::uint32_t first = 0;
    std::uint32_t end = 0;
};

/// One node. Its first child follows it, and its next sibling is `size` further on.
struct Instruction {
    NodeKind kind = NodeKind::action;
    bool computed = false;      ///< `operand` is the index of a value leaf.
    bool leaves_first = false;  ///< It holds an action whose `leave` must precede a takeover.
    std::uint32_t size = 1;
    /// A leaf's index, a duration, a count, the successes that a parallel needs, or a random
    /// node's total weight.
    std::uint32_t operand = 0;
    std::uint32_t weight = 0;  ///< As the child of a random node.
    std::uint32_t word = 0;    ///< Its first word in the cursor.

    std::uint32_t first_step = 0;  ///< Itself, for a step.
    std::uint32_t on_success = exit_with(NodeStatus::success);
    std::uint32_t on_failure = exit_with(NodeStatus::failure);
    /// Of the nearest reactive node above it in its strand that has one. The step at `first` holds
    /// that of the next one up.
    Recheck recheck{};
    Mark mark{0};
    const ConditionLeaf* condition = nullptr;
    const ActionLeaf* action = nullptr;
};

struct TreeLibrary;

struct TreeProgram {
    const TreeLibrary* library = nullptr;
    std::string name;
    std::vector<Instruction> code;
    std::vector<TreeNode> nodes;
    std::size_t cursor_words = 0;
};

struct TreeLibrary {
    std::vector<TreeProgram> trees;
    std::vector<ConditionLeaf> conditions;
    std::vector<ActionLeaf> actions;
    std::vector<ValueLeaf> values;
};

/// Fills in each instruction's `word`, and `cursor_words`.
void lay_out_cursor(TreeProgram& tree);
/// Fills in the jumps and the leaves, once the library has all its leaves.
void link(TreeProgram& tree, bool leave_before_start);

}  // namespace sim_bridge::detail
