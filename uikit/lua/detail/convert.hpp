#pragma once

#include <uikit/list/rows.hpp>
#include <uikit/lua/detail/kept.hpp>

#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <new>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

// How values cross between Lua and C++: a method's arguments and results, the fields of an options
// table, and what a script's function is given and returns. Everything here may raise a Lua error,
// so what is read owns nothing, and points at values on the stack.

namespace uikit::detail::lua {

/// The call of a method that is under way.
struct Call {
    lua_State* state;
    Runtime& runtime;
    int keeper = 1;    ///< Where the handle is that keeps what the method keeps.
    bool kept = true;  ///< False if there was no memory to keep something.
};

/// A value on the stack, and what an error calls it.
struct Slot {
    lua_State* state;
    int index;
    Call* call = nullptr;         ///< Null for a result of the script's function at index 1.
    const char* field = nullptr;  ///< Its name in an options table.

    [[nodiscard]] int type() const { return lua_type(state, index); }
    /// Raises an error that names the call and this value, and says what was expected.
    [[noreturn]] void refuse(const char* expected) const;
};

/// Raises `file:line: the running method's name: ` and then the string on top of the stack.
[[noreturn]] void raise_in_method(lua_State* state);

/// Has `static T read(const Slot&)`, or `static void push(lua_State*, const T&)`, or both.
template <class T>
struct Convert;

template <class T>
T read(const Slot& slot) {
    static_assert(std::is_trivially_destructible_v<T>, "a Lua error would skip its destructor");
    return Convert<T>::read(slot);
}
template <class T>
void push(lua_State* state, const T& value) {
    Convert<T>::push(state, value);
}

// Numbers

std::int64_t read_whole(const Slot& slot, std::int64_t least, std::int64_t most);
double read_number(const Slot& slot, double most);

/// A whole number from `Least` to `Most`, which C++ has `Base` lower.
template <std::int64_t Least, std::int64_t Most, class As = std::int64_t, int Base = 0>
struct Whole {
    As value{};
    operator As() const { return value; }  // NOLINT(google-explicit-constructor): it is one
};
using Count = Whole<0, max_whole>;
/// Lua counts rows from 1, and its `no_row` is nil.
using Row = Whole<1, max_whole, Index, 1>;
/// A place in a table, or a recycler's cell.
using Position = Whole<1, INT32_MAX, std::size_t, 1>;

template <std::int64_t Least, std::int64_t Most, class As, int Base>
struct Convert<Whole<Least, Most, As, Base>> {
    static Whole<Least, Most, As, Base> read(const Slot& slot) {
        return {static_cast<As>(read_whole(slot, Least, Most) - Base)};
    }
    static void push(lua_State* state, Whole<Least, Most, As, Base> whole) {
        const std::int64_t number = static_cast<std::int64_t>(whole.value) + Base;
        number < Least ? lua_pushnil(state) : push_whole(state, number);
    }
};

template <std::signed_integral T>
struct Convert<T> {
    static constexpr std::int64_t most = sizeof(T) < sizeof(std::int64_t) ? INT32_MAX : max_whole;
    static T read(const Slot& slot) { return static_cast<T>(read_whole(slot, -most, most)); }
    static void push(lua_State* state, T number) { push_whole(state, number); }
};

/// A float is a size in pixels or a time in seconds, which the lists take up to 10^7.
template <std::floating_point T>
struct Convert<T> {
    static T read(const Slot& slot) {
        return static_cast<T>(read_number(slot, std::same_as<T, float> ? 1e7 : HUGE_VAL));
    }
    static void push(lua_State* state, T number) { lua_pushnumber(state, number); }
};

template <>
struct Convert<bool> {
    static bool read(const Slot& slot) {
        if (slot.type() != LUA_TBOOLEAN) slot.refuse("true or false");
        return lua_toboolean(slot.state, slot.index) != 0;
    }
    static void push(lua_State* state, bool flag) { lua_pushboolean(state, flag ? 1 : 0); }
};

/// Any value as Lua's `if` takes it.
struct Truth {
    bool value = false;
};
template <>
struct Convert<Truth> {
    static Truth read(const Slot& slot) { return {lua_toboolean(slot.state, slot.index) != 0}; }
};

// Strings

template <std::convertible_to<std::string_view> T>
struct Convert<T> {
    static T read(const Slot& slot) {
        if (slot.type() != LUA_TSTRING) slot.refuse("a string");
        std::size_t size = 0;
        const char* text = lua_tolstring(slot.state, slot.index, &size);
        return {text, size};
    }
    static void push(lua_State* state, std::string_view text) {
        lua_pushlstring(state, text.data(), text.size());
    }
};

/// The name of each value of an enum, in the enum's order.
template <class Enum>
inline constexpr std::nullptr_t names_of = nullptr;

std::size_t read_choice(const Slot& slot, std::span<const char* const> names);

template <class Enum>
    requires requires { names_of<Enum>.size(); }
struct Convert<Enum> {
    static Enum read(const Slot& slot) {
        return static_cast<Enum>(read_choice(slot, names_of<Enum>));
    }
    static void push(lua_State* state, Enum value) {
        lua_pushstring(state, names_of<Enum>[static_cast<std::size_t>(value)]);
    }
};

// Values that stay in Lua

/// An argument that a method may keep. It is false for an option that was left out.
struct Value {
    Call* call = nullptr;
    int index = 0;

