#pragma once

#include <compare>
#include <cstdint>

// Threads: an id is a plain value. What it names has rules of its own.

namespace uikit {

/// A handle to something that can be removed. `Tag` keeps ids of different kinds apart.
///
/// A slot's generation changes when it is reused, so an old id never finds the new occupant. The
/// default id refers to nothing. Ids are valid for one run: files store names or keys instead.
template <class Tag>
struct Id {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;

    explicit constexpr operator bool() const noexcept { return generation != 0; }
    friend constexpr auto operator<=>(Id, Id) = default;
};

}  // namespace uikit
