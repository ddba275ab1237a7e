#pragma once

#include <uikit/inventory/snapshot.hpp>

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace uikit::detail {

/// The player's entries that have no place for now. They are filed by bag, so that finding one
/// bag's does not pass over the others.
class KeptAside {
public:
    void add(KeptEntry entry);
    /// Takes out the entries of one bag, or else all of them.
    [[nodiscard]] std::vector<KeptEntry> take(std::optional<std::string_view> bag = std::nullopt);
    /// In the order of their bags' names. Valid until the next change.
    [[nodiscard]] std::span<const KeptEntry> all() const;
    /// Each bag's entries, which will never change, so any thread may read them. O(bags).
    [[nodiscard]] std::vector<std::shared_ptr<const std::vector<KeptEntry>>> share();

private:
    struct OfBag {
        /// The entries, to change: a copy, if they were shared.
        std::vector<KeptEntry>& own();

        std::shared_ptr<std::vector<KeptEntry>> entries =
            std::make_shared<std::vector<KeptEntry>>();
        bool is_shared = false;
    };

    std::map<std::string, OfBag, std::less<>> by_bag_;
    mutable std::vector<KeptEntry> listed_;  // emptied by a change, and filled on demand
};

}  // namespace uikit::detail
