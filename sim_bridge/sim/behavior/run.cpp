#include <sim_bridge/sim/behavior/detail/program.hpp>
#include <sim_bridge/sim/behavior/tree.hpp>

#include <algorithm>
#include <limits>

namespace sim_bridge {
namespace {

/// One call of one tree for one agent.
///
/// A branch's statuses are idle when it starts. So a composite needs no index of its current child:
/// the children that have a result are done.
class TreeRun {
public:
    TreeRun(const detail::TreeProgram& tree, void* agent, std::uint32_t* cursor, std::uint32_t now,
            uikit::Random* random) noexcept
        : code_(tree.code.data()),
          library_(*tree.library),
          agent_(agent),
          cursor_(cursor),
          now_(now),
          random_(random) {
        cursor_[0] |= detail::cursor_busy;
    }
    TreeRun(const TreeRun&) = delete;
    TreeRun& operator=(const TreeRun&) = delete;
    ~TreeRun() { cursor_[0] &= ~(detail::cursor_busy | detail::cursor_abort_asked); }

    Status tick() {
        const Status result = run_again(0);
        if (!abort_asked()) return result;
        abort(0, end_of(0));
        return Status::idle;
    }

    /// Later branches end first, as destructors do. A node turns idle just before its own `leave`,
    /// so if that throws, another abort picks up from there.
    void abort(std::uint32_t first, std::uint32_t end) {
        for (std::uint32_t at = end; at-- > first;) {
            if (status(at) != Status::running) continue;
            set(at, Status::idle);
            if (code_[at].kind != NodeKind::action) continue;
            const detail::ActionLeaf& leaf = library_.actions[code_[at].operand];
            if (leaf.leave) leaf.leave(agent_, step_of(at, leaf, false), Status::idle);
        }
    }

private:
    [[nodiscard]] Status status(std::uint32_t at) const { return detail::status_in(cursor_, at); }
    [[nodiscard]] std::uint32_t end_of(std::uint32_t at) const { return at + code_[at].size; }
    [[nodiscard]] std::uint32_t& word_of(std::uint32_t at) const { return cursor_[code_[at].word]; }
    [[nodiscard]] bool abort_asked() const {
        return (cursor_[0] & detail::cursor_abort_asked) != 0;
    }

    Status set(std::uint32_t at, Status value) {
        const std::uint32_t bit = detail::status_bit(at);
        std::uint32_t& word = cursor_[bit / 32];
        word = (word & ~(3U << bit % 32)) | static_cast<std::uint32_t>(value) << bit % 32;
        return value;
    }

