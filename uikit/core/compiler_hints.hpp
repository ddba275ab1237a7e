#pragma once

// Attributes of GCC and Clang. Other compilers warn of those that they do not know.

#ifdef __GNUC__
#define UIKIT_COLD [[gnu::cold]]
#define UIKIT_NOINLINE [[gnu::noinline]]
#define UIKIT_ALWAYS_INLINE [[gnu::always_inline]]
#else
#define UIKIT_COLD
#define UIKIT_NOINLINE
#define UIKIT_ALWAYS_INLINE
#endif

/// Gives each program and shared library its own copy of an inline variable, as Windows always
/// does.
#if defined(__GNUC__) && !defined(_WIN32)
#define UIKIT_PER_BINARY [[gnu::visibility("hidden")]]
#else
#define UIKIT_PER_BINARY
#endif
