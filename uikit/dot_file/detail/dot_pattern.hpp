#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// A pattern is a name in which `*` stands for any one part between dots: `hero.*.card`.

namespace uikit::detail {

[[nodiscard]] std::size_t count_stars(std::string_view pattern) noexcept;
/// The parts of `name` that the stars stand for, if it matches.
[[nodiscard]] std::optional<std::vector<std::string_view>> match_stars(std::string_view pattern,
                                                                       std::string_view name);
/// The name in which each star is the next of `parts`, of which there are enough.
[[nodiscard]] std::string fill_stars(std::string_view pattern,
                                     std::span<const std::string_view> parts);

}  // namespace uikit::detail
