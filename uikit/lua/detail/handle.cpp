#include <uikit/lua/detail/handle.hpp>

#include <new>

namespace uikit::detail::lua {

Handle& Handle::push(lua_State* state, const char* const& name, int owner) {
    auto* handle = new (lua_newuserdata(state, sizeof(Handle))) Handle{&name};
    lua_newtable(state);
    if (owner != 0) {
        lua_pushvalue(state, owner);
        lua_setfield(state, -2, "owner");
    }
    set_user_table(state, -2);
    luaL_getmetatable(state, name);
    lua_setmetatable(state, -2);
    return *handle;
}

void Handle::close(lua_State* state, Runtime& runtime) {
    owned = nullptr;
    runtime.retire(state, *this);
}

}  // namespace uikit::detail::lua
