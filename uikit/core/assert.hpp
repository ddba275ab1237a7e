#pragma once

#include <uikit/core/compiler_hints.hpp>

#include <string_view>

namespace uikit {

/// A call that the kit could not carry out as asked, and that is probably a bug: an unknown name, a
/// stale id, a size that is not a number.
struct Mistake {
    std::string_view message;  ///< The call, the name and the way out. Valid during the hook.
    const char* file;          ///< With `line`, the place in the kit that noticed.
    int line;
};

using AssertHook = void (*)(const Mistake&);

/// Replaces the process-wide hook and returns the one it replaced. Null restores the default, which
/// prints the first mistake from each place to stderr. Safe from any thread.
///
/// The checks run in every build type. After the hook, the faulty call clamps its argument, does
/// nothing, or returns an empty value or an error. It aborts only if it has nothing to return, as
/// when a failed `Result` is read as a value.
AssertHook set_assert_hook(AssertHook hook) noexcept;

namespace detail {

UIKIT_COLD void report(const Mistake& mistake);
[[noreturn]] UIKIT_COLD void report_and_abort(const Mistake& mistake);

}  // namespace detail
}  // namespace uikit

/// Yields `condition`, and calls the hook when it is false. `message` is evaluated only then.
///
///     if (!UIKIT_EXPECT(contains(node), "mark_dirty: the node was removed")) return;
#define UIKIT_EXPECT(condition, message) \
    (static_cast<bool>(condition) ||     \
     (::uikit::detail::report({(message), __FILE__, __LINE__}), false))

/// Calls the hook for a mistake that the caller has already detected.
#define UIKIT_MISTAKE(message) ::uikit::detail::report({(message), __FILE__, __LINE__})

/// Calls the hook, then aborts. Only for a call that has nothing to return when `condition` is
/// false, and whose caller has a way to check first.
#define UIKIT_ASSERT(condition, message) \
    (static_cast<bool>(condition)        \
         ? void(0)                       \
         : ::uikit::detail::report_and_abort({(message), __FILE__, __LINE__}))
