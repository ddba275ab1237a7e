#pragma once

#include <sim_bridge/sim/behavior/status.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>

// The layout of a cursor:
//
//     a head word | a 2-bit mark a node | a word for each cooldown | words of running nodes
//
// Branches that never run at the same time share their words.
//
// A step's mark is the `NodeStatus` that it last reported. `running` is always true, but a result
// may be left from an earlier pass: `TreeShape::status` tells by following the results from the
// root.
namespace sim_bridge::detail {

// Between calls the head is 1 more than the root strand's running step, which spares the next tick
// a search, or else 0. During a call it is one of these.
inline constexpr std::uint32_t cursor_busy = 0xFFFF'FFFE;
inline constexpr std::uint32_t cursor_abort_asked = 0xFFFF'FFFF;

constexpr std::uint32_t mark_bit(std::uint32_t node) noexcept {
    return 32 + 2 * node;
}

/// Where a node's mark is.
class Mark {
public:
    constexpr explicit Mark(std::uint32_t node) noexcept
        : word_(mark_bit(node) / 32), bits_(3U << mark_bit(node) % 32) {}

    [[nodiscard]] constexpr NodeStatus in(const std::uint32_t* cursor) const noexcept {
        return static_cast<NodeStatus>((cursor[word_] & bits_) >> std::countr_zero(bits_));
    }
    constexpr void set(std::uint32_t* cursor, NodeStatus status) const noexcept {
        const std::uint32_t everywhere = static_cast<std::uint32_t>(status) * 0x5555'5555U;
        cursor[word_] ^= (cursor[word_] ^ everywhere) & bits_;
    }

private:
    std::uint32_t word_;
    std::uint32_t bits_;
};

constexpr void clear_marks(std::uint32_t* cursor, std::uint32_t first, std::uint32_t end) noexcept {
    for (std::uint32_t bit = mark_bit(first); bit < mark_bit(end);) {
        const std::uint32_t count = std::min(32 - bit % 32, mark_bit(end) - bit);
        cursor[bit / 32] &= ~(0xFFFF'FFFFU >> (32 - count) << bit % 32);
        bit += count;
    }
}

/// The first node from `first` that is running. At least `end` when there is none before that.
constexpr std::uint32_t first_running(const std::uint32_t* cursor, std::uint32_t first,
                                      std::uint32_t end) noexcept {
    for (std::uint32_t bit = mark_bit(first); bit < mark_bit(end); bit += 32 - bit % 32) {
        const std::uint32_t marks = cursor[bit / 32] >> bit % 32;
        if (const std::uint32_t running = marks & ~(marks >> 1U) & 0x5555'5555U) {
            return (bit + static_cast<std::uint32_t>(std::countr_zero(running)) - mark_bit(0)) / 2;
        }
    }
    return end;
}

}  // namespace sim_bridge::detail
