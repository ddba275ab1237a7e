#include <uikit/list/detail/swap_watch.hpp>

#include <algorithm>

namespace uikit::detail {

void SwapWatch::before_edits() {
    if (unmatched_pops_ == 0) note_place_of_last();
}

void SwapWatch::after_edits(std::span<const std::size_t> items, Suspect suspect) {
    const bool only_one = items.size() == 1;
    if (unmatched_pops_ > 0) {
        for (const std::size_t item : items) {
            const auto slot = static_cast<Item>(item);
            if (pops_ > 1 || sorts_like_last(slot)) suspect(slot);
        }
        unmatched_pops_ -= std::min(unmatched_pops_, items.size());
        edited_.clear();
    } else {
        latest_sorts_like_last_ = !only_one || sorts_like_last(static_cast<Item>(items.front()));
        if (edited_.size() > items_.size()) edited_.clear();  // no list is being advanced
        edited_.reserve(64);
        for (const std::size_t item : items) edited_.push_back(static_cast<Item>(item));
    }
    if (unmatched_pops_ == 0) pops_ = 0;
}

void SwapWatch::before_pop(std::size_t count, Suspect suspect) {
    note_place_of_last();
    pops_ += count;
    unmatched_pops_ += count;
    if (pops_ == 1 && !latest_sorts_like_last_) return;
    const std::size_t remaining = items_.size() - count;
    for (const Item item : std::span(edited_).last(std::min(pops_, edited_.size()))) {
        if (item < remaining) suspect(item);
    }
}

void SwapWatch::forget() noexcept {
    edited_.clear();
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
