#pragma once

#include <string_view>

namespace uikit {

/// A broken precondition: a mistake in the calling code, never in the data it loaded.
struct Mistake {
    std::string_view message;  ///< The rule that was broken and the way out. Valid during the hook.
    const char* file;
    int line;
};

using AssertHook = void (*)(const Mistake&);

/// Replaces the process-wide hook and returns the one it replaced; null restores the default, which
/// prints the mistake and aborts. The checks run in every build type. If the hook returns, the
/// faulty call does nothing, or aborts when it has no value to give back. Safe from any thread.
AssertHook set_assert_hook(AssertHook hook) noexcept;

namespace detail {

[[gnu::cold]] void report(const Mistake& mistake);
[[noreturn, gnu::cold]] void report_and_abort(const Mistake& mistake);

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

/// For a call that cannot carry on when `condition` is false: calls the hook, then aborts.
#define UIKIT_ASSERT(condition, message) \
    (static_cast<bool>(condition)        \
         ? void(0)                       \
         : ::uikit::detail::report_and_abort({(message), __FILE__, __LINE__}))
