#include <uikit/inventory/detail/arranging.hpp>

#include <algorithm>

namespace uikit::detail {

bool stack_together(const Entry& a, const Entry& b) {
    return a.item == b.item && !a.is_unique && !b.is_unique && a.properties == b.properties;
}

Count Arranger::room_in(const Entry& stack) const {
    return inventory_.catalog[stack.item].stack_limit - stack.count;
}

void Arranger::put(Entry entry, Count count, BagId to, Slot slot) {
    if (count < entry.count) {
        transaction_.set_count(entry, entry.count - count);
        entry.id = {};
    }
    entry.count = count;
    entry.bag = to;
    entry.slot = slot;
    entry.is_new = entry.is_new && inventory_.find(to)->options->marks_new;
    transaction_.put(entry);
}

Verdict Arranger::place(const Entry& entry, Count count, const BagState& to, Slot slot) {
    if (slot < 0 || slot >= to.current_limits.slots) {
        return Refusal{Refusal::Reason::no_such_slot, to.self};
    }
    const Entry* other = to.at(slot);
    if (other == nullptr) {
        put(entry, count, to.self, slot);
    } else if (other == &entry) {
        return {};
    } else if (stack_together(entry, *other) && room_in(*other) > 0) {
        return merge(entry, count, *other);
    } else if (count == entry.count) {
        swap(entry, *other);
    } else {
        return inventory_.refusal(Refusal::Reason::no_space, to.self, entry.item, count);
    }
    return {};
}

Verdict Arranger::split(const Entry& entry, Count count) {
    if (count == entry.count) {
        return inventory_.refusal(Refusal::Reason::bad_amount, entry.bag, entry.item, count);
    }
    put(entry, count, entry.bag, inventory_.find(entry.bag)->slots.first_free());
    return {};
}

Verdict Arranger::merge(const Entry& entry, Count count, const Entry& into) {
    if (&entry == &into || !stack_together(entry, into)) {
        return inventory_.refusal(Refusal::Reason::cannot_stack, into.bag, into.item);
    }
    const Count part = std::min(count, room_in(into));
    if (part <= 0) return inventory_.refusal(Refusal::Reason::no_space, into.bag, into.item, count);
    const bool is_new = entry.is_new && inventory_.find(into.bag)->options->marks_new;
    transaction_.set_count(entry, entry.count - part);
    transaction_.top_up(into, part, is_new);
    return {};
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): the originals are about to change
void Arranger::swap(Entry a, Entry b) {
    if (a.id == b.id) return;
    transaction_.erase(b);
    put(a, a.count, b.bag, b.slot);
    put(b, b.count, a.bag, a.slot);
}

}  // namespace uikit::detail
