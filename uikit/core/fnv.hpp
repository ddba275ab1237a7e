#pragma once

#include <cstdint>
#include <string_view>

namespace uikit::detail {

/// 64-bit FNV-1a: the same on every platform, which `std::hash` is not. Not for secrets.
struct Fnv {
    std::uint64_t value = 0xcbf29ce484222325U;

    constexpr Fnv& add_byte(std::uint8_t byte) noexcept {
        value = (value ^ byte) * 0x100000001b3U;
        return *this;
    }
    constexpr Fnv& add(std::string_view bytes) noexcept {
        for (const char byte : bytes) add_byte(static_cast<std::uint8_t>(byte));
        return *this;
    }
    /// Eight bytes, the lowest first.
    constexpr Fnv& add(std::uint64_t number) noexcept {
        for (unsigned shift = 0; shift < 64; shift += 8) {
            add_byte(static_cast<std::uint8_t>(number >> shift));
        }
        return *this;
    }
};

}  // namespace uikit::detail
