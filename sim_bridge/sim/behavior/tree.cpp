#include <sim_bridge/sim/behavior/tree.hpp>

#include <sim_bridge/sim/behavior/detail/program.hpp>

namespace sim_bridge {
namespace {

/// What a node that the current pass has reached reported, worked out from the marks of its steps.
NodeStatus reported_by(std::span<const detail::Instruction> code, const std::uint32_t* cursor,
                       std::uint32_t at) {
    const NodeKind kind = code[at].kind;
    if (detail::is_step(kind)) return code[at].mark.in(cursor);
    NodeStatus result = detail::carries_on(kind);
    for (std::uint32_t child = at + 1;
         child < at + code[at].size && result == detail::carries_on(kind);
         child += code[child].size) {
        result = reported_by(code, cursor, child);
    }
    if (kind != NodeKind::invert || result == NodeStatus::idle || result == NodeStatus::running) {
        return result;
    }
    return result == NodeStatus::success ? NodeStatus::failure : NodeStatus::success;
}

}  // namespace

std::string_view to_string(NodeStatus status) noexcept {
    constexpr std::array<std::string_view, 4> names = {"idle", "running", "success", "failure"};
    return names[static_cast<std::size_t>(status)];
}

std::string_view to_string(NodeKind kind) noexcept {
    return detail::node_keys[static_cast<std::size_t>(kind)];
}

std::string_view TreeShape::name() const noexcept {
    return program_->name;
}

std::span<const TreeNode> TreeShape::nodes() const noexcept {
    return program_->nodes;
}

std::size_t TreeShape::cursor_words() const noexcept {
    return program_->cursor_words;
}

bool TreeShape::accepts(std::span<const std::uint32_t> cursor) const {
    if (cursor.size() < cursor_words()) return false;
    const std::vector<detail::Instruction>& code = program_->code;
    if (const std::uint32_t head = cursor[0];
        head > code.size() ||
        (head != 0 && head - 1 != detail::first_running(cursor.data(), 0, head))) {
        return false;
    }
    for (std::uint32_t at = 0; at < code.size(); ++at) {
        std::uint32_t running = 0;
        for (std::uint32_t child = at + 1; child < at + code[at].size; child += code[child].size) {
            const std::uint32_t end = child + code[child].size;
            if (detail::first_running(cursor.data(), child, end) < end) ++running;
        }
        const NodeKind kind = code[at].kind;
        if (code[at].mark.in(cursor.data()) == NodeStatus::running) {
            if (!detail::is_step(kind) || kind == NodeKind::condition) return false;
        } else if (running > 0 && detail::is_step(kind)) {
            return false;
        }
        if (running > 1 && kind != NodeKind::parallel) return false;
    }
    return true;
}

NodeStatus TreeShape::status(std::span<const std::uint32_t> cursor, std::size_t node) const {
    if (!UIKIT_EXPECT(cursor.size() >= cursor_words() && node < program_->code.size(),
                      "TreeShape::status: the cursor or the node is not of this tree")) {
        return NodeStatus::idle;
    }
    const std::vector<detail::Instruction>& code = program_->code;
    std::uint32_t at = 0;
    while (at != node) {
        // The pass has reached a child if the earlier ones carried on. A step clears its children's
        // marks as it starts, so those need no such proof.
        const NodeKind parent = code[at].kind;
        for (++at; at + code[at].size <= node; at += code[at].size) {
            if (!detail::is_step(parent) &&
                reported_by(code, cursor.data(), at) != detail::carries_on(parent)) {
                return NodeStatus::idle;
            }
        }
    }
    return reported_by(code, cursor.data(), at);
}

std::optional<std::uint32_t> TreeShape::ticks_left(std::span<const std::uint32_t> cursor,
                                                   std::size_t node, std::uint32_t now) const {
    if (!UIKIT_EXPECT(cursor.size() >= cursor_words() && node < program_->code.size(),
                      "TreeShape::ticks_left: the cursor or the node is not of this tree")) {
        return std::nullopt;
    }
    const detail::Instruction& timer = program_->code[node];
    const bool counting = timer.kind == NodeKind::cooldown ||
                          ((timer.kind == NodeKind::wait || timer.kind == NodeKind::timeout) &&
                           timer.mark.in(cursor.data()) == NodeStatus::running);
    if (!counting || cursor[timer.word] <= now) return std::nullopt;
    return cursor[timer.word] - now;
}

}  // namespace sim_bridge
