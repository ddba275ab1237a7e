#include <sim_bridge/sim/math/detail/wide.hpp>

#include <array>
#include <bit>

namespace sim_bridge::detail {
namespace {

/// By a value's top byte: the top 9 bits of the root of the middle of that byte's range.
constexpr auto root_seeds = [] {
    std::array<std::uint16_t, 256> seeds{};
    std::uint32_t root = 0;
    for (std::uint32_t byte = 0; byte < seeds.size(); ++byte) {
        while (root * (root + 1) < byte * 1024 + 512) ++root;
        seeds[byte] = static_cast<std::uint16_t>(root);
    }
    return seeds;
}();

/// `value` is in [1, 2^62). Newton's steps never undershoot, so the last loop only steps down.
std::uint64_t floor_root(std::uint64_t value) noexcept {
    const int shift = std::countl_zero(value) / 2;
    const std::uint64_t scaled = value << (2 * shift);
    std::uint64_t root = std::uint64_t{root_seeds[static_cast<std::size_t>(scaled >> 56U)]} << 23U;
    root = (root + scaled / root) / 2;
    root = (root + scaled / root) / 2 >> shift;
    while (root * root > value) --root;
    return root;
}

}  // namespace

std::uint64_t nearest_root(Wide value) noexcept {
    // r is nearest while value <= r(r + 1): (r + 1/2)^2 is a quarter above that.
    if (value.high == 0 && value.low >> 62U == 0) {
        if (value.low == 0) return 0;
        const std::uint64_t root = floor_root(value.low);
        return value.low > root * (root + 1) ? root + 1 : root;
    }
    std::uint64_t root = 0;
    for (std::uint64_t bit = std::uint64_t{1} << 63U; bit != 0; bit >>= 1U) {
        if (wide_product(root | bit, root | bit) <= value) root |= bit;
    }
    return value > wide_product(root, root + 1) ? root + 1 : root;
}

}  // namespace sim_bridge::detail
