#pragma once

#include <uikit/core/assert.hpp>

#include <array>
#include <cstddef>
#include <new>
#include <type_traits>
#include <utility>

// These types add no lock: several threads may call one if its callable allows that.

namespace uikit {

template <class Signature>
class Callback;
template <class Signature>
class CallbackRef;

namespace detail {

/// A pointer, or a type like `std::string_view` and `std::span`, which owns no elements.
template <class T>
concept Borrowing =
    std::is_pointer_v<T> || (std::is_trivially_copyable_v<T> && requires(T view) { view.data(); });

/// Whether an `R` made from a function's result would point into a temporary that is gone.
template <class R, class Returned>
concept Dangling =
    !std::is_reference_v<Returned> &&
    (std::is_reference_v<R> || (Borrowing<R> && !std::is_trivially_destructible_v<Returned>));

template <class F, class Wrapper, class R, class... Args>
concept WrappableAs =
    !std::is_same_v<std::remove_cvref_t<F>, Wrapper> && requires(F& function, Args... args) {
        static_cast<R>(function(std::forward<Args>(args)...));
        requires !Dangling<R, decltype(function(std::forward<Args>(args)...))>;
    };

}  // namespace detail

/// A function that the kit keeps: a move-only `std::function` with a known cost. A callable of up
/// to four pointers that moves without throwing is stored inline; any other takes one allocation.
/// Where `R` is a view or a reference, a callable that returns a temporary does not compile.
template <class R, class... Args>
class Callback<R(Args...)> {
public:
    Callback() noexcept = default;

    template <detail::WrappableAs<Callback, R, Args...> F>
    Callback(F function) {  // NOLINT(google-explicit-constructor): stands in for any callable
        if constexpr (std::is_pointer_v<F> || requires { function.operator bool(); }) {
            if (!function) return;  // a null pointer, or an empty std::function
        }
        if constexpr (fits_inline<F>) {
            store(std::move(function));
        } else {
            store(Boxed<F>(new F(std::move(function))));
        }
    }

    Callback(Callback&& other) noexcept { take(other); }
    Callback& operator=(Callback&& other) noexcept {
        if (this != &other) {
            // The old callable dies last, since it may own `other`.
            const Callback old(std::move(*this));
            take(other);
        }
        return *this;
    }
    ~Callback() {
        if (relocate_ != nullptr) relocate_(storage_.data(), nullptr);
    }

    explicit operator bool() const noexcept { return call_ != nullptr; }

    /// Calling an empty callback is a mistake that returns `R()`, or aborts if there is no such
    /// value. The callback must not be moved or destroyed while it runs.
    R operator()(Args... args) const {
        if constexpr (std::is_void_v<R> || std::is_default_constructible_v<R>) {
            if (!UIKIT_EXPECT(call_, "an empty Callback was called")) return R();
        } else {
            UIKIT_ASSERT(call_, "an empty Callback was called: test it first");
        }
        return call_(storage_.data(), std::forward<Args>(args)...);
    }

private:
    using Storage = std::array<std::byte, 4 * sizeof(void*)>;

    template <class F>
    static constexpr bool fits_inline =
        sizeof(F) <= sizeof(Storage) && alignof(F) <= alignof(void*) &&
        std::is_nothrow_move_constructible_v<F>;

    template <class F>
    struct Boxed {
        explicit Boxed(F* owned) noexcept : function(owned) {}
        Boxed(Boxed&& other) noexcept : function(std::exchange(other.function, nullptr)) {}
        ~Boxed() { delete function; }
        R operator()(Args&&... args) {
            return static_cast<R>((*function)(std::forward<Args>(args)...));
        }
        F* function;
    };

    template <class F>
    void store(F function) noexcept {
        ::new (storage_.data()) F(std::move(function));
        call_ = [](void* stored, Args... args) -> R {
            return static_cast<R>(
                (*std::launder(static_cast<F*>(stored)))(std::forward<Args>(args)...));
        };
        if constexpr (!std::is_trivially_copyable_v<F>) {
            relocate_ = [](void* from, void* to) noexcept {
                F* source = std::launder(static_cast<F*>(from));
                if (to != nullptr) ::new (to) F(std::move(*source));
                source->~F();
            };
        }
    }

    void take(Callback& other) noexcept {
        call_ = std::exchange(other.call_, nullptr);
        relocate_ = std::exchange(other.relocate_, nullptr);
        if (relocate_ != nullptr) {
            relocate_(other.storage_.data(), storage_.data());
        } else {
            storage_ = other.storage_;
        }
    }

    R (*call_)(void*, Args...) = nullptr;
    alignas(void*) mutable Storage storage_{};
    void (*relocate_)(void* from, void* to) noexcept = nullptr;  // null for plain bytes
};

/// A function that the kit only borrows for the length of one call. Never allocates. Use it as a
/// parameter and do not keep it: it points at its argument.
template <class R, class... Args>
class CallbackRef<R(Args...)> {
public:
    template <detail::WrappableAs<CallbackRef, R, Args...> F>
    CallbackRef(F&& function) noexcept {  // NOLINT(google-explicit-constructor)
        using Function = std::remove_reference_t<F>;
        if constexpr (std::is_function_v<Function>) {
            target_.function = reinterpret_cast<void (*)()>(&function);
            call_ = [](Target target, Args... args) -> R {
                return static_cast<R>(
                    reinterpret_cast<Function*>(target.function)(std::forward<Args>(args)...));
            };
        } else {
            target_.object = const_cast<void*>(static_cast<const void*>(&function));
            call_ = [](Target target, Args... args) -> R {
                return static_cast<R>(
                    (*static_cast<Function*>(target.object))(std::forward<Args>(args)...));
            };
        }
    }

    R operator()(Args... args) const { return call_(target_, std::forward<Args>(args)...); }

private:
    union Target {
        void* object;
        void (*function)();
    };

    Target target_{};
    R (*call_)(Target, Args...) = nullptr;
};

}  // namespace uikit
