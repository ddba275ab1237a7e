#include <uikit/inventory/server_bag.hpp>

#include <uikit/core/message.hpp>
#include <uikit/inventory/detail/saved_entries.hpp>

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

/// Applies one message from the server to its bag, whole or not at all.
class ServerUpdate {
public:
    ServerUpdate(detail::InventoryState& inventory, const detail::BagState& bag,
                 std::span<const ServerEntry> message)
        : inventory_(inventory),
          bag_(bag),
          mirror_(*bag.server),
          message_(message),
          transaction_(inventory, ChangeSet::Cause::server) {}

    Result<> apply(std::uint64_t number, bool is_snapshot) {
        std::unordered_set<std::uint64_t> uids;
        for (const ServerEntry& sent : message_) {
            if (auto fault = fault_of(sent); !fault.empty()) return server_fault(sent, fault);
            if (!uids.insert(sent.uid).second) return server_fault(sent, "it is listed twice");
            entries_.push_back(entry_for(sent));
        }

        // All leave before any returns, so that two can change places.
        if (is_snapshot) transaction_.clear(bag_);
        for (const Entry& entry : entries_) {
            if (const Entry* held = inventory_.find(entry.id)) transaction_.erase(*held);
        }
        // Those told where to go, then those that would stay put, then those that have no slot.
        for (const int turn : {0, 1, 2}) {
            for (std::size_t index = 0; index < message_.size(); ++index) {
                Entry& entry = entries_[index];
                const int own_turn = message_[index].slot ? 0 : entry.id ? 1 : 2;
                if (!entry || own_turn != turn) continue;
                if (auto placed = place(message_[index], entry); !placed) return placed;
            }
        }

        if (is_snapshot) mirror_ = {};
        for (std::size_t index = 0; index < message_.size(); ++index) {
            remember(message_[index], entries_[index]);
        }
        mirror_.number = number;
        mirror_.was_filled = true;
        transaction_.commit();
        return {};
    }

private:
    /// What the entry becomes: false if it is gone or unknown, with a slot of -1 if it has none
    /// yet.
    [[nodiscard]] Entry entry_for(const ServerEntry& sent) const {
        const Entry* held = inventory_.find(mirror_.find(sent.uid));
        Entry entry = held ? *held : Entry{.bag = bag_.id(), .slot = -1};
        const ItemId item = inventory_.catalog.find(sent.item);
        const bool gained = item != entry.item || sent.count > entry.count;
        entry.is_new = entry.is_new || (gained && mirror_.was_filled && bag_.options->marks_new);
        entry.item = item;
        entry.count = item ? sent.count : 0;
        entry.slot = sent.slot.value_or(entry.slot);
        if (!sent.properties) {
            entry.properties = nullptr;
        } else if (!entry.properties || *entry.properties != *sent.properties) {
            entry.properties = std::make_shared<const Properties>(*sent.properties);
        }
        return entry;
    }

    Result<> place(const ServerEntry& sent, Entry& entry) {
        if (entry.slot < 0 || bag_.at(entry.slot) != nullptr) {
            if (sent.slot) {
                return server_fault(sent, detail::concat("slot ", entry.slot, " is taken"));
            }
            entry.slot = bag_.slots.first_free();
        }
        if (entry.count > unlimited - inventory_.total(entry.item)) {
            return server_fault(sent, "the item's total would pass 2^63 - 1");
        }
        if (entry.id) {
            transaction_.update(entry);
        } else {
            entry.id = transaction_.create(entry).id;
        }
        return {};
    }

    void remember(const ServerEntry& sent, const Entry& entry) {
        mirror_.unknown.erase(sent.uid);
        if (entry) {
            mirror_.entry_by_uid[sent.uid] = entry.id;
            mirror_.uid_by_entry[entry.id] = sent.uid;
            return;
        }
        mirror_.entry_by_uid.erase(sent.uid);
        mirror_.uid_by_entry.erase(entry.id);
        if (sent.count > 0) mirror_.unknown.emplace(sent.uid, sent);
    }

    detail::InventoryState& inventory_;
    const detail::BagState& bag_;
    detail::ServerMirror& mirror_;
    std::span<const ServerEntry> message_;
    std::vector<Entry> entries_;  // one for each of the message's
    detail::Transaction transaction_;
};

}  // namespace

std::string SyncError::message() const {
    using detail::concat;
    const std::string subject = concat("message ", received);
    if (kind == Kind::repeat) return concat(subject, " is a repeat: the next is ", expected);
    if (kind == Kind::unlinked) return subject + " came after the link ended";
    if (kind == Kind::bad_data) return subject + ": " + cause;
    if (expected == 0) return subject + " came before any snapshot";
    return concat(subject, " came before message ", expected);
}

