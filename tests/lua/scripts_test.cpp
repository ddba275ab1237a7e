#include <tests/lua/state.hpp>
#include <tests/support/mistakes.hpp>
#include <uikit/red_dot/red_dots.hpp>

#include <cstddef>
#include <sstream>
#include <string>
#include <utility>

TEST_CASE("the scripts' own tests pass") {
    for (const std::string script : {"dots", "lists", "safety"}) {
        test::LuaState lua(uikit::lua::Options{});
        CHECK(lua.run("require '" + script + "'") == "");
    }
}

TEST_CASE("the loadable module works in a Lua that knows nothing of the kit") {
    test::LuaState lua;
    CHECK(lua.run("package.cpath = [[" UIKIT_LUA_MODULE "]] require 'dots' require 'lists'") == "");
}

namespace {

void make_random_calls(int first_seed, int seeds, const std::string& automatic_gc) {
    for (int seed = first_seed; seed < first_seed + seeds; ++seed) {
        CAPTURE(seed);
        std::string failure;
        std::istringstream mistakes(test::mistakes_in([&] {
            test::LuaState lua(uikit::lua::Options{});
            failure = lua.run("require 'random_calls'(" + std::to_string(seed) + ", 40000, " +
                              automatic_gc + ")");
        }));
        CHECK(failure == "");
        // No one call is at fault for these, so they go to the assert hook.
        for (std::string line; std::getline(mistakes, line);) {
            const bool expected = line.find("never settles") != line.npos ||
                                  line.find("a count was pushed to") != line.npos;
            CHECK_MESSAGE(expected, line);
        }
    }
}

}  // namespace

TEST_CASE("random calls, with wrong arguments among them, do no harm") {
    make_random_calls(1, 1, "false");
}

TEST_CASE("many more random calls do no harm" * doctest::test_suite("soak")) {
    make_random_calls(2, 10, "true");
}

TEST_CASE("memory may run out at any allocation, and the state and the graph work afterwards") {
    const std::string script = test::source_file("tests/lua/every_part.lua");
    bool ran_out = true;
    for (std::size_t allowed = 0; ran_out; ++allowed) {
        CAPTURE(allowed);
        uikit::RedDots dots;
        test::LuaState lua;
        REQUIRE(luaL_loadfile(lua.get(), script.c_str()) == 0);
        lua.allocations_left = allowed;
        if (uikit::lua::open(lua.get(), {.dots = &dots})) {
            lua_pushvalue(lua.get(), 1);
            lua_pcall(lua.get(), 0, 0, 0);
        }
        ran_out = std::exchange(lua.allocations_left, SIZE_MAX) == 0;

        test::ok(uikit::lua::open(lua.get(), {.dots = &dots}));
        lua_settop(lua.get(), 1);
        REQUIRE(lua_pcall(lua.get(), 0, 1, 0) == 0);
        REQUIRE(lua_tointeger(lua.get(), -1) == 5);
    }
}
