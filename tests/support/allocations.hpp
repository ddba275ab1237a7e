#pragma once

#include <demo_app/platform/allocation_count.hpp>

#include <cstddef>

namespace test {

/// Counts this thread's calls to `operator new` from its construction on.
class Allocations {
public:
    Allocations() noexcept
        : first_count_(demo::allocations_so_far()), first_bytes_(demo::bytes_allocated_so_far()) {}

    [[nodiscard]] std::size_t count() const noexcept {
        return demo::allocations_so_far() - first_count_;
    }
    [[nodiscard]] std::size_t bytes() const noexcept {
        return demo::bytes_allocated_so_far() - first_bytes_;
    }

private:
    std::size_t first_count_;
    std::size_t first_bytes_;
};

}  // namespace test
