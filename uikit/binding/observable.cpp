#include <uikit/binding/observable.hpp>

#include <uikit/core/assert.hpp>

#include <algorithm>

namespace uikit {

Bindings::~Bindings() {
    UIKIT_ASSERT(
        node_count_ == 0 && !flushing_,
        "a Bindings was destroyed before its values, or while it flushed; declare it first");
}

void Bindings::flush() {
    constexpr int max_chained = 32;
    if (!UIKIT_EXPECT(computing_ == nullptr, "Bindings::flush: a Derived may only read")) return;
    flush_again_ = true;
    if (flushing_) return;
    flushing_ = true;
    const detail::ScopeExit done([this] { flushing_ = false; });
    for (int chained = 0; std::exchange(flush_again_, false); ++chained) {
        if (!UIKIT_EXPECT(chained < max_chained,
                          "Bindings::flush: runaway recursion: a listener keeps changing a value "
                          "and flushing again")) {
            return;
        }
        notify_queued();
    }
}

void Bindings::notify_queued() {
    using detail::BindingNode;
    const std::size_t end = queue_.size();
    std::size_t next = 0;
    const detail::ScopeExit done([&] {
        if (next < end && queue_[next] != nullptr) {
            // It threw. Try it again after the others, which it must not keep waiting.
            const BindingNode* failed = std::exchange(queue_[next], nullptr);
            queue_.push_back(failed);
        }
        std::erase(queue_, nullptr);
        for (std::size_t i = 0; i < queue_.size(); ++i) queue_[i]->queue_place_ = i;
    });
    for (; next < end; ++next) {
        const BindingNode* node = queue_[next];
        if (node == nullptr) continue;
        const bool watched = node->watched();
        if (watched) node->refresh();
        const std::uint64_t version = node->version_;
        if (watched) node->notify();
        if (std::exchange(queue_[next], nullptr) == nullptr) continue;  // a listener destroyed it
        node->queue_place_ = BindingNode::not_queued;
        if (node->version_ != version || node->state_ != BindingNode::State::fresh) node->enqueue();
    }
}

namespace detail {

BindingNode::BindingNode(Bindings& bindings, State state)
    : bindings_(bindings), sources_(memory()), dependents_(memory()), state_(state) {
    ++bindings_.node_count_;
}

BindingNode::~BindingNode() {
    forget_sources();
    for (const Link& link : dependents_) link.node->sources_[link.back].node = nullptr;
    if (queue_place_ != not_queued) bindings_.queue_[queue_place_] = nullptr;
    --bindings_.node_count_;
}

std::pmr::memory_resource* BindingNode::memory() const noexcept {
    return bindings_.queue_.get_allocator().resource();
}

bool BindingNode::may_write() const {
    return UIKIT_EXPECT(bindings_.computing_ == nullptr,
                        "a Derived may only read: it set a value or subscribed to one");
}

void BindingNode::read() const {
    const BindingNode* reader = bindings_.computing_;
    refresh();
    if (reader == nullptr || (!dependents_.empty() && dependents_.back().node == reader)) return;
    reader->sources_.push_back({this, dependents_.size(), version_});
    dependents_.push_back({reader, reader->sources_.size() - 1});
}

void BindingNode::changed() {
    ++version_;
    auto& marking = bindings_.marking_;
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
    bindings_.queue_.push_back(this);
    queue_place_ = bindings_.queue_.size() - 1;
}

void BindingNode::refresh() const {
    if (state_ == State::fresh) return;
    UIKIT_ASSERT(!refreshing_, "a Derived depends on itself");
    refreshing_ = true;
    const ScopeExit done([this, outer = std::exchange(bindings_.computing_, this)] {
        bindings_.computing_ = outer;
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
}  // namespace uikit
