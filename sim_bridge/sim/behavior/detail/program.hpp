#pragma once

#include <sim_bridge/sim/behavior/detail/leaf_set.hpp>
#include <sim_bridge/sim/behavior/tree.hpp>

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

// A loaded tree, and the layout of a cursor for it:
//
//     2 flag bits, 2 status bits a node | a word for each cooldown | words of running nodes
//
// Branches that never run at the same time share their words.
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

inline constexpr std::uint32_t cursor_busy = 1;
inline constexpr std::uint32_t cursor_abort_asked = 2;
inline constexpr std::uint32_t forever = 0xFFFF'FFFF;

constexpr std::uint32_t status_bit(std::uint32_t node) noexcept {
    return 2 * node + 2;
}

constexpr Status status_in(const std::uint32_t* cursor, std::uint32_t node) noexcept {
    return static_cast<Status>(cursor[status_bit(node) / 32] >> status_bit(node) % 32 & 3U);
}

/// One node. Its first child follows it, and its next sibling is `size` further on.
struct Instruction {
    NodeKind kind = NodeKind::action;
    bool computed = false;  ///< `operand` is the index of a value leaf.
    std::uint32_t size = 1;
    /// A leaf's index, a duration, a count, the successes that a parallel needs, or a random
    /// node's total weight.
    std::uint32_t operand = 0;
    std::uint32_t weight = 0;  ///< As the child of a random node.
    std::uint32_t word = 0;    ///< Its first word in the cursor.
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
    std::map<std::string, std::size_t, std::less<>> by_name;
    std::vector<ConditionLeaf> conditions;
    std::vector<ActionLeaf> actions;
    std::vector<ValueLeaf> values;
};

/// Fills in each instruction's `word`, and `cursor_words`.
void lay_out_cursor(TreeProgram& tree);

}  // namespace sim_bridge::detail
