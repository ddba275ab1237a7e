#include <uikit/inventory/server_bag.hpp>

#include <uikit/core/message.hpp>
#include <uikit/inventory/detail/transaction.hpp>

#include <unordered_map>
#include <unordered_set>

namespace uikit {
namespace {

/// Empty if there is nothing wrong with the entry by itself.
std::string fault_of(const ServerEntry& entry) {
    if (entry.count < 0) return detail::concat("the count is ", entry.count);
    if (entry.count > 0 && entry.item.empty()) return "it names no item";
    if (entry.count > 1 && entry.properties) return "it has properties, and a count above 1";
    if (entry.count > 0 && entry.slot && (*entry.slot < 0 || *entry.slot >= max_slots)) {
        return detail::concat("there is no slot ", *entry.slot);
    }
    return {};
}

Error server_fault(const ServerEntry& entry, std::string cause) {
    return {{.within = detail::concat("uid ", entry.uid)}, std::move(cause)};
}

}  // namespace

std::string SyncError::message() const {
    const std::string subject = detail::concat("message ", received);
    if (kind == Kind::repeat)
        return detail::concat(subject, " is a repeat: the next is ", expected);
    if (kind == Kind::bad_data) return subject + ": " + cause;
    if (expected == 0) return subject + " came before any snapshot";
    return detail::concat(subject, " came before message ", expected);
}

struct ServerBag::State {
    State(detail::InventoryState& owner, detail::BagState& mirrored)
        : inventory(owner), bag(mirrored) {
        bag.server_owned = true;
    }
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() { bag.server_owned = false; }

    [[nodiscard]] SyncError error(SyncError::Kind kind, std::uint64_t received,
                                  std::string cause = {}) const {
        return {kind, number ? *number + 1 : 0, received, std::move(cause)};
    }

    [[nodiscard]] EntryId find(std::uint64_t uid) const {
        const auto found = by_uid.find(uid);
        return found == by_uid.end() ? EntryId{} : found->second;
    }

    /// What each entry of the message becomes: false if it is gone or unknown, and with a slot of
    /// -1 if it has none yet.
    Result<std::vector<Entry>> plan(std::span<const ServerEntry> message) const {
        std::vector<Entry> planned;
        std::unordered_set<std::uint64_t> met;
        for (const ServerEntry& said : message) {
            if (auto fault = fault_of(said); !fault.empty()) return server_fault(said, fault);
            if (!met.insert(said.uid).second) return server_fault(said, "it is listed twice");
            const Entry* held = inventory.find(find(said.uid));
            Entry& next = planned.emplace_back(held ? *held : Entry{.bag = bag.self, .slot = -1});
            const ItemId item = inventory.catalog.find(said.item);
            const bool gained = item != next.item || said.count > next.count;
            next.is_new = next.is_new || (gained && was_filled && bag.options->marks_new);
            next.item = item;
            next.count = item ? said.count : 0;
            next.slot = said.slot.value_or(next.slot);
            if (!said.properties) {
                next.properties = nullptr;
            } else if (!next.properties || *next.properties != *said.properties) {
                next.properties = std::make_shared<const Properties>(*said.properties);
            }
        }
        return planned;
    }

    Result<> put(detail::Transaction& edit, const ServerEntry& said, Entry& entry) const {
        if (entry.slot < 0 || bag.at(entry.slot) != nullptr) {
            if (said.slot)
                return server_fault(said, detail::concat("slot ", entry.slot, " is taken"));
            entry.slot = bag.slots.first_free();
        }
        if (entry.count > unlimited - inventory.total(entry.item)) {
            return server_fault(said, "the item's total would pass 2^63 - 1");
        }
        if (entry.id) {
            edit.update(entry);
        } else {
            entry.id = edit.create(entry).id;
        }
        return {};
    }

    Result<> put_all(detail::Transaction& edit, std::span<const ServerEntry> message,
                     std::vector<Entry>& planned) const {
        // Those told where to go, then those that would stay put, then those that have no slot.
        for (const int turn : {0, 1, 2}) {
            for (std::size_t index = 0; index < message.size(); ++index) {
                Entry& entry = planned[index];
                const int own_turn = message[index].slot ? 0 : entry.id ? 1 : 2;
                if (!entry || own_turn != turn) continue;
                if (auto done = put(edit, message[index], entry); !done) return done;
            }
        }
        return {};
    }

