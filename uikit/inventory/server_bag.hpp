#pragma once

#include <uikit/inventory/inventory.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

// Threads: the inventory's. A network thread can hand messages over with `EventQueue::post`.

namespace uikit {

/// What the server says that one entry now is.
struct ServerEntry {
    /// The server's id for the entry. One that only counts items can use the item's id.
    std::uint64_t uid = 0;
    std::string item{};          ///< Its key. Not needed with a count of 0.
    Count count = 0;             ///< The new count, not a difference. With 0 the entry is gone.
    std::optional<Slot> slot{};  ///< Without one it stays where it is, or takes a free slot.
    std::optional<Properties> properties{};  ///< For an instance, whose count is 1.
};

/// Why a message from the server changed nothing.
struct SyncError {
    enum class Kind {
        repeat,    ///< The bag is already past it. Drop it.
        gap,       ///< One before it is missing. Ask for those from `expected`, or for a snapshot.
        bad_data,  ///< It contradicts itself or the bag; `cause` says how. Ask for a snapshot.
    };

    Kind kind = Kind::bad_data;
    std::uint64_t expected = 0;  ///< The number of the next delta, or 0 before the first snapshot.
    std::uint64_t received = 0;
    std::string cause{};

    [[nodiscard]] std::string message() const;
};

/// Makes a bag mirror one that a server owns. Each message is one change set, so views, dots and
/// widgets work as they do for any bag.
///
/// While this exists the bag is not saved, and a trade that would change it can be checked but not
/// committed. The server's word is final: limits and the rule are not asked. The inventory must
/// outlive this.
class ServerBag {
public:
    ServerBag(Inventory& inventory, BagId bag);
    ServerBag(ServerBag&& other) noexcept;
    ServerBag& operator=(ServerBag&& other) noexcept;
    ~ServerBag();

    /// The whole bag as it is after delta `number`. Entries that it shares with the bag keep their
    /// ids and marks. What is more than before is marked as new, except by the first snapshot.
    Result<void, SyncError> apply_snapshot(std::uint64_t number,
                                           std::span<const ServerEntry> entries);
    /// The entries that changed. `number` must be one more than that of the last message.
    Result<void, SyncError> apply_delta(std::uint64_t number, std::span<const ServerEntry> entries);
    /// For a new connection, whose numbers may start again: waits for a snapshot of any number.
    void restart() noexcept;

    /// Of the last message that was applied.
    [[nodiscard]] std::optional<std::uint64_t> number() const noexcept;
    /// Between the server's ids and the inventory's. O(1).
    [[nodiscard]] EntryId find(std::uint64_t uid) const;
    [[nodiscard]] std::optional<std::uint64_t> uid_of(EntryId entry) const;
    /// What the server holds of items that this build's catalog lacks, by uid. It is not in the
    /// bag.
    [[nodiscard]] std::vector<ServerEntry> unknown_items() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace uikit
