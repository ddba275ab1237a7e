#include <uikit/inventory/detail/kept_aside.hpp>

#include <utility>

namespace uikit::detail {

std::vector<KeptEntry>& KeptAside::OfBag::own() {
    if (std::exchange(is_shared, false))
        entries = std::make_shared<std::vector<KeptEntry>>(*entries);
    return *entries;
}

void KeptAside::add(KeptEntry entry) {
    listed_.clear();
    std::vector<KeptEntry>& of_its_bag = by_bag_[entry.bag].own();
    of_its_bag.push_back(std::move(entry));
}

std::vector<KeptEntry> KeptAside::take(std::optional<std::string_view> bag) {
    if (!bag && by_bag_.size() != 1) {
        static_cast<void>(all());
        by_bag_.clear();
        return std::exchange(listed_, {});
    }
    const auto found = bag ? by_bag_.find(*bag) : by_bag_.begin();
    if (found == by_bag_.end()) return {};
    listed_.clear();
    return std::move(by_bag_.extract(found).mapped().own());
}

std::span<const KeptEntry> KeptAside::all() const {
    if (by_bag_.size() == 1) return *by_bag_.begin()->second.entries;
    if (listed_.empty()) {
        for (const auto& [bag, kept] : by_bag_) {
            listed_.insert(listed_.end(), kept.entries->begin(), kept.entries->end());
        }
    }
    return listed_;
}

std::vector<std::shared_ptr<const std::vector<KeptEntry>>> KeptAside::share() {
    std::vector<std::shared_ptr<const std::vector<KeptEntry>>> lists;
    for (auto& [bag, kept] : by_bag_) {
        kept.is_shared = true;
        lists.push_back(kept.entries);
    }
    return lists;
}

}  // namespace uikit::detail
