#pragma once

// The parts of the module, and the handles that more than one of them uses.

#include <uikit/events/subscription.hpp>
#include <uikit/list/sorted_view.hpp>
#include <uikit/lua/detail/method.hpp>
#include <uikit/lua/lua.hpp>

#include <cstddef>
#include <memory>
#include <utility>

namespace uikit::detail::lua {

/// A sorted view of a script's table.
struct View : SortedView {
    Kept items;
    std::size_t size = 0;  ///< Of `items`, as far as the script has reported.
    bool has_text = false;
};

template <>
inline constexpr const char* handle_name<View> = "uikit.View";
template <>
inline constexpr const char* handle_name<Subscription> = "uikit.Subscription";

/// Makes a method's result a new handle.
template <Held T>
std::shared_ptr<T> handle(T object) {
    return std::make_shared<T>(std::move(object));
}

// Each of these adds to the module's table, which is on top of the stack, and may raise.

void add_dots(lua_State* state);
void add_values(lua_State* state);
void add_lists(lua_State* state);
void add_views(lua_State* state);
void add_host_dots(lua_State* state, const uikit::lua::Options& options);

}  // namespace uikit::detail::lua
