#include <sim_bridge/sim/behavior/detail/program.hpp>
#include <sim_bridge/sim/behavior/tree.hpp>
#include <uikit/core/compiler_hints.hpp>

#include <algorithm>
#include <limits>

namespace sim_bridge {
namespace {

using detail::Instruction;

/// One call of one tree for one agent. detail/program.hpp explains steps and strands.
///
/// Most ticks ask a few conditions and find a step that is still running. That path is inlined
/// into one function, and the starting of steps is kept out of it.
class TreeRun {
public:
    TreeRun(const detail::TreeProgram& tree, void* agent, std::uint32_t* cursor, std::uint32_t now,
            uikit::Random* random) noexcept
        : code_(tree.code.data()),
          tree_(tree),
          agent_(agent),
          cursor_(cursor),
          now_(now),
          random_(random) {
        cursor_[0] = detail::cursor_busy;
    }
    TreeRun(const TreeRun&) = delete;
    TreeRun& operator=(const TreeRun&) = delete;
    ~TreeRun() { cursor_[0] = next_head_; }

    /// `head` is what the cursor's head word was.
    UIKIT_ALWAYS_INLINE NodeStatus tick(std::uint32_t head) {
        const NodeStatus result = head - 1 < code_->size ? resume(head - 1) : run(0);
        if (abort_asked()) [[unlikely]] {
            abort(0, end_of(0));
            return NodeStatus::idle;
        }
        if (result == NodeStatus::running) next_head_ = last_running_ + 1;
        return result;
    }

    /// Later branches end first, as destructors do. A node turns idle just before its own `leave`,
    /// so if that throws, another abort picks up from there.
    void abort(std::uint32_t first, std::uint32_t end) {
        for (std::uint32_t at = end; at-- > first;) {
            if (mark(at) != NodeStatus::running) continue;
            set(at, NodeStatus::idle);
            const detail::ActionLeaf* leaf = code_[at].action;
            if (leaf != nullptr && leaf->leave) {
                leaf->leave(agent_, step_of(code_[at], at, false), NodeStatus::idle);
            }
        }
    }

private:
    [[nodiscard]] NodeStatus mark(std::uint32_t at) const { return code_[at].mark.in(cursor_); }
    [[nodiscard]] std::uint32_t end_of(std::uint32_t at) const { return at + code_[at].size; }
    [[nodiscard]] std::uint32_t& word_of(std::uint32_t at) const { return cursor_[code_[at].word]; }
    [[nodiscard]] bool abort_asked() const { return cursor_[0] == detail::cursor_abort_asked; }
    [[nodiscard]] bool is_running(std::uint32_t branch) const {
        return detail::first_running(cursor_, branch, end_of(branch)) < end_of(branch);
    }

    NodeStatus set(std::uint32_t at, NodeStatus value) {
        code_[at].mark.set(cursor_, value);
        return value;
    }

    static std::uint32_t after(const Instruction& step, NodeStatus result) {
        return result == NodeStatus::success ? step.on_success : step.on_failure;
    }

    /// Resumes a strand, or starts it afresh.
    NodeStatus run(std::uint32_t root) {
        const std::uint32_t running = detail::first_running(cursor_, root, end_of(root));
        return running < end_of(root) ? resume(running) : run_from(code_[root].first_step);
    }

    /// First come the earlier children of the reactive nodes above the step. If they lead anywhere
    /// but back to it, it is aborted.
    UIKIT_ALWAYS_INLINE NodeStatus resume(std::uint32_t running) {
        const Instruction& node = code_[running];
        if (node.recheck.end != 0) {
            bool changed = false;
            const std::uint32_t at = node.leaves_first
                                         ? recheck_leaving_first(node.recheck, running, changed)
                                         : recheck(node.recheck);
            if (at != node.recheck.end || (changed && mark(running) != NodeStatus::running))
                [[unlikely]] {
                // A whole abort is left to `tick`, which keeps the order of the branches.
                if (!abort_asked()) abort(running, end_of(running));
                return run_from(at);
            }
        }
        if (abort_asked()) return NodeStatus::running;
        const NodeStatus result = continue_step(node, running, false);
        if (result != NodeStatus::running) return run_from(after(node, result));
        last_running_ = running;
        return result;
    }

    /// Runs those of the reactive nodes further up, and then `part`. Returns where they lead.
    UIKIT_ALWAYS_INLINE std::uint32_t recheck(const detail::Recheck& part) {
        if (const detail::Recheck& outer = code_[part.first].recheck; outer.end != 0) [[unlikely]] {
            if (const std::uint32_t at = recheck_outer(outer); at != outer.end) return at;
        }
        std::uint32_t at = take_step(part.first);
        while (at < part.end) at = take_step(at);
        return at;
    }
    UIKIT_NOINLINE std::uint32_t recheck_outer(const detail::Recheck& part) {
        return recheck(part);
    }

