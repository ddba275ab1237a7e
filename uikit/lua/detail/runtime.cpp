#include <uikit/lua/detail/runtime.hpp>

#include <new>
#include <utility>

namespace uikit::detail::lua {
namespace {

constexpr const char* runtime_key = "uikit.runtime";

int add_traceback(lua_State* state) {
    if (lua_isstring(state, 1) == 0 &&
        (luaL_callmeta(state, 1, "__tostring") == 0 || lua_isstring(state, -1) == 0)) {
        lua_pushfstring(state, "(the error is a %s value)", luaL_typename(state, 1));
    }
    luaL_traceback(state, state, lua_tostring(state, -1), 1);
    return 1;
}

}  // namespace

Runtime& Runtime::push(lua_State* state) {
    lua_getfield(state, LUA_REGISTRYINDEX, runtime_key);
    if (lua_isnil(state, -1)) {
        lua_pop(state, 1);
        auto* holder = new (lua_newuserdata(state, sizeof(Holder))) Holder();
        lua_createtable(state, 0, 1);
        lua_pushcfunction(state, collect);
        lua_setfield(state, -2, "__gc");
        lua_setmetatable(state, -2);
        *holder = std::make_shared<Runtime>();
        (*holder)->set_up(state);
        lua_pushvalue(state, -1);
        lua_setfield(state, LUA_REGISTRYINDEX, runtime_key);
    }
    return at(state, -1);
}

void Runtime::set_up(lua_State* state) {
    const auto anchor = [state] { return luaL_ref(state, LUA_REGISTRYINDEX); };
    const auto push_method = [state](lua_CFunction function, int runtime) {
        lua_pushvalue(state, runtime);
        lua_pushcclosure(state, function, 1);
    };
    const int self = lua_gettop(state);
    for (lua_State*& thread : threads_) {
        thread = lua_newthread(state);
        anchor();
    }
    scratch_ = lua_newthread(state);
    anchor();

    lua_newtable(state);
    lua_createtable(state, 0, 1);
    lua_pushliteral(state, "v");
    lua_setfield(state, -2, "__mode");
    lua_setmetatable(state, -2);
    kept_ = anchor();

    push_method(run_job, self);
    run_job_ = anchor();
    lua_pushcfunction(state, add_traceback);
    add_traceback_ = anchor();
    lua_createtable(state, 0, 1);
    push_method(remind, self);
    lua_setfield(state, -2, "__gc");
    reminder_ = anchor();
}

// The runtime is older than any handle, so `lua_close` collects it last.
int Runtime::collect(lua_State* state) {
    const auto runtime = std::move(holder_at(state, 1));
    if (runtime) {
        runtime->scratch_ = nullptr;
        runtime->retired_.clear();
        runtime->owned_.clear();
    }
    return 0;
}

int Runtime::run_job(lua_State* state) {
    return (*of_method(state).job_)(state);
}

bool Runtime::call(lua_State* state, int arguments, int message_handler, Job job) {
    const Job* outer = std::exchange(job_, &job);
    lua_rawgeti(state, LUA_REGISTRYINDEX, run_job_);
    if (arguments > 0) lua_insert(state, -arguments - 1);
    const int status = lua_pcall(state, arguments, LUA_MULTRET, message_handler);
    job_ = outer;
    return status == 0;
}

bool Runtime::protect(lua_State* state, int arguments, Job job) {
    ++readers_;  // any allocation may run a script's finalizer
    const bool succeeded = call(state, arguments, 0, job);
    --readers_;
    return succeeded;
}

Owned& Runtime::admit(const Handle& handle) {
    return owned_[&handle] = {std::make_shared<Keeper>(Keeper{shared_from_this()})};
}

void Runtime::retire(lua_State* state, const Handle& handle) {
    if (const auto owned = owned_.extract(&handle)) {
        owned.mapped().keeper->closed = true;
        if (owned.mapped().object) retired_.push_back(std::move(owned.mapped().object));
    }
    sweep_or_remind(state);
}

void Runtime::sweep() {
    if (active_ > 0 || only_reads()) return;
    ++active_;
    while (!retired_.empty()) {
        const std::shared_ptr<void> object = std::move(retired_.back());
        retired_.pop_back();
    }
    --active_;
}

// A host may flush from C++ for ever, with no method to sweep after the counting functions. So this
// leaves a piece of garbage, whose finalizer tries again.
void Runtime::sweep_or_remind(lua_State* state) {
    sweep();
    if (retired_.empty() || !only_reads()) return;
    lua_newuserdata(state, 1);
    lua_rawgeti(state, LUA_REGISTRYINDEX, reminder_);
    lua_setmetatable(state, -2);
    lua_pop(state, 1);
}

int Runtime::remind(lua_State* state) {
    if (const Holder& runtime = holder_at(state, lua_upvalueindex(1)))
        runtime->sweep_or_remind(state);
    return 0;
}

}  // namespace uikit::detail::lua
