#pragma once

#include <cstddef>

namespace demo {

/// How often this thread has called `operator new`, and for how many bytes in all. Linking them
/// replaces that operator for the whole program, so no library does.
std::size_t allocations_so_far() noexcept;
std::size_t bytes_allocated_so_far() noexcept;

}  // namespace demo
