#include <uikit/list/detail/reordering.hpp>

#include <algorithm>
#include <array>
#include <bit>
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
      present_(memory),
      built_(memory) {}

void Reordering::start(Needs needs) {
    needs_ = {needs.full_sort || needs_.full_sort, needs.all_edited || needs_.all_edited,
              needs.check_moved || needs_.check_moved};
    stage_ = Stage::reading;
    pass_ = {0, items_.size()};
    unplaced_ = 0;
    is_built_ = false;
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
        case Stage::building: return build();
        case Stage::idle:
        case Stage::done: break;
    }
    return 0;
}

std::size_t Reordering::steps_left() const noexcept {
    if (!working()) return 0;
    if (stage_ == Stage::building) return (merged_.size() - next_to_build_) / 2;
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
    items_.end_reordering(doubtful, present_);
    if (has_new_order()) {
        if (is_built_) {
            std::swap(order, built_);
            order.keep(present_, true);
        } else {
            order.clear();
            order.append(merged_, present_);
        }
        items_.commit_groups();
    }
    stage_ = Stage::idle;
    needs_ = {};
}

bool Reordering::release_some() {
    if (built_.release_if_large()) return true;
    return arrivals_.release_some() || release_if_large(old_) || release_if_large(merged_) ||
           release_if_large(new_keys_);
}

void Reordering::insert(Item first, Item count) {
    pass_.insert(first, count);
    renumber([=](Item item) { return item >= first && item != no_item ? item + count : item; });
}

void Reordering::erase(Item first, Item count, bool at_end) {
    pass_.erase(first, count);
    if (at_end) return;  // `is_in_slot` knows those, even once there are new items in their slots
    renumber([=](Item item) {
        if (item < first || item == no_item) return item;
        return item - first < count ? no_item : item - count;
    });
}

std::size_t Reordering::read() {
    std::size_t looks = 0;
    const bool full_sort = needs_.full_sort;
    const bool moved = !full_sort && !needs_.all_edited;
    while (!pass_.done() && looks < looks_in_step * steps_in_slice) {
        std::array<Item, SortKeys::batch_size> batch;
        std::size_t count = 0;
        const std::size_t end = pass_.next + std::min(pass_.left(), batch.size());
        for (auto item = static_cast<Item>(pass_.next); item < end; ++item) {
            const ViewItems::Flags flags = items_.flags(item);
            if (flags.edited) {
                read_edited(item);
                looks += looks_in_step * (items_.searching() ? 8 : 1);
            } else if (!flags.exists) {
                items_.flags(item) = {};
            } else if ((full_sort || flags.pending || flags.unplaced) && still_exists(item)) {
                items_.flags(item) = {.exists = true, .moved = moved, .unplaced = true};
                batch[count++] = item;
            }
        }
        if (full_sort) items_.read_places(std::span(batch).first(count));
        unplaced_ += count;
        looks += batch.size() + looks_in_step * count;
        pass_.next = end;
    }
    if (!pass_.done()) return looks / looks_in_step;
    if (!needs_.full_sort && (unplaced_ > 0 || items_.sorting.less)) {
        stage_ = Stage::copying;
    } else {
        start_collecting();
    }
    return looks / looks_in_step;
}

void Reordering::read_edited(Item item) {
    ViewItems::Flags& flags = items_.flags(item);
    if (flags.displaced || needs_.full_sort) flags.unplaced = true;
    const ViewItems::Status status = items_.read(item);
    const bool unplaced = status.exists && flags.unplaced;
    if (!items_.stale.contains(item)) {
        items_.set_occupant(item, status);
    } else if (status.exists) {
        new_keys_.push_back({item, status.key});  // the lists still need the old one
    }
    flags = {.exists = flags.exists,
             .moved = status.exists && !needs_.full_sort && !needs_.all_edited,
             .unchecked = status.exists,
             .unplaced = unplaced};
    unplaced_ += unplaced ? 1U : 0U;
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
    while (!pass_.done() && looks < looks_in_step * steps_in_slice) {
        std::array<Item, SortKeys::batch_size> batch;
        std::size_t count = 0;
        const std::size_t end = pass_.next + std::min(pass_.left(), batch.size());
        for (auto item = static_cast<Item>(pass_.next); item < end; ++item) {
            const ViewItems::Flags flags = items_.flags(item);
            if (flags.unplaced && !flags.displaced) batch[count++] = item;
        }
        if (count > 0) arrivals_.add(std::span(batch).first(count));
        looks += batch.size() + looks_in_step * count;
        pass_.next = end;
    }
    if (pass_.done()) stage_ = Stage::sorting;
    return looks / looks_in_step;
}

std::size_t Reordering::merge() {
    if (next_old_ == old_.size()) {
        const std::size_t count =
            std::min(arrivals_.size() - next_arrival_, looks_in_step * steps_in_slice);
        merged_.resize(merged_.size() + count);
        for (Item& item : std::span(merged_).last(count)) item = arrivals_[next_arrival_++];
        if (next_arrival_ == arrivals_.size()) {
            stage_ = items_.options.has_time ? Stage::building : Stage::done;
            built_.clear();
            next_to_build_ = 0;
            present_.set(0, items_.size(), true);  // `end` takes out those that have gone
        }
        return count / looks_in_step;
    }
    // About one arrival belongs in each stretch, so a few arrivals take few comparisons.
    const std::size_t stretch = std::min(old_.size() / (arrivals_.size() + 1) + 1, steps_in_slice);
    std::size_t looks = 0;
    while (next_old_ < old_.size() && looks < looks_in_step * steps_in_slice) {
        const bool has_arrival = next_arrival_ < arrivals_.size();
        const Item arrival = has_arrival ? arrivals_[next_arrival_] : no_item;
        const std::size_t from = next_old_;
        if (has_arrival && !is_in_slot(items_, arrival)) {
            ++next_arrival_;
        } else if (merge_before(arrival, std::min(from + stretch, old_.size()))) {
            merged_.push_back(arrival);
            ++next_arrival_;
        }
        looks +=
            next_old_ - from + looks_in_step * static_cast<std::size_t>(std::bit_width(stretch));
    }
    return looks / looks_in_step;
}

std::size_t Reordering::build() {
    if (built_.grow_for(merged_.size(), present_.end()))
        return std::min(merged_.size() / 16, steps_in_slice);
    const std::size_t count = std::min(merged_.size() - next_to_build_, 2 * steps_in_slice);
    built_.append(std::span(merged_).subspan(next_to_build_, count), present_);
    next_to_build_ += count;
    is_built_ = next_to_build_ == merged_.size();
    if (is_built_) stage_ = Stage::done;
    return count / 2;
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
    items_.flags(item) = {.exists = true};
    return false;
}

bool Reordering::stays(Item item) const noexcept {
    return is_in_slot(items_, item) && !items_.flags(item).unplaced && !items_.stale.contains(item);
}

void Reordering::renumber(CallbackRef<Item(Item)> new_number) {
    if (!active()) return;
    for (auto* list : {&old_, &merged_}) {
        for (Item& item : *list) item = new_number(item);
    }
    // To build again could go on for ever, if this happens in every frame.
    if (stage_ == Stage::building) stage_ = Stage::done;
    is_built_ = false;
    if (stage_ >= Stage::collecting) arrivals_.renumber(new_number);
}

}  // namespace uikit::detail