    explicit operator bool() const { return call != nullptr; }
    [[nodiscard]] Kept keep() const {
        if (call == nullptr) return {};
        return {call->state, call->keeper, index, call->kept};
    }
};
struct Function : Value {};
struct Table : Value {};

template <std::derived_from<Value> T>
struct Convert<T> {
    static T read(const Slot& slot) {
        if (std::same_as<T, Function> && slot.type() != LUA_TFUNCTION) slot.refuse("a function");
        if (std::same_as<T, Table> && slot.type() != LUA_TTABLE) slot.refuse("a table");
        return T(Value{slot.call, slot.index});
    }
};

template <>
struct Convert<Kept> {
    static void push(lua_State* state, const Kept& value) { value.push(state); }
};

/// An argument that is a handle of a `T`.
template <class T>
struct HandleOf {
    Value value;
    const Handle* handle;

    T& operator*() const { return *static_cast<T*>(handle->owned->object.get()); }
    operator T&() const { return **this; }  // NOLINT(google-explicit-constructor): stands in
};

template <Held T>
struct Convert<HandleOf<T>> {
    static HandleOf<T> read(const Slot& slot) {
        const Handle* handle = Handle::at<T>(slot.state, slot.index);
        if (handle == nullptr) slot.refuse(lua_pushfstring(slot.state, "a %s", handle_name<T>));
        return {{slot.call, slot.index}, handle};
    }
};

// Compounds

template <class T>
struct Convert<std::optional<T>> {
    static std::optional<T> read(const Slot& slot) {
        if (slot.type() <= LUA_TNIL) return std::nullopt;
        return lua::read<T>(slot);
    }
    static void push(lua_State* state, const std::optional<T>& value) {
        value ? lua::push(state, *value) : lua_pushnil(state);
    }
};

/// A tuple is several results.
template <class... T>
struct Convert<std::tuple<T...>> {
    static void push(lua_State* state, const std::tuple<T...>& values) {
        std::apply([state](const auto&... value) { (lua::push(state, value), ...); }, values);
    }
};

template <class T>
struct Convert<std::vector<T>> {
    static void push(lua_State* state, const std::vector<T>& values) {
        lua_createtable(state, static_cast<int>(values.size()), 0);
        int place = 0;
        for (const T& value : values) {
            lua::push(state, value);
            lua_rawseti(state, -2, ++place);
        }
    }
};

/// A span is read from an array, or from one value by itself.
template <class T>
struct Convert<std::span<const T>> {
    static constexpr std::size_t max_size = 10'000'000;

