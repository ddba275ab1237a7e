#include <uikit/lua/lua.hpp>

#include <uikit/lua/detail/parts.hpp>

namespace uikit::detail::lua {
namespace {

constexpr const char* module_key = "uikit.module";

int on_error(lua_State* state) {
    Call call{state, Runtime::of_method(state)};
    lua_settop(state, 1);
    read<std::optional<Function>>({state, 1, &call});
    Invocation::set_error_handler(state);
    return 0;
}

/// A state has one module, however often a reload clears `package.loaded`.
void push_module(lua_State* state) {
    luaL_checkstack(state, LUA_MINSTACK, nullptr);
    lua_getfield(state, LUA_REGISTRYINDEX, module_key);
    if (!lua_isnil(state, -1)) return;
    lua_pop(state, 1);
    lua_newtable(state);
    add_functions(state, "uikit", ".", {{"on_error", on_error}});
    add_type<Subscription>(state, {});
    add_dots(state);
    add_values(state);
    add_lists(state);
    add_views(state);
    lua_pushvalue(state, -1);
    lua_setfield(state, LUA_REGISTRYINDEX, module_key);
}

int open_for_host(lua_State* state) {
    const auto& options = *static_cast<const uikit::lua::Options*>(lua_touserdata(state, 1));
    push_module(state);
    if (options.dots != nullptr) add_host_dots(state, options);
    push_preload_table(state);
    lua_pushcfunction(state, luaopen_uikit);
    lua_setfield(state, -2, "uikit");
    return 0;
}

}  // namespace
}  // namespace uikit::detail::lua

int luaopen_uikit(lua_State* state) {
    uikit::detail::lua::push_module(state);
    return 1;
}

uikit::Result<> uikit::lua::open(lua_State* state, Options options) {
    if (detail::lua::protected_call(state, detail::lua::open_for_host, &options) == 0) return {};
    const bool is_text = lua_type(state, -1) == LUA_TSTRING;
    Error error(detail::concat("uikit::lua::open: ", is_text ? lua_tostring(state, -1) : "failed"));
    lua_pop(state, 1);
    return error;
}
