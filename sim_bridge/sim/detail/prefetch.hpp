#pragma once

namespace sim_bridge::detail {

// GCC drops a call that only prefetches, unless it is inlined first.
[[gnu::always_inline]] inline void prefetch([[maybe_unused]] const void* address) noexcept {
#if defined(__GNUC__)
    __builtin_prefetch(address);
#endif
}

}  // namespace sim_bridge::detail
