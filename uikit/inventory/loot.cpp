#include <uikit/inventory/loot.hpp>

namespace uikit {

std::vector<Amount> LootTable::roll(Random& random) const {
    std::vector<Amount> loot;
    const auto give = [&](const Drop& drop) {
        if (!drop.item) return;
        const bool fixed = drop.up_to <= drop.count;
        const Count count = fixed ? drop.count : random.between(drop.count, drop.up_to);
        loot.push_back({drop.item, count, drop.properties});
    };

    std::vector<const Drop*> pool;
    std::uint64_t total_weight = 0;
    for (const Drop& drop : drops) {
        total_weight += drop.weight;
        if (drop.weight == 0) {
            give(drop);
        } else {
            pool.push_back(&drop);
        }
    }
    for (std::uint32_t draw = 0; draw < draws && !pool.empty(); ++draw) {
        auto drawn = pool.begin();
        for (std::uint64_t left = random.below(total_weight); left >= (*drawn)->weight; ++drawn) {
            left -= (*drawn)->weight;
        }
        give(**drawn);
        if (!repeats) {
            total_weight -= (*drawn)->weight;
            pool.erase(drawn);
        }
    }
    return loot;
}

}  // namespace uikit
