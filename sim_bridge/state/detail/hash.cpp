#include <sim_bridge/state/schema.hpp>

#define XXH_INLINE_ALL
#include <xxhash.h>

static_assert(XXH_VERSION_NUMBER >= 800,
              "xxHash gives other hashes before 0.8, so no replay verifies");

namespace sim_bridge::detail {

std::uint64_t hash_bytes(std::string_view bytes) noexcept {
    return XXH3_64bits(bytes.data(), bytes.size());
}

}  // namespace sim_bridge::detail
