#include <uikit/list/detail/view_state.hpp>

#include <uikit/core/scope_exit.hpp>

#include <algorithm>
#include <utility>

namespace uikit::detail {
namespace {

/// Gives `setting` a new value for `work`, and takes it back if `work` throws.
template <class T>
void change_setting(T& setting, T value, CallbackRef<void()> work) {
    std::swap(setting, value);
    bool done = false;
    const ScopeExit undo([&] {
        if (!done) std::swap(setting, value);
    });
    work();
    done = true;
}

}  // namespace

ViewState::ViewState(SortedViewOptions options, std::pmr::memory_resource* resource)
    : RowSource(resource),
      memory(resource),
      to_listeners(resource),
      items_(std::move(options), resource),
      all_(resource),
      shown_(resource),
      pending_(resource),
      unchecked_(resource),
      edited_(resource),
      scratch_(resource),
      unpublished_(resource) {}

ViewState::~ViewState() {
    if (destroyed_ != nullptr) *destroyed_ = true;
    to_lists.publish({.kind = SourceEvent::Kind::destroyed});
}

void ViewState::find_keys(KeySet& keys, Found found) const {
    // Keys are ten times quicker to read in the items' order, but then each row takes a search.
    const auto rows = static_cast<std::size_t>(count());
    if (keys.size() < rows / 64 && rows > items_.size() / 10) {
        for (Item item = 0; item < items_.size() && !keys.empty(); ++item) {
            const RowKey key = items_.key(item);
            const Index row = keys.contains(key) ? shown_.find(item) : no_row;
            if (row != no_row && keys.erase(key)) found(key, row, no_key);
        }
        return;
    }
    for (Index row = 0; row < count() && !keys.empty(); ++row) {
        if (const RowKey key = key_at(row); keys.erase(key)) found(key, row, no_key);
    }
}

void ViewState::forget_edits() noexcept {
    edited_.clear();
    popped_ = false;
}

void ViewState::settle() {
    forget_edits();
    if (all_unchecked_ || !unchecked_.empty()) edit([this] { place_pending(); });
}

void ViewState::edit(CallbackRef<void()> work) {
    if (!UIKIT_EXPECT(!editing_,
                      "SortedView: a comparator, filter, text, key or group function changed the "
                      "view; they may only read")) {
        return;
    }
    {
        editing_ = true;
        const ScopeExit done([this] { editing_ = false; });
        work();
    }
    if (destroyed_ != nullptr) return;  // called by a listener: the loop below is already running

    bool destroyed = false;
    std::size_t published = 0;
    destroyed_ = &destroyed;
    const ScopeExit done([&] {
        if (destroyed) return;
        destroyed_ = nullptr;
        unpublished_.erase(unpublished_.begin(),
                           unpublished_.begin() + static_cast<std::ptrdiff_t>(published));
    });
    while (!destroyed && published < unpublished_.size())
        to_listeners.publish(RowChange(unpublished_[published++]));
}

void ViewState::sort_by(ViewItems::Sorting sorting) {
    change_setting(items_.sorting, std::move(sorting), [this] {
        items_.read_sort_keys();
        sort();
    });
}

void ViewState::group_by(Callback<GroupKey(std::size_t)> group_of) {
    place_pending();
    ViewItems::Grouping grouping{std::move(group_of), decltype(grouping.items)(memory)};
    change_setting(items_.grouping, std::move(grouping), [this] {
        items_.read_groups();
        sort();
    });
}

void ViewState::filter_by(Callback<bool(std::size_t)> filter) {
    change_setting(items_.options.filter, std::move(filter), [this] {
        place_pending();
        show_passing(items_.filter());
    });
}

void ViewState::refilter() {
    place_pending();
    show_passing(items_.filter());
    show_passing(items_.search_again());
}

void ViewState::search(std::string_view words, FoldText fold) {
    place_pending();
    const bool was_searching = items_.searching();
    ViewItems::Difference difference = items_.search(words, fold);
    // Groups open for a search, even one that every item matches.
    difference.lost |= items_.grouping.group_of && was_searching != items_.searching();
    show_passing(difference);
}

void ViewState::sort() {
    if (!pending_.empty()) {  // one of the host's functions threw
        read_all(items_.size());
        return refresh_all();
    }
    scratch_.clear();
    for (Item item = 0; item < items_.size(); ++item) {
        if (items_.flags(item).exists) scratch_.push_back(item);
    }
    items_.sort(scratch_);
    for (const Item item : scratch_) items_.flags(item).moved = false;
    unchecked_.clear();
    all_unchecked_ = false;
    all_.assign(scratch_);
    show_scratch([] {});
}

void ViewState::show_passing(ViewItems::Difference difference) {
    if (!difference.gained && !difference.lost) return;
    (difference.gained ? all_ : shown_).copy_to(scratch_);
    show_scratch([] {});
}

void ViewState::show_scratch(CallbackRef<void()> commit) {
    to_lists.publish({.kind = SourceEvent::Kind::rearranging});
    commit();
    // Without a branch, which a search would make unpredictable.
    std::size_t passing = 0;
    for (const Item item : scratch_) {
        scratch_[passing] = item;
        passing += items_.flags(item).passes() ? 1U : 0U;
    }
    shown_.assign(std::span(scratch_).first(passing));
    announce({.kind = RowChange::Kind::rearranged, .count = count()});
}

void ViewState::refresh_all() {
    to_lists.publish({.kind = SourceEvent::Kind::all_edited});
    if (count() > 0) announce({.kind = RowChange::Kind::refreshed, .count = count()});
}

void ViewState::announce(const RowChange& change) {
    to_lists.publish({.change = change});
    if (to_listeners.listener_count() > 0) unpublished_.push_back(change);
}

}  // namespace uikit::detail
