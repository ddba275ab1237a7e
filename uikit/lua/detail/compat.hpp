#pragma once

// The calls that differ between Lua 5.4 and LuaJIT, which has the interface of Lua 5.1.

#include <lua.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>

namespace uikit::detail::lua {

/// The largest whole number that is exact in both Luas, and so the largest that a script may give.
inline constexpr std::int64_t max_whole = std::int64_t{1} << 53;

#if LUA_VERSION_NUM >= 503

inline std::size_t raw_length(lua_State* state, int index) {
    return static_cast<std::size_t>(lua_rawlen(state, index));
}
/// Pushes an element of a table, and returns its type.
inline int push_element(lua_State* state, int table, int key) {
    return lua_rawgeti(state, table, key);
}
inline void push_user_table(lua_State* state, int userdata) {
    lua_getuservalue(state, userdata);
}
inline void set_user_table(lua_State* state, int userdata) {
    lua_setuservalue(state, userdata);
}
inline void push_whole(lua_State* state, std::int64_t number) {
    lua_pushinteger(state, static_cast<lua_Integer>(number));
}
/// The number at `index`, if it has no fraction and fits.
inline std::optional<std::int64_t> to_whole(lua_State* state, int index) {
    int exact = 0;
    const std::int64_t number = lua_tointegerx(state, index, &exact);
    if (exact == 0) return std::nullopt;
    return number;
}
/// Pushes the table that is `package.preload`, or will be once that library is opened.
inline void push_preload_table(lua_State* state) {
    luaL_getsubtable(state, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
}
/// Calls `function` in protected mode with `data` as its argument, and allocates nothing before.
inline int protected_call(lua_State* state, lua_CFunction function, void* data) {
    lua_pushcfunction(state, function);
    lua_pushlightuserdata(state, data);
    return lua_pcall(state, 1, 0, 0);
}

#else

inline std::size_t raw_length(lua_State* state, int index) {
    return lua_objlen(state, index);
}
inline int push_element(lua_State* state, int table, int key) {
    lua_rawgeti(state, table, key);
    return lua_type(state, -1);
}
inline void push_user_table(lua_State* state, int userdata) {
    lua_getfenv(state, userdata);
}
inline void set_user_table(lua_State* state, int userdata) {
    lua_setfenv(state, userdata);
}
inline void push_whole(lua_State* state, std::int64_t number) {
    lua_pushnumber(state, static_cast<lua_Number>(number));
}
inline std::optional<std::int64_t> to_whole(lua_State* state, int index) {
    const lua_Number number = lua_tonumber(state, index);
    const bool fits = number > -0x1p63 && number < 0x1p63;
    if (!fits || static_cast<lua_Number>(static_cast<std::int64_t>(number)) != number) return {};
    return static_cast<std::int64_t>(number);
}
inline void push_preload_table(lua_State* state) {
    luaL_findtable(state, LUA_REGISTRYINDEX, "_PRELOAD", 1);
}
inline int protected_call(lua_State* state, lua_CFunction function, void* data) {
    return lua_cpcall(state, function, data);
}

#endif

}  // namespace uikit::detail::lua