    static std::span<const T> read(const Slot& slot) {
        lua_State* state = slot.state;
        const bool is_array = slot.type() == LUA_TTABLE;
        const std::size_t size = is_array ? raw_length(state, slot.index) : 1;
        if (size > max_size) slot.refuse("an array of at most 10,000,000 values");
        luaL_checkstack(state, LUA_MINSTACK, nullptr);
        auto* values = static_cast<T*>(lua_newuserdata(state, size * sizeof(T)));
        lua_createtable(state, static_cast<int>(size), 0);  // a copy that no script can empty
        for (int i = 0; i < static_cast<int>(size); ++i) {
            is_array ? static_cast<void>(lua_rawgeti(state, slot.index, i + 1))
                     : lua_pushvalue(state, slot.index);
            const char* name = slot.field != nullptr ? slot.field : "the array";
            new (values + i) T(lua::read<T>({state, lua_gettop(state), slot.call, name}));
            lua_rawseti(state, -2, i + 1);
        }
        return {values, size};
    }
};

/// Has `static void each(auto& record, auto field)`, which calls `field(name, member)` for each
/// field of a table. A third argument is of a type to read or push the member as.
template <class T>
struct Fields;

/// Raises an error if the table at `slot` has a key that `is_field` does not know.
void refuse_other_keys(const Slot& slot, CallbackRef<bool(std::string_view)> is_field);

template <class T>
    requires requires { sizeof(Fields<T>); }
struct Convert<T> {
    static T read(const Slot& slot) {
        T record{};
        if (slot.type() <= LUA_TNIL) return record;
        if (slot.type() != LUA_TTABLE) slot.refuse("a table of options");
        refuse_other_keys(slot, [&record](std::string_view key) {
            bool known = false;
            Fields<T>::each(record, [&](const char* name, auto&&...) { known |= key == name; });
            return known;
        });
        Fields<T>::each(record, [&]<class M, class As = M>(const char* name, M& member, As = {}) {
            luaL_checkstack(slot.state, LUA_MINSTACK, nullptr);
            lua_getfield(slot.state, slot.index, name);
            const Slot field{slot.state, lua_gettop(slot.state), slot.call, name};
            if (field.type() != LUA_TNIL) member = lua::read<As>(field);
        });
        return record;
    }
    static void push(lua_State* state, const T& record) {
        int size = 0;
        Fields<T>::each(record, [&size](auto&&...) { ++size; });
        lua_createtable(state, 0, size);
        Fields<T>::each(record, [state](const char* name, const auto& member, auto... as) {
            if constexpr (sizeof...(as) == 0) {
                lua::push(state, member);
            } else {
                lua::push(state, decltype(as){member}...);
            }
            lua_setfield(state, -2, name);
        });
    }
};

// Calling a script's function

/// How many of a function's results make a `T`.
template <class T>
inline constexpr int results_in = 1;

/// Calls a listener, which may do anything. An error in it is reported.
template <class... Arguments>
void tell(const Kept& listener, const Arguments&... arguments) {
    Invocation(listener, false).run([&](lua_State* state) {
        (push(state, arguments), ...);
        lua_call(state, lua_gettop(state) - 1, 0);
        return 0;
    });
}

/// Calls a function that may only read, and gives its result. If it fails or returns no `T`, that
/// is reported, and this gives `Owned()`. `Owned` is a copy of a `T` that points into Lua.
template <class T, class Owned = T, class... Arguments>
Owned ask(const Kept& function, const Arguments&... arguments) {
    T result{};
    Invocation invocation(function, true);
    const bool answered = invocation.run([&](lua_State* state) {
        lua_pushvalue(state, 1);
        (push(state, arguments), ...);
        lua_call(state, lua_gettop(state) - 2, results_in<T>);
        result = read<T>({state, 2});
        return results_in<T>;
    });
    return answered ? Owned(result) : Owned();
}

}  // namespace uikit::detail::lua
