#pragma once

#include <uikit/core/decimal.hpp>

#include <cstdint>
#include <optional>
#include <string>

// Internal: the text of a fixed-point number, which is a count of steps of 1 / `scale`. A scale is
// from 1 to 2^32.
namespace sim_bridge::detail {

/// Appends the shortest decimal that reads back as the same steps.
void append_fixed(std::string& out, bool negative, std::uint64_t steps, std::uint64_t scale);

/// The steps nearest to the magnitude of `number`, with ties rounded up. Empty above `max_steps`.
std::optional<std::uint64_t> to_steps(const uikit::detail::Decimal& number, std::uint64_t scale,
                                      std::uint64_t max_steps);

}  // namespace sim_bridge::detail
