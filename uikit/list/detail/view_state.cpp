#include <uikit/list/detail/view_state.hpp>

#include <uikit/core/scope_exit.hpp>

#include <algorithm>
#include <utility>

namespace uikit::detail {

ViewState::ViewState(SortedViewOptions options, std::pmr::memory_resource* resource)
    : RowSource(resource),
      memory(resource),
      to_listeners(resource),
      items_(std::move(options), resource),
      all_(resource),
      shown_(resource),
      pending_(resource),
      unchecked_(resource),
      reordering_(items_, all_, resource),
      edited_(resource),
      passing_(resource),
      leavers_(resource),
      unpublished_(resource) {}

ViewState::~ViewState() {
    if (destroyed_ != nullptr) *destroyed_ = true;
    to_lists.publish({.kind = SourceEvent::Kind::destroyed});
}

Item ViewState::item_at(Index row, RowKey /*under*/) const noexcept {
    return row >= 0 && row < count() ? shown_.at(row) : no_item;
}

void ViewState::each_run(VisitRun visit) const {
    visit({0, count()}, 0, no_key);
}

void ViewState::find_keys(KeySet& keys, Found found) const {
    if (keys.empty()) return;
    const KeySieve sieve(keys);

    // Keys are ten times quicker to read in the items' order, but then each row takes a search.
    const auto rows = static_cast<std::size_t>(count());
    if (keys.size() < rows / 64 && rows > items_.size() / 10) {
        items_.each_key([&](Item item, RowKey key) {
            if (!sieve.may_hold(key) || !keys.contains(key)) return;
            const Index row = shown_.find(item);
            if (row != no_row && keys.erase(key)) found(key, row, no_key);
        });
        return;
    }
    for (Index row = 0; row < count() && !keys.empty(); ++row) {
        const RowKey key = key_at(row);
        if (sieve.may_hold(key) && keys.erase(key)) found(key, row, no_key);
    }
}

void ViewState::forget_edits() noexcept {
    edited_.clear();
    popped_ = false;
}

void ViewState::settle() {
    forget_edits();
    if (busy_ || all_unchecked_ || !unchecked_.empty()) edit([this] { run(Pace::frame); });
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
        const auto leave_rows_valid = [this] {
            drop_stale(left());
            if (std::exchange(edits_untold_, false)) refresh_all();
        };
        const ScopeExit after_a_throw(leave_rows_valid);
        work();
        leave_rows_valid();  // here too, since what it calls may throw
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

template <class T>
void ViewState::change_setting(T& setting, T& value, CallbackRef<void()> outdate) {
    std::swap(setting, value);
    bool done = false;
    const ScopeExit undo([&] {
        if (done) return;
        std::swap(setting, value);
        outdate();
    });
    outdate();
    run(Pace::setting);
    done = true;
}

void ViewState::sort_by(ViewItems::Sorting sorting) {
    change_setting(items_.sorting, sorting, [this] { sort_again(); });
    if (busy_ && !old_keys_) old_keys_ = std::move(sorting.keys);  // a million strings die slowly
}

void ViewState::group_by(Callback<GroupKey(std::size_t)> group_of) {
    change_setting(items_.group_of, group_of, [this] {
        items_.group_range = {};
        sort_again();
    });
}

void ViewState::sort_again() {
    begin_rebuild();
    start_reordering({.full_sort = true});
}

void ViewState::filter_by(Callback<bool(std::size_t)> filter) {
    change_setting(items_.options.filter, filter, [this] {
        begin_rebuild();
        items_.start_filter();
    });
}

void ViewState::refilter() {
    // It waits for a rebuild that is under way, which a call in every frame would never let end.
    wants_refilter_ = true;
    run(Pace::report);
}

void ViewState::search(std::string_view query, std::string_view words, FoldText fold) {
    const std::string old_words(items_.words());
    // Groups open for a search, even one that every item matches.
    must_rearrange_ = must_rearrange_ || (items_.group_of && words.empty() != old_words.empty());
    items_.start_search(words, fold);
    begin_rebuild();
    bool done = words.empty();
    const ScopeExit undo([&] {
        if (!done) items_.start_search(old_words, fold);
        if (done) typed = query;
    });
    run(Pace::setting);
    done = true;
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
