#include <uikit/inventory/detail/bag_state.hpp>

#include <algorithm>
#include <cmath>

namespace uikit::detail {
namespace {

/// A bag has at most 2^25 entries, even in the middle of a trade, so no digit passes 2^63.
constexpr double weight_digit = 0x1p38;

double in_millionths(double weight) {
    return std::round(weight * 1e6);
}

/// Unlike `std::swap`, this is defined for containers that have different memory resources.
template <class Container>
void swap_with_pools(Container& a, Container& b) noexcept {
    Container was_a(std::move(a));
    std::destroy_at(&a);
    std::construct_at(&a, std::move(b));
    std::destroy_at(&b);
    std::construct_at(&b, std::move(was_a));
}

}  // namespace

bool has_all(const SharedProperties& held, const SharedProperties& wanted) {
    return !wanted || std::ranges::all_of(*wanted, [&](const Properties::Property& property) {
        const Properties::Value* value = held->find(property.name);
        return value != nullptr && *value == property.value;
    });
}

void WeightSum::add(double weight, int sign) noexcept {
    if (weight < weight_digit) {
        digits_[0] += sign * static_cast<std::int64_t>(weight);
        return;
    }
    for (std::size_t digit = 0; digit < digits_.size() && weight > 0; ++digit) {
        const double higher = std::floor(weight / weight_digit);
        digits_[digit] += sign * static_cast<std::int64_t>(weight - higher * weight_digit);
        weight = higher;
    }
}

double WeightSum::value() const noexcept {
    const auto digit = [this](std::size_t index) { return static_cast<double>(digits_[index]); };
    return (digit(2) * weight_digit + digit(1)) * weight_digit + digit(0);
}

void BagState::link(Entry& entry) {
    slots.fill(entry);
    Holding* holding = holdings.find(entry.item);
    if (holding == nullptr) {
        holding = &holdings.add(entry.item);
        read_definition(*holding);
    }
    holding->count += entry.count;
    ++holding->entries;
    StackOrder* equals = entry.is_unique ? &holding->instances : &holding->plain;
    if (entry.properties && !entry.is_unique) {
        auto& [shared, order] =
            *holding->with_properties.try_emplace(entry.properties, holdings.memory()).first;
        equals = &order;
        entry.properties = shared;
    }
    batches_.insert(*equals, {entry.count, entry.slot});
    tally(entry, *holding, 1);
}

void BagState::unlink(const Entry& entry) {
    batches_.flush();
    slots.vacate(entry.slot);
    Holding& holding = *holdings.find(entry.item);
    StackOrder& equals = holding.order_of(entry);
    equals.erase({entry.count, entry.slot});
    if (equals.empty() && !entry.is_unique) holding.with_properties.erase(entry.properties);
    tally(entry, holding, -1);
    holding.count -= entry.count;
    if (--holding.entries == 0) holdings.remove(holding);
}

void BagState::amend(Entry& entry, Count count, bool is_new) {
    Holding& holding = *holdings.find(entry.item);
    if (is_new != entry.is_new) slots.mark(entry.slot, is_new);
    if (count != entry.count) {
        batches_.flush();
        StackOrder& equals = holding.order_of(entry);
        equals.insert({count, entry.slot});
        equals.erase({entry.count, entry.slot});
        holding.count += count - entry.count;
    }
    tally(entry, holding, -1);
    entry.count = count;
    entry.is_new = is_new;
    tally(entry, holding, 1);
}

void BagState::tally(const Entry& entry, const Holding& holding, int sign) {
    carried_.add(holding.micro_weight * static_cast<double>(entry.count), sign);
    if (!entry.is_new) return;
    if (holding.category >= new_by_category.size()) new_by_category.resize(holding.category + 1);
    new_by_category[holding.category] += sign;
    new_entries += sign;
}

void BagState::read_definition(Holding& holding) const {
    holding.category = static_cast<std::uint32_t>(catalog.category_of(holding.item));
    holding.micro_weight = unit_micro_weight(holding.item);
}

void BagState::recount() {
    bool differs = false;
    for (Holding* holding : holdings) {
        const std::pair before(holding->category, holding->micro_weight);
        read_definition(*holding);
        differs = differs || before != std::pair(holding->category, holding->micro_weight);
    }
    if (!differs) return;
    carried_ = {};
    new_by_category.clear();
    new_entries = 0;
    slots.each([this](const Entry& entry) { tally(entry, *holdings.find(entry.item), 1); });
}

void BagState::free_slots(const EntryStore& records) {
    SlotTable none(records, holdings.memory());
    swap_with_pools(slots, none);
}

void BagState::swap_contents(BagState& other) noexcept {
    swap_with_pools(players_items, other.players_items);
    swap_with_pools(slots, other.slots);
    swap_with_pools(holdings, other.holdings);
    swap_with_pools(new_by_category, other.new_by_category);
    swap_with_pools(batches_, other.batches_);  // they point into the holdings
    std::swap(new_entries, other.new_entries);
    std::swap(carried_, other.carried_);
}

Count BagState::count_as_players(const StackKind& kind, Count change) {
    if (saved() || is_planned) return 0;
    Count& held = players_items[kind];
    change = std::max(change, -held);
    held += change;
    if (held == 0) players_items.erase(kind);
    return change;
}

void BagState::visit_stacks(ItemId item, CallbackRef<bool(const Entry&)> visit,
                            const SharedProperties& wanted) const {
    const Holding* holding = holdings.find(item);
    if (holding == nullptr) return;
    batches_.flush();
    const auto visit_key = [&](StackOrder::Key stack) { return visit(*slots.at(stack.slot)); };
    if (!wanted && !holding->plain.visit_all(visit_key)) return;
    for (const auto& [properties, equals] : holding->with_properties) {
        if (has_all(properties, wanted) && !equals.visit_all(visit_key)) return;
    }
    holding->instances.visit_all([&](StackOrder::Key stack) {
        const Entry& instance = *slots.at(stack.slot);
        return !has_all(instance.properties, wanted) || visit(instance);
    });
}

void BagState::visit_partial(const Entry& goods, CallbackRef<bool(StackOrder::Key)> visit) const {
    const Holding* holding = goods.is_unique ? nullptr : holdings.find(goods.item);
    const StackOrder* equals = holding ? holding->stacks_with(goods.properties) : nullptr;
    if (equals == nullptr) return;
    batches_.flush();
    equals->visit_partial(catalog[goods.item].stack_limit, visit);
}

const Entry* BagState::stack_to_top_up(const Entry& goods, Slot end) const {
    const Entry* fullest = nullptr;
    visit_partial(goods, [&](StackOrder::Key stack) {
        if (stack.slot < end) fullest = slots.at(stack.slot);
        return fullest == nullptr;
    });
    return fullest;
}

bool BagState::accepts(ItemId item) const {
    const auto& allowed = current_limits.categories;
    return allowed.empty() ||
           std::find(allowed.begin(), allowed.end(), catalog[item].category) != allowed.end();
}

Count BagState::room_for_goods(const Entry& goods) const {
    if (!accepts(goods.item)) return 0;
    Entry carried = goods;
    carried.count = std::clamp<Count>(weight_room_for(goods.item), 0, goods.count);
    return space_for(carried);
}

Count BagState::space_for(const Entry& goods) const {
    const Count limit = catalog[goods.item].stack_limit;
    const Count free = std::max(current_limits.slots - slots.size(), 0);
    Count room = free > unlimited / limit ? unlimited : free * limit;
    visit_partial(goods, [&](StackOrder::Key stack) {
        room = capped_sum(room, limit - stack.count);
        return room < goods.count;
    });
    return std::min(room, goods.count);
}

Count BagState::weight_room_for(ItemId item) const {
    const double each = std::isinf(current_limits.weight) ? 0 : unit_micro_weight(item);
    if (each == 0) return unlimited;
    const double room = std::floor((in_millionths(current_limits.weight) - micro_weight()) / each);
    if (std::abs(room) >= 0x1p63) return room > 0 ? unlimited : -unlimited;
    return static_cast<Count>(room);
}

double BagState::unit_micro_weight(ItemId item) const {
    return in_millionths(catalog[item].weight);
}

bool BagState::is_overweight() const {
    return !std::isinf(current_limits.weight) &&
           micro_weight() > in_millionths(current_limits.weight);
}

}  // namespace uikit::detail
