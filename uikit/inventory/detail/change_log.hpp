#pragma once

#include <uikit/inventory/detail/entry_store.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <span>
#include <unordered_map>
#include <vector>

namespace uikit::detail {

/// What one transaction changed: its way back, and then its `ChangeSet`. It keeps only what the
/// records no longer say, so a new entry takes 4 bytes, and `EntryChange`s are made on demand.
class ChangeLog {
public:
    /// What a record held before the transaction.
    enum class Was : std::uint8_t {
        absent,  ///< No entry.
        copied,  ///< The next of `befores`.
        marked,  ///< The same entry, marked as new.
    };
    class Touch {
    public:
        Touch(std::uint32_t record, Was was) noexcept
            : bits_(record << 2U | static_cast<std::uint32_t>(was)) {}
        [[nodiscard]] std::uint32_t record() const noexcept { return bits_ >> 2U; }
        [[nodiscard]] Was was() const noexcept { return static_cast<Was>(bits_ & 3U); }

    private:
        std::uint32_t bits_;
    };
    /// The changed entries of one item in one bag, even if its count is as it was.
    struct Tally {
        BagId bag;
        ItemId item;
        Count change = 0;
        std::uint32_t entries = 0;  ///< Its share of the bag's. One that stays there counts once.
        bool has_marks = false;     ///< Before or after.

        void add(const Entry& entry, int sign, bool is_counted) noexcept {
            change += sign * entry.count;
            entries += is_counted ? 1 : 0;
            has_marks |= entry.is_new;
        }
    };
    struct BagTally {
        BagId bag;
        std::size_t entries;
        bool has_marks;
    };
    /// For each item's index, where its latest tally may be: one list for entries as they were, and
    /// one for entries as they are. Any value is harmless, so all logs share them, uncleared.
    using TallyHints = std::array<std::pmr::vector<std::uint32_t>, 2>;

    ChangeLog(TallyHints& hints, std::pmr::memory_resource* memory);

    void start(ChangeSet::Cause cause, const EntryStore& records) noexcept;
    /// Empties the log. False if it has grown too large to keep for another transaction.
    bool clear() noexcept;

    // Summing up: `start_tallies`, any number of `tally`, and then `finish_tallies`.
    void start_tallies() noexcept;
    /// The tally to add an entry to.
    Tally& tally(BagId bag, ItemId item, bool is_after) {
        auto& hints = hints_[is_after ? 1 : 0];
        if (item.index < hints.size() && hints[item.index] < tallies.size()) {
            Tally& latest = tallies[hints[item.index]];
            if (latest.item == item && latest.bag == bag) return latest;
        }
        return add_tally(bag, item, hints);
    }
    void finish_tallies();
    /// Says that the change took out every entry of `old`, and made every one of `records`.
    void replaced(std::shared_ptr<const Storage> old, const EntryStore& records,
                  std::size_t entries) noexcept;

    [[nodiscard]] ChangeSet view() const noexcept { return {cause_, EntryChanges(this), items_}; }
    [[nodiscard]] std::size_t size() const noexcept { return touches.size() + replacements_; }
    void each(CallbackRef<void(const Entry&, const Entry&)> visit) const;
    [[nodiscard]] std::span<const EntryChange> list() const;

    /// Keeps a committed log right although a record is about to change. False if it needs no more
    /// such calls.
    bool before_write(std::uint32_t record);
    /// Keeps a committed log right although a load has replaced its records, which are in `old`.
    void outlive(std::shared_ptr<const Storage> old) noexcept { own_storage_ = std::move(old); }

    PagedVector<Touch> touches;  ///< Each record once.
    PagedVector<Entry> befores;
    std::pmr::vector<Tally> tallies;  ///< Once finished: by bag, then by item, each once.
    std::pmr::vector<BagTally> bags;  ///< In order.

private:
    Tally& add_tally(BagId bag, ItemId item, std::pmr::vector<std::uint32_t>& hints);
    /// The record as the transaction left it.
    [[nodiscard]] const Entry& after(std::uint32_t record) const;
    /// Visits the changes until the list is made, and gives how many that was.
    std::size_t each_unlisted(CallbackRef<void(const Entry&, const Entry&)> visit) const;

    TallyHints& hints_;
    ChangeSet::Cause cause_ = ChangeSet::Cause::trade;
    const EntryStore* records_ = nullptr;
    std::pmr::vector<ItemChange> items_;

    std::shared_ptr<const Storage> replaced_;
    std::uint32_t new_records_ = 0;
    std::size_t replacements_ = 0;

    std::shared_ptr<const Storage> own_storage_;
    std::pmr::unordered_map<std::uint32_t, Entry> overwritten_;  // by later transactions
    std::size_t later_writes_ = 0;
    mutable std::pmr::vector<EntryChange> list_;
    mutable bool is_listed_ = false;
};

}  // namespace uikit::detail
