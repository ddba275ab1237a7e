#pragma once

#include <cstdint>

// Threads: plain values, which any thread may use.

namespace sim_bridge {

/// What a declared value is, once its C++ type is forgotten. Files store these numbers.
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
