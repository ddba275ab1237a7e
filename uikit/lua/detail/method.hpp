#pragma once

#include <uikit/core/message.hpp>
#include <uikit/core/result.hpp>
#include <uikit/lua/detail/convert.hpp>

#include <exception>
#include <initializer_list>
#include <memory>
#include <tuple>
#include <type_traits>
#include <utility>

// Turns a C++ function into one for scripts. Its signature says all that there is to say:
//
// - Each parameter is read by `Convert`, and a wrong argument is a Lua error that names the call.
// - A `const T&` or a `T&` is an open handle. A function that may only read is refused the second.
// - A failed `Result` is a Lua error, and a `std::shared_ptr` is a new handle.
//
// The function itself is plain C++, and no Lua error passes through it.

namespace uikit::detail::lua {

/// A method's failure, in words that follow its name.
template <class... Parts>
Error refusal(const Parts&... parts) {
    return Error(concat(parts...));
}

/// What is read from the stack for a parameter.
template <class Parameter, class T = std::remove_cvref_t<Parameter>>
using Argument = std::conditional_t<Held<T>, HandleOf<T>, T>;

/// The type of the handle that a method with this result makes, or void.
template <class R>
struct Made : std::type_identity<void> {};
template <class T>
struct Made<std::shared_ptr<T>> : std::type_identity<T> {};
template <class T>
struct Made<Result<T>> : Made<T> {};

/// In place of a number of results: the method failed, and the cause is on top of the stack.
inline constexpr int refused = -1;

/// Pushes a method's results, which no Lua error can then leak, and returns their number.
template <class T>
int give(Call& call, const T& value) {
    if constexpr (std::is_arithmetic_v<T> || std::same_as<T, Kept>) {
        push(call.state, value);  // which allocates nothing
        return 1;
    } else {
        int results = 0;
        const auto job = [&](lua_State* state) {
            push(state, value);
            return results = lua_gettop(state);
        };
        return call.runtime.protect(call.state, 0, job) ? results : refused;
    }
}

template <class T>
int give(Call& call, const std::shared_ptr<T>& object) {
    static_cast<Handle*>(lua_touserdata(call.state, call.keeper))->owned->object = object;
    lua_pushvalue(call.state, call.keeper);
    return 1;
}

template <class T>
int give(Call& call, const Result<T>& result) {
    if (!result) [[unlikely]] {
        give(call, result.error().message());
        return refused;
    }
    if constexpr (std::is_void_v<T>) {
        return 0;
    } else {
        return give(call, *result);
    }
}

template <class Signature>
struct Bound;

template <class R, class... Parameters>
struct Bound<R (*)(Parameters...)> {
    using Body = R (*)(Parameters...);
    using Arguments = std::tuple<Argument<Parameters>...>;
    using New = typename Made<R>::type;
    static constexpr int arity = sizeof...(Parameters);
    static constexpr bool writes =
        (... || (std::is_reference_v<Parameters> && Held<std::remove_reference_t<Parameters>>));

    static int enter(lua_State* state, Body body) {
        Call call{state, Runtime::of_method(state)};
        if (lua_gettop(state) != arity) lua_settop(state, arity);
        int index = 0;
        const Arguments arguments{read<Argument<Parameters>>({state, ++index, &call})...};
        if constexpr (!std::is_void_v<New>) {
            Handle::push(state, handle_name<New>, writes ? 1 : 0);
            call.keeper = lua_gettop(state);
        }
        // Only now, since reading the arguments may have run a finalizer that closed a handle.
        std::apply([state](const auto&... argument) { (check_open(state, argument), ...); },
                   arguments);
        if (writes && call.runtime.only_reads()) {
            lua_pushliteral(state, "a function that counts, filters or sorts may only read");
            raise_in_method(state);
        }

        const int results = run(call, body, arguments);
        if (results == refused) raise_in_method(state);
        if (!call.kept) {
            lua_pushliteral(state, "not enough memory");
            raise_in_method(state);
        }
        return results;
    }

private:
    template <class T>
    static void check_open([[maybe_unused]] lua_State* state, const T& /*argument*/) {}
    template <class T>
    static void check_open(lua_State* state, const HandleOf<T>& argument) {
        if (argument.handle->template open<T>() != nullptr) return;
        lua_pushfstring(state, "the %s is closed", handle_name<T>);
        raise_in_method(state);
    }

    static int run(Call& call, Body body, const Arguments& arguments) {
        const Runtime::InMethod busy(call.runtime);
#ifdef __cpp_exceptions
        try {
            return run_body(call, body, arguments);
        } catch (const std::exception& thrown) {  // out of memory, or one of the host's functions
            give(call, std::string_view(thrown.what()));
            return refused;
        }
#else
        return run_body(call, body, arguments);
#endif
    }

    static int run_body(Call& call, Body body, const Arguments& arguments) {
        if constexpr (!std::is_void_v<New>) {
            static_cast<Handle*>(lua_touserdata(call.state, call.keeper))->start(call.runtime);
        }
        if constexpr (std::is_void_v<R>) {
            std::apply(body, arguments);
            return 0;
        } else {
            return give(call, std::apply(body, arguments));
        }
    }
};

/// The script's side of a named function.
template <auto Body>
int method(lua_State* state) {
    return Bound<decltype(Body)>::enter(state, Body);
}

struct Method {
    Method(const char* called, lua_CFunction bound) : name(called), function(bound) {}
    template <class Lambda>
        requires std::is_class_v<Lambda>
    Method(const char* called, Lambda /*body*/)
        : name(called), function([](lua_State* state) {
              return Bound<decltype(+Lambda())>::enter(state, Lambda());
          }) {}

    const char* name;
    lua_CFunction function;
};

/// Puts functions in the table on top of the stack. Errors call each `owner`, `separator` and its
/// name. May raise.
void add_functions(lua_State* state, const char* owner, const char* separator,
                   std::initializer_list<Method> functions);

/// Makes the metatable of one type of handle. May raise.
void add_type(lua_State* state, const char* name, lua_CFunction close,
              std::initializer_list<Method> methods);

template <Held T>
void add_type(lua_State* state, std::initializer_list<Method> methods) {
    const lua_CFunction close = [](lua_State* inner) {
        Call call{inner, Runtime::of_method(inner)};
        read<HandleOf<T>>({inner, 1, &call});
        Handle::at<T>(inner, 1)->close(inner, call.runtime);
        return 0;
    };
    add_type(state, handle_name<T>, close, methods);
}

}  // namespace uikit::detail::lua
