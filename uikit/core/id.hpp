#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <string_view>  // the lightest header that declares std::hash

namespace uikit {

/// A handle to something that can be removed. `Tag` keeps ids of different kinds apart.
///
/// A slot's generation changes when it is reused, so an old id never finds the new occupant. The
/// default id refers to nothing. Ids are valid for one run: files store names or keys instead.
/// An id is a plain value, which any thread may copy and compare.
template <class Tag>
struct Id {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;

    /// The id as one number, for a script, a list key or an engine's user data. The default id is
    /// 0.
    [[nodiscard]] constexpr std::uint64_t to_uint64() const noexcept {
        return std::uint64_t{generation} << 32U | index;
    }
    [[nodiscard]] static constexpr Id from_uint64(std::uint64_t number) noexcept {
        return {static_cast<std::uint32_t>(number), static_cast<std::uint32_t>(number >> 32U)};
    }

    explicit constexpr operator bool() const noexcept { return generation != 0; }
    friend constexpr auto operator<=>(Id, Id) = default;
};

}  // namespace uikit

template <class Tag>
struct std::hash<uikit::Id<Tag>> {
    std::size_t operator()(uikit::Id<Tag> id) const noexcept {
        // Folded, so that the generation counts where size_t has 32 bits.
        const std::uint64_t mixed = id.to_uint64() * 0x9e3779b97f4a7c15U;
        return static_cast<std::size_t>(mixed ^ mixed >> 32U);
    }
};
