#include <uikit/list/detail/replacement.hpp>

#include <algorithm>

namespace uikit::detail {

std::pmr::vector<std::size_t> Replacement::edited(std::span<const RowKey> old_keys,
                                                  std::span<const RowKey> new_keys,
                                                  std::pmr::memory_resource* memory) const {
    std::pmr::vector<std::pair<RowKey, std::size_t>> by_key(memory);
    by_key.reserve(old_keys.size());
    for (std::size_t item = 0; item < old_keys.size(); ++item) {
        if (old_keys[item] != no_key) by_key.emplace_back(old_keys[item], item);
    }
    std::sort(by_key.begin(), by_key.end());

    std::pmr::vector<std::size_t> items(memory);
    for (std::size_t item = 0; item < new_keys.size(); ++item) {
        const auto old = std::lower_bound(by_key.begin(), by_key.end(),
                                          std::pair{new_keys[item], std::size_t{0}});
        if (old != by_key.end() && old->first == new_keys[item] && !equal(old->second, item))
            items.push_back(item);
    }
    return items;
}

}  // namespace uikit::detail
