#include <uikit/inventory/detail/tracked_parts.hpp>

#include <uikit/core/message.hpp>
#include <uikit/core/scope_exit.hpp>

#include <utility>

namespace uikit::detail {

void TrackedParts::note(std::uint64_t key, ItemId item) const {
    auto part = parts_.find(key);
    if (part == parts_.end()) {
        // Looking up the name is not one of the function's own reads.
        const ScopeExit resume(
            [outer = std::exchange(current_reading, nullptr)] { current_reading = outer; });
        std::string name =
            catalog_.contains(item) ? concat(owner_, ": ", catalog_[item].key) : owner_;
        part = parts_.try_emplace(key, std::move(name), parts_.get_allocator().resource()).first;
    }
    part->second.read();
}

void TrackedParts::everything_changed() const noexcept {
    for (auto& [key, part] : parts_) part.changed();
}

void TrackedParts::clear() noexcept {
    everything_changed();
    parts_.clear();
}

}  // namespace uikit::detail