    /// As `recheck`. Once a step answers otherwise than in the last tick, or a cooldown runs out,
    /// `running` is aborted before anything but a condition starts. An action that is tried every
    /// tick does not disturb it.
    UIKIT_NOINLINE std::uint32_t recheck_leaving_first(const detail::Recheck& part,
                                                       std::uint32_t running, bool& changed) {
        if (const detail::Recheck& outer = code_[part.first].recheck; outer.end != 0) {
            if (const std::uint32_t at = recheck_leaving_first(outer, running, changed);
                at != outer.end)
                return at;
        }
        std::uint32_t next = part.first;
        while (next < part.end) {
            const std::uint32_t at = next;
            const bool is_cooldown = code_[at].kind == NodeKind::cooldown;
            const bool starts =
                is_cooldown ? now_ >= word_of(at) : code_[at].kind != NodeKind::condition;
            changed = changed || (is_cooldown && now_ == word_of(at));
            if (changed && starts && !abort_asked()) abort(running, end_of(running));
            const NodeStatus before = mark(at);
            next = take_step(at);
            changed = changed || mark(at) != before;
        }
        return next;
    }

    UIKIT_NOINLINE NodeStatus run_from(std::uint32_t at) {
        while (at < detail::strand_exit) at = take_step(at);
        return static_cast<NodeStatus>(at - detail::strand_exit);
    }

    /// Returns where it leads.
    UIKIT_ALWAYS_INLINE std::uint32_t take_step(std::uint32_t at) {
        const Instruction& node = code_[at];
        if (node.kind != NodeKind::condition || abort_asked()) [[unlikely]] {
            return start_step(at);
        }
        if ((*node.condition)(agent_)) {
            node.mark.set(cursor_, NodeStatus::success);
            return node.on_success;
        }
        node.mark.set(cursor_, NodeStatus::failure);
        return node.on_failure;
    }

    UIKIT_NOINLINE std::uint32_t start_step(std::uint32_t at) {
        const Instruction& node = code_[at];
        if (abort_asked()) return detail::exit_with(unwind(at));
        const bool entering = mark(at) != NodeStatus::running;
        set(at, NodeStatus::running);
        const NodeStatus result = continue_step(node, at, entering);
        if (result != NodeStatus::running) return after(node, result);
        last_running_ = at;
        return detail::exit_with(result);
    }

    UIKIT_ALWAYS_INLINE NodeStatus continue_step(const Instruction& node, std::uint32_t at,
                                                 bool entering) {
        if (node.kind == NodeKind::action) return run_action(node, at, entering);
        if (node.kind == NodeKind::wait) {
            return time_is_up(node, entering) ? set(at, NodeStatus::success) : NodeStatus::running;
        }
        return run_branch(at, entering);
    }

    /// Once an abort is asked for, every step reports `running`, which unwinds to `tick`.
    NodeStatus unwind(std::uint32_t at) {
        if (mark(at) != NodeStatus::running) detail::clear_marks(cursor_, at, end_of(at));
        return NodeStatus::running;
    }

    UIKIT_ALWAYS_INLINE NodeStatus run_action(const Instruction& node, std::uint32_t at,
                                              bool entering) {
        const detail::ActionLeaf& leaf = *node.action;
        if (entering) {
            cursor_[node.word] = now_;
            std::fill_n(&cursor_[node.word] + 1, leaf.memory_words, 0U);
        }
        const ActionStep step = step_of(node, at, entering);
        NodeStatus result = leaf.tick(agent_, step);
        if (result == NodeStatus::running) return result;
        if (!UIKIT_EXPECT(result != NodeStatus::idle,
                          "the action \"" + tree_.nodes[at].text +
                              "\" returned NodeStatus::idle, which counts as failure")) {
            result = NodeStatus::failure;
        }
        node.mark.set(cursor_, result);
        if (leaf.leave) leaf.leave(agent_, step, result);
        return abort_asked() ? unwind(at) : result;
    }

    [[nodiscard]] ActionStep step_of(const Instruction& node, std::uint32_t at,
                                     bool entering) const {
        std::uint32_t* words = cursor_ + node.word;
        return {at, now_ - words[0], entering, {words + 1, node.action->memory_words}};
    }

    UIKIT_NOINLINE NodeStatus run_branch(std::uint32_t at, bool entering) {
        if (entering) detail::clear_marks(cursor_, at + 1, end_of(at));
        return set(at, branch_result(at, entering));
    }

    NodeStatus branch_result(std::uint32_t at, bool entering) {
        switch (code_[at].kind) {
            case NodeKind::parallel: return run_parallel(at);
            case NodeKind::random: return run_random(at);
            case NodeKind::repeat: return run_loop(at, NodeStatus::success, entering);
            case NodeKind::retry: return run_loop(at, NodeStatus::failure, entering);
            case NodeKind::timeout: return with_timeout(at, entering);
            case NodeKind::cooldown: return with_cooldown(at, entering);
            default: return NodeStatus::failure;  // only a cursor that `accepts` refuses leads here
        }
    }

