#pragma once

#include <uikit/inventory/detail/inventory_state.hpp>

namespace uikit::detail {

/// Edits entries in place, remembering how each one was. That journal is both the way back and the
/// change set, so trades, dry runs, loads and server updates are one mechanism. It enforces no
/// limit. Unless it is committed, its destructor undoes everything.
class Transaction {
public:
    /// The inventory must allow a dry run, and allows none until this ends.
    Transaction(InventoryState& inventory, ChangeSet::Cause cause);
    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;
    ~Transaction();

    /// Gives `entry` an id and puts it in its slot, which must be free.
    const Entry& create(Entry entry);
    /// Replaces the entry that has this id, which may have been erased by this transaction. Its
    /// slot must be its own or free. A count of 0 erases it.
    void update(Entry entry);
    void set_count(const Entry& entry, Count count);
    /// Adds `count` to a stack, and marks the stack if `is_new`.
    void top_up(Entry stack, Count count, bool is_new);
    void erase(const Entry& entry) { set_count(entry, 0); }
    void unmark(Entry entry);
    void clear(const BagState& bag);
    /// Tops up stacks, then fills the first free slots.
    void add_to_stacks(const BagState& bag, ItemId item, Count count, bool is_new);
    /// Brings the entries that are past the bag's last slot into free ones, as far as they go.
    void fit_into_slots(const BagState& bag);

    /// What has changed so far. Valid until the next edit.
    [[nodiscard]] ChangeSet changes();
    /// Keeps the edits, and publishes them if they come to anything.
    /// Without `notify`, views and dots follow at once, and listeners wait for `publish_waiting`.
    void commit(bool notify = true);

private:
    Entry& journal(std::uint32_t index);
    void roll_back();
    [[nodiscard]] InventoryState::Changes& log() { return log_.front(); }

    std::shared_ptr<InventoryState> alive_;  // a listener may destroy the inventory
    InventoryState& inventory_;
    std::pmr::list<InventoryState::Changes> log_;  // one element, until the transaction ends
    bool summarised_ = false;
};

}  // namespace uikit::detail
