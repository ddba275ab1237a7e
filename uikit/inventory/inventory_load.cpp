#include <uikit/core/message.hpp>
#include <uikit/inventory/detail/frozen_catalog.hpp>
#include <uikit/inventory/detail/saved_entries.hpp>
#include <uikit/inventory/detail/server_mirror.hpp>
#include <uikit/inventory/saved_bags.hpp>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

namespace uikit::detail {
namespace {

/// Null if the entry is valid.
const char* fault_in(const SavedStack& stack) {
    if (stack.slot < 0 || stack.count < 1 || stack.item.empty()) {
        return "an entry needs a slot from 0, an item and a count from 1";
    }
    if (stack.properties && !has_finite_numbers(stack.properties)) {
        return "a property's number must be finite";
    }
    return nullptr;
}

/// Without the game's rule, which another thread must not even destroy.
std::shared_ptr<const BagOptions> plain_options(const BagLimits& limits, bool marks_new,
                                                bool saved) {
    return std::make_shared<const BagOptions>(
        BagOptions{limits.slots, limits.weight, limits.categories, {}, marks_new, saved});
}

/// As if the bag had never been opened. Stock that does not fit was never the player's to lose.
void restock(InventoryState& inventory, Transaction& transaction, const BagState& bag) {
    const auto& plan = inventory.plans.find(bag.name())->second;
    for (const auto& [item, count, properties] : inventory.first_stock(bag.name(), plan)) {
        if (!has_finite_numbers(properties)) continue;
        const Count room = std::min(bag.room_for(item, properties), inventory.room_in_total(item));
        if (room == 0) continue;
        transaction.add_to_stacks({.item = item,
                                   .count = std::min(count, room),
                                   .bag = bag.self,
                                   .is_new = bag.options->marks_new,
                                   .properties = properties});
    }
}

std::vector<KeptEntry> totals_of(std::span<const KeptEntry> entries) {
    std::map<std::tuple<std::string_view, std::string_view, KeptEntry::Reason>, Count> sums;
    for (const KeptEntry& entry : entries) {
        Count& sum = sums[{entry.bag, entry.item, entry.reason}];
        sum = capped_sum(sum, entry.count);
    }
    std::vector<KeptEntry> totals;
    for (const auto& [what, sum] : sums) {
        const auto [bag, item, reason] = what;
        totals.push_back(
            {.bag = std::string(bag), .item = std::string(item), .count = sum, .reason = reason});
    }
    return totals;
}

}  // namespace

/// The contents are built in a twin of the inventory: one with the same bags and items, and no
/// owner, rules or listeners.
struct InventoryLoad::State {
    struct BagLayout {
        BagId id;
        std::string name;
        BagLimits limits;
        bool is_removed;
        bool is_planned;
        bool is_servers;
        bool marks_new;
        bool saved;
    };
    struct PlanLayout {
        std::string name;
        LootTable stock;
        BagLimits limits;
        bool marks_new;
        bool saved;
    };

    State(const std::shared_ptr<InventoryState>& inventory, Builder builder)
        : original(inventory),
          layout_version(inventory->layout_version),
          has_just_freed(inventory->has_just_freed_),
          catalog(FrozenCatalog::of(inventory->catalog)),
          new_game_seed(inventory->new_game_seed),
          generation(inventory->next_generation()),
          memory(builder == Builder::any_thread ? std::pmr::new_delete_resource()
                                                : inventory->pool.upstream_resource()) {
        inventory->next_generation();
        bags.reserve(inventory->bags_.size());
        for (const auto& bag : inventory->bags_) {
            bags.push_back({bag->self, bag->key, bag->current_limits, bag->is_removed,
                            bag->is_planned, bag->is_servers(),
                            bag->options && bag->options->marks_new,
                            bag->options && bag->options->saved});
        }
        for (const BagState* bag : inventory->free_bags_) free_bags.push_back(bag->self.index);
        for (const auto& [name, plan] : inventory->plans) {
            const BagOptions& options = *plan.options;
            plans.push_back({name,
                             plan.stock,
                             {options.slots, options.weight, options.categories},
                             options.marks_new,
                             options.saved});
        }
    }

    void make_twin() {
        twin = std::make_shared<InventoryState>(catalog->get(), InventoryOptions{new_game_seed},
                                                memory);
        twin->generation_ = generation;
        twin->has_just_freed_ = has_just_freed;
        for (const BagLayout& layout : bags) {
            BagState& bag = twin->add_bag_state();
            bag.self = layout.id;
            bag.is_removed = layout.is_removed;
            if (bag.is_removed) continue;
            bag.key = layout.name;
            bag.current_limits = layout.limits;
            bag.options = plain_options(layout.limits, layout.marks_new, layout.saved);
            bag.is_planned = layout.is_planned;
            bag.stands_in_for_servers = layout.is_servers;
            twin->by_name.emplace(bag.key, &bag);
        }
        for (const std::uint32_t index : free_bags)
            twin->free_bags_.push_back(twin->bags_[index].get());
        for (PlanLayout& plan : plans) {
            twin->plans[plan.name] = {std::move(plan.stock),
                                      plain_options(plan.limits, plan.marks_new, plan.saved)};
        }
        building = std::make_unique<Building>(*twin);
    }

    /// Notes that the save has a bag, and makes it if it is planned. Null if there is none.
    BagState* claim(std::string_view name) {
        if (!twin) make_twin();
        saved_bags.emplace(name);
        if (BagState* bag = twin->find(name)) return bag;
        const auto plan = twin->plans.find(name);
        if (plan == twin->plans.end()) return nullptr;
        opened.emplace_back(name);
        return &twin->make_bag(name, plan->second.options);
    }

