#include <uikit/inventory/detail/inventory_state.hpp>

#include <uikit/core/fnv.hpp>
#include <uikit/core/scope_exit.hpp>

namespace uikit::detail {
namespace {

// Beyond this, a change set's buffers are given back rather than kept for the next trade.
constexpr std::size_t max_spare_changes = 4096;
constexpr int max_chained_change_sets = 1'000'000;

}  // namespace

InventoryState::InventoryState(const Catalog& items, const InventoryOptions& options,
                               std::pmr::memory_resource* memory)
    : catalog(items),
      seed(options.seed),
      pool(memory),
      applied(memory),
      changed(memory),
      records_(&pool),
      free_records_(&pool),
      totals_(&pool),
      spare_(&pool),
      waiting_(&pool) {}

BagState* InventoryState::find(BagId bag) const noexcept {
    const bool live = bag.index < bags_.size() && bags_[bag.index].generation == bag.generation;
    return live ? bags_[bag.index].bag.get() : nullptr;
}

BagState* InventoryState::find(std::string_view name) const {
    const auto found = by_name.find(name);
    return found == by_name.end() ? nullptr : found->second;
}

const Entry* InventoryState::find(EntryId entry) const noexcept {
    if (entry.index >= records_.size()) return nullptr;
    const Entry& found = records_[entry.index].entry;
    return found && found.id == entry ? &found : nullptr;
}

Count InventoryState::total(ItemId item) const noexcept {
    return item.index < totals_.size() && catalog.contains(item) ? totals_[item.index] : 0;
}

BagState& InventoryState::make_bag(std::string_view name,
                                   std::shared_ptr<const BagOptions> options) {
    if (free_bags_.empty()) {
        free_bags_.push_back(static_cast<std::uint32_t>(bags_.size()));
        bags_.emplace_back();
    }
    BagSlot& slot = bags_[free_bags_.back()];
    slot.bag = std::make_unique<BagState>(catalog, &pool);
    BagState& bag = *slot.bag;
    bag.self = {free_bags_.back(), ++slot.generation};
    free_bags_.pop_back();
    bag.key = name;
    bag.current_limits = {options->slots, options->weight, options->categories};
    bag.options = std::move(options);
    by_name.emplace(name, &bag);
    return bag;
}

void InventoryState::destroy_bag(BagId bag) {
    by_name.erase(find(bag)->key);
    bags_[bag.index].bag.reset();
    free_bags_.push_back(bag.index);
}

std::vector<Amount> InventoryState::first_stock(std::string_view name, const Plan& plan) const {
    const std::uint64_t mixed = Fnv().add(name).add(seed).value;
    Random random(mixed, mixed);
    return plan.stock.roll(random);
}

bool InventoryState::expect_idle() const {
    return UIKIT_EXPECT(!busy,
                        "Inventory: a bag's rule, or a view's filter or order, must only read: it "
                        "cannot trade, check a trade or change a bag");
}

Refusal InventoryState::refusal(Refusal::Reason reason, BagId bag, ItemId item, Count needed,
                                Count available) const {
    return {reason, bag, item, needed, available, catalog.contains(item) ? catalog[item].name : ""};
}

void InventoryState::link(const Entry& entry) {
    if (!entry) return;
    find(entry.bag)->link(entry);
    if (entry.item.index >= totals_.size()) totals_.resize(catalog.size());
    totals_[entry.item.index] += entry.count;
}

void InventoryState::unlink(const Entry& entry) {
    if (!entry) return;
    find(entry.bag)->unlink(entry);
    totals_[entry.item.index] -= entry.count;
}

void InventoryState::recycle_first_of(std::pmr::list<Changes>& list) {
    Changes& changes = list.front();
    if (changes.entries.capacity() > max_spare_changes) {
        list.pop_front();
        return;
    }
    changes.entries.clear();
    changes.items.clear();
    spare_.splice(spare_.begin(), list, list.begin());
}

void InventoryState::publish_waiting() {
    if (publishing_) return;
    publishing_ = true;
    const ScopeExit finish([&] { publishing_ = false; });
    for (int published = 0; !waiting_.empty(); ++published) {
        if (!UIKIT_EXPECT(published < max_chained_change_sets,
                          "Inventory: runaway listener: each change set makes it trade again")) {
            return;
        }
        const ScopeExit next([&] { recycle_first_of(waiting_); });
        changed.publish(waiting_.front().view());
    }
}

Refusal invalid(std::string text, BagId bag) {
    return {.reason = Refusal::Reason::invalid, .bag = bag, .text = std::move(text)};
}

}  // namespace uikit::detail
