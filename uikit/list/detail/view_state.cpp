#include <uikit/list/detail/view_state.hpp>

#include <uikit/core/scope_exit.hpp>

#include <algorithm>
#include <utility>

namespace uikit::detail {

ViewState::ViewState(SortedViewOptions view_options, std::pmr::memory_resource* memory)
    : options(std::move(view_options)),
      shown(memory),
      to_lists(memory),
      to_listeners(memory),
      all_(memory),
      keys_(memory),
      flags_(memory),
      changed_(memory),
      scratch_(memory),
      untold_(memory) {}

ViewState::~ViewState() {
    if (destroyed_ != nullptr) *destroyed_ = true;
}

void ViewState::edit(CallbackRef<void()> work) {
    if (!UIKIT_EXPECT(!editing_,
                      "SortedView: a comparator, filter, text or key function changed the view; "
                      "they may only read")) {
        return;
    }
    {
        editing_ = true;
        const ScopeExit done([this] { editing_ = false; });
        work();
    }
    if (destroyed_ != nullptr) return;  // called by a listener: the loop below is already running

    bool destroyed = false;
    std::size_t told = 0;
    destroyed_ = &destroyed;
    const ScopeExit done([&] {
        if (destroyed) return;
        destroyed_ = nullptr;
        untold_.erase(untold_.begin(), untold_.begin() + static_cast<std::ptrdiff_t>(told));
    });
    while (!destroyed && told < untold_.size()) to_listeners.publish(RowChange(untold_[told++]));
}

void ViewState::reset(std::size_t count) {
    // The old rows stay until the new ones are ready, so the arrays shrink last.
    for (std::size_t item = 0; item < count; ++item) mark_changed(item);
    for (std::size_t item = count; item < items(); ++item) mark_changed(item);
    options.count = count;
    place_all_at_once();
    flags_.resize(count);
    keys_.resize(count);
}

void ViewState::sort() {
    scratch_.clear();
    for (Item item = 0; item < items(); ++item) {
        if (flags_[item].exists) scratch_.push_back(item);
    }
    if (options.less) {
        std::stable_sort(scratch_.begin(), scratch_.end(),
                         [this](Item a, Item b) { return less(a, b); });
    }
    all_.assign(scratch_);
    show_scratch([] {});
}

void ViewState::filter(bool narrower) {
    // In the container's order, which is the order of its memory.
    std::pmr::vector<Item>& flipped = scratch_;
    flipped.clear();
    for (Item item = 0; item < items(); ++item) {
        const Flags flags = flags_[item];
        if (!flags.exists || (narrower && !flags.passes)) continue;
        if (passes(item) != flags.passes) flipped.push_back(item);
    }
    if (flipped.empty()) return;
    for (const Item item : flipped) flags_[item].passes = !flags_[item].passes;
    (narrower ? shown : all_).copy_to(scratch_);
    show_scratch([] {});
}

void ViewState::mark_changed(std::size_t item) {
    // Items between the old end and this one are new as well.
    const std::size_t first = std::min(item, items());
    if (item >= items()) {
        keys_.resize(item + 1);
        flags_.resize(item + 1);
        options.count = item + 1;
    }
    for (std::size_t each = first; each <= item; ++each) {
        if (flags_[each].changed) continue;
        changed_.push_back(static_cast<Item>(each));
        flags_[each].changed = true;
    }
}

void ViewState::place_changed() {
    if (many(changed_.size())) place_all_at_once();
    if (options.key && changed_.size() > 1) follow_keys();
    std::size_t placed = 0;
    const ScopeExit done([&] {
        changed_.erase(changed_.begin(), changed_.begin() + static_cast<std::ptrdiff_t>(placed));
    });
    for (; placed < changed_.size(); ++placed) place(changed_[placed]);
}

void ViewState::open_gap(std::size_t first, std::size_t count) {
    const auto at = static_cast<std::ptrdiff_t>(first);
    keys_.insert(keys_.begin() + at, count, 0);
    flags_.insert(flags_.begin() + at, count, {});
    options.count = items();
    all_.renumber(static_cast<Item>(first), static_cast<std::int64_t>(count));
    shown.renumber(static_cast<Item>(first), static_cast<std::int64_t>(count));
    for (Item& item : changed_) item += item >= first ? static_cast<Item>(count) : 0;
    for (std::size_t item = first; item < first + count; ++item) mark_changed(item);
}

void ViewState::close_gap(std::size_t first, std::size_t count) {
    const auto from = static_cast<Item>(first);
    const auto end = static_cast<Item>(first + count);
    const auto gone = [&](Item item) { return item >= from && item < end; };
    if (many(count)) {
        all_.copy_to(scratch_);
        std::erase_if(scratch_, gone);
        all_.assign(scratch_);
        show_scratch([] {});
    } else {
        for (Item item = from; item < end; ++item) {
            if (flags_[item].exists) all_.erase(all_.find(item));
            const Index row = shown.find(item);
            if (row == no_row) continue;
            shown.erase(row);
            tell({.kind = RowChange::Kind::removed, .row = row});
        }
    }
    if (end < items()) {
        all_.renumber(end, -static_cast<std::int64_t>(count));
        shown.renumber(end, -static_cast<std::int64_t>(count));
    }
    const auto erase = [&](auto& array) {
        array.erase(array.begin() + static_cast<std::ptrdiff_t>(from),
                    array.begin() + static_cast<std::ptrdiff_t>(end));
    };
    erase(keys_);
    erase(flags_);
    options.count = items();
    std::erase_if(changed_, gone);
    for (Item& item : changed_) item -= item >= end ? end - from : 0;
}

bool ViewState::less(Item a, Item b) const {
    return descending ? options.less(b, a) : options.less(a, b);
}

bool ViewState::before(Item a, Item b) const {
    if (!options.less) return a < b;
    return a < b ? !less(b, a) : less(a, b);
}

bool ViewState::exists(Item item) const {
    return item < options.count && (!options.exists || options.exists(item));
}

bool ViewState::passes(Item item) {
    if (options.filter && !options.filter(item)) return false;
    return !text_matches || options.text.read(item, text_matches);
}

RowKey ViewState::key_for(Item item) {
    if (options.key) return options.key(item);
    return flags_[item].exists ? keys_[item] : next_key_++;
}

Index ViewState::position_for(const ItemOrder& order, Item item) const {
    // A binary search that steps over changed items.
    Index low = 0;
    Index high = order.size();
    while (low < high) {
        const Index middle = low + (high - low) / 2;
        Index probe = middle;
        while (probe < high && flags_[order.at(probe)].changed) ++probe;
        if (probe < high && before(order.at(probe), item)) {
            low = probe + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

bool ViewState::many(std::size_t changes) const noexcept {
    return changes > std::max<std::size_t>(64, items() / 512);
}

void ViewState::follow_keys() {
    for (const Item item : changed_) {
        if (!exists(item)) continue;
        const RowKey key = options.key(item);
        const auto had_key = [&](Item each) { return flags_[each].exists && keys_[each] == key; };
        if (had_key(item)) continue;
        const auto from = std::find_if(changed_.begin(), changed_.end(), had_key);
        if (from == changed_.end()) continue;
        all_.exchange(item, *from);
        shown.exchange(item, *from);
        std::swap(keys_[item], keys_[*from]);
        std::swap(flags_[item], flags_[*from]);
    }
}

void ViewState::place(Item item) {
    using Kind = RowChange::Kind;
    const bool exists = this->exists(item);
    const bool visible = exists && passes(item);
    const RowKey key = exists ? key_for(item) : 0;
    const Index rank = exists ? position_for(all_, item) : no_row;
    Index to = visible ? position_for(shown, item) : no_row;

    const Index old_rank = all_.find(item);
    if (old_rank != no_row) all_.erase(old_rank);
    if (exists) all_.insert(old_rank != no_row && old_rank < rank ? rank - 1 : rank, item);

    const Index from = shown.find(item);
    const bool same_item = from != no_row && exists && key == keys_[item];
    const bool stays = same_item && visible;
    if (same_item && !visible) to_lists.publish({ViewNews::Kind::filtered_out, {.row = from}, key});
    if (exists && !stays) to_lists.publish({.kind = ViewNews::Kind::item_edited, .key = key});
    flags_[item] = {.exists = exists, .passes = visible};
    keys_[item] = key;
    if (from != no_row) {
        shown.erase(from);
        if (to > from) --to;
        if (!stays) tell({.kind = Kind::removed, .row = from});
    }
    if (!visible) return;
    shown.insert(to, item);
    if (stays && from != to) tell({.kind = Kind::moved, .row = from, .to = to});
    tell({.kind = stays ? Kind::refreshed : Kind::inserted, .row = to});
}

void ViewState::place_all_at_once() {
    struct Verdict {
        RowKey key;
        Flags flags;
    };
    std::pmr::memory_resource* memory = scratch_.get_allocator().resource();
    std::pmr::vector<Verdict> verdicts(memory);
    std::pmr::vector<Item> arriving(memory);
    verdicts.reserve(changed_.size());
    arriving.reserve(changed_.size());
    std::sort(changed_.begin(), changed_.end());
    for (const Item item : changed_) {
        const bool exists = this->exists(item);
        verdicts.push_back(
            {exists ? key_for(item) : 0, {.exists = exists, .passes = exists && passes(item)}});
        if (exists) arriving.push_back(item);
    }
    if (options.less) {
        std::stable_sort(arriving.begin(), arriving.end(),
                         [this](Item a, Item b) { return less(a, b); });
    }

    std::pmr::vector<Item> staying(memory);
    all_.copy_to(staying);
    std::erase_if(staying, [this](Item item) { return flags_[item].changed; });
    scratch_.clear();
    const auto in_order = [this](Item a, Item b) { return before(a, b); };
    auto rest = staying.begin();
    for (const Item item : arriving) {
        const auto stop = std::lower_bound(rest, staying.end(), item, in_order);
        scratch_.insert(scratch_.end(), std::exchange(rest, stop), stop);
        scratch_.push_back(item);
    }
    scratch_.insert(scratch_.end(), rest, staying.end());

    all_.assign(scratch_);
    show_scratch([&] {
        for (std::size_t i = 0; i < changed_.size(); ++i) {
            keys_[changed_[i]] = verdicts[i].key;
            flags_[changed_[i]] = verdicts[i].flags;
        }
    });
    changed_.clear();
    changed_.shrink_to_fit();
    to_lists.publish({.kind = ViewNews::Kind::all_edited});
    if (shown.size() > 0) tell({.kind = RowChange::Kind::refreshed, .count = shown.size()});
}

void ViewState::show_scratch(CallbackRef<void()> commit) {
    to_lists.publish({.kind = ViewNews::Kind::rearranging});
    commit();
    std::erase_if(scratch_, [this](Item item) { return !flags_[item].passes; });
    shown.assign(scratch_);
    tell({.kind = RowChange::Kind::rearranged, .count = shown.size()});
}

void ViewState::tell(const RowChange& change) {
    to_lists.publish({.change = change});
    if (to_listeners.listener_count() > 0) untold_.push_back(change);
}

}  // namespace uikit::detail
