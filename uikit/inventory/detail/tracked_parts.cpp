#include <uikit/inventory/detail/tracked_parts.hpp>

#include <uikit/core/message.hpp>

namespace uikit::detail {

void TrackedParts::note(std::uint64_t key, ItemId item) const {
    auto part = parts_.find(key);
    if (part == parts_.end()) {
        std::string name =
            catalog_.contains(item) ? concat(owner_, ": ", catalog_[item].key) : owner_;
        part = parts_.try_emplace(key, std::move(name)).first;
    }
    part->second.tracked.read();
    part->second.was_read = true;
}

void TrackedParts::everything_changed() const noexcept {
    for (auto& [key, part] : parts_) part.tell();
}

void TrackedParts::clear() noexcept {
    everything_changed();
    parts_.clear();
}

}  // namespace uikit::detail
