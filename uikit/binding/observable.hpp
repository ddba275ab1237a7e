#pragma once

#include <uikit/binding/detail/binding_node.hpp>
#include <uikit/core/assert.hpp>
#include <uikit/core/callback.hpp>
#include <uikit/core/scope_exit.hpp>
#include <uikit/events/signal.hpp>

#include <concepts>
#include <memory>
#include <memory_resource>
#include <optional>
#include <string>
#include <utility>

namespace uikit {

/// A set of observable and derived values whose listeners are called by one `flush`. Values that
/// outlive their `Bindings` can still be read and set. Use it and its values on one thread only.
class Bindings {
public:
    Bindings() : Bindings(std::pmr::get_default_resource()) {}
    /// `memory` must outlive this object and its values.
    explicit Bindings(std::pmr::memory_resource* memory);
    Bindings(const Bindings&) = delete;
    Bindings& operator=(const Bindings&) = delete;

    /// Calls each listener whose value differs from what it last heard, once. Call it once a frame.
    /// A flush costs what changed, and allocates nothing once warm. A value that a listener sets is
    /// announced by the next flush at the latest; a flush inside a listener runs after this one.
    void flush();

private:
    friend class detail::BindingNode;

    std::shared_ptr<detail::BindingQueue> queue_;
};

/// What a screen may do with an `Observable` or a `Derived`: read it and subscribe to it. `T` is
/// copied and compared with `==`. Values do not move, since others refer to them.
template <class T>
class Bindable : protected detail::BindingNode {
public:
    /// The current value, whether or not it was flushed. The reference is valid until the value
    /// changes.
    [[nodiscard]] const T& get() const {
        read_value(true);
        if (!value_) [[unlikely]] {  // a cycle, which was reported, in the first computation
            if constexpr (std::default_initializable<T>) value_.emplace();
            UIKIT_ASSERT(value_, "a Derived that depends on itself has no value to give");
        }
        return *value_;
    }

    /// Calls `listener` with the value now, and at each flush that finds it different. A listener
    /// takes a `const T&` or nothing. Each subscription keeps a copy of what it last heard.
    template <detail::ListenerOf<T> F>
    Subscription subscribe(F listener) const {
        if (!may_write()) return {};
        T first = get();
        Subscription alive = signal_.subscribe([] {});  // that first call may destroy this value
        detail::call_listener(listener, first);
        if (!alive.active()) return {};
        alive.end();
        Subscription subscription = signal_.subscribe(
            [listener = std::move(listener), last = std::move(first)](const T& now) mutable {
                if (same(last, now)) return;
                last = now;
                detail::call_listener(listener, last);
            });
        enqueue();  // in case that first call changed the value
        return subscription;
    }

protected:
    Bindable(Bindings& bindings, std::optional<T> value, std::string name)
        : BindingNode(bindings, value.has_value(), std::move(name)),
          value_(std::move(value)),
          signal_(memory()) {}

    /// Stores `value`, and returns whether it differs from the old one.
    template <class U>
    bool store(U&& value) const {
        if (value_ && same(*value_, value)) return false;
        value_ = std::forward<U>(value);
        return true;
    }
    T& stored() const { return *value_; }

private:
    static bool same(const T& a, const T& b) {
        if constexpr (std::floating_point<T>) {
            if (a != a && b != b) return true;  // NOLINT(misc-redundant-expression): both NaN
        }
        return a == b;
    }
    [[nodiscard]] bool watched() const noexcept final { return signal_.listener_count() > 0; }
    void notify() const final { signal_.publish(*value_); }

    mutable std::optional<T> value_;
    mutable Signal<T> signal_;
};

/// A value that a model owns and sets.
template <class T>
class Observable final : public Bindable<T> {
public:
    /// `name` is what the red-dot panel gives as the cause of a change.
    explicit Observable(Bindings& bindings, T value = T(), std::string name = {})
        : Bindable<T>(bindings, std::optional<T>(std::in_place, std::move(value)),
                      std::move(name)) {}

    /// As `Bindable::get`, without the checks that only a `Derived` needs.
    [[nodiscard]] const T& get() const {
        this->read_value(false);
        return this->stored();
    }

    /// Changes the value, unless `value` is equal to it. Listeners hear of it at the next flush.
    void set(const T& value) {
        if (this->may_write() && this->store(value)) this->value_changed();
    }
    void set(T&& value) {
        if (this->may_write() && this->store(std::move(value))) this->value_changed();
    }

    /// Calls `change(T&)` on the value in place, which saves copying a container.
    template <std::invocable<T&> F>
    void edit(F&& change) {
        if (!this->may_write()) return;
        const detail::ScopeExit announce([this] { this->value_changed(); });
        change(this->stored());
    }
};

/// A value computed from other values, of any `Bindings` on the same thread. It depends on
/// whichever values, bags, dots and `Tracked` data it last read, and is computed only when it is
/// read or watched and one of them has changed.
///
/// `compute` may only read: setting a value or subscribing inside it is reported and does nothing.
/// A value that depends on itself is reported, and reads its previous value, or `T()` at first.
template <class T>
class Derived final : public Bindable<T> {
public:
    /// `name` is what `RedDots::why` calls this value, when a condition has read it.
    Derived(Bindings& bindings, Callback<T()> compute, std::string name = {})
        : Bindable<T>(bindings, std::nullopt, std::move(name)), compute_(std::move(compute)) {}

private:
    bool recompute() const override { return this->store(compute_()); }

    Callback<T()> compute_;
};

template <class F>
Derived(Bindings&, F, std::string = {}) -> Derived<std::remove_cvref_t<std::invoke_result_t<F&>>>;

}  // namespace uikit
