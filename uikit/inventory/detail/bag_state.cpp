#include <uikit/inventory/detail/bag_state.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace uikit::detail {
namespace {

constexpr std::size_t slots_per_word = 64;

double in_millionths(double weight) {
    return std::round(weight * 1e6);
}

StackOrder::Key holding_key(const Entry& entry) {
    return {entry.count, entry.slot, entry.properties != nullptr};
}

}  // namespace

void SlotTable::fill(Slot slot, const Entry* entry) {
    const auto index = static_cast<std::size_t>(slot);
    if (index >= entries_.size()) {
        used_.resize(index / slots_per_word + 1);
        entries_.resize(used_.size() * slots_per_word);
    }
    entries_[index] = entry;
    used_[index / slots_per_word] |= std::uint64_t{1} << (index % slots_per_word);
    extent_ = std::max(extent_, slot + 1);
    ++size_;
}

void SlotTable::vacate(Slot slot) noexcept {
    const auto index = static_cast<std::size_t>(slot);
    std::size_t word = index / slots_per_word;
    entries_[index] = nullptr;
    used_[word] &= ~(std::uint64_t{1} << (index % slots_per_word));
    full_words_ = std::min(full_words_, word);
    --size_;
    if (slot + 1 == extent_) {
        while (word > 0 && used_[word] == 0) --word;
        extent_ = static_cast<Slot>((word + 1) * slots_per_word) - std::countl_zero(used_[word]);
    }
}

const Entry* SlotTable::at(Slot slot) const noexcept {
    return slot >= 0 && slot < extent_ ? entries_[static_cast<std::size_t>(slot)] : nullptr;
}

Slot SlotTable::first_free() const noexcept {
    if (size_ == extent_) return extent_;
    while (~used_[full_words_] == 0) ++full_words_;
    return static_cast<Slot>(full_words_ * slots_per_word) + std::countr_one(used_[full_words_]);
}

void BagState::link(const Entry& entry) {
    slots.fill(entry.slot, &entry);
    Holding& holding =
        holdings.try_emplace(entry.item, holdings.get_allocator().resource()).first->second;
    holding.entries.insert(holding_key(entry));
    holding.count += entry.count;
    if (entry.is_new) {
        new_by_category.resize(catalog.categories().size());
        ++new_by_category[catalog.category_of(entry.item)];
        ++new_entries;
    }
}

void BagState::unlink(const Entry& entry) {
    slots.vacate(entry.slot);
    const auto holding = holdings.find(entry.item);
    holding->second.entries.erase(holding_key(entry));
    holding->second.count -= entry.count;
    if (holding->second.entries.empty()) holdings.erase(holding);
    if (entry.is_new) {
        --new_by_category[catalog.category_of(entry.item)];
        --new_entries;
    }
}

void BagState::count_as_players(ItemId item, Count change) {
    if (saved() || is_planned) return;
    players_items[item] += change;
    if (players_items[item] <= 0) players_items.erase(item);
}

bool BagState::accepts(ItemId item) const {
    const auto& allowed = current_limits.categories;
    return allowed.empty() ||
           std::find(allowed.begin(), allowed.end(), catalog[item].category) != allowed.end();
}

const Entry* BagState::stack_to_top_up(ItemId item) const {
    const auto holding = holdings.find(item);
    if (holding == holdings.end()) return nullptr;
    const Entry* fullest = nullptr;
    holding->second.entries.visit_partial(catalog[item].stack_limit, [&](StackOrder::Key stack) {
        fullest = slots.at(stack.slot);
        return false;
    });
    return fullest;
}

Count BagState::space_for(ItemId item, Count enough) const {
    const Count limit = catalog[item].stack_limit;
    const Count free = std::max(current_limits.slots - slots.size(), 0);
    Count room = free > unlimited / limit ? unlimited : free * limit;
    if (const auto holding = holdings.find(item); holding != holdings.end()) {
        holding->second.entries.visit_partial(limit, [&](StackOrder::Key stack) {
            room = capped_sum(room, limit - stack.count);
            return room < enough;
        });
    }
    return std::min(room, enough);
}

Count BagState::weight_room_for(ItemId item) const {
    return std::isinf(current_limits.weight) ? unlimited : weight_room_for(item, micro_weight());
}

Count BagState::weight_room_for(ItemId item, double carried) const {
    const double each = unit_micro_weight(item);
    if (each == 0 || std::isinf(current_limits.weight)) return unlimited;
    const double room = std::floor((in_millionths(current_limits.weight) - carried) / each);
    if (std::abs(room) >= 0x1p63) return room > 0 ? unlimited : -unlimited;
    return static_cast<Count>(room);
}

double BagState::micro_weight() const {
    double sum = 0;
    for (const auto& [item, holding] : holdings) {
        sum += unit_micro_weight(item) * static_cast<double>(holding.count);
    }
    return sum;
}

double BagState::unit_micro_weight(ItemId item) const {
    return in_millionths(catalog[item].weight);
}

bool BagState::is_overweight() const {
    return !std::isinf(current_limits.weight) &&
           micro_weight() > in_millionths(current_limits.weight);
}

}  // namespace uikit::detail
