#include <uikit/core/fnv.hpp>
#include <uikit/core/message.hpp>
#include <uikit/inventory/detail/server_mirror.hpp>

#include <algorithm>

namespace uikit::detail {
namespace {

/// Tells stacks apart without naming their items. Saves hold it, so it must never change.
std::uint64_t fingerprint_of(const ServerEntry& entry) {
    Fnv hash;
    hash.add(entry.item);
    for (const auto& [name, value] : *entry.properties) {
        hash.add_byte(0).add(name).add_byte(0).add(to_string(value));
    }
    return hash.value;
}

/// Empty if there is nothing wrong with the entry by itself.
std::string fault_of(const ServerEntry& entry) {
    if (entry.count < 0) return concat("the count is ", entry.count);
    if (entry.count == 0) return {};
    if (entry.item.empty()) return "it names no item";
    if (!has_finite_numbers(entry.properties)) return "a property's number is not finite";
    if (entry.slot && (*entry.slot < 0 || *entry.slot >= max_slots)) {
        return concat("there is no slot ", *entry.slot);
    }
    return {};
}

Error server_fault(const ServerEntry& entry, std::string cause) {
    return {{.within = concat("uid ", entry.uid)}, std::move(cause)};
}

class ServerUpdate {
public:
    ServerUpdate(ServerMirror& mirror, std::uint64_t number, bool is_snapshot)
        : mirror_(mirror),
          inventory_(mirror.inventory),
          number_(number),
          is_snapshot_(is_snapshot),
          // A new connection may be to another account, unless the game has named it.
          is_same_account_(mirror.number || (mirror.has_rows && !mirror.account.empty())),
          foresight_(mirror.pending.foresee(number)),
          transaction_(inventory_, ChangeSet::Cause::server) {}

    Result<> apply(std::span<const ServerEntry> message) {
        if (auto read = read_lines(message); !read) return read;
        // In the usual case the bags show the outcome already, and later trades need not run again.
        const bool is_shown = was_foreseen();
        if (!is_shown) {
            mirror_.pending.undo(transaction_);
            decide_marks();
            if (auto placed = place_all(); !placed) return placed;
        }
        remember();
        mirror_.pending.drop_ended(transaction_, number_);
        if (!is_shown) mirror_.pending.run_again(transaction_);
        transaction_.commit();
        return {};
    }

private:
    using Row = ServerMirror::Row;

    /// One entry of the message.
    struct Line {
        const ServerEntry* sent;
        const Row* row;  // the last word on its uid, or null
        std::uint64_t fingerprint;
        Entry entry;  // what it becomes: false if it is gone or unknown, and in slot -1 if in any
    };

    Result<> read_lines(std::span<const ServerEntry> message) {
        lines_.reserve(message.size());
        // Those that are gone come last, since the old bag of an entry that moves may be listed
        // too.
        for (const bool gone : {false, true}) {
            for (const ServerEntry& sent : message) {
                if ((sent.count == 0) != gone) continue;
                if (auto read = read_line(sent); !read) return read;
            }
        }
        return {};
    }

    Result<> read_line(const ServerEntry& sent) {
        if (auto fault = fault_of(sent); !fault.empty()) return server_fault(sent, fault);
        if (sent.count > 0 && sent.bag.empty() && mirror_.bags.size() > 1) {
            return server_fault(sent, "it names no bag, and the link has several");
        }
        const Row* row = mirror_.find(sent.uid);
        const auto earlier = listed_.find(sent.uid);
        const BagId last_bag = earlier != listed_.end() ? earlier->second
                               : row                    ? row->bag
                                                        : BagId{};
        const BagId bag = sent.bag.empty() && last_bag ? last_bag : bag_named(sent.bag);
        if (!bag) return server_fault(sent, "the link has no bag " + in_quotes(sent.bag));
        if (sent.count == 0 && last_bag && last_bag != bag) return {};  // it has left that bag
        if (!listed_.emplace(sent.uid, bag).second) return server_fault(sent, "it is listed twice");
        lines_.push_back({&sent, row, fingerprint_of(sent), entry_for(sent, row, bag)});
        return {};
    }

    [[nodiscard]] BagId bag_named(std::string_view name) const {
        const BagState* named = name.empty() ? mirror_.bags.front() : inventory_.find(name);
        return named != nullptr && named->server.get() == &mirror_ ? named->self : BagId{};
    }

    /// A new entry takes the id of the one that a confirmed trade showed in its place.
    Entry entry_for(const ServerEntry& sent, const Row* row, BagId bag) {
        const ItemId item = inventory_.catalog.find(sent.item);
        Entry entry{.id = row != nullptr ? row->id : EntryId{},
                    .item = item,
                    .count = item ? sent.count : 0,
                    .bag = bag,
                    .slot = sent.slot.value_or(-1),
                    .is_unique = sent.is_unique,
                    .properties = sent.properties};
        if (entry && !entry.id) entry.id = foresight_.made.take(entry);
        return entry;
    }

    /// The entry as the trades that end with this message left it, or null.
    [[nodiscard]] const Entry* foreseen(const Entry& entry) const {
        const auto found = foresight_.entries.find(entry.id);
        return found != foresight_.entries.end() ? &found->second : nullptr;
    }

