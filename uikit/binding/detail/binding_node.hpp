#pragma once

#include <uikit/events/tracked.hpp>

#include <cstddef>
#include <memory>
#include <memory_resource>
#include <span>
#include <string>

namespace uikit {

class Bindings;

namespace detail {

struct BindingQueue;

/// An observable or derived value without its type.
///
/// A change makes the values that read it outdated, and those further on only suspect. Reading a
/// suspect value first brings its sources up to date, in the order it last read them, and
/// recomputes only if one really changed. So no computation ever sees a mix of old and new.
class BindingNode : private Tracked, private Reader {
public:
    BindingNode(const BindingNode&) = delete;
    BindingNode& operator=(const BindingNode&) = delete;
    ~BindingNode() override;

protected:
    BindingNode(Bindings& bindings, bool has_value, std::string name);

    /// Brings the value up to date, and makes it a source of the function that is running. One
    /// that is not `computed` is always up to date.
    void read_value(bool computed) const {
        if (Reading* reading = current_reading; reading != nullptr && !(computed && suspect_))
            [[likely]] {
            reading->note(*this);
        } else {
            refresh_and_read();
        }
    }
    /// Returns false, and reports the mistake, inside a function that may only read.
    [[nodiscard]] bool may_write() const;
    /// Tells the readers, and queues the watched values for the next flush.
    void value_changed();
    /// Has `notify` called at the next flush.
    void enqueue() const noexcept;
    [[nodiscard]] std::pmr::memory_resource* memory() const noexcept;

    /// Returns whether the value changed.
    virtual bool recompute() const { return false; }
    [[nodiscard]] virtual bool watched() const noexcept = 0;
    virtual void notify() const = 0;

private:
    friend struct BindingQueue;
    static constexpr std::size_t not_queued = SIZE_MAX;

    [[nodiscard]] Reading* reading() const noexcept;
    void refresh_and_read() const;
    void refresh() const final;
    const Tracked* notice(std::span<const ReaderEntry> functions, SourceChange change,
                          const Tracked& origin) noexcept final;

    std::shared_ptr<BindingQueue> queue_;
    // To its reader, a value is const while these caches change.
    mutable ReadLinks sources_;
    mutable std::size_t queue_place_ = not_queued;
    mutable bool suspect_;
    mutable bool outdated_;
    mutable bool readers_told_ = false;
    mutable bool refreshing_ = false;
    mutable bool changed_in_flush_ = false;
};

}  // namespace detail
}  // namespace uikit
