#include <uikit/lua/detail/convert.hpp>

#include <cstdlib>

namespace uikit::detail::lua {
namespace {

/// Pushes a short description of a value, without running any script.
const char* describe(const Slot& slot) {
    lua_State* state = slot.state;
    constexpr std::size_t longest_quote = 60;
    if (slot.type() == LUA_TNUMBER) {
        lua_pushvalue(state, slot.index);
        return lua_tostring(state, -1);
    }
    if (slot.type() == LUA_TSTRING && raw_length(state, slot.index) <= longest_quote)
        return lua_pushfstring(state, "\"%s\"", lua_tostring(state, slot.index));
    if (slot.type() <= LUA_TNIL) return "nil";
    if (slot.type() == LUA_TUSERDATA && luaL_getmetafield(state, slot.index, "__name") != 0 &&
        lua_type(state, -1) == LUA_TSTRING) {
        return lua_pushfstring(state, "a %s", lua_tostring(state, -1));
    }
    return lua_pushfstring(state, "a %s", luaL_typename(state, slot.index));
}

[[noreturn]] void raise(lua_State* state) {
    lua_error(state);
    std::abort();  // not reached: Lua's header does not say that lua_error never returns
}

}  // namespace

void Slot::refuse(const char* expected) const {
    luaL_checkstack(state, LUA_MINSTACK, nullptr);
    const char* given = describe(*this);
    if (call == nullptr) {
        lua_Debug about{};
        lua_pushvalue(state, 1);
        lua_getinfo(state, ">S", &about);
        lua_pushfstring(state, "%s:%d: the function must return %s, not %s", about.short_src,
                        about.linedefined, expected, given);
        raise(state);
    }
    const bool has_self = std::string_view(lua_tostring(state, lua_upvalueindex(2))).find(':') !=
                          std::string_view::npos;
    if (field != nullptr) {
        lua_pushfstring(state, "in %s, expected %s, not %s", field, expected, given);
    } else if (has_self && index == 1) {
        lua_pushfstring(state, "self must be %s, not %s; call it with ':'", expected, given);
    } else {
        lua_pushfstring(state, "argument %d must be %s, not %s", has_self ? index - 1 : index,
                        expected, given);
    }
    raise_in_method(state);
}

void raise_in_method(lua_State* state) {
    luaL_where(state, 1);
    lua_pushvalue(state, lua_upvalueindex(2));
    lua_pushliteral(state, ": ");
    lua_pushvalue(state, -4);
    lua_concat(state, 4);
    raise(state);
}

std::int64_t read_whole(const Slot& slot, std::int64_t least, std::int64_t most) {
    if (slot.type() == LUA_TNUMBER) {
        const std::optional<std::int64_t> number = to_whole(slot.state, slot.index);
        if (number && *number >= least && *number <= most) return *number;
    }
    const auto limit = [&](std::int64_t number) {
        if (std::abs(number) == max_whole) return number < 0 ? "-2^53" : "2^53";
        return lua_pushfstring(slot.state, "%d", static_cast<int>(number));
    };
    slot.refuse(
        lua_pushfstring(slot.state, "a whole number from %s to %s", limit(least), limit(most)));
}

double read_number(const Slot& slot, double most) {
    const double number = lua_tonumber(slot.state, slot.index);
    if (slot.type() == LUA_TNUMBER && std::abs(number) <= most) return number;
    slot.refuse(std::isinf(most) ? "a number" : "a number from -10^7 to 10^7");
}

std::size_t read_choice(const Slot& slot, std::span<const char* const> names) {
    for (std::size_t i = 0; slot.type() == LUA_TSTRING && i < names.size(); ++i) {
        if (read<std::string_view>(slot) == names[i]) return i;
    }
    const char* choices = "one of";
    for (const char* name : names) {
        luaL_checkstack(slot.state, 2, nullptr);
        choices = lua_pushfstring(slot.state, "%s \"%s\"", choices, name);
    }
    slot.refuse(choices);
}

void refuse_other_keys(const Slot& slot, CallbackRef<bool(std::string_view)> is_field) {
    lua_State* state = slot.state;
    for (lua_pushnil(state); lua_next(state, slot.index) != 0; lua_pop(state, 1)) {
        const Slot key{state, lua_gettop(state) - 1};
        if (key.type() == LUA_TSTRING && is_field(read<std::string_view>(key))) continue;
        lua_pushfstring(state, "there is no option %s", describe(key));
        raise_in_method(state);
    }
}

}  // namespace uikit::detail::lua
