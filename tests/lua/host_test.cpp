#include <tests/lua/state.hpp>
#include <uikit/binding/observable.hpp>
#include <uikit/red_dot/red_dots.hpp>
#include <uikit/red_dot/seen_marks.hpp>

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

using test::Containing;

TEST_CASE("C++ explains a dot that a script wired, and a script reads the host's") {
    uikit::RedDots dots;
    const uikit::Dot home = dots.add_collection("home");
    dots.add_module("mail", {.parent = home}, [] { return 2; });
    test::LuaState lua({.dots = &dots});
    CHECK(lua_gettop(lua.get()) == 0);
    REQUIRE(lua.run(R"(
        dots, gold = require("uikit").host_dots, require("uikit").value(0, "gold")
        dots:add_module("buy", { parent = "home", count = function() return gold:get() > 9 end })
    )") == "");
    dots.set_recording(true);
    dots.flush();
    REQUIRE(lua.run("gold:set(10)") == "");
    dots.flush();
    CHECK(dots.why(home).back().text == "home > buy = 1");
    CHECK(dots.history(home).front().cause == "gold");
    CHECK(lua.run("return dots:value('home')") == "3");
    CHECK(lua.run("dots:add_module('mail')") == Containing{"\"mail\" is the host's node"});
    CHECK(lua.run("dots:remove('home')") == Containing{"\"home\" is the host's node"});
}

TEST_CASE("a script's dot depends on an observable that it reads through the host's own function") {
    uikit::Bindings bindings;
    uikit::Observable<int> level(bindings, 1);
    uikit::RedDots dots;
    test::LuaState lua({.dots = &dots});
    lua_pushlightuserdata(lua.get(), &level);
    const lua_CFunction get_level = [](lua_State* state) {
        lua_pushinteger(
            state, static_cast<uikit::Observable<int>*>(lua_touserdata(state, lua_upvalueindex(1)))
                       ->get());
        return 1;
    };
    lua_pushcclosure(lua.get(), get_level, 1);
    lua_setglobal(lua.get(), "level");
    REQUIRE(lua.run("require('uikit').host_dots:add_module('a', { count = level })") == "");
    dots.flush();
    level.set(7);
    dots.flush();
    CHECK(dots.value("a") == 7);
}

TEST_CASE("a reload keeps the host's widgets and the host's links") {
    uikit::RedDots dots;
    const uikit::Dot home = dots.add_collection("home");
    std::vector<std::int64_t> heard;
    const auto widget =
        dots.subscribe("shop.tab", [&](std::int64_t count) { heard.push_back(count); });
    test::LuaState lua({.dots = &dots});
    const auto load_shop = [&](const std::string& count) {
        REQUIRE(lua.run("package.loaded.uikit = nil shop = require('uikit').host_dots:group('shop')"
                        "shop:add_module('sale', { parent = shop:add_collection('tab'),"
                        "count = function() return " +
                        count + " end }) collectgarbage()") == "");
    };
    load_shop("1");
    test::ok(dots.link(home, dots.find("shop.tab")));
    dots.add_module("native", {.parent = dots.find("shop.tab")}, [] { return 10; });
    dots.flush();
    load_shop("2");
    dots.flush();
    CHECK(heard == std::vector<std::int64_t>{0, 11, 12});
    CHECK(dots.value(home) == 12);
}

TEST_CASE("a script's marks are among the host's") {
    uikit::RedDots dots;
    uikit::SeenMarks marks(dots);
    test::LuaState lua({.dots = &dots, .marks = &marks});
    REQUIRE(lua.run("dots = require('uikit').host_dots dots:add_mark('a') dots:mark_seen('a')") ==
            "");
    dots.flush();
    CHECK(dots.value("a") == 0);
    marks.forget_all();
    dots.flush();
    CHECK(dots.value("a") == 1);
}

TEST_CASE("the state and the host's graph end in either order") {
    std::optional<uikit::RedDots> dots(std::in_place);
    std::optional<test::LuaState> lua(uikit::lua::Options{.dots = &*dots});
    REQUIRE(lua->run(R"(
        dots = require("uikit").host_dots
        group, badge = dots:group("g"), dots:subscribe("a", type)
        dots:add_module("a", { count = function() return 1 end })
        group:add_mark("b")
    )") == "");
    dots->flush();
    SUBCASE("the state takes its nodes with it") {
        lua.reset();
        dots->flush();
        CHECK(dots->nodes().empty());
    }
    SUBCASE("the graph closes its handles, and another may take its place") {
        dots.emplace();
        CHECK(lua->run("dots:flush()") == Containing{"the uikit.Dots is closed"});
        CHECK(lua->run("group:add_mark('c')") == Containing{"the uikit.Group is closed"});
        test::ok(uikit::lua::open(lua->get(), {.dots = &*dots}));
        CHECK(lua->run("return require('uikit').host_dots:add_module('a')") == "a");
        CHECK(dots->nodes().size() == 1);
    }
}

TEST_CASE("a group that is collected while the host counts is removed, with no call from Lua") {
    uikit::RedDots dots;
    test::LuaState lua({.dots = &dots});
    REQUIRE(lua.run(R"(
        local dots = require("uikit").host_dots
        group = dots:group("g")
        group:add_module("pushed")
        dots:add_module("a", { count = function() group = nil collectgarbage() end })
    )") == "");
    dots.flush();
    lua_gc(lua.get(), LUA_GCCOLLECT, 0);
    CHECK_FALSE(dots.find("g.pushed"));
}

TEST_CASE("a finalizer that is older than the module may call it as the state closes") {
    std::string message;
    {
        test::LuaState lua;
        lua_pushlightuserdata(lua.get(), &message);
        const lua_CFunction note = [](lua_State* state) {
            *static_cast<std::string*>(lua_touserdata(state, lua_upvalueindex(1))) =
                lua_tostring(state, 1);
            return 0;
        };
        lua_pushcclosure(lua.get(), note, 1);
        lua_setglobal(lua.get(), "note");
        REQUIRE(lua.run(R"(
            local function finalize() note(select(2, pcall(require("uikit").dots))) end
            old = newproxy and newproxy(true) or setmetatable({}, { __gc = finalize })
            getmetatable(old).__gc = finalize
        )") == "");
        test::ok(uikit::lua::open(lua.get()));
    }
    CHECK(message == Containing{"the Lua state is being closed"});
}

TEST_CASE("a handle that a finalizer makes as the state closes ends with the state") {
    uikit::RedDots dots;
    {
        test::LuaState lua({.dots = &dots});
        REQUIRE(lua.run(R"(
            local function finalize() late = require("uikit").host_dots:group("late"); late:add_module("a") end
            young = newproxy and newproxy(true) or setmetatable({}, { __gc = finalize })
            getmetatable(young).__gc = finalize
        )") == "");
    }
    CHECK(dots.revision() > 0);
    CHECK_FALSE(dots.find("late.a"));
}

TEST_CASE("an exception from the host's counting function is an error in the script that flushed") {
    uikit::RedDots dots;
    dots.add_module("a", []() -> int { throw std::runtime_error("no database"); });
    test::LuaState lua({.dots = &dots});
    CHECK(lua.run("require('uikit').host_dots:flush()") ==
          Containing{"uikit.Dots:flush: no database"});
}
