#pragma once

#include <uikit/core/assert.hpp>

#include <bit>
#include <cstdint>

// Drawing a number changes the generator, so give each thread a stream of its own.

namespace uikit {

/// PCG32 (XSH RR 64/32): the same numbers on every platform, which the standard distributions do
/// not promise. Plain data, so a sim can keep it in its state. Not for secrets.
struct Random {
    std::uint64_t state = 0;
    std::uint64_t increment = 1;  ///< Always odd; it selects the stream.

    constexpr Random() noexcept : Random(0) {}
    /// Different streams give different sequences from one seed.
    explicit constexpr Random(std::uint64_t seed, std::uint64_t stream = 0) noexcept
        : increment(stream << 1U | 1U) {
        next();
        state += seed;
        next();
    }

    constexpr std::uint32_t next() noexcept {
        const std::uint64_t old = state;
        state = old * 6364136223846793005U + increment;
        return std::rotr(static_cast<std::uint32_t>(((old >> 18U) ^ old) >> 27U),
                         static_cast<int>(old >> 59U));
    }

    /// Uniform in [0, bound), without bias. `bound` must be positive.
    std::uint64_t below(std::uint64_t bound) {
        if (!UIKIT_EXPECT(bound > 0, "Random::below: the bound must be positive")) return 0;
        return up_to(bound - 1);
    }

    /// Uniform in [low, high], without bias.
    std::int64_t between(std::int64_t low, std::int64_t high) {
        if (!UIKIT_EXPECT(low <= high, "Random::between: low is above high")) return low;
        const auto base = static_cast<std::uint64_t>(low);
        return static_cast<std::int64_t>(base + up_to(static_cast<std::uint64_t>(high) - base));
    }

    friend constexpr bool operator==(const Random&, const Random&) = default;

private:
    constexpr std::uint64_t up_to(std::uint64_t most) noexcept {
        const std::uint64_t mask = UINT64_MAX >> std::countl_zero(most | 1U);
        for (;;) {
            std::uint64_t value = next();
            if (mask >> 32U != 0) value = value << 32U | next();
            if ((value & mask) <= most) return value & mask;
        }
    }
};

}  // namespace uikit
