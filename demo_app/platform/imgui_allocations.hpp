#pragma once

#include <imgui.h>

#include <cstddef>
#include <new>

namespace demo {

/// Makes ImGui use `operator new`, so that `allocations_so_far` counts it too. Call it before ImGui
/// allocates anything.
inline void count_imgui_allocations() {
    ImGui::SetAllocatorFunctions([](std::size_t size, void*) { return ::operator new(size); },
                                 [](void* memory, void*) { ::operator delete(memory); });
}

}  // namespace demo
