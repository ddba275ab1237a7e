#pragma once

#include <cstdint>

namespace sim_bridge {

/// The kind of a value in a snapshot. Files store these numbers.
enum class Kind : std::uint8_t {
    boolean,
    integer,  ///< Fixed-point numbers too.
    floating,
    enumeration,
    id,
    text,
    optional,
    list,
    map,
    record,
    variant,
};

}  // namespace sim_bridge
