#pragma once

#include <uikit/io/json_reader.hpp>

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

namespace sim_bridge::detail {

inline constexpr std::int64_t most_ticks = std::numeric_limits<std::int32_t>::max();

/// What a `LeafArgs` reads from.
struct LeafSource {
    uikit::detail::JsonReader& read;
    uikit::detail::Json leaf;
    std::uint32_t ticks_per_second;
    std::vector<std::string> asked{};

    uikit::detail::Json take(std::string_view key, bool required);
    void refuse_other_keys();
};

/// A whole number of ticks or `{"seconds": n}`. Empty when it is absent or wrong.
std::optional<std::uint32_t> read_ticks(uikit::detail::JsonReader& read, uikit::detail::Json value,
                                        std::uint32_t ticks_per_second);

}  // namespace sim_bridge::detail
