#include <uikit/task/detail/await_stack.hpp>

#include <uikit/core/message.hpp>
#include <uikit/task/detail/scheduler_state.hpp>
#include <uikit/text/decimal.hpp>

#include <algorithm>
#include <utility>

namespace uikit::detail {

void AwaitStack::call(CoroutineFrame* callee) noexcept {
    if (callee == nullptr) return static_cast<void>(wait_for_ever());
    callee->stack = this;
    callee->caller = std::exchange(top, callee);
    record->runnable.push_front(*this);
}

void AwaitStack::wake() noexcept {
    record->state->phases[phase].ready.push_back(*this);
}

void AwaitStack::unwind() noexcept {
    while (top != nullptr) {
        unlink();
        waiting = {};
        const CoroutineFrame& frame = *std::exchange(top, top->caller);
        record->state->note_failure(*record, frame);
        *frame.owner = nullptr;
        frame.handle.destroy();
    }
    unlink();  // a destructor may have woken it
}

Suspend AwaitStack::wait_in(IntrusiveList<AwaitStack>& waiters, WaitReason reason) noexcept {
    waiting = reason;
    waiters.push_back(*this);
    return {};
}

Suspend AwaitStack::wait_a_frame(WaitReason reason) noexcept {
    return wait_in(record->state->phases[phase].next_frame, reason);
}

Suspend AwaitStack::wait_for_ever() noexcept {
    waiting = {.what = "nothing that can happen"};
    return {};
}

std::string AwaitStack::in_task(std::string_view message) const {
    return concat(message, " (in task ", in_quotes(record->name), " of ", in_quotes(record->scope),
                  ')');
}

void AwaitStack::set_progress(float fraction) const noexcept {
    record->progress = fraction > 0 ? std::min(fraction, 1.0F) : 0.0F;
}

void wake_all(IntrusiveList<AwaitStack>& waiters) noexcept {
    while (AwaitStack* stack = waiters.pop_front()) stack->wake();
}

Join::Join(AwaitStack& parent, Until until, std::size_t count)
    : parent_(parent), until_(until), branches_(count) {
    parent.branches = this;
}

Join::~Join() {
    parent_.branches = nullptr;
    for (std::size_t i = branches_.size(); i > 0; --i) branches_[i - 1].unwind();
}

void Join::add(CoroutineFrame* frame) noexcept {
    AwaitStack& branch = branches_[running_++];
    branch.record = parent_.record;
    branch.top = frame;
    branch.branch_of = this;
    branch.phase = parent_.phase;
    if (frame != nullptr) frame->stack = &branch;
}

Suspend Join::start() noexcept {
    IntrusiveList<AwaitStack>& runnable = parent_.record->runnable;
    if (branches_.empty()) runnable.push_front(parent_);
    for (std::size_t i = branches_.size(); i > 0; --i) {
        if (branches_[i - 1].top != nullptr) runnable.push_front(branches_[i - 1]);
    }
    return {};
}

void Join::rethrow() {
    if (branches_.empty()) return;
    std::exception_ptr& exception = branches_[last_].top->exception;
    if (exception) std::rethrow_exception(std::exchange(exception, nullptr));
}

// The parent goes first, so it cancels the losers before any of them takes another step.
void Join::finished(const AwaitStack& branch) noexcept {
    last_ = static_cast<std::size_t>(&branch - branches_.data());
    if (--running_ == 0 || until_ == Until::any || branch.top->exception) {
        parent_.record->runnable.push_front(parent_);
    }
}

void describe(const AwaitStack& stack, const Translator& tr, std::string& text) {
    constexpr std::size_t most_text = 200;
    const WaitReason& waiting = stack.waiting;
    if (stack.branches != nullptr) {
        const std::size_t start = text.size();
        for (const AwaitStack& branch : stack.branches->branches()) {
            if (branch.top == nullptr || branch.top->handle.done()) continue;
            if (text.size() > start) text += ", ";
            if (text.size() > most_text) {
                text += "...";
                break;
            }
            describe(branch, tr, text);
        }
        const std::string_view parts = std::string_view(text).substr(start);
        const bool all = stack.branches->until() == Join::Until::all;
        const Translation whole = parts.empty() ? tr("its turn")
                                  : all         ? tr("all of ({0})", parts)
                                                : tr("any of ({0})", parts);
        text.erase(start) += whole;
    } else if (waiting.clock != nullptr) {
        const double left = std::clamp(waiting.deadline - *waiting.clock, 0.0, 1e12);
        text += tr(waiting.what, with_decimals(left, 2));
    } else {
        text += waiting.what != nullptr ? tr(waiting.what, waiting.name) : tr("its turn");
        if (text.ends_with(' ')) text.pop_back();  // a channel or a completion with no name
    }
}

}  // namespace uikit::detail
