#pragma once

#include <uikit/lua/detail/handle.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>

namespace uikit::detail::lua {

/// A script's value that C++ refers to. It lasts while both this object and the handle that keeps
/// it do, and is nil afterwards. It may outlive the Lua state.
///
/// Only the handle's user table holds the value strongly, so a function that refers to its own
/// handle is collected with it. C++ finds the value at `key_` in the runtime's weak table, and the
/// user table at `-key_`.
class Kept {
public:
    Kept() = default;
    /// Has the handle at `handle` keep the value at `value`. Clears `kept` if memory runs out.
    Kept(lua_State* state, int handle, int value, bool& kept);
    Kept(Kept&& other) noexcept = default;
    Kept& operator=(Kept&& other) noexcept;
    ~Kept();

    explicit operator bool() const noexcept { return keeper_ != nullptr; }
    /// Pushes the value. It needs two free slots, and cannot raise.
    void push(lua_State* state) const;
    /// The raw length of a table, or 0 for any other value.
    [[nodiscard]] std::size_t length() const;

private:
    friend class Invocation;

    /// The runtime, unless the value has ended.
    [[nodiscard]] Runtime* runtime() const {
        const bool lasts = keeper_ && !keeper_->closed && keeper_->runtime->scratch_ != nullptr;
        return lasts ? keeper_->runtime.get() : nullptr;
    }

    std::shared_ptr<Keeper> keeper_;
    int key_ = 0;
    mutable std::uint32_t failed_in_ = 0;  // so that failing for every row is reported once
};

/// One call of a script's function, from anywhere. An error is reported with its traceback, and
/// goes no further. A function that has ended is not called. Results last as long as this object.
class Invocation {
public:
    /// With `only_reads`, the function is refused any method that writes.
    Invocation(const Kept& function, bool only_reads)
        : function_(function), runtime_(function.runtime()), readers_(only_reads ? 1 : 0) {
        if (runtime_ == nullptr || runtime_->nesting_ > Runtime::max_nesting) return;
        runtime_->enter();
        runtime_->readers_ += readers_;
        thread_ = runtime_->threads_[runtime_->nesting_++];
        lua_rawgeti(thread_, LUA_REGISTRYINDEX, runtime_->add_traceback_);
        lua_rawgeti(thread_, LUA_REGISTRYINDEX, runtime_->kept_);
    }
    Invocation(const Invocation&) = delete;
    Invocation& operator=(const Invocation&) = delete;
    ~Invocation() {
        if (thread_ == nullptr) return;
        lua_settop(thread_, 0);
        --runtime_->nesting_;
        runtime_->leave();  // still as a reader, since what called a reader expects no change
        runtime_->readers_ -= readers_;
    }

    /// Runs `job` on the function and the top `arguments` values, and returns whether it succeeded.
    bool run(Job job, int arguments = 0);
    /// Calls the function with no argument. Gives the thread that has its one result on top, or
    /// null.
    lua_State* call_directly() {
        if (!push_function()) return nullptr;
        return succeeded(lua_pcall(thread_, 0, 1, message_handler()) == 0) ? thread_ : nullptr;
    }

    /// Makes the function on top of the stack, or nil, hear of the errors. May raise.
    static void set_error_handler(lua_State* state);

private:
    bool push_function() {
        if (thread_ == nullptr) return false;
        if (runtime_->nesting_ > Runtime::max_nesting) [[unlikely]] {
            return refuse_nesting();
        }
        return push_element(thread_, 2, function_.key_) == LUA_TFUNCTION;
    }
    [[nodiscard]] bool reported() const { return function_.failed_in_ == runtime_->outer_call_; }
    [[nodiscard]] int message_handler() const { return reported() ? 0 : 1; }
    bool succeeded(bool success) {
        if (!success && !reported()) report();
        return success;
    }
    bool refuse_nesting();
    void report();

    const Kept& function_;
    Runtime* runtime_;
    int readers_;
    lua_State* thread_ = nullptr;  // holds the message handler, and then the weak table
};

}  // namespace uikit::detail::lua
