#include <uikit/lua/detail/kept.hpp>

#include <cstdio>
#include <utility>
#include <vector>

namespace uikit::detail::lua {
namespace {

constexpr const char* error_handler_key = "uikit.on_error";

/// Clears a key of the table on top. LuaJIT would allocate, and so might raise, for an absent one.
void clear_element(lua_State* state, int key) {
    const bool present = push_element(state, -1, key) != LUA_TNIL;
    lua_pop(state, 1);
    if (!present) return;
    lua_pushnil(state);
    lua_rawseti(state, -2, key);
}

void print_error(lua_State* state, int index) {
    const bool is_text = lua_type(state, index) == LUA_TSTRING;
    std::fprintf(stderr, "uikit: %s\n", is_text ? lua_tostring(state, index) : "a Lua error");
}

}  // namespace

Kept::Kept(lua_State* state, int handle, int value, bool& kept) {
    const Owned* owned = static_cast<Handle*>(lua_touserdata(state, handle))->owned;
    if (owned == nullptr) return;  // the handle was closed during this call
    keeper_ = owned->keeper;
    Runtime& runtime = *keeper_->runtime;
    std::vector<int>& next_free = runtime.next_free_key_;
    if (next_free[0] == 0) {
        next_free.push_back(0);
        next_free[0] = static_cast<int>(next_free.size() - 1);
    }
    key_ = std::exchange(next_free[0], next_free[static_cast<std::size_t>(next_free[0])]);

    const auto store = [&](lua_State* inner) {
        const auto set = [inner](int table, int key, int element) {
            lua_pushvalue(inner, element);
            lua_rawseti(inner, table, key);
        };
        lua_rawgeti(inner, LUA_REGISTRYINDEX, runtime.kept_);
        set(3, -key_, 1);
        set(3, key_, 2);
        set(1, key_, 2);
        return 0;
    };
    push_user_table(state, handle);
    lua_pushvalue(state, value);
    if (runtime.protect(state, 2, store)) return;
    lua_pop(state, 1);
    *this = Kept();
    kept = false;
}

Kept& Kept::operator=(Kept&& other) noexcept {
    std::swap(keeper_, other.keeper_);
    std::swap(key_, other.key_);
    return *this;
}

Kept::~Kept() {
    lua_State* scratch = keeper_ ? keeper_->runtime->scratch_ : nullptr;
    if (scratch == nullptr) return;
    lua_rawgeti(scratch, LUA_REGISTRYINDEX, keeper_->runtime->kept_);
    if (push_element(scratch, 1, -key_) == LUA_TTABLE) clear_element(scratch, key_);
    lua_settop(scratch, 1);
    clear_element(scratch, key_);
    clear_element(scratch, -key_);
    lua_settop(scratch, 0);
    std::vector<int>& next_free = keeper_->runtime->next_free_key_;
    next_free[static_cast<std::size_t>(key_)] = std::exchange(next_free[0], key_);
}

void Kept::push(lua_State* state) const {
    if (runtime() == nullptr) return lua_pushnil(state);
    lua_rawgeti(state, LUA_REGISTRYINDEX, runtime()->kept_);
    lua_rawgeti(state, -1, key_);
    lua_replace(state, -2);
}

std::size_t Kept::length() const {
    if (runtime() == nullptr) return 0;
    lua_State* scratch = runtime()->scratch_;
    push(scratch);
    const std::size_t size = lua_istable(scratch, -1) ? raw_length(scratch, -1) : 0;
    lua_settop(scratch, 0);
    return size;
}

bool Invocation::run(Job job, int arguments) {
    if (!push_function()) return false;
    lua_insert(thread_, -arguments - 1);
    return succeeded(runtime_->call(thread_, arguments + 1, message_handler(), job));
}

bool Invocation::refuse_nesting() {
    return succeeded(runtime_->call(thread_, 0, message_handler(), [](lua_State* state) {
        return luaL_error(state, "callbacks are nested more than %d deep",
                          int{Runtime::max_nesting});
    }));
}

void Invocation::report() {
    function_.failed_in_ = runtime_->outer_call_;
    const int error = lua_gettop(thread_);
    lua_pushvalue(thread_, error);
    const bool handled = runtime_->call(thread_, 1, 0, [](lua_State* state) {
        lua_getfield(state, LUA_REGISTRYINDEX, error_handler_key);
        if (lua_isnil(state, -1)) {
            print_error(state, 1);
        } else {
            lua_pushvalue(state, 1);
            lua_call(state, 1, 0);
        }
        return 0;
    });
    if (handled) return;
    print_error(thread_, error);
    print_error(thread_, -1);
}

void Invocation::set_error_handler(lua_State* state) {
    lua_setfield(state, LUA_REGISTRYINDEX, error_handler_key);
}

}  // namespace uikit::detail::lua
