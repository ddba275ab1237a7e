#include <uikit/inventory/detail/kept_aside.hpp>

#include <utility>

namespace uikit::detail {

void KeptAside::add(KeptEntry entry) {
    listed_.clear();
    std::vector<KeptEntry>& of_its_bag = by_bag_[entry.bag];
    of_its_bag.push_back(std::move(entry));
}

std::vector<KeptEntry> KeptAside::take(std::optional<std::string_view> bag) {
    if (!bag) {
        static_cast<void>(all());
        by_bag_.clear();
        return std::exchange(listed_, {});
    }
    const auto found = by_bag_.find(*bag);
    if (found == by_bag_.end()) return {};
    listed_.clear();
    return std::move(by_bag_.extract(found).mapped());
}

std::span<const KeptEntry> KeptAside::all() const {
    if (listed_.empty()) {
        for (const auto& [bag, entries] : by_bag_) {
            listed_.insert(listed_.end(), entries.begin(), entries.end());
        }
    }
    return listed_;
}

}  // namespace uikit::detail
