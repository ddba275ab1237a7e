#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/events/tracked.hpp>
#include <uikit/lua/detail/compat.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <unordered_map>
#include <vector>

// A Lua error, out of memory too, is a longjmp or a foreign exception. So the binding has one rule:
// code that may raise one owns nothing. It runs before a method's C++ starts, or as a `Job`.

namespace uikit::detail::lua {

/// Code that may raise a Lua error. It returns how many results it pushed.
using Job = CallbackRef<int(lua_State*)>;

class Runtime;
struct Handle;

/// What a handle shares with the values that it keeps.
struct Keeper {
    std::shared_ptr<Runtime> runtime;
    bool closed = false;
};

/// What an open handle owns. The runtime holds it, since a handle that a finalizer makes while the
/// state closes is never collected.
struct Owned {
    std::shared_ptr<Keeper> keeper{};
    std::shared_ptr<void> object{};
};

/// What the binding keeps for one Lua state.
class Runtime : public std::enable_shared_from_this<Runtime> {
public:
    /// Pushes the userdata that holds the state's runtime, which is made on first use. May raise.
    static Runtime& push(lua_State* state);
    /// The runtime of a running method, whose first upvalue is that userdata. May raise.
    static Runtime& of_method(lua_State* state) { return at(state, lua_upvalueindex(1)); }

    /// Runs `job` on the top `arguments` values, and leaves its results in their place. If it
    /// raises, this leaves the error and returns false. No script can change the kit meanwhile.
    bool protect(lua_State* state, int arguments, Job job);
    /// Whether a function that may only read is running: a script's, or the host's.
    [[nodiscard]] bool only_reads() const { return readers_ > 0 || Tracked::is_reading(); }

    /// Marks the C++ part of a method, for as long as this object exists.
    class InMethod {
    public:
        explicit InMethod(Runtime& runtime) : runtime_(runtime) { runtime_.enter(); }
        InMethod(const InMethod&) = delete;
        InMethod& operator=(const InMethod&) = delete;
        ~InMethod() { runtime_.leave(); }

    private:
        Runtime& runtime_;
    };
    /// Makes room for what a new handle owns.
    Owned& admit(const Handle& handle);
    /// Ends a handle's functions at once, and its object as soon as nothing can be using it. May
    /// raise.
    void retire(lua_State* state, const Handle& handle);

private:
    friend class Kept;
    friend class Invocation;
    using Holder = std::shared_ptr<Runtime>;
    static constexpr std::size_t max_nesting = 32;

    static Holder& holder_at(lua_State* state, int index) {
        return *static_cast<Holder*>(lua_touserdata(state, index));
    }
    static Runtime& at(lua_State* state, int index) {
        const Holder& runtime = holder_at(state, index);
        if (!runtime) luaL_error(state, "uikit: the Lua state is being closed");
        return *runtime;
    }
    static int collect(lua_State* state);
    static int run_job(lua_State* state);
    static int remind(lua_State* state);
    void set_up(lua_State* state);
    bool call(lua_State* state, int arguments, int message_handler, Job job);

    void enter() {
        if (active_++ == 0) ++outer_call_;
    }
    void leave() {
        if (--active_ == 0 && !retired_.empty()) sweep();
    }
    void sweep();
    void sweep_or_remind(lua_State* state);

    // A callback gets an idle thread: the one that gave the function may be a dead coroutine, and
    // the host may call with no Lua running at all. The last only reports nesting that is too deep.
    std::array<lua_State*, max_nesting + 1> threads_{};
    lua_State* scratch_ = nullptr;  // never runs; null once the state is closed
    int kept_ = LUA_NOREF;          // these four are references in the registry
    int run_job_ = LUA_NOREF;
    int add_traceback_ = LUA_NOREF;
    int reminder_ = LUA_NOREF;

    const Job* job_ = nullptr;
    std::size_t nesting_ = 0;  // of callbacks
    int readers_ = 0;
    int active_ = 0;  // methods and callbacks
    std::uint32_t outer_call_ = 0;
    std::unordered_map<const Handle*, Owned> owned_;
    std::vector<std::shared_ptr<void>> retired_;
    std::vector<int> next_free_key_{0};  // a list of unused keys of `kept_`, from element 0 on
};

}  // namespace uikit::detail::lua
