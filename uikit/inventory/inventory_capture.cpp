#include <uikit/inventory/detail/frozen_catalog.hpp>
#include <uikit/inventory/detail/server_mirror.hpp>
#include <uikit/inventory/saved_bags.hpp>

#include <algorithm>
#include <deque>
#include <iterator>
#include <map>
#include <utility>
#include <vector>

namespace uikit::detail {

struct InventoryCapture::State {
    using Stack = FrozenEntries::Stack;
    /// An item's index, and the properties of its stacks.
    using Kind = std::pair<std::uint32_t, SharedProperties>;

    struct CapturedBag {
        std::string name;
        std::uint32_t index;
        std::size_t size;  ///< 0 if its entries are not the player's.
        bool is_saved;
        std::vector<std::pair<Kind, Count>> players_items{};
        std::vector<const Stack*> stacks{};
    };

    State() = default;
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() {
        if (entries) entries->release();
    }

    void add_bag(const BagState& bag) {
        if (!bag.saved() && bag.players_items.empty() && (bag.is_planned || bag.server)) return;
        const auto size = static_cast<std::size_t>(bag.server ? 0 : bag.slots.size());
        CapturedBag& added =
            bags.emplace_back(CapturedBag{bag.key, bag.self.index, size, bag.saved()});
        for (const auto& [kind, count] : bag.players_items) {
            added.players_items.emplace_back(Kind(kind.first.index, kind.second), count);
        }
    }

    /// Does all the work that the game's thread was spared.
    void complete() {
        if (is_complete) return;
        sort_into_bags();
        keys = catalog->keys();  // in the middle of a reload, a bag may hold a dropped item
        for (CapturedBag& bag : bags) {
            if (bag.is_saved || !bag.players_items.empty()) rest.bags.insert(bag.name);
            if (!bag.is_saved) keep_only_players_items(bag);
        }
        for (const auto& kept : kept_aside) {
            std::ranges::copy_if(*kept, std::back_inserter(rest.kept_aside), &KeptEntry::is_saved);
        }
        is_complete = true;
    }

    void sort_into_bags() {
        std::vector<std::vector<const Stack*>*> by_index;
        for (CapturedBag& bag : bags) {
            if (bag.size == 0) continue;
            by_index.resize(std::max<std::size_t>(by_index.size(), bag.index + 1));
            by_index[bag.index] = &bag.stacks;
            bag.stacks.clear();
            bag.stacks.reserve(bag.size);
        }
        std::vector<Slot> last_slots(by_index.size());  // or `shuffled`
        constexpr Slot shuffled = INT32_MAX;
        for (std::size_t page = 0; page < entries->pages(); ++page) {
            for (const Stack& stack : entries->page(page)) {
                if (stack.bag >= by_index.size() || by_index[stack.bag] == nullptr) continue;
                by_index[stack.bag]->push_back(&stack);
                Slot& last = last_slots[stack.bag];
                last = stack.slot < last ? shuffled : stack.slot;
            }
        }
        for (std::size_t index = 0; index < by_index.size(); ++index) {
            if (last_slots[index] == shuffled) sort_by_slot(*by_index[index]);
        }
    }

    static void sort_by_slot(std::vector<const Stack*>& stacks) {
        // With the slots beside the pointers, comparing misses no cache.
        std::vector<std::pair<Slot, const Stack*>> sorted;
        sorted.reserve(stacks.size());
        for (const Stack* stack : stacks) sorted.emplace_back(stack->slot, stack);
        std::sort(sorted.begin(), sorted.end(), [](auto a, auto b) { return a.first < b.first; });
        std::ranges::transform(sorted, stacks.begin(), [](auto slot) { return slot.second; });
    }

    /// Of a bag that is not saved, a save keeps what the player has put there or paid for.
    void keep_only_players_items(CapturedBag& bag) {
        std::map<Kind, Count> left_to_save(bag.players_items.begin(), bag.players_items.end());
        std::map<std::string_view, Count> left_out;
        for (const Stack* stack : std::exchange(bag.stacks, {})) {
            const auto left = left_to_save.find({stack->item, stack->properties});
            const Count saved =
                left != left_to_save.end() ? std::min(stack->count, left->second) : 0;
            if (saved < stack->count) left_out[keys[stack->item]] += stack->count - saved;
            if (saved == 0) continue;
            left->second -= saved;
            parts.emplace_back(*stack).count = saved;
            bag.stacks.push_back(&parts.back());
        }
        for (const auto& [item, count] : left_out) {
            rest.left_out.push_back({.bag = bag.name, .item = std::string(item), .count = count});
        }
    }

    [[nodiscard]] std::span<const Stack* const> stacks_of(std::string_view name) {
        complete();
        const auto bag = std::ranges::lower_bound(bags, name, std::less(), &CapturedBag::name);
        if (bag == bags.end() || bag->name != name) return {};
        return bag->stacks;
    }

    InventorySnapshot rest;
    std::vector<CapturedBag> bags;  // by name
    std::vector<std::shared_ptr<const std::vector<KeptEntry>>> kept_aside;
    std::shared_ptr<FrozenEntries> entries;
    std::shared_ptr<FrozenCatalog> catalog;

    bool is_complete = false;
    std::vector<std::string_view> keys;  // by the item's index
    std::deque<Stack> parts;             // of the stacks in bags that are not saved
};

Result<InventoryCapture> InventoryCapture::of(const Inventory& inventory) {
    InventoryState& live = *InventoryState::of(inventory);
    if (!live.can_dry_run())
        return Error(ErrorCode::wrong_state, live.locked("Inventory::snapshot"));
    live.tracked.read(Part::entries);
    auto state = std::make_unique<State>();
    state->rest = {live.seed, live.once_keys, live.unclaimed_bags};
    state->rest.server_marks = live.server_marks;
    for (const ServerMirror* mirror : live.mirrors()) mirror->save_marks(state->rest.server_marks);
    for (const auto& [name, bag] : live.by_name) state->add_bag(*bag);
    state->kept_aside = live.kept_aside.share();
    state->entries = live.storage->records.freeze();
    state->catalog = FrozenCatalog::of(live.catalog);
    return InventoryCapture(std::move(state));
}

InventoryCapture::InventoryCapture(std::unique_ptr<State> state) : state_(std::move(state)) {}
InventoryCapture::InventoryCapture(InventoryCapture&& other) noexcept = default;
InventoryCapture& InventoryCapture::operator=(InventoryCapture&& other) noexcept = default;
InventoryCapture::~InventoryCapture() = default;

const InventorySnapshot& InventoryCapture::rest() const {
    state_->complete();
    return state_->rest;
}

std::size_t InventoryCapture::size(std::string_view bag) const {
    return state_->stacks_of(bag).size();
}

void InventoryCapture::each(std::string_view bag,
                            CallbackRef<void(const SavedStack&)> visit) const {
    for (const State::Stack* stack : state_->stacks_of(bag)) {
        visit({state_->keys[stack->item], stack->count, stack->slot, stack->is_new,
               stack->is_unique, stack->properties});
    }
}

}  // namespace uikit::detail
