#include <sim_bridge/sim/behavior/detail/program.hpp>

#include <algorithm>

namespace sim_bridge::detail {
namespace {

std::uint64_t words_while_running(const TreeProgram& tree, const Instruction& node) {
    switch (node.kind) {
        case NodeKind::action:
            return std::uint64_t{1} + tree.library->actions[node.operand].memory_words;
        case NodeKind::repeat:
        case NodeKind::retry:
        case NodeKind::timeout:
        case NodeKind::wait: return 1;
        default: return 0;
    }
}

/// Returns the end of the words that the branch uses.
std::uint64_t lay_out_branch(TreeProgram& tree, std::uint32_t at, std::uint64_t first_word) {
    Instruction& node = tree.code[at];
    if (node.kind != NodeKind::cooldown) node.word = static_cast<std::uint32_t>(first_word);
    // A reactive node tries an earlier child while a later one is still running.
    const bool together = node.kind == NodeKind::parallel ||
                          node.kind == NodeKind::reactive_sequence ||
                          node.kind == NodeKind::reactive_selector;
    const std::uint64_t own_end = first_word + words_while_running(tree, node);
    std::uint64_t end = own_end;
    for (std::uint32_t child = at + 1; child < at + node.size; child += tree.code[child].size) {
        end = std::max(end, lay_out_branch(tree, child, together ? end : own_end));
    }
    return end;
}

}  // namespace

void lay_out_cursor(TreeProgram& tree) {
    std::uint32_t word = (status_bit(tree.code.front().size) + 31) / 32;
    for (Instruction& node : tree.code) {
        if (node.kind == NodeKind::cooldown) node.word = word++;
    }
    tree.cursor_words =
        static_cast<std::size_t>(std::min<std::uint64_t>(lay_out_branch(tree, 0, word), forever));
}

}  // namespace sim_bridge::detail