    /// A child that has ended keeps its result as its mark, whether or not it is a step.
    NodeStatus run_parallel(std::uint32_t at) {
        const std::uint32_t needed = code_[at].operand;
        const std::uint32_t end = end_of(at);
        std::uint32_t succeeded = 0;
        std::uint32_t possible = 0;
        for (std::uint32_t child = at + 1; child < end; child = end_of(child)) {
            if (mark(child) == NodeStatus::success) ++succeeded;
            if (mark(child) != NodeStatus::failure) ++possible;
        }
        const auto open = [&] { return succeeded < needed && possible >= needed; };
        for (std::uint32_t child = at + 1; child < end && open(); child = end_of(child)) {
            if (mark(child) == NodeStatus::success || mark(child) == NodeStatus::failure) continue;
            const NodeStatus result = run(child);
            if (abort_asked()) return NodeStatus::running;
            if (result != NodeStatus::running) set(child, result);
            if (result == NodeStatus::success) ++succeeded;
            if (result == NodeStatus::failure) --possible;
        }
        if (open()) return NodeStatus::running;
        abort(at + 1, end);
        return succeeded >= needed ? NodeStatus::success : NodeStatus::failure;
    }

    NodeStatus run_random(std::uint32_t at) {
        for (std::uint32_t child = at + 1; child < end_of(at); child = end_of(child)) {
            if (is_running(child)) return run(child);
        }
        std::uint32_t child = at + 1;
        for (std::uint64_t draw = random_->below(code_[at].operand); draw >= code_[child].weight;
             child = end_of(child)) {
            draw -= code_[child].weight;
        }
        return run(child);
    }

    /// At most one round starts in a tick, so an endless loop of instant rounds cannot hang.
    NodeStatus run_loop(std::uint32_t at, NodeStatus carry_on, bool entering) {
        std::uint32_t& rounds_left = word_of(at);
        if (entering) rounds_left = amount_of(code_[at]);
        for (bool may_start = true; rounds_left != 0;) {
            if (!may_start) return NodeStatus::running;
            may_start = is_running(at + 1);
            const NodeStatus result = run(at + 1);
            if (result != carry_on) return result;
            if (rounds_left != detail::forever) --rounds_left;
        }
        return carry_on;
    }

    NodeStatus with_timeout(std::uint32_t at, bool entering) {
        if (!time_is_up(code_[at], entering)) return run(at + 1);
        abort(at + 1, end_of(at));
        return NodeStatus::failure;
    }

    NodeStatus with_cooldown(std::uint32_t at, bool entering) {
        if (!entering) return run(at + 1);
        if (now_ < word_of(at)) return NodeStatus::failure;
        const std::uint32_t ready = deadline_of(code_[at]);
        const NodeStatus result = run(at + 1);
        if (result != NodeStatus::failure) word_of(at) = ready;
        return result;
    }

    bool time_is_up(const Instruction& node, bool entering) {
        if (entering) cursor_[node.word] = deadline_of(node);
        return now_ >= cursor_[node.word];
    }

    [[nodiscard]] std::uint32_t deadline_of(const Instruction& node) const {
        return now_ + std::min(amount_of(node), detail::forever - now_);
    }

    [[nodiscard]] std::uint32_t amount_of(const Instruction& node) const {
        if (!node.computed) return node.operand;
        return static_cast<std::uint32_t>(
            std::clamp<std::int64_t>(tree_.library->values[node.operand](agent_), 0,
                                     std::numeric_limits<std::int32_t>::max()));
    }

    const Instruction* code_;
    const detail::TreeProgram& tree_;
    void* agent_;
    std::uint32_t* cursor_;
    std::uint32_t now_;
    uikit::Random* random_;
    std::uint32_t last_running_ = 0;  // an outer strand reports after its inner ones
    std::uint32_t next_head_ = 0;
};

UIKIT_COLD void report_small_cursor(const detail::TreeProgram& tree) {
    UIKIT_MISTAKE("the cursor is too small for the tree \"" + tree.name +
                  "\": set TreeOptions::cursor_words to its size");
}

bool cursor_fits(const detail::TreeProgram& tree, std::span<const std::uint32_t> cursor) {
    if (cursor.size() >= tree.cursor_words) return true;
    report_small_cursor(tree);
    return false;
}

}  // namespace

NodeStatus TreeShape::tick_agent(void* agent, std::span<std::uint32_t> cursor, std::uint32_t now,
                                 uikit::Random& random) const {
    if (!cursor_fits(*program_, cursor) ||
        !UIKIT_EXPECT(cursor[0] < detail::cursor_busy,
                      "BehaviorTree::tick: a leaf ticked the cursor that is running it")) {
        return NodeStatus::idle;
    }
    const std::uint32_t head = cursor[0];
    return TreeRun(*program_, agent, cursor.data(), now, &random).tick(head);
}

void TreeShape::abort_agent(void* agent, std::span<std::uint32_t> cursor, std::uint32_t now) const {
    if (!cursor_fits(*program_, cursor)) return;
    if (cursor[0] >= detail::cursor_busy) {
        cursor[0] = detail::cursor_abort_asked;
    } else {
        TreeRun(*program_, agent, cursor.data(), now, nullptr)
            .abort(0, program_->code.front().size);
    }
}

}  // namespace sim_bridge
