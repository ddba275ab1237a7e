#include <uikit/list/detail/reordering.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>

namespace uikit::detail {
namespace {

constexpr std::size_t looks_in_step = 8;  // at an item's flags

}  // namespace

Reordering::Reordering(ViewItems& items, const ItemOrder& old_order,
                       std::pmr::memory_resource* memory)
    : items_(items),
      old_order_(old_order),
      new_keys_(memory),
      old_(memory),
      arrivals_(items, memory),
      merged_(memory),
      present_(memory) {}

void Reordering::start(Needs needs) {
    needs_ = {needs.full_sort || needs_.full_sort, needs.all_edited || needs_.all_edited,
              needs.check_moved || needs_.check_moved};
    stage_ = Stage::reading;
    pass_ = {0, items_.size()};
    unplaced_ = 0;
    sorting_steps_ = arrivals_.steps_for(items_.size());
    old_.clear();
    merged_.clear();
}

std::size_t Reordering::work() {
    switch (stage_) {
        case Stage::reading: return read();
        case Stage::copying: return copy_old_order();
        case Stage::checking: return check();
        case Stage::collecting: return collect();
        case Stage::sorting: {
            const std::size_t steps = arrivals_.sort();
            sorting_steps_ -= std::min(steps, sorting_steps_);
            if (arrivals_.done()) stage_ = Stage::merging;
            return steps;
        }
        case Stage::merging: return merge();
        case Stage::idle:
        case Stage::done: break;
    }
    return 0;
}

std::size_t Reordering::steps_left() const noexcept {
    if (!working()) return 0;
    const std::size_t unmerged = stage_ == Stage::merging
                                     ? old_.size() - next_old_ + arrivals_.size() - next_arrival_
                                     : items_.size();
    return (stage_ < Stage::collecting ? items_.size() : 0) + pass_.left() +
           (stage_ < Stage::merging ? sorting_steps_ : 0) + unmerged / looks_in_step;
}

void Reordering::commit_keys() {
    for (const auto [item, key] : new_keys_) {
        items_.set_occupant(item, {key, true});
        items_.flags(item).unplaced = true;
    }
    new_keys_.clear();
}

void Reordering::end(ItemOrder& order, bool doubtful) {
    // One word at a time, since this pass is part of a view's longest frame.
    present_.clear();
    for (std::size_t first = 0; first < items_.size(); first += 64) {
        std::uint64_t present = 0;
        for (std::size_t item = first; item < std::min(first + 64, items_.size()); ++item) {
            ViewItems::Flags flags = items_.flags(item);
            present |= std::uint64_t{flags.exists && !flags.displaced} << item % 64;
            flags.unchecked = doubtful && flags.unplaced;
            flags.unplaced = false;
            items_.flags(item) = flags;
        }
        present_.append_word(present);
    }
    if (has_new_order()) {
        order.clear();
        order.append(merged_, present_);
        items_.commit_groups();
    }
    stage_ = Stage::idle;
    needs_ = {};
}

bool Reordering::release_some() {
    return arrivals_.release_some() || release_if_large(old_) || release_if_large(merged_) ||
           release_if_large(new_keys_);
}

void Reordering::insert(Item first, Item count) {
    pass_.insert(first, count);
    renumber([=](Item item) { return item >= first && item != no_item ? item + count : item; });
}

void Reordering::erase(Item first, Item count, bool at_end) {
    pass_.erase(first, count);
    if (at_end) return;  // `is_there` knows those, even once there are new items in their slots
    renumber([=](Item item) {
        if (item < first || item == no_item) return item;
        return item - first < count ? no_item : item - count;
    });
}

std::size_t Reordering::read() {
    std::size_t looks = 0;
    for (; !pass_.done() && looks < looks_in_step * steps_in_slice; ++pass_.next, ++looks) {
        const auto item = static_cast<Item>(pass_.next);
        const ViewItems::Flags flags = items_.flags(item);
        if (!flags.pending && !flags.unplaced && !(needs_.full_sort && flags.exists)) continue;
        read(item);
        looks += looks_in_step * (flags.edited && items_.searching() ? 8 : 1);
    }
    if (!pass_.done()) return looks / looks_in_step;
    if (!needs_.full_sort && (unplaced_ > 0 || items_.sorting.less)) {
        stage_ = Stage::copying;
    } else {
        start_collecting();
    }
    return looks / looks_in_step;
}

void Reordering::read(Item item) {
    ViewItems::Flags& flags = items_.flags(item);
    if (flags.exists && (needs_.full_sort || flags.displaced)) flags.unplaced = true;
    if (flags.edited) {
        const ViewItems::Status status = items_.read(item);
        if (!items_.stale.contains(item)) {
            items_.set_occupant(item, status);
        } else if (status.exists) {
            new_keys_.push_back({item, status.key});  // the lists still need the old one
        }
        flags.unchecked = status.exists;
        flags.unplaced = flags.unplaced && status.exists;  // also if it is stale
    } else if (flags.exists && still_exists(item) && needs_.full_sort) {
        items_.read_place(item);
    }
    flags.pending = flags.edited = flags.displaced = false;
    flags.moved = flags.exists && !needs_.full_sort && !needs_.all_edited;
    unplaced_ += flags.unplaced ? 1U : 0U;
}

std::size_t Reordering::copy_old_order() {
    // All at once, since the old order goes on losing the items that are removed.
    const auto size = static_cast<std::size_t>(old_order_.size());
    old_.reserve(size);
    old_order_.each({0, old_order_.size()}, [this](std::span<const Item> items) {
        old_.insert(old_.end(), items.begin(), items.end());
    });
    if (items_.sorting.less) {
        merged_.reserve(size + unplaced_);
        next_old_ = 0;
        after_gap_ = false;
        stage_ = Stage::checking;
    } else {
        start_collecting();
    }
    return size / looks_in_step;
}

std::size_t Reordering::check() {
    // Both items of a pair that is out of order are sorted in again, since either may be at fault.
    const auto is_settled = [this](Item item) { return stays(item) && can_compare(items_, item); };
    const auto in_doubt = [this](Item item) {
        const ViewItems::Flags flags = items_.flags(item);
        return flags.unchecked || (flags.moved && needs_.check_moved);
    };
    std::size_t looks = 0;
    for (; next_old_ < old_.size() && looks < looks_in_step * steps_in_slice;
         ++next_old_, ++looks) {
        const Item item = old_[next_old_];
        if (!is_settled(item)) {
            after_gap_ = true;
            continue;
        }
        for (; !merged_.empty() && !is_settled(merged_.back()); merged_.pop_back())
            after_gap_ = true;
        const bool compares =
            !merged_.empty() && (after_gap_ || in_doubt(item) || in_doubt(merged_.back()));
        looks += compares ? looks_in_step : 0;
        after_gap_ = compares && !items_.before(merged_.back(), item);
        if (!after_gap_) {
            merged_.push_back(item);
            continue;
        }
        for (const Item wrong : {merged_.back(), item}) {
            if (!still_exists(wrong)) continue;
            ++unplaced_;
            items_.flags(wrong).unplaced = true;
            items_.flags(wrong).moved = !needs_.all_edited;
        }
        merged_.pop_back();
    }
    if (next_old_ == old_.size()) start_collecting();
    return looks / looks_in_step;
}

void Reordering::start_collecting() {
    stage_ = unplaced_ > 0 ? Stage::collecting : Stage::done;
    if (unplaced_ == 0) return;
    pass_ = {0, items_.size()};
    sorting_steps_ = arrivals_.steps_for(unplaced_);
    arrivals_.start(unplaced_);
    merged_.clear();
    merged_.reserve(old_.size() + unplaced_);
    next_old_ = next_arrival_ = 0;
}

std::size_t Reordering::collect() {
    std::size_t looks = 0;
    for (; !pass_.done() && looks < looks_in_step * steps_in_slice; ++pass_.next, ++looks) {
        const auto item = static_cast<Item>(pass_.next);
        if (!items_.flags(item).unplaced || !is_there(item)) continue;
        arrivals_.add(item);
        looks += looks_in_step;
    }
    if (pass_.done()) stage_ = Stage::sorting;
    return looks / looks_in_step;
}

std::size_t Reordering::merge() {
    // About one arrival belongs in each stretch, so a few arrivals take few comparisons.
    const std::size_t stretch = std::min(old_.size() / (arrivals_.size() + 1) + 1, steps_in_slice);
    std::size_t looks = 0;
    while (looks < looks_in_step * steps_in_slice) {
        const bool has_old = next_old_ < old_.size();
        const bool has_arrival = next_arrival_ < arrivals_.size();
        if (!has_old && !has_arrival) {
            stage_ = Stage::done;
            break;
        }
        const Item arrival = has_arrival ? arrivals_[next_arrival_] : no_item;
        const std::size_t from = next_old_;
        if (!has_old) {
            merged_.push_back(arrival);
            ++next_arrival_;
        } else if (has_arrival && !is_there(arrival)) {
            ++next_arrival_;
        } else {
            if (merge_before(arrival, std::min(from + stretch, old_.size()))) {
                merged_.push_back(arrival);
                ++next_arrival_;
            }
            looks += looks_in_step * static_cast<std::size_t>(std::bit_width(stretch));
        }
        looks += next_old_ - from + 1;
    }
    return looks / looks_in_step;
}

bool Reordering::merge_before(Item arrival, std::size_t end) {
    const auto is_settled = [this](Item item) { return stays(item) && can_compare(items_, item); };
    const auto precedes = [&](Item item) {
        return can_compare(items_, arrival) ? items_.before(item, arrival)
                                            : items_.read_group(item) < items_.read_group(arrival);
    };
    // A binary search that steps over the items that it cannot compare.
    std::size_t low = arrival == no_item ? end : next_old_;
    for (std::size_t high = end; low < high;) {
        const std::size_t middle = low + (high - low) / 2;
        std::size_t probe = middle;
        while (probe < high && !is_settled(old_[probe])) ++probe;
        if (probe < high && precedes(old_[probe])) {
            low = probe + 1;
        } else {
            high = middle;
        }
    }
    for (; next_old_ < end; ++next_old_) {
        const Item item = old_[next_old_];
        if (!stays(item)) continue;
        if (next_old_ >= low &&
            (can_compare(items_, item) || items_.read_group(item) > items_.read_group(arrival))) {
            return true;
        }
        merged_.push_back(item);
    }
    return false;
}

bool Reordering::still_exists(Item item) {
    if (items_.exists(item)) return true;
    items_.stale.set(item, true);
    items_.flags(item).unplaced = false;
    return false;
}

bool Reordering::is_there(Item item) const noexcept {
    return item < items_.size() && items_.flags(item).exists && !items_.flags(item).displaced;
}

bool Reordering::stays(Item item) const noexcept {
    return is_there(item) && !items_.flags(item).unplaced && !items_.stale.contains(item);
}

void Reordering::renumber(CallbackRef<Item(Item)> new_number) {
    if (!active()) return;
    for (auto* list : {&old_, &merged_}) {
        for (Item& item : *list) item = new_number(item);
    }
    if (stage_ >= Stage::collecting) arrivals_.renumber(new_number);
}

}  // namespace uikit::detail
