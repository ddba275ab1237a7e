#include <tests/bench/bench.hpp>
#include <uikit/core/assert.hpp>
#include <uikit/lua/lua.hpp>

#include <lua.hpp>

#include <cstdint>
#include <memory>

namespace {

/// lua_dots.lua holds both sides, and leaves a function for each on the stack.
class LuaDots : public bench::Contest {
public:
    LuaDots() {
        luaL_openlibs(lua());
        UIKIT_ASSERT(uikit::lua::open(lua()), "Lua is out of memory");
        UIKIT_ASSERT(!luaL_dofile(lua(), UIKIT_INCLUDE_ROOT "/tests/bench/lua_dots.lua"),
                     lua_tostring(lua(), -1));
    }
    std::uint64_t ours() override { return play(1); }
    std::uint64_t baseline() override { return play(2); }

private:
    [[nodiscard]] lua_State* lua() const { return state_.get(); }
    [[nodiscard]] std::uint64_t play(int side) const {
        lua_pushvalue(lua(), side);
        lua_call(lua(), 0, 1);
        const auto digest = static_cast<std::uint64_t>(lua_tointeger(lua(), -1));
        lua_pop(lua(), 1);
        return digest;
    }

    std::unique_ptr<lua_State, decltype(&lua_close)> state_{luaL_newstate(), lua_close};
};

const bench::Enter lua_dots({.name = "lua_dots",
                             .baseline = "dirty flags in Lua 5.4",
                             .target = 3,
                             .operations = 100,
                             .set_up = [] { return std::make_unique<LuaDots>(); }});

}  // namespace
