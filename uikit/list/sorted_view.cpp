#include <uikit/list/sorted_view.hpp>

#include <uikit/core/message.hpp>
#include <uikit/list/detail/key_set.hpp>
#include <uikit/list/detail/view_state.hpp>

#include <algorithm>
#include <iterator>

namespace uikit {

SortedView::SortedView(SortedViewOptions options, std::pmr::memory_resource* memory)
    : state_(std::make_unique<detail::ViewState>(std::move(options), memory)) {
    reset(std::size_t{state_->items().options.count});
}

SortedView::SortedView(SortedView&&) noexcept = default;
SortedView& SortedView::operator=(SortedView&&) noexcept = default;
SortedView::~SortedView() = default;

Index SortedView::count() const noexcept {
    return state_->count();
}

std::optional<std::size_t> SortedView::find_item(Index row) const noexcept {
    if (row < 0 || row >= count()) return std::nullopt;
    return state_->shown().at(row);
}

std::size_t SortedView::item(Index row) const {
    UIKIT_ASSERT(row >= 0 && row < count(),
                 detail::concat("SortedView::item: row ", row, " is not among the view's ", count(),
                                " rows; call find_item for a row that may be gone"));
    return state_->shown().at(row);
}

Index SortedView::row_of(std::size_t item) const noexcept {
    return item < max_items ? state_->shown().find(static_cast<detail::Item>(item)) : no_row;
}

std::vector<std::size_t> SortedView::find_items(std::span<const RowKey> keys) const {
    detail::KeySet wanted(state_->memory);
    for (const RowKey key : keys) wanted.insert(key);
    const detail::ViewItems& items = state_->items();
    std::vector<std::size_t> found;
    for (std::size_t item = 0; item < items.size() && !wanted.empty(); ++item) {
        if (items.flags(item).exists && wanted.erase(items.key(item))) found.push_back(item);
    }
    return found;
}

void SortedView::sort_by(Callback<bool(std::size_t, std::size_t)> less, SortOptions options) {
    state_->edit(
        [&] { state_->sort_by({.less = std::move(less), .descending = options.descending}); });
}

void SortedView::sort_by_keys(std::unique_ptr<detail::SortKeys> keys, SortOptions options) {
    state_->edit(
        [&] { state_->sort_by({.keys = std::move(keys), .descending = options.descending}); });
}

void SortedView::group_by(Callback<GroupKey(std::size_t)> group_of) {
    state_->edit([&] { state_->group_by(std::move(group_of)); });
}

void SortedView::filter_by(Callback<bool(std::size_t)> filter) {
    state_->edit([&] { state_->filter_by(std::move(filter)); });
}

void SortedView::refilter() {
    state_->edit([this] { state_->refilter(); });
}

std::string_view SortedView::searched() const noexcept {
    return state_->typed;
}

void SortedView::search_for(std::string_view typed, std::string_view words, detail::FoldText fold) {
    if (!UIKIT_EXPECT(state_->items().options.text.read,
                      "SortedView::search: set SortedViewOptions::text")) {
        return;
    }
    state_->edit([&] { state_->search(typed, words, fold); });
}

void SortedView::changed(std::size_t item) {
    changed(std::span(&item, 1));
}

void SortedView::changed(std::span<const std::size_t> items) {
    // Without `exists`, a gap before a new item would be read as items that are not there.
    const std::size_t size = state_->items().size();
    std::size_t end = size;
    for (const std::size_t item : items) end += item >= size ? 1U : 0U;
    if (state_->items().options.exists || end > max_items) end = max_items;

    const auto within = [end](std::size_t item) { return item < end; };
    std::vector<std::size_t> possible;
    if (const auto beyond = std::find_if_not(items.begin(), items.end(), within);
        beyond != items.end()) {
        UIKIT_MISTAKE(detail::concat("SortedView::changed: item ", *beyond,
                                     " is beyond the view's ", size,
                                     " items; call inserted for new ones"));
        std::copy_if(items.begin(), items.end(), std::back_inserter(possible), within);
        items = possible;
    }
    state_->edit([&] { state_->changed(items); });
}

void SortedView::changed_all() {
    state_->edit([this] { state_->changed_all(); });
}

std::size_t SortedView::item_count() const noexcept {
    return state_->items().size();
}

void SortedView::set_positions(Callback<std::size_t(std::size_t)> position) noexcept {
    state_->set_positions(std::move(position));
}

bool SortedView::asks_the_game() const noexcept {
    const detail::ViewItems& items = state_->items();
    return items.options.filter || items.group_of || items.sorting.less ||
           (items.sorting.keys && !items.sorting.keys->is_built_in);
}

void SortedView::refresh() {
    state_->edit([this] { state_->refresh_all(); });
}

void SortedView::inserted(std::size_t first, std::size_t count) {
    const std::size_t items = state_->items().size();
    if (!UIKIT_EXPECT(count <= max_items - items,
                      "SortedView::inserted: the count is above max_items"))
        return;
    if (first > items) {
        UIKIT_MISTAKE(detail::concat("SortedView::inserted: item ", first, " is beyond the view's ",
                                     items, " items; report every change, or call reset"));
    }
    state_->edit([&] { state_->inserted(std::min(first, items), count); });
}

void SortedView::removed(std::size_t first, std::size_t count) {
    const std::size_t items = state_->items().size();
    if (first > items || count > items - first) {
        UIKIT_MISTAKE(detail::concat("SortedView::removed: item ", first, " and count ", count,
                                     " are not within the view's ", items,
                                     " items; report every change, or call reset"));
        first = std::min(first, items);
    }
    state_->edit([&] { state_->removed(first, std::min(count, items - first)); });
}

void SortedView::removed_by_swap(std::size_t item) {
    const std::size_t items = state_->items().size();
    if (UIKIT_EXPECT(item < items, detail::concat("SortedView::removed_by_swap: item ", item,
                                                  " is beyond the view's ", items,
                                                  " items; report every change, or call reset"))) {
        state_->edit([&] { state_->removed_by_swap(static_cast<detail::Item>(item)); });
    }
}

void SortedView::reset(std::size_t count) {
    if (!UIKIT_EXPECT(count <= max_items, "SortedView: the count is above max_items")) return;
    state_->edit([&] { state_->reset(count); });
}

void SortedView::replace_items(const detail::Replacement& replacement) {
    const auto swap = [&] {
        const std::size_t count = replacement.swap();
        return UIKIT_EXPECT(count <= max_items, "SortedView::replace: the count is above max_items")
                   ? count
                   : 0;
    };
    state_->edit([&] { state_->replace({swap, replacement.equal}); });
}

bool SortedView::busy() const noexcept {
    return state_->busy();
}

float SortedView::progress() const noexcept {
    return state_->progress();
}

void SortedView::work() {
    if (busy()) state_->edit([this] { state_->run(detail::ViewState::Pace::frame); });
}

void SortedView::finish() {
    state_->edit([this] { state_->run(detail::ViewState::Pace::finish); });
}

std::pmr::memory_resource* SortedView::memory() const noexcept {
    return state_->memory;
}

Signal<RowChange>& SortedView::row_changes() const noexcept {
    return state_->to_listeners;
}

}  // namespace uikit
