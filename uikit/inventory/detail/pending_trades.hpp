#pragma once

#include <uikit/inventory/detail/run_trade.hpp>

#include <cstdint>
#include <list>
#include <optional>
#include <set>
#include <unordered_map>
#include <vector>

namespace uikit::detail {

/// The predicted trades of one link, which lie on top of the server's entries, oldest first. Each
/// keeps the journal of its last run. So to change what is beneath them, one transaction undoes
/// them, makes the change, and runs them again, and listeners hear only the difference.
///
/// Every id in a journal is held, so an entry that a trade used up can return under its own id.
class PendingTrades {
public:
    /// What the trades that end with a message made of the entries.
    struct Foresight {
        explicit Foresight(std::pmr::memory_resource* memory) : entries(memory), made(memory) {}

        std::pmr::unordered_map<EntryId, Entry> entries;  ///< False for one that they used up.
        SpareIds made;
        bool are_oldest = true;  ///< Whether no other trade lies beneath them.
    };

    /// `first_bag` is that of the link, whose bags alone the trades may change.
    PendingTrades(InventoryState& inventory, const BagState& first_bag)
        : inventory_(inventory),
          first_bag_(first_bag),
          trades_(&inventory.pool),
          by_request_(&inventory.pool) {}

    [[nodiscard]] std::size_t size() const noexcept { return trades_.size(); }
    [[nodiscard]] bool contains(std::uint64_t request) const {
        return by_request_.contains(request);
    }
    [[nodiscard]] std::vector<std::uint64_t> requests() const;

    /// Runs a trade on top of the others, and keeps it unless it is refused.
    Verdict add(Transaction& transaction, std::uint64_t request, const TradePlan& plan);
    /// Has a trade end with message `number`, and uses up its `once` keys.
    void confirm(std::uint64_t request, std::uint64_t number);
    /// Has every trade end with the next message, and frees the confirmed `once` keys.
    void restart() noexcept;
    /// Undoes one trade, and runs the later ones again.
    void withdraw(Transaction& transaction, std::uint64_t request);

    [[nodiscard]] Foresight foresee(std::uint64_t number) const;
    /// Undoes every trade, which leaves the server's entries. They must then `run_again`, unless
    /// the transaction is rolled back.
    void undo(Transaction& transaction) const { undo_from(transaction, trades_.begin()); }
    void run_again(Transaction& transaction) { run_from(transaction, trades_.begin()); }
    /// Makes a change to the server's entries, with the trades out of the way.
    void beneath(Transaction& transaction, CallbackRef<void()> change);
    /// Forgets the trades that end with message `number`, and leaves the entries as they are.
    void drop_ended(Transaction& transaction, std::uint64_t number);
    void drop_all(Transaction& transaction);

    /// Keeps the marks that `seen` cleared from coming back when trades are undone or run again.
    void forget_marks(const ChangeSet& seen);
    /// For each entry that a trade has touched, whether it is marked beneath the trades.
    [[nodiscard]] std::unordered_map<EntryId, bool> marks_beneath() const;

private:
    struct Prediction {
        Prediction(std::uint64_t id, const TradePlan& steps, std::pmr::memory_resource* memory)
            : request(id), plan(steps), journal(memory), made(memory), seen(memory) {}

        std::uint64_t request;
        TradePlan plan;
        std::optional<std::uint64_t> ends_with;  // the number of the message that has its outcome
        std::pmr::vector<EntryChange> journal;   // empty while the trade does not hold
        std::pmr::vector<Entry> made;            // by any run, so that the next reuses their ids
        std::pmr::set<EntryId> seen;             // entries that it must not mark again
    };
    using Trades = std::pmr::list<Prediction>;

    Verdict run(Transaction& transaction, Prediction& trade);
    void undo_from(Transaction& transaction, Trades::const_iterator first) const;
    void run_from(Transaction& transaction, Trades::iterator first);
    Trades::iterator drop(Transaction& transaction, Trades::iterator trade);

    InventoryState& inventory_;
    const BagState& first_bag_;
    Trades trades_;
    std::pmr::unordered_map<std::uint64_t, Trades::iterator> by_request_;
};

}  // namespace uikit::detail