    void remember(const ServerEntry& said, const Entry& entry) {
        unknown.erase(said.uid);
        if (entry) {
            by_uid[said.uid] = entry.id;
            by_index[entry.id.index] = said.uid;
            return;
        }
        by_uid.erase(said.uid);
        if (entry.id) by_index.erase(entry.id.index);
        if (said.count > 0) unknown.emplace(said.uid, said);
    }

    Result<void, SyncError> apply(std::uint64_t received, std::span<const ServerEntry> message,
                                  bool is_whole) {
        const auto bad = [&](std::string cause) {
            return error(SyncError::Kind::bad_data, received, std::move(cause));
        };
        if (!inventory.expect_idle()) return bad("a trade is under way");
        auto planned = plan(message);
        if (!planned) return bad(planned.error().message());

        // All leave before any returns, so that two can change places.
        detail::Transaction edit(inventory, ChangeSet::Cause::server);
        if (is_whole) edit.clear(bag);
        for (const Entry& entry : *planned) {
            if (const Entry* held = inventory.find(entry.id)) edit.erase(*held);
        }
        if (const auto done = put_all(edit, message, *planned); !done) {
            return bad(done.error().message());
        }

        if (is_whole) {
            by_uid.clear();
            by_index.clear();
            unknown.clear();
        }
        for (std::size_t index = 0; index < message.size(); ++index) {
            remember(message[index], (*planned)[index]);
        }
        number = received;
        was_filled = true;
        edit.commit();
        return {};
    }

    detail::InventoryState& inventory;
    detail::BagState& bag;
    std::optional<std::uint64_t> number;
    bool was_filled = false;
    std::unordered_map<std::uint64_t, EntryId> by_uid;
    std::unordered_map<std::uint32_t, std::uint64_t> by_index;
    std::map<std::uint64_t, ServerEntry> unknown;
};

ServerBag::ServerBag(Inventory& inventory, BagId bag) {
    detail::InventoryState& state = detail::InventoryState::of(inventory);
    detail::BagState* mirrored = state.find(bag);
    UIKIT_ASSERT(mirrored && !mirrored->server_owned,
                 "ServerBag: the bag must exist, and have no other ServerBag");
    state_ = std::make_unique<State>(state, *mirrored);
}

ServerBag::ServerBag(ServerBag&&) noexcept = default;
ServerBag& ServerBag::operator=(ServerBag&&) noexcept = default;
ServerBag::~ServerBag() = default;

Result<void, SyncError> ServerBag::apply_snapshot(std::uint64_t number,
                                                  std::span<const ServerEntry> entries) {
    if (state_->number > number) return state_->error(SyncError::Kind::repeat, number);
    return state_->apply(number, entries, true);
}

Result<void, SyncError> ServerBag::apply_delta(std::uint64_t number,
                                               std::span<const ServerEntry> entries) {
    if (state_->number >= number) return state_->error(SyncError::Kind::repeat, number);
    if (!state_->number || number - *state_->number > 1) {
        return state_->error(SyncError::Kind::gap, number);
    }
    return state_->apply(number, entries, false);
}

void ServerBag::restart() noexcept {
    state_->number.reset();
}

std::optional<std::uint64_t> ServerBag::number() const noexcept {
    return state_->number;
}

EntryId ServerBag::find(std::uint64_t uid) const {
    return state_->find(uid);
}

std::optional<std::uint64_t> ServerBag::uid_of(EntryId entry) const {
    const auto found = state_->by_index.find(entry.index);
    if (found == state_->by_index.end() || find(found->second) != entry) return std::nullopt;
    return found->second;
}

std::vector<ServerEntry> ServerBag::unknown_items() const {
    std::vector<ServerEntry> entries;
    entries.reserve(state_->unknown.size());
    for (const auto& [uid, entry] : state_->unknown) entries.push_back(entry);
    return entries;
}

}  // namespace uikit
