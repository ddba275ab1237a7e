#pragma once

#include <tests/support/checks.hpp>
#include <tests/support/files.hpp>
#include <uikit/lua/lua.hpp>

#include <lua.hpp>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>

namespace test {

/// A Lua state that finds this folder's scripts. It allocates with `realloc`, so that the
/// sanitizers see its objects.
class LuaState {
public:
    LuaState() {
        luaL_openlibs(state_);
        const std::string path =
            source_file("tests/lua") + "/?.lua;" + source_file("uikit") + "/../?.lua";
        lua_getglobal(state_, "package");
        lua_pushstring(state_, path.c_str());
        lua_setfield(state_, -2, "path");
        lua_pop(state_, 1);
    }
    explicit LuaState(uikit::lua::Options options) : LuaState() {
        ok(uikit::lua::open(state_, options));
    }
    LuaState(const LuaState&) = delete;
    LuaState& operator=(const LuaState&) = delete;
    ~LuaState() { lua_close(state_); }

    [[nodiscard]] lua_State* get() const { return state_; }

    /// Runs some Lua, and gives its result or its error.
    std::string run(const std::string& code) {
        if (luaL_loadstring(state_, code.c_str()) == 0) lua_pcall(state_, 0, 1, 0);
        std::string result = lua_isstring(state_, -1) != 0 ? lua_tostring(state_, -1) : "";
        lua_pop(state_, 1);
        return result;
    }

    /// Once this is 0, Lua is out of memory.
    std::size_t allocations_left = SIZE_MAX;

private:
    static void* allocate(void* self, void* block, std::size_t old_size, std::size_t size) {
        if (size == 0) {
            std::free(block);
            return nullptr;
        }
        std::size_t& left = static_cast<LuaState*>(self)->allocations_left;
        if (block == nullptr || size > old_size) {
            if (left == 0) return nullptr;
            --left;
        }
        return std::realloc(block, size);
    }

    lua_State* state_ = lua_newstate(allocate, this);
};

}  // namespace test
