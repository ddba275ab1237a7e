#pragma once

#include <uikit/inventory/bag.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

// Threads: these are plain values, which any thread may use.

namespace uikit {

/// An entry outside its bag, under names that outlast the run: in a snapshot, or kept aside.
struct KeptEntry {
    enum class Reason { unknown_item, unknown_bag, does_not_fit, server_owned };

    std::string bag{};   ///< The bag's name.
    std::string item{};  ///< The item's key.
    Count count = 0;
    Slot slot = 0;  ///< The slot that the entry returns to, if that is free.
    bool is_new = false;
    SharedProperties properties{};
    bool is_unique = false;
    Reason reason = Reason::does_not_fit;  ///< Why the entry is in `Inventory::kept_aside()`.
    bool is_saved = true;  ///< False for the game's own stock in a bag that is not saved.
};

/// What a save keeps of a server's bags, so that their "new" marks outlast the run. It holds no
/// items.
struct ServerMarks {
    struct Stack {
        std::uint64_t uid = 0;
        std::uint64_t fingerprint = 0;  ///< A hash of the item's key and the stack's properties.
        Count count = 0;
        bool is_new = false;
    };

    std::string bag{};  ///< The name of the link's first bag.
    std::string account{};
    std::vector<Stack> stacks{};
};

/// Everything that a save holds of an `Inventory`. The default is a new game.
struct InventorySnapshot {
    std::optional<std::uint64_t> seed{};  ///< Without one, the seed is `InventoryOptions::seed`.
    std::set<std::string, std::less<>> once_keys{};  ///< The `Trade::once` keys that are used up.
    /// The bags' names. An empty bag is listed too, so that a sold-out shop is not stocked again.
    std::set<std::string, std::less<>> bags{};
    std::vector<KeptEntry> entries{};     ///< What the bags hold.
    std::vector<KeptEntry> kept_aside{};  ///< What had no place in its bag.
    std::vector<ServerMarks> server_marks{};
    /// What the snapshot does not keep of the bags from `Inventory::add_bag` that are not saved,
    /// for a load to tell of: one count for each bag and item. `Inventory::restore` ignores it.
    std::vector<KeptEntry> left_out{};
};

}  // namespace uikit
