#include <sim_bridge/state/snapshot.hpp>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace sim_bridge::detail {

std::uint64_t hash_bytes(std::string_view bytes) noexcept {
    return XXH3_64bits(bytes.data(), bytes.size());
}

}  // namespace sim_bridge::detail
