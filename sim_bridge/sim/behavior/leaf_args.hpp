#pragma once

#include <sim_bridge/sim/math/fixed.hpp>
#include <sim_bridge/sim/math/vec2.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace sim_bridge {

namespace detail {
struct LeafSource;
}

/// The other keys of a leaf in a tree file: `range` in `{"condition": "enemy_within", "range": 8}`.
///
/// A key is required unless the call gives a fallback. A missing or wrong value fails the load with
/// its line and column, and the call returns a harmless value, so a factory needs no error
/// handling. A key that the factory never asks for is an error too, which catches misspellings.
/// Valid only during the factory's call.
class LeafArgs {
public:
    explicit LeafArgs(detail::LeafSource& source) noexcept : source_(&source) {}

    bool has(std::string_view key);
    bool boolean(std::string_view key, std::optional<bool> fallback = {});
    Fixed number(std::string_view key, std::optional<Fixed> fallback = {});
    std::int64_t integer(std::string_view key, std::int64_t min, std::int64_t max,
                         std::optional<std::int64_t> fallback = {});
    /// `"20%"` or `0.2`.
    Percent percent(std::string_view key, std::optional<Percent> fallback = {});
    /// `[x, y]`.
    Vec2 point(std::string_view key, std::optional<Vec2> fallback = {});
    /// A whole number of ticks, or `{"seconds": 1.5}`.
    std::uint32_t ticks(std::string_view key, std::optional<std::uint32_t> fallback = {});
    std::string text(std::string_view key, std::optional<std::string_view> fallback = {});
    /// The position of the key's text in `names`.
    std::size_t choice(std::string_view key, std::span<const std::string_view> names,
                       std::optional<std::size_t> fallback = {});

    /// Fails the load for a reason of the game's own, at the key's value, or else at the leaf.
    void refuse(std::string_view key, std::string cause);

private:
    detail::LeafSource* source_;
};

}  // namespace sim_bridge
