#pragma once

#include <uikit/tables/table.hpp>

#include <cstdint>
#include <optional>
#include <string_view>

namespace uikit::tables::detail {

constexpr std::int64_t seconds_a_day = 86'400;

/// Seconds since 1970 began, for a real date in the years 1 to 9999.
std::optional<std::int64_t> to_seconds(const Date& date);
Date to_date(std::int64_t seconds);

/// Reads `2024-03-15`, `2024/3/15 8:30`, `2024年3月15日`, `15 Mar 2024` and the like, as seconds.
/// `order` decides `3/4/2024`, and must not be `detect`.
std::optional<std::int64_t> read_date(std::string_view text, DateOrder order);

}  // namespace uikit::tables::detail
