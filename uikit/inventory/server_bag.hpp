#pragma once

#include <uikit/inventory/inventory.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

// Threads: use a link on the thread that owns its inventory. A network thread can hand messages
// over with `EventQueue::post`.

namespace uikit {

namespace detail {
class BagState;
struct ServerMirror;
}  // namespace detail

/// What the server says that one entry now is.
struct ServerEntry {
    /// The server's id for the entry. A server that only counts items can use the item's id.
    std::uint64_t uid = 0;
    std::string item{};          ///< The item's key. Not needed with a count of 0.
    Count count = 0;             ///< The new count, not a difference. With 0 the entry is gone.
    std::optional<Slot> slot{};  ///< With no slot, the entry stays put or takes a free one.
    std::optional<Properties> properties{};  ///< For an instance, whose count is 1.
};

/// Why a message from the server changed nothing.
struct SyncError {
    enum class Kind {
        repeat,    ///< The bag is already past this message. Drop it.
        gap,       ///< An earlier message is missing. Ask for those from `expected`, or a snapshot.
        bad_data,  ///< The message contradicts itself or the bag. Ask for a snapshot.
        unlinked,  ///< This `ServerBag` has no bag, or a newer link has taken over. Drop it.
    };

    Kind kind = Kind::bad_data;
    std::uint64_t expected = 0;  ///< The number of the next delta, or 0 before the first snapshot.
    std::uint64_t received = 0;  ///< The number of the refused message.
    std::string cause{};         ///< What is wrong, for `bad_data`.

    [[nodiscard]] std::string message() const;
};

/// A link that makes a bag mirror one that a server owns. Each message is one change set, so views,
/// dots and widgets work as they do for any bag. Limits and the bag's rule are not asked.
///
/// The server's items are never saved, and leave the bag when the link ends. A trade that would
/// change the bag has `dry_run`, but `commit` refuses. Local items that the bag held wait in
/// `Inventory::kept_aside()`, where they are saved, and return when the link ends.
class ServerBag {
public:
    /// Not linked. Assign it to end a link: `link = {}`.
    ServerBag() noexcept = default;
    /// Links a bag. If it has a link already, this one takes over and `restart`s, so reconnecting
    /// is `link = ServerBag(inventory, bag)`. An unknown bag is a mistake, and links nothing.
    ServerBag(Inventory& inventory, BagId bag);
    ServerBag(ServerBag&& other) noexcept = default;
    ServerBag& operator=(ServerBag&& other) noexcept;
    ~ServerBag() { end(); }

    /// Applies the whole bag as it is after delta `number`. Entries that stay keep their ids and
    /// marks. What is more than before is marked as new, except by the first snapshot.
    Result<void, SyncError> apply_snapshot(std::uint64_t number,
                                           std::span<const ServerEntry> entries);
    /// Applies the entries that changed. `number` must be one more than the last message's.
    Result<void, SyncError> apply_delta(std::uint64_t number, std::span<const ServerEntry> entries);
    /// For a new connection, whose numbers may start again: waits for a snapshot of any number.
    void restart() noexcept;

    /// The number of the last message that was applied. Empty while the link waits for a snapshot:
    /// at first, after `restart`, and after the game is loaded or reset.
    [[nodiscard]] std::optional<std::uint64_t> number() const noexcept;
    /// The entry that has this server id, or no id. O(1).
    [[nodiscard]] EntryId find(std::uint64_t uid) const;
    /// The server's id for an entry, if it has one. O(1).
    [[nodiscard]] std::optional<std::uint64_t> uid_of(EntryId entry) const;
    /// The server's entries whose items this build's catalog lacks, by uid. They are not in the
    /// bag.
    [[nodiscard]] std::vector<ServerEntry> unknown_items() const;

private:
    void end() noexcept;
    Result<void, SyncError> apply(std::uint64_t number, std::span<const ServerEntry> entries,
                                  bool is_snapshot);

    // The bag owns the mirror, and the pointers are valid for as long as that exists.
    std::weak_ptr<detail::ServerMirror> mirror_;
    detail::InventoryState* inventory_ = nullptr;
    detail::BagState* bag_ = nullptr;
};

}  // namespace uikit