    bool is_valid(std::string_view bag, const SavedStack& stack) {
        const char* cause = fault_in(stack);
        if (cause && checked) checked = Error({.within = "bag " + in_quotes(bag)}, cause);
        return cause == nullptr;
    }

    void add(std::string_view name, const SavedStack& stack) {
        if (!is_valid(name, stack)) return;
        if (!twin || name != last_name) {
            last_bag = claim(name);
            last_name = name;
        }
        building->restorer.put_in_own_slot(name, last_bag, stack);
    }

    void finish(InventorySnapshot rest) {
        if (!twin) make_twin();
        for (const KeptEntry& entry : rest.entries) add(entry.bag, to_saved_stack(entry));
        for (const KeptEntry& entry : rest.kept_aside) is_valid(entry.bag, to_saved_stack(entry));
        if (!checked) return;
        twin->seed = rest.seed.value_or(new_game_seed);
        twin->once_keys = std::move(rest.once_keys);
        twin->server_marks = std::move(rest.server_marks);
        for (const std::string& name : rest.bags) {
            if (claim(name) == nullptr) twin->unclaimed_bags.insert(name);
        }
        // What was in the bags goes first, so that nothing returning can push it out.
        Transaction& transaction = building->transaction;
        building->restorer.put_rest_anywhere();
        for (const auto& [name, bag] : twin->by_name) {
            if (!bag->is_planned || saved_bags.contains(name)) continue;
            restock(*twin, transaction, *bag);
            if (bag->is_servers()) keep_aside_for_server(*twin, transaction, *bag);
        }
        put_back(*twin, transaction, rest.kept_aside);
        kept_totals = totals_of(twin->kept_aside.all());
        for (const KeptEntry& kept : kept_totals) {
            if (kept.reason == KeptEntry::Reason::unknown_bag)
                twin->unclaimed_bags.insert(kept.bag);
        }
        transaction.commit();
        building.reset();
        is_finished = true;
    }

    void swap_into(InventoryState& inventory) {
        for (const std::string& name : opened) {
            inventory.make_bag(name, inventory.plans.find(name)->second.options);
        }
        inventory.seed = twin->seed;
        std::swap(inventory.once_keys, twin->once_keys);
        std::swap(inventory.kept_aside, twin->kept_aside);
        std::swap(inventory.server_marks, twin->server_marks);
        std::swap(inventory.unclaimed_bags, twin->unclaimed_bags);

        Transaction transaction(inventory, ChangeSet::Cause::load);
        for (ServerMirror* mirror : inventory.mirrors()) {
            mirror->start_afresh(transaction);  // the save may be another account's
        }
        // Even bags that are not saved are emptied, or what was moved there since would double.
        transaction.swap_entries(*twin);
        transaction.commit(false);
    }

    // What the game's thread has copied.
    std::weak_ptr<InventoryState> original;
    std::uint64_t layout_version;
    bool has_just_freed;
    std::shared_ptr<FrozenCatalog> catalog;
    std::uint64_t new_game_seed;
    std::uint32_t generation;
    std::pmr::memory_resource* memory;
    std::vector<BagLayout> bags;
    std::vector<std::uint32_t> free_bags;
    std::vector<PlanLayout> plans;

    struct Building {
        explicit Building(InventoryState& twin)
            : transaction(twin, ChangeSet::Cause::load), restorer(twin, transaction) {}

        Transaction transaction;
        Restorer restorer;
    };
    std::shared_ptr<InventoryState> twin;
    std::unique_ptr<Building> building;
    std::set<std::string, std::less<>> saved_bags;
    std::vector<std::string> opened;  // planned bags, in the order in which they got their ids
    std::vector<KeptEntry> kept_totals;
    std::string last_name;
    BagState* last_bag = nullptr;
    Result<> checked;
    bool is_finished = false;
};

InventoryLoad::InventoryLoad(const Inventory& inventory, Builder builder)
    : state_(std::make_unique<State>(InventoryState::of(inventory), builder)) {}
InventoryLoad::InventoryLoad(InventoryLoad&& other) noexcept = default;
InventoryLoad& InventoryLoad::operator=(InventoryLoad&& other) noexcept = default;
InventoryLoad::~InventoryLoad() = default;

void InventoryLoad::add(std::string_view bag, const SavedStack& stack) {
    state_->add(bag, stack);
}

Result<> InventoryLoad::finish(InventorySnapshot rest) {
    state_->finish(std::move(rest));
    return state_->checked;
}

bool InventoryLoad::suits(const Inventory& inventory) const {
    const auto& live = InventoryState::of(inventory);
    return state_->original.lock() == live && state_->layout_version == live->layout_version &&
           state_->has_just_freed == live->has_just_freed_ &&
           state_->catalog == FrozenCatalog::of(live->catalog) &&
           *state_->memory == *live->pool.upstream_resource();
}

Result<> InventoryLoad::apply(Inventory& inventory) {
    const auto live = InventoryState::of(inventory);  // a view may destroy the inventory
    if (!live->can_change())
        return Error(ErrorCode::wrong_state, live->locked("Inventory::restore"));
    if (!suits(inventory)) {
        return Error(ErrorCode::wrong_state, "InventoryLoad::apply: ask suits first");
    }
    if (!std::exchange(state_->is_finished, false)) {
        return Error(ErrorCode::wrong_state, "InventoryLoad::apply: call it once, after finish");
    }
    state_->swap_into(*live);
    return {};
}

std::span<const KeptEntry> InventoryLoad::kept_totals() const noexcept {
    return state_->kept_totals;
}

}  // namespace uikit::detail
