#pragma once

#include <uikit/events/tracked.hpp>
#include <uikit/inventory/inventory.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Threads: use a link on the thread that owns its inventory. A network thread can hand messages
// over with `EventQueue::post`.

namespace uikit {

namespace detail {
class ServerMirror;
}

/// What the server says that one entry now is.
struct ServerEntry {
    /// The server's id for the entry, unique over all bags of the link. A server that only counts
    /// items can use the item's id.
    std::uint64_t uid = 0;
    std::string item{};          ///< The item's key. Not needed with a count of 0.
    Count count = 0;             ///< The new count, not a difference. With 0 the entry is gone.
    std::optional<Slot> slot{};  ///< With no slot, the entry stays put or takes a free one.
    SharedProperties properties{};
    bool is_unique = false;  ///< Whether predicted trades must never merge the entry.
    /// The bag's name. Not needed if the link has one bag, or with a count of 0. A move needs no
    /// count of 0 for the old bag, but may have one.
    std::string bag{};
};

/// Why a message from the server changed nothing.
struct SyncError {
    enum class Kind {
        repeat,    ///< The bags are already past this message. Drop it.
        gap,       ///< An earlier message is missing. Ask for those from `expected`, or a snapshot.
        bad_data,  ///< The message contradicts itself or the bags. Ask for a snapshot.
        unlinked,  ///< This `ServerBag` has no bag, or a newer link has taken over. Drop it.
    };

    Kind kind = Kind::bad_data;
    std::uint64_t expected = 0;  ///< The number of the next delta, or 0 before the first snapshot.
    std::uint64_t received = 0;  ///< The number of the refused message.
    std::string cause{};         ///< What is wrong, for `bad_data`.

    [[nodiscard]] std::string message() const;
};

/// A link that makes one or more bags mirror those that a server owns. They always show the
/// server's last word, plus the predicted trades that still hold. Each message is one change set,
/// so views, dots and widgets work as they do for any bag. Limits and rules are not asked about it.
///
/// The server's items are never saved, and leave the bags when the link ends. Their "new" marks are
/// saved. A trade that would change a linked bag has `dry_run` and `predict`, but `commit` refuses.
/// Local items that the bags held wait in `Inventory::kept_aside()` until the link ends.
class ServerBag {
public:
    /// The most predicted trades that may wait for their answers.
    static constexpr std::size_t max_pending = 4096;

    /// Not linked. Assign it to end a link: `link = {}`.
    ServerBag() noexcept = default;
    /// Links bags that share one run of numbered messages. `account` names whose they are, so that
    /// each account has its own marks. If the same bags have a link for the same account, this one
    /// takes over and `restart`s; any other link to one of them ends. An unknown bag is a mistake,
    /// and links nothing.
    ServerBag(Inventory& inventory, const std::vector<BagId>& bags, std::string_view account = {});
    ServerBag(Inventory& inventory, BagId bag, std::string_view account = {})
        : ServerBag(inventory, std::vector<BagId>(1, bag), account) {}
    ServerBag(ServerBag&& other) noexcept = default;
    ServerBag& operator=(ServerBag&& other) noexcept;
    ~ServerBag() { end(); }

    /// Applies all the bags as they are after delta `number`. Entries that stay keep their ids and
    /// marks. What the player has more of is marked as new, but a connection's first snapshot marks
    /// only what a named account has gained since it was last seen. With no account named, it
    /// keeps only the marks of stacks that are just as they were.
    Result<void, SyncError> apply_snapshot(std::uint64_t number,
                                           std::span<const ServerEntry> entries);
    /// Applies the entries that changed. `number` must be one more than the last message's.
    Result<void, SyncError> apply_delta(std::uint64_t number, std::span<const ServerEntry> entries);
    /// For a new connection, whose numbers may start again: waits for a snapshot of any number,
    /// which also ends the trades that are pending.
    void restart() noexcept;

    /// Shows a trade over the link's bags at once, ahead of the server's answer to `request`, an id
    /// of the game's choice. A refused trade is not kept, and need not be sent.
    ///
    /// A message that is not just what the oldest trades foresaw has the others run again on top of
    /// it, at the cost of their steps. One that is then refused is not shown, but stays pending.
    TradeResult predict(std::uint64_t request, const Trade& trade);
    /// The server has done `request`, and message `number` has the outcome. Call it before applying
    /// that message, which then replaces the prediction in one step. If the bags are past `number`,
    /// the prediction ends now. The trade's `once` keys are used up until the link restarts or
    /// ends, and are not saved. A request that is not pending is ignored.
    void confirm(std::uint64_t request, std::uint64_t number);
    /// Undoes a predicted trade. Its entries return with their ids and marks, and their selection
    /// in lists. Later trades run again, so reject many at once from the newest. A request that is
    /// not pending is ignored.
    void reject(std::uint64_t request);
    /// The requests whose predictions have not ended, oldest first.
    [[nodiscard]] std::vector<std::uint64_t> pending() const;

    /// The number of the last message that was applied. Empty while the link waits for a snapshot:
    /// at first, after `restart`, and after the game is loaded or reset.
    [[nodiscard]] std::optional<std::uint64_t> number() const noexcept;
    /// The entry that has this server id, or no id. A predicted trade may have used it up. O(1).
    [[nodiscard]] EntryId find(std::uint64_t uid) const;
    /// The server's id for an entry. One that a pending trade made has none yet. O(1).
    [[nodiscard]] std::optional<std::uint64_t> uid_of(EntryId entry) const;
    /// The server's entries whose items the catalog lacks, by uid. They are in no bag until a
    /// reload brings their items.
    [[nodiscard]] std::vector<ServerEntry> unknown_items() const;

private:
    void end() noexcept;
    /// The mirror, unless the link or its inventory has ended.
    [[nodiscard]] detail::ServerMirror* mirror() const noexcept;
    Result<void, SyncError> apply(std::uint64_t number, std::span<const ServerEntry> entries,
                                  bool is_snapshot);

    std::weak_ptr<detail::ServerMirror> mirror_;  // the bags own it
    Tracked linking_{"ServerBag"};                // which mirror that is
};

}  // namespace uikit
