#include <uikit/inventory/snapshot.hpp>

#include <uikit/inventory/detail/saved_entries.hpp>
#include <uikit/inventory/saved_bags.hpp>

namespace uikit {

Result<InventorySnapshot> Inventory::snapshot() const {
    const auto capture = detail::InventoryCapture::of(*this);
    if (!capture) return capture.error();
    InventorySnapshot snapshot = capture->rest();
    for (const std::string& bag : snapshot.bags) {
        capture->each(bag, [&](const detail::SavedStack& stack) {
            snapshot.entries.push_back(detail::to_kept_entry(bag, stack));
        });
    }
    return snapshot;
}

Result<> Inventory::restore(InventorySnapshot snapshot, bool notify) {
    const auto alive = state_;  // a view or a listener may destroy the inventory
    detail::InventoryLoad load(*this, detail::InventoryLoad::Builder::games_thread);
    if (auto built = load.finish(std::move(snapshot)); !built) return built;
    Result<> applied;
    auto thrown = detail::exception_from([&] { applied = load.apply(*this); });
    // The listeners get their turn before an exception from a view reaches the caller.
    if (applied && notify) {
        const auto from_listener = alive->publish_waiting();
        if (!thrown) thrown = from_listener;
    }
    if (thrown) std::rethrow_exception(thrown);
    return applied;
}

void Inventory::notify_listeners() {
    const auto alive = state_;  // a listener may destroy the inventory
    if (const auto thrown = alive->publish_waiting()) std::rethrow_exception(thrown);
}

}  // namespace uikit