    [[nodiscard]] bool was_foreseen() const {
        const auto is_as_shown = [this](const Line& line) {
            const Entry* shown = foreseen(line.entry);
            if (shown == nullptr || !line.entry) return shown && !*shown && line.sent->count == 0;
            Entry said = line.entry;
            said.is_new = shown->is_new;
            if (!line.sent->slot) said.slot = shown->slot;
            return said == *shown;
        };
        return !is_snapshot_ && foresight_.are_oldest &&
               lines_.size() == foresight_.entries.size() &&
               std::ranges::all_of(lines_, is_as_shown);
    }

    /// A stack is new if it has grown and the link has more of its like, so that what the server
    /// only moves or splits is not.
    void decide_marks() {
        std::unordered_map<std::uint64_t, std::uint64_t> gains;  // by fingerprint, modulo 2^64
        const auto count_off = [&](const Row& row) {
            gains[row.fingerprint] -= static_cast<std::uint64_t>(row.count);
        };
        for (const Line& line : lines_) {
            gains[line.fingerprint] += static_cast<std::uint64_t>(line.sent->count);
            if (!is_snapshot_ && line.row != nullptr) count_off(*line.row);
        }
        if (is_snapshot_) {
            for (const auto& [uid, row] : mirror_.rows) count_off(row);
        }
        for (Line& line : lines_) {
            line.entry.is_new = inventory_.find(line.entry.bag)->options->marks_new &&
                                is_new(line, static_cast<Count>(gains[line.fingerprint]) > 0);
        }
    }

    [[nodiscard]] bool is_new(const Line& line, bool has_more_of_its_like) const {
        const Entry* shown = foreseen(line.entry);
        if (mirror_.number && shown != nullptr && shown->item == line.entry.item &&
            shown->count >= line.sent->count) {
            return shown->is_new;  // the player may have seen it since
        }
        const Row* row = line.row;
        const Entry* held = row != nullptr ? inventory_.find(row->id) : nullptr;
        // Another account may use the same uid, so there only an equal stack keeps its mark.
        const bool is_same_stack =
            row != nullptr && (is_same_account_ ? !held || held->item == line.entry.item
                                                : row->fingerprint == line.fingerprint &&
                                                      row->count == line.sent->count);
        if (is_same_stack && (held != nullptr ? held->is_new : row->is_new)) return true;
        const bool has_grown = !is_same_stack || line.sent->count > row->count;
        return is_same_account_ && has_grown && has_more_of_its_like;
    }

    Result<> place_all() {
        for (Line& line : lines_) {
            for (const Entry* known : {foreseen(line.entry), inventory_.find(line.entry.id)}) {
                if (line.entry.slot < 0 && known != nullptr && known->bag == line.entry.bag) {
                    line.entry.slot = known->slot;
                }
            }
        }
        // All leave before any returns, so that two can change places.
        if (is_snapshot_) {
            for (const BagState* bag : mirror_.bags) transaction_.clear(*bag);
        }
        for (const Line& line : lines_) {
            if (const Entry* held = inventory_.find(line.entry.id)) transaction_.erase(*held);
        }
        // Those told where to go, then those that would stay put, then those that take any slot.
        for (const int turn : {0, 1, 2}) {
            for (Line& line : lines_) {
                const int own_turn = line.sent->slot ? 0 : line.entry.slot >= 0 ? 1 : 2;
                if (!line.entry || own_turn != turn) continue;
                if (auto placed = place(*line.sent, line.entry); !placed) return placed;
            }
        }
        return {};
    }

    Result<> place(const ServerEntry& sent, Entry& entry) {
        const BagState& bag = *inventory_.find(entry.bag);
        if (entry.slot < 0) {
            entry.slot = bag.slots.first_free();
        } else if (bag.at(entry.slot) != nullptr) {
            if (sent.slot) return server_fault(sent, concat("slot ", entry.slot, " is taken"));
            entry.slot = -1;  // it waits for the last turn
            return {};
        }
        if (entry.count > inventory_.room_in_total(entry.item)) {
            return server_fault(sent, "the item's total would pass 2^63 - 1");
        }
        entry.id = transaction_.put(entry);
        return {};
    }

    void remember() {
        if (is_snapshot_) {
            mirror_.rows.clear();
            mirror_.uids.clear();
            mirror_.unknown.clear();
        }
        for (const auto& [sent, row, fingerprint, entry] : lines_) {
            mirror_.set(sent->uid, {fingerprint, sent->count, entry.is_new,
                                    entry ? entry.id : EntryId{}, entry.bag});
            mirror_.unknown.erase(sent->uid);
            if (!entry && sent->count > 0) mirror_.unknown.emplace(sent->uid, *sent);
        }
        mirror_.number = number_;
        mirror_.has_rows = true;
    }

    ServerMirror& mirror_;
    InventoryState& inventory_;
    std::uint64_t number_;
    bool is_snapshot_;
    bool is_same_account_;
    PendingTrades::Foresight foresight_;
    std::vector<Line> lines_;
    std::unordered_map<std::uint64_t, BagId> listed_;  // the bag of each line's uid
    Transaction transaction_;
};

}  // namespace

Result<> apply_message(ServerMirror& mirror, std::uint64_t number,
                       std::span<const ServerEntry> message, bool is_snapshot) {
    // A listener may destroy the inventory, whose pool the update gives its memory back to.
    const auto alive = mirror.inventory.shared_from_this();
    return ServerUpdate(mirror, number, is_snapshot).apply(message);
}

}  // namespace uikit::detail
