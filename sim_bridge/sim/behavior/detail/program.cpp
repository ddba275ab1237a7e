#include <sim_bridge/sim/behavior/detail/program.hpp>

#include <algorithm>
#include <utility>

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
    const bool together = node.kind == NodeKind::parallel || is_reactive(node.kind);
    const std::uint64_t own_end = first_word + words_while_running(tree, node);
    std::uint64_t end = own_end;
    for (std::uint32_t child = at + 1; child < at + node.size; child += tree.code[child].size) {
        end = std::max(end, lay_out_branch(tree, child, together ? end : own_end));
    }
    return end;
}

/// Where a branch leads, and what runs before it resumes.
struct Surroundings {
    std::uint32_t on_success = exit_with(NodeStatus::success);
    std::uint32_t on_failure = exit_with(NodeStatus::failure);
    Recheck recheck{};
};

void link_branch(std::vector<Instruction>& code, std::uint32_t at, Surroundings around) {
    Instruction& node = code[at];
    const std::uint32_t end = at + node.size;
    if (is_step(node.kind)) {
        node.on_success = around.on_success;
        node.on_failure = around.on_failure;
        node.recheck = around.recheck;
        for (std::uint32_t child = at + 1; child < end; child += code[child].size) {
            link_branch(code, child, {});
        }
        return;
    }
    if (node.kind == NodeKind::invert) std::swap(around.on_success, around.on_failure);
    for (std::uint32_t child = at + 1; child < end; child += code[child].size) {
        Surroundings own = around;
        if (const std::uint32_t sibling = child + code[child].size; sibling < end) {
            (carries_on(node.kind) == NodeStatus::success ? own.on_success : own.on_failure) =
                code[sibling].first_step;
        }
        if (is_reactive(node.kind) && child != at + 1) {
            own.recheck = {node.first_step, code[child].first_step};
        }
        link_branch(code, child, own);
    }
}

}  // namespace

void lay_out_cursor(TreeProgram& tree) {
    std::uint32_t word = (mark_bit(tree.code.front().size) + 31) / 32;
    for (Instruction& node : tree.code) {
        if (node.kind == NodeKind::cooldown) node.word = word++;
    }
    tree.cursor_words =
        static_cast<std::size_t>(std::min<std::uint64_t>(lay_out_branch(tree, 0, word), forever));
}

void link(TreeProgram& tree, bool leave_before_start) {
    const TreeLibrary& library = *tree.library;
    for (std::uint32_t at = tree.code.front().size; at-- > 0;) {
        Instruction& node = tree.code[at];
        node.mark = Mark(at);
        node.first_step = is_step(node.kind) ? at : tree.code[at + 1].first_step;
        if (node.kind == NodeKind::condition) node.condition = &library.conditions[node.operand];
        if (node.kind == NodeKind::action) node.action = &library.actions[node.operand];
        node.leaves_first = leave_before_start && node.action != nullptr && node.action->leave;
        for (std::uint32_t child = at + 1; child < at + node.size; child += tree.code[child].size) {
            node.leaves_first = node.leaves_first || tree.code[child].leaves_first;
        }
    }
    link_branch(tree.code, 0, {});
}

}  // namespace sim_bridge::detail
