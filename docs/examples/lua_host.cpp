// A C++ game shares its graph of red dots with its scripts.

#include <uikit/lua/lua.hpp>
#include <uikit/red_dot/red_dots.hpp>
#include <uikit/red_dot/seen_marks.hpp>

#include <lua.hpp>

#include <cstdio>

namespace {

constexpr const char* shop_script = R"(
    Shop = require("uikit").host_dots:group("shop")
    local tab = Shop:add_collection("tab", { parent = "home" })
    Shop:add_mark("sale", { parent = tab, kind = "fresh" })
)";

}  // namespace

int main() {
    uikit::RedDots dots;
    uikit::SeenMarks marks(dots);
    const uikit::Dot home = dots.add_collection("home");

    lua_State* state = luaL_newstate();
    luaL_openlibs(state);
    if (!uikit::lua::open(state, {.dots = &dots, .marks = &marks})) return 1;

    for (const char* run : {"loaded", "reloaded"}) {
        if (luaL_dostring(state, shop_script)) std::puts(lua_tostring(state, -1));
        dots.flush();
        for (const uikit::DotReason& reason : dots.why(home))
            std::printf("%s: %s\n", run, reason.text.c_str());
    }
    lua_close(state);
}
