#pragma once

#include <uikit/inventory/detail/pending_trades.hpp>
#include <uikit/inventory/server_bag.hpp>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace uikit::detail {

/// What the bags of one link know of the server that owns them.
class ServerMirror {
public:
    /// The server's last word on one uid, in this run or in the one that was saved.
    struct Row {
        std::uint64_t fingerprint = 0;
        Count count = 0;
        bool is_new = false;  ///< For a row without an entry. An entry has its own mark.
        EntryId id{};         ///< No id if the item is unknown, or the row comes from a save.
        BagId bag{};          ///< No id if the row comes from a save.
    };

    ServerMirror(InventoryState& owner, std::vector<BagState*> linked, std::string_view whose)
        : inventory(owner),
          bags(std::move(linked)),
          account(whose),
          pending(owner, *bags.front()) {}

    [[nodiscard]] const Row* find(std::uint64_t uid) const;
    /// Replaces the row of a uid. With a count of 0, it removes the row.
    void set(std::uint64_t uid, const Row& row);

    /// Forgets the server's word and the pending trades, and takes the marks that the inventory has
    /// for this account. The caller empties the bags.
    void start_afresh(Transaction& transaction);
    /// Adds this link's marks to `saved`, if there is anything to keep.
    void save_marks(std::vector<ServerMarks>& saved) const;
    /// Moves entries into and out of `unknown`, as the catalog has dropped or gained their items.
    void follow_catalog(Transaction& transaction);

    InventoryState& inventory;
    std::vector<BagState*> bags;
    std::string account;
    std::optional<std::uint64_t> number;  ///< Of the last message.
    bool has_rows = false;                ///< Whether a snapshot has ever filled `rows`.
    // Not hash tables, which one more row could make rehash a million.
    std::map<std::uint64_t, Row> rows;
    std::map<EntryId, std::uint64_t> uids;
    std::map<std::uint64_t, ServerEntry> unknown;
    PendingTrades pending;

private:
    void set_aside_unknown_items(Transaction& transaction);
    void bring_in_known_items(Transaction& transaction);
};

/// Applies one message from the server to the link's bags, whole or not at all.
Result<> apply_message(ServerMirror& mirror, std::uint64_t number,
                       std::span<const ServerEntry> message, bool is_snapshot);

}  // namespace uikit::detail