    void clear(std::uint32_t first, std::uint32_t end) {
        const std::uint32_t end_bit = detail::status_bit(end);
        for (std::uint32_t bit = detail::status_bit(first); bit < end_bit;) {
            const std::uint32_t count = std::min(32 - bit % 32, end_bit - bit);
            cursor_[bit / 32] &= ~(0xFFFF'FFFFU >> (32 - count) << bit % 32);
            bit += count;
        }
    }

    /// Resumes a running branch, or starts it afresh.
    Status run_again(std::uint32_t at) {
        if (code_[at].size > 1 && status(at) != Status::running) clear(at, end_of(at));
        return run(at);
    }

    Status run(std::uint32_t at) {
        const detail::Instruction& node = code_[at];
        if (node.kind == NodeKind::condition) {
            const bool holds = library_.conditions[node.operand](agent_);
            return set(at, holds ? Status::success : Status::failure);
        }
        return node.kind == NodeKind::action ? run_action(at) : run_branch(at);
    }

    // Once an abort is asked for, every node reports `running`, which unwinds to `tick`.
    Status run_action(std::uint32_t at) {
        if (abort_asked()) return Status::running;
        const detail::ActionLeaf& leaf = library_.actions[code_[at].operand];
        const bool entering = status(at) != Status::running;
        if (entering) {
            set(at, Status::running);
            word_of(at) = now_;
            std::fill_n(&word_of(at) + 1, leaf.memory_words, 0U);
        }
        const ActionStep step = step_of(at, leaf, entering);
        Status result = leaf.tick(agent_, step);
        if (result == Status::running) return result;
        if (!UIKIT_EXPECT(result != Status::idle, "an action returned Status::idle")) {
            result = Status::failure;
        }
        set(at, result);
        if (leaf.leave) leaf.leave(agent_, step, result);
        return abort_asked() ? Status::running : result;
    }

    [[nodiscard]] ActionStep step_of(std::uint32_t at, const detail::ActionLeaf& leaf,
                                     bool entering) const {
        return {at, now_ - word_of(at), entering, {&word_of(at) + 1, leaf.memory_words}};
    }

    Status run_branch(std::uint32_t at) {
        if (abort_asked()) return Status::running;
        const bool entering = status(at) != Status::running;
        if (entering) set(at, Status::running);
        const Status result = branch_result(at, entering);
        return result == Status::running ? result : set(at, result);
    }

    Status branch_result(std::uint32_t at, bool entering) {
        switch (code_[at].kind) {
            case NodeKind::sequence: return in_order(at, Status::success);
            case NodeKind::selector: return in_order(at, Status::failure);
            case NodeKind::reactive_sequence: return reactively(at, Status::success, entering);
            case NodeKind::reactive_selector: return reactively(at, Status::failure, entering);
            case NodeKind::parallel: return together(at);
            case NodeKind::random: return at_random(at);
            case NodeKind::invert: return inverted(run(at + 1));
            case NodeKind::repeat: return in_rounds(at, Status::success, entering);
            case NodeKind::retry: return in_rounds(at, Status::failure, entering);
            case NodeKind::timeout: return with_timeout(at, entering);
            case NodeKind::cooldown: return with_cooldown(at, entering);
            case NodeKind::wait:
                return time_is_up(at, entering) ? Status::success : Status::running;
            // A precondition is its check and its child in sequence, and a subtree a sequence of
            // one.
            default: return in_order(at, Status::success);
        }
    }

    static Status inverted(Status result) {
        if (result == Status::running) return result;
        return result == Status::success ? Status::failure : Status::success;
    }

    Status in_order(std::uint32_t at, Status carry_on) {
        for (std::uint32_t child = at + 1, end = end_of(at); child < end; child = end_of(child)) {
            if (status(child) == carry_on) continue;
            const Status result = run(child);
            if (result != carry_on) return result;
        }
        return carry_on;
    }

    Status reactively(std::uint32_t at, Status carry_on, bool entering) {
        if (entering) return in_order(at, carry_on);
        for (std::uint32_t child = at + 1, end = end_of(at); child < end; child = end_of(child)) {
            const bool resumed = status(child) == Status::running;
            const Status result = run_again(child);
            if (result == carry_on) continue;
            if (!resumed) {
                abort(end_of(child), end);
                clear(end_of(child), end);
            }
            return result;
        }
        return carry_on;
    }

    Status together(std::uint32_t at) {
        const std::uint32_t needed = code_[at].operand;
        const std::uint32_t end = end_of(at);
        std::uint32_t succeeded = 0;
        std::uint32_t possible = 0;
        for (std::uint32_t child = at + 1; child < end; child = end_of(child)) {
            if (status(child) == Status::success) ++succeeded;
            if (status(child) != Status::failure) ++possible;
        }
        const auto open = [&] { return succeeded < needed && possible >= needed; };
        for (std::uint32_t child = at + 1; child < end && open(); child = end_of(child)) {
            if (status(child) == Status::success || status(child) == Status::failure) continue;
            const Status result = run(child);
            if (result == Status::success) ++succeeded;
            if (result == Status::failure) --possible;
        }
        if (open()) return Status::running;
        abort(at + 1, end);
        return succeeded >= needed ? Status::success : Status::failure;
    }

    Status at_random(std::uint32_t at) {
        for (std::uint32_t child = at + 1; child < end_of(at); child = end_of(child)) {
            if (status(child) == Status::running) return run(child);
        }
        std::uint32_t child = at + 1;
        for (std::uint64_t draw = random_->below(code_[at].operand); draw >= code_[child].weight;
             child = end_of(child)) {
            draw -= code_[child].weight;
        }
        return run(child);
    }

    /// At most one round starts in a tick, so an endless loop of instant rounds cannot hang.
    Status in_rounds(std::uint32_t at, Status carry_on, bool entering) {
        std::uint32_t& rounds_left = word_of(at);
        if (entering) rounds_left = amount_of(at);
        for (bool may_start = true; rounds_left != 0;) {
            if (!may_start) return Status::running;
            may_start = status(at + 1) == Status::running;
            const Status result = run_again(at + 1);
            if (result != carry_on) return result;
            if (rounds_left != detail::forever) --rounds_left;
        }
        return carry_on;
    }

    Status with_timeout(std::uint32_t at, bool entering) {
        if (!time_is_up(at, entering)) return run(at + 1);
        abort(at + 1, end_of(at));
        return Status::failure;
    }

    Status with_cooldown(std::uint32_t at, bool entering) {
        if (!entering) return run(at + 1);
        if (now_ < word_of(at)) return Status::failure;
        const std::uint32_t ready = deadline_of(at);
        const Status result = run(at + 1);
        if (result != Status::failure) word_of(at) = ready;
        return result;
    }

    bool time_is_up(std::uint32_t at, bool entering) {
        if (entering) word_of(at) = deadline_of(at);
        return now_ >= word_of(at);
    }

    [[nodiscard]] std::uint32_t deadline_of(std::uint32_t at) const {
        return now_ + std::min(amount_of(at), detail::forever - now_);
    }

    [[nodiscard]] std::uint32_t amount_of(std::uint32_t at) const {
        const detail::Instruction& node = code_[at];
        if (!node.computed) return node.operand;
        return static_cast<std::uint32_t>(std::clamp<std::int64_t>(
            library_.values[node.operand](agent_), 0, std::numeric_limits<std::int32_t>::max()));
    }

    const detail::Instruction* code_;
    const detail::TreeLibrary& library_;
    void* agent_;
    std::uint32_t* cursor_;
    std::uint32_t now_;
    uikit::Random* random_;
};

bool cursor_fits(const detail::TreeProgram& tree, std::span<const std::uint32_t> cursor) {
    return UIKIT_EXPECT(cursor.size() >= tree.cursor_words,
                        "the cursor is too small for the tree \"" + tree.name +
                            "\": set TreeOptions::cursor_words to its size");
}

}  // namespace

Status TreeShape::tick_agent(void* agent, std::span<std::uint32_t> cursor, std::uint32_t now,
                             uikit::Random& random) const {
    if (!cursor_fits(*program_, cursor) ||
        !UIKIT_EXPECT((cursor[0] & detail::cursor_busy) == 0,
                      "BehaviorTree::tick: a leaf ticked the cursor that is running it")) {
        return Status::idle;
    }
    return TreeRun(*program_, agent, cursor.data(), now, &random).tick();
}

void TreeShape::abort_agent(void* agent, std::span<std::uint32_t> cursor, std::uint32_t now) const {
    if (!cursor_fits(*program_, cursor)) return;
    if ((cursor[0] & detail::cursor_busy) != 0) {
        cursor[0] |= detail::cursor_abort_asked;
    } else {
        TreeRun(*program_, agent, cursor.data(), now, nullptr)
            .abort(0, program_->code.front().size);
    }
}

}  // namespace sim_bridge
