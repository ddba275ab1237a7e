#pragma once

#include <sim_bridge/sim/math/fixed.hpp>
#include <sim_bridge/sim/math/vec2.hpp>
#include <uikit/core/result.hpp>

#include <string>
#include <string_view>

// Numbers to and from text, through no float and no locale.
namespace sim_bridge {

/// Reads `12`, `-0.25` or `1.5e3`, of any number of digits, to the nearest step. Spaces around it
/// are ignored. Fails on other text and on a value out of range. The error has no place.
uikit::Result<Fixed> parse_fixed(std::string_view text);

/// Reads `12.5%`, or the same as a plain proportion, `0.125`, which is how spreadsheets store it.
/// Rounds to 0.01%, and fails as `parse_fixed` does.
uikit::Result<Percent> parse_percent(std::string_view text);

/// The shortest text that reads back as the same value: `0.1`, not `0.100006`.
std::string to_string(Fixed value);
/// A number for players, rounded to at most `decimals` (0 to 4). Beyond a million it has none.
std::string to_string(Fixed value, int decimals);
/// A percentage with its sign: `12.5%`.
std::string to_string(Percent value);
/// A point as `(1.5, -2)`.
std::string to_string(Vec2 value);

}  // namespace sim_bridge
