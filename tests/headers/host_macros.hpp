#pragma once

// The macros with everyday names that a game may have defined before it includes the kit.

// Other people's headers come first, since they are not under test.
#include <nlohmann/json_fwd.hpp>
#if __has_include(<imgui.h>)
#include <imgui.h>
#endif

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <compare>
#include <concepts>
#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <deque>
#include <exception>
#include <functional>
#include <initializer_list>
#include <istream>
#include <iterator>
#include <limits>
#include <list>
#include <map>
#include <memory>
#include <memory_resource>
#include <mutex>
#include <new>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <variant>
#include <vector>

// <windows.h>
#ifdef _WIN32
#include <uikit/io/windows.hpp>
#else
#define near
#define far
#define ERROR 0
#endif
#define small char
#define interface struct
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))

// Xlib
#define None 0L
#define Bool int
#define Status int
#define Success 0

// Unreal Engine
#define check(condition) static_cast<void>(condition)
#define verify(condition) static_cast<void>(condition)
#define ensure(condition) static_cast<void>(condition)
