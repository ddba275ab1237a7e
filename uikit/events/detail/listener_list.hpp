#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/core/compiler_hints.hpp>
#include <uikit/core/scope_exit.hpp>
#include <uikit/events/subscription.hpp>

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <utility>

namespace uikit::detail {

using ErasedListener = Callback<void(const void*)>;

template <class Event, class F>
ErasedListener erase_listener(F listener) {
    return [listener = std::move(listener)](const void* event) mutable {
        detail::call_listener(listener, *static_cast<const Event*>(event));
    };
}

struct Listener {
    static constexpr std::uint64_t ended = UINT64_MAX;
    static constexpr std::uint64_t once = std::uint64_t{1} << 63U;

    Listener* next = nullptr;
    /// The serial of the first publish that may call it, perhaps plus `once`; or `ended`. So one
    /// comparison finds all that joined during this publish, left during it, or must leave now.
    std::uint64_t first_publish = 0;
    ErasedListener call{};
    int priority = 0;
    Listener* previous = nullptr;
    ListenerList* list = nullptr;
    Subscription* subscription = nullptr;
};

/// The listeners of one signal or bus channel, in calling order.
///
/// A listener and its Subscription point at each other, and whichever goes first clears the other's
/// pointer: no reference counts, and no slot for an old handle to find reused. Listeners never move
/// and stay linked while a publish is under way, so callbacks may do anything to the list,
/// including destroying it.
class ListenerList {
public:
    /// Publishes on one list may nest this deep before they count as runaway recursion.
    static constexpr std::uint32_t max_depth = 32;

    explicit ListenerList(std::pmr::memory_resource* memory) noexcept : memory_(memory) {}
    ListenerList(ListenerList&& other) noexcept;
    ListenerList& operator=(ListenerList&& other) noexcept;
    ~ListenerList() { release_all(); }

    Subscription add(ErasedListener call, SubscribeOptions options);
    void remove(Listener& listener) noexcept;

    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    [[nodiscard]] bool idle() const noexcept { return publish_ == nullptr; }
    [[nodiscard]] std::uint32_t depth() const noexcept { return idle() ? 0 : publish_->depth; }
    [[nodiscard]] std::uint64_t publishes() const noexcept { return serial_; }

    /// Whether one more nested publish would be runaway recursion.
    [[nodiscard]] bool too_deep() const noexcept { return depth() >= max_depth; }
    /// Keeps the list `too_deep` until its outermost publish ends: two listeners that both recurse
    /// would otherwise hit the limit 2^32 times. Returns false if it was stopped already.
    bool stop_recursion() noexcept;

    void publish(const void* event) {
        as_publish([this, event](const Publish& /*publish*/) {
            const std::uint64_t serial = serial_++;
            // `this` may be gone after any call; the listeners are not.
            for (Listener* listener = first_; listener != nullptr; listener = listener->next) {
                if (listener->first_publish > serial) [[unlikely]] {
                    if (!take_once(*listener, serial)) continue;
                }
                listener->call(event);
            }
        });
    }

private:
    /// The last listener of each priority. Only a long list of mixed priorities has one.
    struct PriorityIndex;

    /// A publish under way, on its caller's stack.
    struct Publish {
        explicit Publish(ListenerList& owner) noexcept
            : list(&owner), outer(owner.publish_), depth(owner.depth() + 1) {}

        ListenerList* list;  // follows a move, and is null once the list is destroyed
        Publish* outer;
        std::uint32_t depth;
        // A destroyed list leaves its listeners to its outermost publish, and only then sets these.
        Listener* orphans;
        std::pmr::memory_resource* memory;
    };

    /// Runs `body` with every listener kept linked and alive.
    template <class F>
    void as_publish(F body) {
        Publish publish(*this);
        const ScopeExit done([this, &publish, outer = publish_] {
            if (publish.list == this && !needs_sweep_) [[likely]] {
                publish_ = outer;
            } else {
                finish(publish);
            }
        });
// GCC cannot see that `done` clears this pointer unless the list itself is gone.
#if defined(__GNUC__) && __GNUC__ >= 12 && !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdangling-pointer"
#endif
        publish_ = &publish;
#if defined(__GNUC__) && __GNUC__ >= 12 && !defined(__clang__)
#pragma GCC diagnostic pop
#endif
        body(publish);
    }

    /// Ends a publish during which listeners left, or the list was moved or destroyed.
    UIKIT_COLD static void finish(const Publish& publish) noexcept;
    /// Ends a `once` listener's subscription if this publish is to call it, and returns whether so.
    UIKIT_COLD static bool take_once(Listener& listener, std::uint64_t serial) noexcept;
    static void destroy(Listener* chain, std::pmr::memory_resource* memory) noexcept;
    static void detach(Listener& listener) noexcept;
    /// Null if a listener of this priority goes first.
    [[nodiscard]] Listener* last_to_run_before(int priority);
    [[nodiscard]] ErasedListener recycle(Listener& listener) noexcept;
    void sweep() noexcept;
    void take(ListenerList& other) noexcept;
    void release_all() noexcept;

    Listener* first_ = nullptr;
    Publish* publish_ = nullptr;
    std::uint64_t serial_ = 0;
    std::uint32_t size_ = 0;
    bool needs_sweep_ = false;
    Listener* last_ = nullptr;
    Listener* spare_ = nullptr;
    PriorityIndex* index_ = nullptr;
    std::pmr::memory_resource* memory_ = nullptr;
};

}  // namespace uikit::detail
