#include <sim_bridge/sim/behavior/tree.hpp>

#include <sim_bridge/sim/behavior/detail/program.hpp>

namespace sim_bridge {

std::string_view to_string(Status status) noexcept {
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
    if ((cursor[0] & (detail::cursor_busy | detail::cursor_abort_asked)) != 0) return false;
    const std::vector<detail::Instruction>& code = program_->code;
    for (std::uint32_t at = 0; at < code.size(); ++at) {
        std::uint32_t running = 0;
        for (std::uint32_t child = at + 1; child < at + code[at].size; child += code[child].size) {
            if (status(cursor, child) == Status::running) ++running;
        }
        if (running > 0 && status(cursor, at) != Status::running) return false;
        if (running > 1 && code[at].kind != NodeKind::parallel) return false;
    }
    return true;
}

Status TreeShape::status(std::span<const std::uint32_t> cursor, std::size_t node) const {
    if (!UIKIT_EXPECT(cursor.size() >= cursor_words() && node < program_->code.size(),
                      "TreeShape::status: the cursor or the node is not of this tree")) {
        return Status::idle;
    }
    return detail::status_in(cursor.data(), static_cast<std::uint32_t>(node));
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
                           status(cursor, node) == Status::running);
    if (!counting || cursor[timer.word] <= now) return std::nullopt;
    return cursor[timer.word] - now;
}

}  // namespace sim_bridge
