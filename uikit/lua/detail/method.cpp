#include <uikit/lua/detail/method.hpp>

namespace uikit::detail::lua {

void add_functions(lua_State* state, const char* owner, const char* separator,
                   std::initializer_list<Method> functions) {
    for (const Method& method : functions) {
        Runtime::push(state);
        lua_pushfstring(state, "%s%s%s", owner, separator, method.name);
        lua_pushcclosure(state, method.function, 2);
        lua_setfield(state, -2, method.name);
    }
}

void add_type(lua_State* state, const char* name, lua_CFunction close,
              std::initializer_list<Method> methods) {
    luaL_newmetatable(state, name);
    add_functions(state, name, ":", {{"__gc", close}, {"__close", close}});
    // `__metatable` keeps a script from taking `__gc` away.
    for (const char* key : {"__name", "__metatable"}) {
        lua_pushstring(state, name);
        lua_setfield(state, -2, key);
    }
    lua_newtable(state);
    add_functions(state, name, ":", methods);
    add_functions(state, name, ":", {{"close", close}});
    lua_setfield(state, -2, "__index");
    lua_pop(state, 1);
}

}  // namespace uikit::detail::lua
