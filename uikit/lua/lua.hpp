#pragma once

#include <uikit/core/result.hpp>

struct lua_State;  // NOLINT(readability-identifier-naming): Lua's own

/// The loader behind `require "uikit"`, for a host that fills `package.preload` itself. Like any
/// `lua_CFunction`, it may raise a Lua error.
extern "C" int luaopen_uikit(lua_State* state);

namespace uikit {
class RedDots;
class SeenMarks;
}  // namespace uikit

namespace uikit::lua {

/// What a game shares with its scripts.
struct Options {
    /// The graph that scripts get as `uikit.host_dots`. It may be destroyed before or after the Lua
    /// state. Closing the state removes the nodes that its scripts added.
    RedDots* dots = nullptr;
    /// Where the scripts' seen marks go, so that the game's save has them. It must exist for as
    /// long as scripts can use `dots`. Without it, scripts save their own marks.
    SeenMarks* marks = nullptr;
};

/// Lets the scripts of a Lua 5.4 or LuaJIT state `require "uikit"`. Call it again to share another
/// graph. It raises no Lua error and leaves the stack as it was, and fails only if Lua is out of
/// memory. Use the state and the graph on one thread.
Result<> open(lua_State* state, Options options = {});

}  // namespace uikit::lua
