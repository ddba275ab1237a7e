#include <uikit/inventory/server_bag.hpp>

#include <uikit/core/message.hpp>
#include <uikit/inventory/detail/deliveries.hpp>
#include <uikit/inventory/detail/saved_entries.hpp>
#include <uikit/inventory/detail/server_mirror.hpp>

#include <set>

namespace uikit {
namespace {

using detail::ServerMirror;

/// The bags, each once. Empty if there is a mistake.
std::vector<detail::BagState*> bags_to_link(const detail::InventoryState& inventory,
                                            std::span<const BagId> ids) {
    if (!UIKIT_EXPECT(!ids.empty(), "ServerBag: the list of bags is empty") ||
        !UIKIT_EXPECT(inventory.can_change(), inventory.locked("ServerBag"))) {
        return {};
    }
    std::vector<detail::BagState*> bags;
    std::set<BagId> listed;
    for (const BagId id : ids) {
        detail::BagState* bag = inventory.find(id);
        if (!UIKIT_EXPECT(bag, inventory.no_such_bag("ServerBag", id))) return {};
        if (listed.insert(id).second) bags.push_back(bag);
    }
    return bags;
}

/// Gives a link's bags back to the game, with their local items.
void unlink_bags(detail::InventoryState& inventory, detail::Transaction& transaction,
                 const detail::BagState& linked) {
    const std::shared_ptr<ServerMirror> mirror = linked.server;
    ++inventory.layout_version;
    mirror->save_marks(inventory.server_marks);
    mirror->pending.drop_all(transaction);
    for (detail::BagState* bag : mirror->bags) {
        bag->server.reset();
        transaction.clear(*bag);
    }
    for (const detail::BagState* bag : mirror->bags) {
        put_back(inventory, transaction, inventory.kept_aside.take(bag->name()));
    }
}

/// Ends a pending trade, now, without any message.
void withdraw(ServerMirror& mirror, std::uint64_t request) {
    detail::Transaction transaction(mirror.inventory, ChangeSet::Cause::server);
    mirror.pending.withdraw(transaction, request);
    transaction.commit();
}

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

ServerBag::ServerBag(Inventory& inventory, const std::vector<BagId>& bags,
                     std::string_view account) {
    detail::InventoryState& state = *detail::InventoryState::of(inventory);
    const std::vector<detail::BagState*> linked = bags_to_link(state, bags);
    if (linked.empty()) return;

    detail::Transaction transaction(state, ChangeSet::Cause::load);
    // Always a new mirror, so that an older link to these bags finds its own gone.
    const auto make_mirror = [&] {
        ServerMirror* older = linked.front()->server.get();
        if (older != nullptr && older->bags == linked && older->account == account) {
            return std::make_shared<ServerMirror>(std::move(*older));
        }
        for (detail::BagState* bag : linked) {
            if (bag->server) unlink_bags(state, transaction, *bag);
            keep_aside_for_server(state, transaction, *bag);
        }
        auto made = std::make_shared<ServerMirror>(state, linked, account);
        made->start_afresh(transaction);
        return made;
    };
    ++state.layout_version;
    linked.front()->server = make_mirror();
    for (detail::BagState* bag : linked) bag->server = linked.front()->server;
    mirror_ = linked.front()->server;
    restart();
    if (const auto thrown = detail::exception_from([&] { transaction.commit(); })) {
        end();  // no destructor will
        std::rethrow_exception(thrown);
    }
}

ServerBag& ServerBag::operator=(ServerBag&& other) noexcept {
    ServerBag old(std::move(other));
    std::swap(mirror_, old.mirror_);
    linking_.changed();
    return *this;
}

ServerMirror* ServerBag::mirror() const noexcept {
    linking_.read();
    ServerMirror* mirror = mirror_.lock().get();
    if (mirror == nullptr || mirror->inventory.owner == nullptr) return nullptr;
    mirror->inventory.tracked.read(detail::Part::entries);
    return mirror;
}

void ServerBag::end() noexcept {
    const ServerMirror* link = mirror();
    if (link == nullptr) return;
    detail::InventoryState& inventory = link->inventory;
    // If the bags cannot be emptied now, they stay the server's until another link to them ends.
    if (!UIKIT_EXPECT(inventory.can_change(), inventory.locked("~ServerBag"))) return;
    detail::Transaction transaction(inventory, ChangeSet::Cause::load);
    unlink_bags(inventory, transaction, *link->bags.front());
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
    ServerMirror* link = mirror();
    if (link == nullptr) return error(Kind::unlinked);
    if (is_snapshot ? last > number : last >= number) return error(Kind::repeat);
    if (!is_snapshot && (!last || number - *last > 1)) return error(Kind::gap);
    if (!UIKIT_EXPECT(link->inventory.can_change(), link->inventory.locked("ServerBag::apply"))) {
        return error(Kind::bad_data, Refusal{Refusal::Reason::locked}.message());
    }
    const auto applied = apply_message(*link, number, entries, is_snapshot);
    if (!applied) return error(Kind::bad_data, applied.error().message());
    return {};
}

void ServerBag::restart() noexcept {
    ServerMirror* link = mirror();
    if (link == nullptr) return;
    link->number.reset();
    link->pending.restart();
    link->inventory.tracked.changed(detail::Part::entries);
}

TradeResult ServerBag::predict(std::uint64_t request, const Trade& trade) {
    using Reason = Refusal::Reason;
    trade.was_used_ = true;
    ServerMirror* link = mirror();
    if (link == nullptr || !link->number) return Refusal{Reason::offline};
    detail::InventoryState& inventory = link->inventory;
    if (!UIKIT_EXPECT(trade.inventory_.get() == &inventory,
                      "ServerBag::predict: the trade is another inventory's, or was moved from")) {
        return Refusal{Reason::not_linked};
    }
    if (!UIKIT_EXPECT(inventory.can_change(), inventory.locked("ServerBag::predict"))) {
        return Refusal{Reason::locked};
    }
    if (link->pending.size() >= max_pending) return Refusal{Reason::too_many_pending};
    if (!UIKIT_EXPECT(!link->pending.contains(request),
                      detail::concat("ServerBag::predict: request ", request,
                                     " is still pending: give each trade an id of its own"))) {
        return Refusal{.reason = Reason::already_done, .text = std::to_string(request)};
    }
    detail::Transaction transaction(inventory, ChangeSet::Cause::predicted);
    if (auto added = link->pending.add(transaction, request, trade.plan_); !added) {
        return added.error();
    }
    TradeResult result;
    result.arrivals = detail::arrivals_of(trade.plan_, transaction.changes().items);
    transaction.commit();
    return result;
}

void ServerBag::confirm(std::uint64_t request, std::uint64_t number) {
    ServerMirror* link = mirror();
    if (link == nullptr || !link->pending.contains(request) ||
        !UIKIT_EXPECT(link->inventory.can_change(), link->inventory.locked("ServerBag::confirm"))) {
        return;
    }
    link->pending.confirm(request, number);
    if (link->number >= number) withdraw(*link, request);
}

void ServerBag::reject(std::uint64_t request) {
    ServerMirror* link = mirror();
    if (link != nullptr && link->pending.contains(request) &&
        UIKIT_EXPECT(link->inventory.can_change(), link->inventory.locked("ServerBag::reject"))) {
        withdraw(*link, request);
    }
}

std::vector<std::uint64_t> ServerBag::pending() const {
    const ServerMirror* link = mirror();
    return link != nullptr ? link->pending.requests() : std::vector<std::uint64_t>();
}

std::optional<std::uint64_t> ServerBag::number() const noexcept {
    const ServerMirror* link = mirror();
    return link != nullptr ? link->number : std::nullopt;
}

EntryId ServerBag::find(std::uint64_t uid) const {
    const ServerMirror* link = mirror();
    const ServerMirror::Row* row = link != nullptr ? link->find(uid) : nullptr;
    return row != nullptr ? row->id : EntryId{};
}

std::optional<std::uint64_t> ServerBag::uid_of(EntryId entry) const {
    const ServerMirror* link = mirror();
    if (link == nullptr) return std::nullopt;
    const auto found = link->uids.find(entry);
    return found != link->uids.end() ? std::optional(found->second) : std::nullopt;
}

std::vector<ServerEntry> ServerBag::unknown_items() const {
    std::vector<ServerEntry> entries;
    if (const ServerMirror* link = mirror()) {
        for (const auto& [uid, entry] : link->unknown) entries.push_back(entry);
    }
    return entries;
}

}  // namespace uikit
