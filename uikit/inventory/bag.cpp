#include <uikit/inventory/bag.hpp>

#include <uikit/inventory/detail/bag_state.hpp>

#include <algorithm>

namespace uikit {

using detail::Part;

namespace {

/// The bag's state, for a reader whose answer depends on `read`: a `Part`, or one item.
const detail::BagState& state_of(const Bag* bag, auto read) {
    const auto& state = *static_cast<const detail::BagState*>(bag);
    state.tracked.read(read);
    return state;
}

}  // namespace

BagId Bag::id() const noexcept {
    return state_of(this, Part::layout).self;
}

const std::string& Bag::name() const noexcept {
    return state_of(this, Part::layout).key;
}

const BagLimits& Bag::limits() const noexcept {
    return state_of(this, Part::layout).current_limits;
}

bool Bag::saved() const noexcept {
    const auto& options = state_of(this, Part::layout).options;
    return options && options->saved;
}

Count Bag::count(ItemId item) const {
    const detail::Holding* holding = state_of(this, item).holdings.find(item);
    return holding != nullptr ? holding->count : 0;
}

Count Bag::count(ItemId item, CallbackRef<bool(const Entry&)> filter) const {
    const auto& bag = state_of(this, item);
    // Listed first, since a filter that makes a dry run rebuilds the index that is being walked.
    std::pmr::vector<Slot> slots(bag.holdings.memory());
    bag.visit_stacks(item, [&](const Entry& stack) {
        slots.push_back(stack.slot);
        return true;
    });
    Count sum = 0;
    for (const Slot slot : slots) {
        const Entry* stack = bag.slots.at(slot);
        if (stack != nullptr && filter(*stack)) sum = detail::capped_sum(sum, stack->count);
    }
    return sum;
}

Count Bag::room_for(ItemId item, const SharedProperties& properties) const {
    const auto& bag = state_of(this, Part::entries);
    if (!bag.catalog.contains(item)) return 0;
    return bag.room_for_goods(
        {.item = item, .count = unlimited - count(item), .properties = properties});
}

double Bag::weight() const {
    return state_of(this, Part::entries).micro_weight() / 1e6;
}

Count Bag::new_count() const noexcept {
    return state_of(this, Part::new_marks).new_entries;
}

Count Bag::new_count(std::string_view category) const {
    const auto& bag = state_of(this, Part::new_marks);
    const auto index = bag.catalog.find_category(category);
    return index && *index < bag.new_by_category.size() ? bag.new_by_category[*index] : 0;
}

Slot Bag::size() const noexcept {
    return state_of(this, Part::entries).slots.size();
}

Slot Bag::extent() const noexcept {
    return state_of(this, Part::entries).slots.extent();
}

const Entry* Bag::at(Slot slot) const noexcept {
    return state_of(this, Part::entries).slots.at(slot);
}

const Entry* Bag::find(ItemId item) const {
    const Entry* first = nullptr;
    state_of(this, item).visit_stacks(item, [&](const Entry& stack) {
        first = &stack;
        return false;
    });
    return first;
}

Bag::Iterator& Bag::Iterator::operator++() noexcept {
    if (slot_ < end_) slot_ = state_of(bag_, Part::entries).slots.next_used(slot_ + 1);
    if (slot_ >= end_) slot_ = past_the_end;
    return *this;
}

}  // namespace uikit
