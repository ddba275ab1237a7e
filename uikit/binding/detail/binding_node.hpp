#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <vector>

namespace uikit {

class Bindings;

namespace detail {

struct BindingQueue;

/// An observable or derived value without its type.
///
/// A change only marks what depends on it as suspect. Reading a suspect value first brings its
/// sources up to date, in the order it last read them, and recomputes only if one really changed.
/// So no computation ever sees a mix of old and new.
class BindingNode {
public:
    BindingNode(const BindingNode&) = delete;
    BindingNode& operator=(const BindingNode&) = delete;

protected:
    enum class State : std::uint8_t { fresh, suspect, outdated };

    BindingNode(Bindings& bindings, State state);
    ~BindingNode();

    /// Brings the value up to date, and makes it a source of the computation under way.
    void read() const;
    /// Returns false, and reports the mistake, inside the function of a `Derived`.
    [[nodiscard]] bool may_write() const;
    /// Marks the dependents as suspect, and queues the watched ones for the next flush.
    void changed();
    /// Has `notify` called at the next flush.
    void enqueue() const;
    [[nodiscard]] std::pmr::memory_resource* memory() const noexcept;

    /// Returns whether the value changed.
    virtual bool recompute() const { return false; }
    [[nodiscard]] virtual bool watched() const noexcept = 0;
    virtual void notify() const = 0;

private:
    friend struct BindingQueue;
    static constexpr std::size_t not_queued = SIZE_MAX;

    /// One end of a dependency. `back` is where the other end is in that node's list.
    struct Link {
        const BindingNode* node;  // null for a source that was destroyed
        std::size_t back;
        std::uint64_t version = 0;  // of a source, when it was read
    };

    [[nodiscard]] const BindingNode* computing() const noexcept;
    void refresh() const;
    [[nodiscard]] bool a_source_changed() const;
    void forget_sources() const noexcept;

    std::shared_ptr<BindingQueue> queue_;
    // To its reader, a value is const while these caches change.
    mutable std::pmr::vector<Link> sources_;
    mutable std::pmr::vector<Link> dependents_;
    mutable std::uint64_t version_ = 0;
    mutable std::size_t queue_place_ = not_queued;
    mutable State state_;
    mutable bool refreshing_ = false;
};

}  // namespace detail
}  // namespace uikit
