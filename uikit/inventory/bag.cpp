#include <uikit/inventory/bag.hpp>

#include <uikit/inventory/detail/bag_state.hpp>

#include <algorithm>

namespace uikit {
namespace {

const detail::BagState& state_of(const Bag* bag) {
    return *static_cast<const detail::BagState*>(bag);
}

}  // namespace

BagId Bag::id() const noexcept {
    return state_of(this).self;
}

const std::string& Bag::name() const noexcept {
    return state_of(this).key;
}

const BagLimits& Bag::limits() const noexcept {
    return state_of(this).current_limits;
}

bool Bag::saved() const noexcept {
    return state_of(this).options && state_of(this).options->saved;
}

Count Bag::count(ItemId item) const {
    const auto& holdings = state_of(this).holdings;
    const auto holding = holdings.find(item);
    return holding == holdings.end() ? 0 : holding->second.count;
}

Count Bag::room_for(ItemId item) const {
    const auto& bag = state_of(this);
    if (!bag.catalog.contains(item) || !bag.accepts(item)) return 0;
    return bag.space_for(item,
                         std::clamp<Count>(bag.weight_room_for(item), 0, unlimited - count(item)));
}

double Bag::weight() const {
    return state_of(this).micro_weight() / 1e6;
}

Count Bag::new_count() const noexcept {
    return state_of(this).new_entries;
}

Count Bag::new_count(std::string_view category) const {
    const auto& bag = state_of(this);
    const auto index = bag.catalog.find_category(category);
    return index && *index < bag.new_by_category.size() ? bag.new_by_category[*index] : 0;
}

Slot Bag::size() const noexcept {
    return state_of(this).slots.size();
}

Slot Bag::extent() const noexcept {
    return state_of(this).slots.extent();
}

const Entry* Bag::at(Slot slot) const noexcept {
    return state_of(this).slots.at(slot);
}

const Entry* Bag::find(ItemId item) const {
    const auto& holdings = state_of(this).holdings;
    const auto holding = holdings.find(item);
    return holding == holdings.end() ? nullptr : at(holding->second.entries.front().slot);
}

Bag::Iterator& Bag::Iterator::operator++() noexcept {
    do {
        ++slot_;
    } while (slot_ < end_ && bag_->at(slot_) == nullptr);
    if (slot_ >= end_) slot_ = past_the_end;
    return *this;
}

}  // namespace uikit
