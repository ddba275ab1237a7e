#include <uikit/binding/observable.hpp>

#include <uikit/core/assert.hpp>

#include <utility>
#include <vector>

namespace uikit {
namespace detail {

/// The values that wait for a flush. A `Bindings` shares it with its values, so they may be
/// destroyed in any order.
struct BindingQueue {
    explicit BindingQueue(std::pmr::memory_resource* memory) : nodes(memory) {}

    void flush();
    void notify_queued();

    std::pmr::vector<const BindingNode*> nodes;
    Reading* reading = nullptr;  // of the innermost of these values that is being computed
    bool flushing = false;
    bool flush_again = false;
};

namespace {

class DerivedReading final : public Reading {
public:
    DerivedReading(Reader& value, ReadLinks& sources) noexcept : value_{value, 0, sources} {}

private:
    Function running() override { return value_; }

    Function value_;
};

}  // namespace

void BindingQueue::flush() {
    constexpr int max_chained = 32;
    if (!UIKIT_EXPECT(reading == nullptr && current_reading == nullptr,
                      "Bindings::flush: a Derived or a dot's function may only read")) {
        return;
    }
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
        node->changed_in_flush_ = false;
        if (watched) node->notify();
        if (std::exchange(nodes[next], nullptr) == nullptr) continue;  // a listener destroyed it
        node->queue_place_ = BindingNode::not_queued;
        if (node->changed_in_flush_) node->enqueue();
    }
}

BindingNode::BindingNode(Bindings& bindings, bool has_value, std::string name)
    : Tracked(std::move(name), bindings.queue_->nodes.get_allocator().resource()),
      queue_(bindings.queue_),
      sources_(memory()),
      suspect_(!has_value),
      outdated_(!has_value) {}

BindingNode::~BindingNode() {
    if (queue_place_ != not_queued) queue_->nodes[queue_place_] = nullptr;
}

std::pmr::memory_resource* BindingNode::memory() const noexcept {
    return queue_->nodes.get_allocator().resource();
}

// A shared library with its own copy of the kit has its own thread_local, but sees the same queue.
Reading* BindingNode::reading() const noexcept {
    return current_reading != nullptr ? current_reading : queue_->reading;
}

bool BindingNode::may_write() const {
    return UIKIT_EXPECT(reading() == nullptr,
                        "a Derived or a dot's function may only read, but it set a value or "
                        "subscribed to one; do that in a listener");
}

void BindingNode::refresh_and_read() const {
    // Noted first, so that the reader hears of a cure if the computation throws.
    if (Reading* outer = reading()) outer->note(*this);
    refresh();
}

void BindingNode::value_changed() {
    enqueue();
    changed();
}

void BindingNode::enqueue() const noexcept {
    changed_in_flush_ = true;
    if (queue_place_ != not_queued || !watched()) return;
    queue_->nodes.push_back(this);
    queue_place_ = queue_->nodes.size() - 1;
}

const Tracked* BindingNode::notice(std::span<const ReaderEntry> /*functions*/, SourceChange change,
                                   const Tracked& /*origin*/) noexcept {
    // The function may still refer to what was destroyed, so that alone does not run it.
    if (change == SourceChange::destroyed) return nullptr;
    if (change == SourceChange::confirmed) {
        outdated_ = suspect_;  // only a value in a cycle is not suspect by now
        return nullptr;
    }
    suspect_ = true;
    if (change == SourceChange::changed) outdated_ = true;
    if (std::exchange(readers_told_, true)) return nullptr;
    enqueue();
    return this;
}

void BindingNode::refresh() const {
    if (!suspect_) return;
    if (!UIKIT_EXPECT(!refreshing_,
                      "a Derived depends on itself; break the cycle with an Observable"))
        return;
    Reader& self = const_cast<BindingNode&>(*this);
    DerivedReading run(self, sources_);
    refreshing_ = true;
    const ScopeExit done([&, outer = std::exchange(queue_->reading, &run),
                          outer_on_thread = std::exchange(current_reading, &run)] {
        queue_->reading = outer;
        current_reading = outer_on_thread;
        refreshing_ = readers_told_ = false;
    });
    for (const ReadLink& link : sources_) {
        if (link.source() == nullptr) outdated_ = true;
        if (outdated_) break;
        link.refresh();
    }
    if (outdated_) {  // and it stays so if the computation throws
        run.begin_run(sources_);
        if (recompute()) tell_readers(SourceChange::confirmed);
        run.end_run();
    }
    suspect_ = outdated_ = false;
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
