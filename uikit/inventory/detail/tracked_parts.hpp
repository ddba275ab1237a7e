#pragma once

#include <uikit/events/tracked.hpp>
#include <uikit/inventory/catalog.hpp>

#include <cstdint>
#include <memory_resource>
#include <string>
#include <unordered_map>

namespace uikit::detail {

/// What a reader's answer may depend on, besides one item.
enum class Part {
    layout,     ///< A bag's name and limits; which bags an inventory has, and its catalog.
    entries,    ///< Anything at all.
    new_marks,  ///< How many entries are marked as new.
};

/// What dots and derived values have read of one bag, or of a whole inventory. Every public reader
/// notes the narrowest part that decides its answer. A part takes memory once it has been read.
class TrackedParts {
public:
    /// `owner` names the bag, and outlives this object.
    TrackedParts(const std::string& owner, const Catalog& catalog,
                 std::pmr::memory_resource* memory)
        : owner_(owner), catalog_(catalog), parts_(memory) {}

    void read(Part part) const {
        if (Tracked::is_reading()) note(key(part), {});
    }
    /// Notes a read of the count or the entries of one item.
    void read(ItemId item) const {
        if (Tracked::is_reading()) note(item.to_uint64(), item);
    }

    void changed(Part part) const noexcept { tell(key(part)); }
    void changed(ItemId item) const noexcept { tell(item.to_uint64()); }
    void everything_changed() const noexcept;
    /// Like `everything_changed`, for a bag that is gone, whose name the next one will not share.
    void clear() noexcept;

private:
    /// No item has such an id, since its generation would be 0.
    static std::uint64_t key(Part part) noexcept { return static_cast<std::uint64_t>(part) + 1; }
    void note(std::uint64_t key, ItemId item) const;
    void tell(std::uint64_t key) const noexcept {
        if (parts_.empty()) return;
        if (const auto part = parts_.find(key); part != parts_.end()) part->second.changed();
    }

    const std::string& owner_;
    const Catalog& catalog_;
    mutable std::pmr::unordered_map<std::uint64_t, Tracked> parts_;
};

}  // namespace uikit::detail
