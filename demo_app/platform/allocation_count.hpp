#pragma once

#include <cstddef>

namespace demo {

/// How often this thread has called `operator new` or ImGui's allocator. Linking it replaces both
/// for the whole program, so only `uikit-demo` does.
std::size_t allocations_so_far() noexcept;

/// Call it before ImGui allocates anything.
void count_imgui_allocations();

}  // namespace demo
