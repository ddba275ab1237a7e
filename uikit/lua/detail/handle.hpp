#pragma once

#include <uikit/lua/detail/runtime.hpp>

namespace uikit::detail::lua {

/// What scripts call a handle of a `T`, such as "uikit.List". It is null for any other type.
template <class T>
inline constexpr const char* handle_name = nullptr;

template <class T>
concept Held = handle_name<T> != nullptr;

/// The userdata through which a script owns an object.
struct Handle {
    const char* const* type;  ///< The address of its `handle_name`.
    Owned* owned = nullptr;   ///< Null once the handle is closed.

    /// The handle of a `T` at `index`, or null if the value there is anything else.
    template <Held T>
    static Handle* at(lua_State* state, int index) {
        auto* handle = static_cast<Handle*>(lua_touserdata(state, index));
        const bool fits = handle != nullptr && raw_length(state, index) == sizeof(Handle);
        return fits && handle->type == &handle_name<T> ? handle : nullptr;
    }
    /// The object, or null if the handle is closed or the object has lost what it needs.
    template <Held T>
    [[nodiscard]] T* open() const {
        auto* held = owned != nullptr ? static_cast<T*>(owned->object.get()) : nullptr;
        if constexpr (requires { held->is_open(); }) {
            if (held != nullptr && !held->is_open()) return nullptr;
        }
        return held;
    }

    /// Pushes a handle with no object yet. It keeps the value at `owner` alive, unless that is 0.
    /// May raise.
    static Handle& push(lua_State* state, const char* const& name, int owner);
    /// Lets a new handle keep values.
    void start(Runtime& runtime) { owned = &runtime.admit(*this); }
    /// Ends the handle's functions at once, and its object as soon as that is safe. May raise.
    void close(lua_State* state, Runtime& runtime);
};

}  // namespace uikit::detail::lua
