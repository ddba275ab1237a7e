#include <uikit/task/detail/strand.hpp>

#include <uikit/core/decimal.hpp>
#include <uikit/core/message.hpp>
#include <uikit/task/detail/schedule.hpp>

#include <algorithm>
#include <utility>

namespace uikit::detail {

void Strand::call(Frame* callee) noexcept {
    if (callee == nullptr) return static_cast<void>(wait_for_ever());
    callee->strand = this;
    callee->caller = std::exchange(top, callee);
    root->runnable.push_front(*this);
}

void Strand::wake() noexcept {
    root->schedule->phases[phase].ready.push_back(*this);
}

void Strand::unwind() noexcept {
    while (top != nullptr) {
        unlink();
        waiting = {};
        const Frame& frame = *std::exchange(top, top->caller);
        root->schedule->note_failure(*root, frame);
        *frame.owner = nullptr;
        frame.handle.destroy();
    }
    unlink();  // a destructor may have woken it
}

Parked Strand::wait_in(Chain<Strand>& waiters, Waiting reason) noexcept {
    waiting = reason;
    waiters.push_back(*this);
    return {};
}

Parked Strand::wait_a_frame(Waiting reason) noexcept {
    return wait_in(root->schedule->phases[phase].next_tick, reason);
}

Parked Strand::wait_for_ever() noexcept {
    waiting = {.what = "nothing that can happen"};
    return {};
}

std::string Strand::in_task(std::string_view message) const {
    return concat(message, " (in task ", in_quotes(root->name), " of ", in_quotes(root->scope),
                  ')');
}

void Strand::set_progress(float fraction) const noexcept {
    root->progress = fraction > 0 ? std::min(fraction, 1.0F) : 0.0F;
}

void wake_all(Chain<Strand>& waiters) noexcept {
    while (Strand* strand = waiters.pop_front()) strand->wake();
}

Join::Join(Strand& parent, Until until, std::size_t count)
    : parent_(parent), until_(until), branches_(count) {
    parent.branches = this;
}

Join::~Join() {
    parent_.branches = nullptr;
    for (std::size_t i = branches_.size(); i > 0; --i) branches_[i - 1].unwind();
}

void Join::add(Frame* frame) noexcept {
    Strand& branch = branches_[running_++];
    branch.root = parent_.root;
    branch.top = frame;
    branch.branch_of = this;
    branch.phase = parent_.phase;
    if (frame != nullptr) frame->strand = &branch;
}

Parked Join::start() noexcept {
    Chain<Strand>& runnable = parent_.root->runnable;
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
void Join::finished(const Strand& branch) noexcept {
    last_ = static_cast<std::size_t>(&branch - branches_.data());
    if (--running_ == 0 || until_ == Until::any || branch.top->exception) {
        parent_.root->runnable.push_front(parent_);
    }
}

void describe(const Strand& strand, const Translator& tr, std::string& text) {
    constexpr std::size_t most_text = 200;
    const Waiting& waiting = strand.waiting;
    if (strand.branches != nullptr) {
        const std::size_t start = text.size();
        for (const Strand& branch : strand.branches->branches()) {
            if (branch.top == nullptr || branch.top->handle.done()) continue;
            if (text.size() > start) text += ", ";
            if (text.size() > most_text) {
                text += "...";
                break;
            }
            describe(branch, tr, text);
        }
        const std::string_view parts = std::string_view(text).substr(start);
        const bool all = strand.branches->until() == Join::Until::all;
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
