#include <uikit/list/detail/swap_watch.hpp>

#include <algorithm>

namespace uikit::detail {

void SwapWatch::before_edits() {
    if (unmatched_pops_ == 0) note_place_of_last();
}

void SwapWatch::after_edits(std::span<const std::size_t> items, Suspect suspect) {
    constexpr std::size_t most_examined = 64;
    if (edits_.size() > items_.size()) edits_.clear();  // no list is being advanced
    edits_.reserve(most_examined);
    for (const std::size_t each : items) {
        const auto item = static_cast<Item>(each);
        const bool alike = pops_ > 1 || items.size() > most_examined || sorts_like_last(item);
        if (alike && unmatched_pops_ > 0) suspect(item);
        // After a pop, the place that was noted says nothing about the next pop.
        edits_.push_back({item, alike || unmatched_pops_ > 0});
    }
    unmatched_pops_ -= std::min(unmatched_pops_, items.size());
    if (unmatched_pops_ == 0) pops_ = 0;
}

void SwapWatch::before_pop(std::size_t count, Suspect suspect) {
    note_place_of_last();
    pops_ += count;
    unmatched_pops_ += count;
    // The place that was noted is that of one item, as it was before any edit to its slot.
    const auto popped = [remaining = items_.size() - count](Edit edit) {
        return edit.item >= remaining;
    };
    const bool any = pops_ > 1 || std::ranges::any_of(edits_, popped);
    std::erase_if(edits_, [&](Edit edit) {
        const bool doubtful = any || edit.sorts_like_last;
        if (doubtful && !popped(edit)) suspect(edit.item);
        return doubtful;
    });
}

void SwapWatch::forget() noexcept {
    edits_.clear();
    pops_ = unmatched_pops_ = 0;
}

void SwapWatch::note_place_of_last() {
    const Index rank = items_.size() > 0 ? order_.find(static_cast<Item>(items_.size() - 1)) : 0;
    before_last_ = rank > 0 ? std::optional(order_.at(rank - 1)) : std::nullopt;
}

bool SwapWatch::sorts_like_last(Item item) const {
    if (before_last_ == item) return true;
    const Index past = order_.find(item) - (before_last_ ? order_.find(*before_last_) : no_row);
    // The last item itself may still lie between the two.
    return past < 0 ? items_.tied(item, *before_last_) : past <= (unmatched_pops_ > 0 ? 1 : 2);
}

}  // namespace uikit::detail
