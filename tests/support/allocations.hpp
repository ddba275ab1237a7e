#pragma once

#include <cstddef>

namespace test {

/// Counts this thread's calls to `operator new` from its construction on.
class Allocations {
public:
    Allocations() noexcept;
    [[nodiscard]] std::size_t count() const noexcept;
    [[nodiscard]] std::size_t bytes() const noexcept;

private:
    std::size_t first_count_;
    std::size_t first_bytes_;
};

}  // namespace test
