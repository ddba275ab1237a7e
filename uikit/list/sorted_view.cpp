#include <uikit/list/sorted_view.hpp>

#include <uikit/core/message.hpp>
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

std::optional<std::size_t> SortedView::find_item(Index row) const noexcept {
    if (row < 0 || row >= count()) return std::nullopt;
    return state_->shown.at(row);
}

std::size_t SortedView::item(Index row) const {
    UIKIT_ASSERT(row >= 0 && row < count(),
                 detail::concat("SortedView::item: row ", row, " is not among the view's ", count(),
                                " rows; call find_item for a row that may be gone"));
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
    detail::ViewState& view = *state_;
    // Without `exists`, a gap before a new item would be read as items that are not there.
    std::size_t end = view.items();
    for (const std::size_t item : items) end += item >= view.items() ? 1U : 0U;
    if (view.options.exists || end > max_items) end = max_items;
    view.edit([&] {
        for (const std::size_t item : items) {
            if (UIKIT_EXPECT(item < end, detail::concat("SortedView::changed: item ", item,
                                                        " is beyond the view's ", view.items(),
                                                        " items; call inserted for new ones"))) {
                view.mark_edited(item);
            }
        }
        view.place_pending();
    });
}

void SortedView::inserted(std::size_t first, std::size_t count) {
    detail::ViewState& view = *state_;
    const std::size_t items = view.items();
    if (!UIKIT_EXPECT(count <= max_items - items,
                      "SortedView::inserted: the count is above max_items"))
        return;
    if (first > items) {
        UIKIT_MISTAKE(detail::concat("SortedView::inserted: item ", first, " is beyond the view's ",
                                     items, " items; report every change, or call reset"));
    }
    view.edit([&] {
        if (count > 0) view.open_gap(std::min(first, items), count);
        view.place_pending();
    });
}

void SortedView::removed(std::size_t first, std::size_t count) {
    detail::ViewState& view = *state_;
    const std::size_t items = view.items();
    if (first > items || count > items - first) {
        UIKIT_MISTAKE(detail::concat("SortedView::removed: item ", first, " and count ", count,
                                     " are not within the view's ", items,
                                     " items; report every change, or call reset"));
        first = std::min(first, items);
    }
    view.edit([&] { view.close_gap(first, std::min(count, items - first)); });
}

void SortedView::reset(std::size_t count) {
    if (!UIKIT_EXPECT(count <= max_items, "SortedView: the count is above max_items")) return;
    state_->edit([&] { state_->reset(count); });
}

Signal<RowChange>& SortedView::row_changes() const noexcept {
    return state_->to_listeners;
}

}  // namespace uikit