ServerBag::ServerBag(Inventory& inventory, BagId bag)
    : inventory_(detail::InventoryState::of(inventory).get()), bag_(inventory_->find(bag)) {
    if (!UIKIT_EXPECT(bag_, inventory_->no_such_bag("ServerBag", bag)) ||
        !UIKIT_EXPECT(inventory_->can_change(), inventory_->locked("ServerBag"))) {
        return;
    }
    detail::Transaction transaction(*inventory_, ChangeSet::Cause::load);
    // Always a new mirror, so that an older link to this bag finds its own gone.
    auto mirror = std::make_shared<detail::ServerMirror>();
    if (bag_->server) {
        *mirror = std::move(*bag_->server);
        mirror->number.reset();
    } else {
        keep_aside_for_server(*inventory_, transaction, *bag_);
    }
    mirror_ = mirror;
    bag_->server = std::move(mirror);
    if (const auto thrown = detail::exception_from([&] { transaction.commit(); })) {
        end();  // no destructor will
        std::rethrow_exception(thrown);
    }
}

ServerBag& ServerBag::operator=(ServerBag&& other) noexcept {
    ServerBag old(std::move(other));
    std::swap(mirror_, old.mirror_);
    std::swap(inventory_, old.inventory_);
    std::swap(bag_, old.bag_);
    return *this;
}

void ServerBag::end() noexcept {
    if (mirror_.expired() || inventory_->owner == nullptr) return;
    // If the bag cannot be emptied now, it stays the server's until another link to it ends.
    if (!UIKIT_EXPECT(inventory_->can_change(), inventory_->locked("~ServerBag"))) return;
    bag_->server.reset();
    detail::Transaction transaction(*inventory_, ChangeSet::Cause::load);
    transaction.clear(*bag_);
    put_back(*inventory_, transaction, inventory_->kept_aside, bag_->name());
    if (detail::exception_from([&] { transaction.commit(); })) {
        UIKIT_MISTAKE("~ServerBag: a listener or a view threw as the link ended");
    }
}

Result<void, SyncError> ServerBag::apply_snapshot(std::uint64_t number,
                                                  std::span<const ServerEntry> entries) {
    return apply(number, entries, true);
}

Result<void, SyncError> ServerBag::apply_delta(std::uint64_t number,
                                               std::span<const ServerEntry> entries) {
    return apply(number, entries, false);
}

Result<void, SyncError> ServerBag::apply(std::uint64_t number, std::span<const ServerEntry> entries,
                                         bool is_snapshot) {
    using Kind = SyncError::Kind;
    const std::optional<std::uint64_t> last = this->number();
    const auto error = [&](Kind kind, std::string cause = {}) {
        return SyncError{kind, last ? *last + 1 : 0, number, std::move(cause)};
    };
    if (mirror_.expired() || inventory_->owner == nullptr) return error(Kind::unlinked);
    if (is_snapshot ? last > number : last >= number) return error(Kind::repeat);
    if (!is_snapshot && (!last || number - *last > 1)) return error(Kind::gap);
    if (!UIKIT_EXPECT(inventory_->can_change(), inventory_->locked("ServerBag::apply"))) {
        return error(Kind::bad_data, detail::inventory_locked().text);
    }
    const auto applied = ServerUpdate(*inventory_, *bag_, entries).apply(number, is_snapshot);
    if (!applied) return error(Kind::bad_data, applied.error().message());
    return {};
}

void ServerBag::restart() noexcept {
    if (const auto mirror = mirror_.lock()) mirror->number.reset();
}

std::optional<std::uint64_t> ServerBag::number() const noexcept {
    const auto mirror = mirror_.lock();
    return mirror ? mirror->number : std::nullopt;
}

EntryId ServerBag::find(std::uint64_t uid) const {
    const auto mirror = mirror_.lock();
    return mirror ? mirror->find(uid) : EntryId{};
}

std::optional<std::uint64_t> ServerBag::uid_of(EntryId entry) const {
    const auto mirror = mirror_.lock();
    if (!mirror || !mirror->uid_by_entry.contains(entry)) return std::nullopt;
    return mirror->uid_by_entry[entry];
}

std::vector<ServerEntry> ServerBag::unknown_items() const {
    std::vector<ServerEntry> entries;
    if (const auto mirror = mirror_.lock()) {
        for (const auto& [uid, entry] : mirror->unknown) entries.push_back(entry);
    }
    return entries;
}

}  // namespace uikit
