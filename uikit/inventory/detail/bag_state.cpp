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

}  // namespace

void WeightSum::add(double weight, int sign) noexcept {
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
    std::pmr::memory_resource* memory = holdings.get_allocator().resource();
    slots.fill(entry);
    Holding& holding = holdings.try_emplace(entry.item, memory).first->second;
    holding.count += entry.count;
    if (entry.is_unique) {
        holding.uniques.insert({entry.count, entry.slot});
    } else {
        auto& [shared, equals] = *holding.stacks.try_emplace(entry.properties, memory).first;
        equals.insert({entry.count, entry.slot});
        entry.properties = shared;
    }
    tally(entry, 1);
}

void BagState::unlink(const Entry& entry) {
    slots.vacate(entry.slot);
    const auto found = holdings.find(entry.item);
    Holding& holding = found->second;
    if (entry.is_unique) {
        holding.uniques.erase({entry.count, entry.slot});
    } else {
        const auto equals = holding.stacks.find(entry.properties);
        equals->second.erase({entry.count, entry.slot});
        if (equals->second.empty()) holding.stacks.erase(equals);
    }
    holding.count -= entry.count;
    if (holding.count == 0) holdings.erase(found);
    tally(entry, -1);
}

void BagState::amend(Entry& entry, Count count, bool is_new) {
    if (count != entry.count) {
        Holding& holding = holdings.find(entry.item)->second;
        StackOrder& equals =
            entry.is_unique ? holding.uniques : holding.stacks.find(entry.properties)->second;
        equals.insert({count, entry.slot});
        equals.erase({entry.count, entry.slot});
        holding.count += count - entry.count;
    }
    tally(entry, -1);
    entry.count = count;
    entry.is_new = is_new;
    tally(entry, 1);
}

void BagState::tally(const Entry& entry, int sign) {
    carried_.add(unit_micro_weight(entry.item) * static_cast<double>(entry.count), sign);
    if (!entry.is_new) return;
    new_by_category.resize(catalog.categories().size());
    new_by_category[catalog.category_of(entry.item)] += sign;
    new_entries += sign;
}

void BagState::recount() {
    carried_ = {};
    new_by_category.clear();
    new_entries = 0;
    for (const Entry& entry : *this) tally(entry, 1);
}

Count BagState::count_as_players(const StackKind& kind, Count change) {
    if (saved() || is_planned) return 0;
    Count& held = players_items[kind];
    change = std::max(change, -held);
    held += change;
    if (held == 0) players_items.erase(kind);
    return change;
}

void BagState::visit_stacks(ItemId item, CallbackRef<bool(const Entry&)> visit) const {
    const auto holding = holdings.find(item);
    if (holding == holdings.end()) return;
    const auto visit_key = [&](StackOrder::Key stack) { return visit(*slots.at(stack.slot)); };
    for (const auto& [properties, equals] : holding->second.stacks) {
        if (!equals.visit_all(visit_key)) return;
    }
    holding->second.uniques.visit_all(visit_key);
}

void BagState::visit_partial(const Entry& goods, CallbackRef<bool(StackOrder::Key)> visit) const {
    const auto holding = holdings.find(goods.item);
    if (goods.is_unique || holding == holdings.end()) return;
    const auto equals = holding->second.stacks.find(goods.properties);
    if (equals == holding->second.stacks.end()) return;
    equals->second.visit_partial(catalog[goods.item].stack_limit, visit);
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
    const double each = unit_micro_weight(item);
    if (each == 0 || std::isinf(current_limits.weight)) return unlimited;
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
