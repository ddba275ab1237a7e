#include <uikit/binding/observable.hpp>

#include <uikit/core/assert.hpp>

#include <algorithm>

namespace uikit {
namespace detail {

/// The values that wait for a flush. A `Bindings` shares it with its values, so they may be
/// destroyed in any order.
struct BindingQueue {
    explicit BindingQueue(std::pmr::memory_resource* memory) : nodes(memory), marking(memory) {}

    void flush();
    void notify_queued();

    std::pmr::vector<const BindingNode*> nodes;
    std::pmr::vector<const BindingNode*> marking;  // scratch for `BindingNode::changed`
    const BindingNode* computing = nullptr;
    bool flushing = false;
    bool flush_again = false;
};

namespace {

// The innermost Derived that is being computed, whichever Bindings it belongs to.
thread_local const BindingNode* computing_on_this_thread = nullptr;

}  // namespace

void BindingQueue::flush() {
    constexpr int max_chained = 32;
    if (!UIKIT_EXPECT(computing == nullptr, "Bindings::flush: a Derived may only read")) return;
    flush_again = true;
    if (flushing) return;
    flushing = true;
    const ScopeExit done([this] { flushing = false; });
    for (int chained = 0; std::exchange(flush_again, false); ++chained) {
        if (!UIKIT_EXPECT(chained < max_chained,
                          "Bindings::flush: runaway recursion: a listener keeps changing a value "
                          "and flushing again")) {
            return;
        }
        notify_queued();
    }
}

void BindingQueue::notify_queued() {
    const std::size_t end = nodes.size();
    std::size_t next = 0;
    const ScopeExit done([&] {
        if (next < end && nodes[next] != nullptr) {
            // It threw. Try it again after the others, which it must not keep waiting.
            const BindingNode* failed = std::exchange(nodes[next], nullptr);
            nodes.push_back(failed);
        }
        std::erase(nodes, nullptr);
        for (std::size_t i = 0; i < nodes.size(); ++i) nodes[i]->queue_place_ = i;
    });
    for (; next < end; ++next) {
        const BindingNode* node = nodes[next];
        if (node == nullptr) continue;
        const bool watched = node->watched();
        if (watched) node->refresh();
        const std::uint64_t version = node->version_;
        if (watched) node->notify();
        if (std::exchange(nodes[next], nullptr) == nullptr) continue;  // a listener destroyed it
        node->queue_place_ = BindingNode::not_queued;
        if (node->version_ != version || node->state_ != BindingNode::State::fresh) node->enqueue();
    }
}

BindingNode::BindingNode(Bindings& bindings, State state)
    : queue_(bindings.queue_), sources_(memory()), dependents_(memory()), state_(state) {}

BindingNode::~BindingNode() {
    forget_sources();
    for (const Link& link : dependents_) link.node->sources_[link.back].node = nullptr;
    if (queue_place_ != not_queued) queue_->nodes[queue_place_] = nullptr;
}

std::pmr::memory_resource* BindingNode::memory() const noexcept {
    return queue_->nodes.get_allocator().resource();
}

// A shared library with its own copy of the kit has its own thread_local, but sees the same queue.
const BindingNode* BindingNode::computing() const noexcept {
    return computing_on_this_thread != nullptr ? computing_on_this_thread : queue_->computing;
}

bool BindingNode::may_write() const {
    return UIKIT_EXPECT(
        computing() == nullptr,
        "a Derived may only read, but it set a value or subscribed to one; do that in a listener");
}

void BindingNode::read() const {
    const BindingNode* reader = computing();
    refresh();
    if (reader == nullptr || (!dependents_.empty() && dependents_.back().node == reader)) return;
    reader->sources_.push_back({this, dependents_.size(), version_});
    dependents_.push_back({reader, reader->sources_.size() - 1});
}

void BindingNode::changed() {
    ++version_;
    auto& marking = queue_->marking;
    marking.assign(1, this);
    for (std::size_t i = 0; i < marking.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows
        marking[i]->enqueue();
        for (const Link& link : marking[i]->dependents_) {
            if (link.node->state_ != State::fresh) continue;
            link.node->state_ = State::suspect;
            marking.push_back(link.node);
        }
    }
}

void BindingNode::enqueue() const {
    if (queue_place_ != not_queued || !watched()) return;
    queue_->nodes.push_back(this);
    queue_place_ = queue_->nodes.size() - 1;
}

void BindingNode::refresh() const {
    if (state_ == State::fresh) return;
    if (!UIKIT_EXPECT(!refreshing_,
                      "a Derived depends on itself; break the cycle with an Observable"))
        return;
    refreshing_ = true;
    const ScopeExit done([this, outer = std::exchange(queue_->computing, this),
                          outer_on_thread = std::exchange(computing_on_this_thread, this)] {
        queue_->computing = outer;
        computing_on_this_thread = outer_on_thread;
        refreshing_ = false;
    });
    if (state_ == State::outdated || a_source_changed()) {
        state_ = State::outdated;  // and it stays so if the computation throws
        forget_sources();
        if (recompute()) ++version_;
    }
    state_ = State::fresh;
}

bool BindingNode::a_source_changed() const {
    return std::any_of(sources_.begin(), sources_.end(), [](const Link& link) {
        if (link.node == nullptr) return true;
        link.node->refresh();
        return link.node->version_ != link.version;
    });
}

void BindingNode::forget_sources() const noexcept {
    for (; !sources_.empty(); sources_.pop_back()) {
        const Link& link = sources_.back();
        if (link.node == nullptr) continue;
        auto& dependents = link.node->dependents_;
        const Link last = dependents.back();
        last.node->sources_[last.back].back = link.back;
        dependents[link.back] = last;
        dependents.pop_back();
    }
}

}  // namespace detail

Bindings::Bindings(std::pmr::memory_resource* memory)
    : queue_(std::allocate_shared<detail::BindingQueue>(std::pmr::polymorphic_allocator<>(memory),
                                                        memory)) {}

void Bindings::flush() {
    const auto queue = queue_;  // a listener may destroy this object
    queue->flush();
}

}  // namespace uikit
