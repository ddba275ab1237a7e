#include <uikit/list/sorted_view.hpp>

#include <uikit/core/scope_exit.hpp>
#include <uikit/list/detail/view_state.hpp>

#include <algorithm>

namespace uikit {
namespace {

/// Gives `setting` a new value for `work`, and takes it back if `work` throws.
template <class T>
void change_setting(T& setting, T value, CallbackRef<void()> work) {
    std::swap(setting, value);
    bool done = false;
    const detail::ScopeExit undo([&] {
        if (!done) std::swap(setting, value);
    });
    work();
    done = true;
}

}  // namespace

SortedView::SortedView(SortedViewOptions options, std::pmr::memory_resource* memory)
    : state_(std::make_unique<detail::ViewState>(std::move(options), memory)) {
    reset(state_->options.count);
}

SortedView::SortedView(SortedView&&) noexcept = default;
SortedView& SortedView::operator=(SortedView&&) noexcept = default;
SortedView::~SortedView() = default;

Index SortedView::count() const noexcept {
    return state_->shown.size();
}

std::size_t SortedView::item(Index row) const {
    UIKIT_ASSERT(row >= 0 && row < count(), "SortedView::item: there is no such row");
    return state_->shown.at(row);
}

Index SortedView::row_of(std::size_t item) const noexcept {
    return item < state_->items() ? state_->shown.find(static_cast<detail::Item>(item)) : no_row;
}

void SortedView::sort_by(Callback<bool(std::size_t, std::size_t)> less, SortOptions options) {
    detail::ViewState& view = *state_;
    view.edit([&] {
        change_setting(view.options.less, std::move(less), [&] {
            change_setting(view.descending, options.descending, [&] { view.sort(); });
        });
    });
}

void SortedView::filter_by(Callback<bool(std::size_t)> filter) {
    detail::ViewState& view = *state_;
    view.edit([&] {
        change_setting(view.options.filter, std::move(filter), [&] { view.filter(false); });
    });
}

void SortedView::refilter() {
    state_->edit([this] { state_->filter(false); });
}

std::string_view SortedView::searched() const noexcept {
    return state_->typed;
}

void SortedView::filter_by_text(std::string_view typed, Callback<bool(std::string_view)> matches,
                                bool narrower) {
    detail::ViewState& view = *state_;
    if (!UIKIT_EXPECT(view.options.text.read, "SortedView::search: set SortedViewOptions::text"))
        return;
    view.edit([&] {
        change_setting(view.text_matches, std::move(matches), [&] { view.filter(narrower); });
        view.typed = typed;
    });
}

void SortedView::changed(std::size_t item) {
    changed(std::span(&item, 1));
}

void SortedView::changed(std::span<const std::size_t> items) {
    if (!UIKIT_EXPECT(std::all_of(items.begin(), items.end(),
                                  [](std::size_t item) { return item < max_items; }),
                      "SortedView::changed: an item is beyond max_items")) {
        return;
    }
    state_->edit([&] {
        for (const std::size_t item : items) state_->mark_changed(item);
        state_->place_changed();
    });
}

void SortedView::inserted(std::size_t first, std::size_t count) {
    if (!UIKIT_EXPECT(first <= state_->items() && count <= max_items - state_->items(),
                      "SortedView::inserted: the items are beyond the end, or too many")) {
        return;
    }
    state_->edit([&] {
        if (count > 0) state_->open_gap(first, count);
        state_->place_changed();
    });
}

void SortedView::removed(std::size_t first, std::size_t count) {
    if (!UIKIT_EXPECT(first <= state_->items() && count <= state_->items() - first,
                      "SortedView::removed: the view has no such items")) {
        return;
    }
    state_->edit([&] { state_->close_gap(first, count); });
}

void SortedView::reset(std::size_t count) {
    if (!UIKIT_EXPECT(count <= max_items, "SortedView: the count is above max_items")) return;
    state_->edit([&] { state_->reset(count); });
}

Signal<RowChange>& SortedView::row_changes() const noexcept {
    return state_->to_listeners;
}

}  // namespace uikit
