#include <uikit/inventory/detail/server_mirror.hpp>

#include <algorithm>
#include <tuple>

namespace uikit::detail {

const ServerMirror::Row* ServerMirror::find(std::uint64_t uid) const {
    const auto found = rows.find(uid);
    return found != rows.end() ? &found->second : nullptr;
}

void ServerMirror::set(std::uint64_t uid, const Row& row) {
    if (const Row* old = find(uid)) uids.erase(old->id);
    if (row.count == 0) {
        rows.erase(uid);
        return;
    }
    // A snapshot mostly comes in order.
    rows.insert_or_assign(rows.end(), uid, row);
    if (row.id) uids.insert_or_assign(uids.end(), row.id, uid);
}

void ServerMirror::start_afresh(Transaction& transaction) {
    pending.drop_all(transaction);
    number.reset();
    rows.clear();
    uids.clear();
    unknown.clear();
    has_rows = false;
    std::erase_if(inventory.server_marks, [this](const ServerMarks& marks) {
        // Any of the bags will do, since an update of the game may add one or change their order.
        if (marks.account != account || std::ranges::count(bags, marks.bag, &BagState::key) == 0) {
            return false;
        }
        for (const ServerMarks::Stack& stack : marks.stacks) {
            set(stack.uid, {stack.fingerprint, stack.count, stack.is_new});
        }
        has_rows = true;
        return true;
    });
}

void ServerMirror::save_marks(std::vector<ServerMarks>& saved) const {
    const auto marks_new = [](const BagState* bag) { return bag->options->marks_new; };
    if (!has_rows || std::ranges::none_of(bags, marks_new)) return;

    const auto beneath = pending.marks_beneath();
    const auto is_new = [&](const Row& row) {
        if (!row.id) return row.is_new;
        const auto touched = beneath.find(row.id);
        return touched != beneath.end() ? touched->second : inventory.find(row.id)->is_new;
    };
    // Of a named account every stack is kept, to tell next time what it has gained while away.
    ServerMarks marks{bags.front()->key, account};
    for (const auto& [uid, row] : rows) {
        if (!account.empty() || is_new(row)) {
            marks.stacks.push_back({uid, row.fingerprint, row.count, is_new(row)});
        }
    }
    if (account.empty() && marks.stacks.empty()) return;
    const auto later = std::ranges::find_if(saved, [&](const ServerMarks& other) {
        return std::tie(marks.bag, marks.account) < std::tie(other.bag, other.account);
    });
    saved.insert(later, std::move(marks));
}

void ServerMirror::follow_catalog(Transaction& transaction) {
    pending.beneath(transaction, [&] {
        set_aside_unknown_items(transaction);
        bring_in_known_items(transaction);
    });
}

void ServerMirror::set_aside_unknown_items(Transaction& transaction) {
    for (const BagState* bag : bags) {
        for (const Entry& entry : *bag) {
            if (inventory.catalog.contains(entry.item)) continue;
            const std::uint64_t uid = uids.at(entry.id);
            unknown[uid] = {uid,
                            inventory.catalog[entry.item].key,
                            entry.count,
                            entry.slot,
                            entry.properties,
                            entry.is_unique,
                            bag->key};
            set(uid, {rows.at(uid).fingerprint, entry.count, entry.is_new, {}, bag->self});
            transaction.erase(entry);
        }
    }
}

void ServerMirror::bring_in_known_items(Transaction& transaction) {
    // Those with a slot go first, so that no other takes it.
    for (const bool has_slot : {true, false}) {
        std::erase_if(unknown, [&](const auto& waiting) {
            const ServerEntry& sent = waiting.second;
            const ItemId item = inventory.catalog.find(sent.item);
            if (!item || sent.count > inventory.room_in_total(item)) return false;
            Row row = rows.at(sent.uid);
            const BagState& bag = *inventory.find(row.bag);
            if (has_slot && (!sent.slot || bag.at(*sent.slot) != nullptr)) return false;
            const Slot slot = has_slot ? *sent.slot : bag.slots.first_free();
            row.id = transaction.put(
                {{}, item, sent.count, row.bag, slot, row.is_new, sent.is_unique, sent.properties});
            set(sent.uid, row);
            return true;
        });
    }
}

}  // namespace uikit::detail
