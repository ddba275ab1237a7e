#pragma once

#include <uikit/inventory/detail/inventory_state.hpp>

#include <optional>
#include <set>

namespace uikit::detail {

/// The ids of entries that a predicted trade made, to give to the entries that replace them.
class SpareIds {
public:
    explicit SpareIds(std::pmr::memory_resource* memory) : entries_(memory) {}

    void offer(std::span<const Entry> made) { entries_.insert(made.begin(), made.end()); }
    /// Hands out the id of the offered entry that is most like `entry`. No id if none has its item.
    [[nodiscard]] EntryId take(const Entry& entry);

private:
    struct Likeness {
        bool operator()(const Entry& a, const Entry& b) const;
    };

    std::pmr::multiset<Entry, Likeness> entries_;
};

/// Edits entries in place, remembering how each one was. That journal is both the way back and the
/// change set, so trades, dry runs, loads, server updates and predictions are one mechanism. It
/// enforces no limit. Unless it is committed or kept, its destructor undoes everything.
class Transaction {
public:
    /// The inventory must allow a dry run, and allows none until this ends.
    Transaction(InventoryState& inventory, ChangeSet::Cause cause);
    /// A part of `outer` that can be undone alone, and whose new entries take ids from `spare`.
    /// Until it ends, `outer` must not be used.
    Transaction(Transaction& outer, SpareIds& spare);
    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;
    ~Transaction();

    /// Gives `entry` an id and puts it in its slot, which must be free.
    const Entry& create(const Entry& entry);
    /// Replaces the entry that has this id, which may be held or have been erased by this
    /// transaction. Its slot must be its own or free. A count of 0 erases it.
    void update(Entry entry);
    /// Updates an entry that has an id, and creates one that has none. Gives the id.
    EntryId put(const Entry& entry);
    // These four take an entry that is in a bag, or a copy of one.
    void set_count(const Entry& entry, Count count);
    /// Adds `count` to a stack, and marks the stack if `is_new`.
    void top_up(const Entry& stack, Count count, bool is_new);
    void erase(const Entry& entry) { update({.id = entry.id}); }
    void unmark(const Entry& entry) { amend(entry.id, entry.count, false); }
    void clear(const BagState& bag);
    /// Tops up the stacks that `goods` can join in their bag, then fills the first free slots.
    void add_to_stacks(Entry goods);
    /// Brings the entries that are past the bag's last slot into free ones, as far as they go.
    void fit_into_slots(const BagState& bag);
    /// Puts entries back as they were before `changes`, which were the last to touch them.
    void undo(std::span<const EntryChange> changes);

    // Each of these two must be the transaction's only edit, and be committed.
    /// Clears the marks of a bag, or of one of the catalog's categories in it.
    void unmark_all(BagState& bag, std::optional<std::size_t> category);
    /// Swaps every entry for those of `built`, which has the same bags. O(bags + kinds in them).
    void swap_entries(InventoryState& built);

    /// Keeps an id from being reused while its entry is gone, so that the entry can come back.
    /// A rollback undoes neither this nor `release`.
    void hold(EntryId id) { ++inventory_.holds_[id.index]; }
    void release(EntryId id);
    [[nodiscard]] bool is_held(EntryId id) const { return is_held(id.index); }

    /// What has changed so far. Valid until the next edit.
    [[nodiscard]] ChangeSet changes();
    /// The bags that have changed so far, in order. Valid until the next edit.
    [[nodiscard]] std::span<const ChangeLog::BagTally> changed_bags();
    /// Keeps the edits, and publishes them if they come to anything.
    /// Without `notify`, views and dots follow at once, and listeners wait for `publish_waiting`.
    void commit(bool notify = true);
    /// Ends a part, and leaves its edits to the outer transaction.
    void keep();

private:
    Entry& journal(std::uint32_t index);
    void amend(EntryId id, Count count, bool is_new);
    [[nodiscard]] auto in_journal(std::uint32_t index) const {
        return records().in_journal(index, outer_ != nullptr);
    }
    [[nodiscard]] bool is_held(std::uint32_t index) const {
        return !inventory_.holds_.empty() && inventory_.holds_.contains(index);
    }
    [[nodiscard]] EntryStore& records() const noexcept { return inventory_.storage->records; }
    void summarise();
    /// Takes the entries that are as they were out of the journal.
    void forget_unchanged();
    /// Lets a record be reused, if nothing has any more use for it.
    void free_if_unused(std::uint32_t index);
    void roll_back();
    [[nodiscard]] ChangeLog& log() { return log_.front(); }

    std::shared_ptr<InventoryState> alive_;  // a listener may destroy the inventory
    InventoryState& inventory_;
    std::pmr::list<ChangeLog> log_;  // one element, until the transaction ends
    Transaction* outer_ = nullptr;
    SpareIds* spare_ = nullptr;
    bool summarised_ = false;
};

}  // namespace uikit::detail
