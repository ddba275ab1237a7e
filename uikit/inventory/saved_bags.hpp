#pragma once

#include <uikit/inventory/inventory.hpp>

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>

// How an inventory is saved and loaded without stopping the game's thread.

namespace uikit::detail {

/// An entry of a bag, as a save holds it.
struct SavedStack {
    std::string_view item{};  ///< The item's key.
    Count count = 0;
    Slot slot = 0;
    bool is_new = false;
    bool is_unique = false;
    SharedProperties properties{};
};

/// An inventory as it was at one moment. Making a capture copies no entry: its reader does, or else
/// the game, a page at a time, just before it changes one.
///
/// Threads: make a capture on the inventory's thread. Any one thread at a time may then read or
/// destroy it, whatever becomes of the inventory and its catalog.
class InventoryCapture {
public:
    /// Fails where `Inventory::snapshot` does. It costs a step for each bag, `Trade::once` key and
    /// server's entry, and for each 128 other entries.
    static Result<InventoryCapture> of(const Inventory& inventory);
    InventoryCapture(InventoryCapture&& other) noexcept;
    InventoryCapture& operator=(InventoryCapture&& other) noexcept;
    ~InventoryCapture();

    // The first of these calls does the copying.

    /// All of the snapshot but its `entries`.
    [[nodiscard]] const InventorySnapshot& rest() const;
    /// How many stacks `each` visits.
    [[nodiscard]] std::size_t size(std::string_view bag) const;
    /// Visits the stacks that a save keeps of one of `rest().bags`, in slot order.
    void each(std::string_view bag, CallbackRef<void(const SavedStack&)> visit) const;

private:
    struct State;
    explicit InventoryCapture(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

/// `Inventory::restore` in two parts: building the new contents, and swapping them in.
///
/// Threads: make a load, and `apply` it, on the inventory's thread. With `Builder::any_thread`, any
/// one thread at a time may make the other calls, and destroy it.
class InventoryLoad {
public:
    enum class Builder { games_thread, any_thread };

    /// O(bags).
    explicit InventoryLoad(const Inventory& inventory, Builder builder = Builder::any_thread);
    InventoryLoad(InventoryLoad&& other) noexcept;
    InventoryLoad& operator=(InventoryLoad&& other) noexcept;
    /// Frees what was built or, after `apply`, what the inventory held before.
    ~InventoryLoad();

    /// Adds one of the snapshot's `entries`, in any order.
    void add(std::string_view bag, const SavedStack& stack);
    /// Adds the rest of the snapshot, once, after the last `add`. Fails if an entry was invalid.
    Result<> finish(InventorySnapshot rest);
    /// False if the inventory's bags, limits, links or catalog have changed since the constructor,
    /// or if the contents are for any thread and the inventory has a memory resource of its own.
    /// Build another load then, on the game's thread.
    [[nodiscard]] bool suits(const Inventory& inventory) const;
    /// Swaps the contents into an inventory that they suit, once, in O(bags + kinds of item in
    /// them). Views and dots follow at once, and listeners wait for `notify_listeners`.
    Result<> apply(Inventory& inventory);
    /// What `apply` has kept aside: one count for each bag, item and reason, in that order.
    [[nodiscard]] std::span<const KeptEntry> kept_totals() const noexcept;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace uikit::detail
