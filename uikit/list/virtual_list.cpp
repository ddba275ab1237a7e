#include <uikit/list/virtual_list.hpp>

#include <uikit/core/message.hpp>
#include <uikit/list/detail/list_state.hpp>

#include <algorithm>
#include <string>
#include <utility>

// A list's options and rows. Its scrolling, motion and navigation have files of their own.

namespace uikit {
namespace {

constexpr float largest_size = detail::Geometry::largest_size;

/// `wanted`, with each value that cannot be used brought into range or left as `current` has it.
ListOptions usable(ListOptions wanted, const ListOptions& current) {
    for (float ListOptions::* size :
         {&ListOptions::row_size, &ListOptions::spacing, &ListOptions::padding,
          &ListOptions::cell_size, &ListOptions::glide_seconds, &ListOptions::header_size,
          &ListOptions::motion_seconds, &ListOptions::pull_to_refresh}) {
        if (!UIKIT_EXPECT(
                wanted.*size <= largest_size,
                "ListOptions: row_size, spacing, padding, cell_size, header_size, "
                "glide_seconds, motion_seconds or pull_to_refresh is NaN or above 10^7")) {
            wanted.*size = current.*size;
        }
    }
    // A minimised window scales sizes to nothing, and must not cost the reader their place.
    wanted.row_size = wanted.row_size > 0 ? std::max(wanted.row_size, 1.0F) : current.row_size;
    if (wanted.cell_size < 0)
        wanted.cell_size = current.cell_size > 0 ? current.cell_size : wanted.row_size;
    if (wanted.cell_size > 0) wanted.cell_size = std::max(wanted.cell_size, 1.0F);
    wanted.spacing = std::max(wanted.spacing, 0.0F);
    wanted.padding = std::max(wanted.padding, 0.0F);
    wanted.glide_seconds = std::max(wanted.glide_seconds, 0.0F);
    wanted.header_size = wanted.header_size > 0 ? std::max(wanted.header_size, 1.0F) : 0;
    wanted.motion_seconds = std::max(wanted.motion_seconds, 0.0F);
    wanted.pull_to_refresh = std::max(wanted.pull_to_refresh, 0.0F);
    wanted.loading_rows = std::max(wanted.loading_rows, Index{0});
    wanted.overscan = std::max(wanted.overscan, 0);
    wanted.near_rows = std::max(wanted.near_rows, Index{0});
    if (wanted.columns < 0) wanted.columns = 1;

    if (wanted.measured && (wanted.columns > 0 || wanted.cell_size > 0)) {
        UIKIT_MISTAKE("ListOptions: the cells of a grid are equal, so leave measured off");
        wanted.measured = false;
    }
    if (wanted.snap == Align::nearest) {
        UIKIT_MISTAKE("ListOptions: snap must be start, center or end");
        wanted.snap = Align::start;
    }
    return wanted;
}

/// The part of `count` rows from `row` that is within a list of `rows`.
RowRange rows_within(Index row, Index count, Index rows) {
    const Index end =
        std::clamp(row, -max_rows, max_rows) + std::clamp(count, Index{0}, 2 * max_rows);
    return {std::clamp(row, Index{0}, rows), std::clamp(end, Index{0}, rows)};
}

std::string beyond_the_rows(const char* call, Index row, Index rows) {
    return detail::concat("VirtualList::", call, ": row ", row, " is beyond the list's ", rows,
                          " rows; report every change to the list");
}

bool has_row(const detail::ListState& list, Index row) {
    return row >= 0 && row < list.count();
}

std::string rows_are_a_views(const char* call) {
    return detail::concat("VirtualList::", call,
                          ": the rows come from a view or a tree, so tell the view instead");
}

}  // namespace

VirtualList::VirtualList(const ListOptions& options, std::pmr::memory_resource* memory)
    : state_(std::make_unique<detail::ListState>(memory)) {
    set_options(options);
}

VirtualList::VirtualList(VirtualList&&) noexcept = default;
VirtualList& VirtualList::operator=(VirtualList&&) noexcept = default;
VirtualList::~VirtualList() = default;

detail::ListState& VirtualList::settled() const {
    state_->settle();
    return *state_;
}

const ListOptions& VirtualList::options() const noexcept {
    return state_->geometry.options;
}

void VirtualList::set_options(const ListOptions& options) {
    const Index count = options.count;
    state_->configure(usable(options, this->options()));
    if (!state_->source.active()) set_count(count);
}

void VirtualList::set_row_size(float size) {
    if (size == options().row_size) return;
    ListOptions changed = options();
    changed.row_size = size;
    set_options(changed);
}

void VirtualList::set_viewport(float width, float height) {
    if (!UIKIT_EXPECT(width <= largest_size && height <= largest_size,
                      "VirtualList::set_viewport: a size is NaN or above 10^7")) {
        return;
    }
    width = std::max(width, 0.0F);
    height = std::max(height, 0.0F);
    if (options().axis == Axis::horizontal) std::swap(width, height);
    detail::Geometry& geometry = state_->geometry;
    if (geometry.breadth == width && geometry.length == height) return;
    settled().scroller.begin_change();
    geometry.breadth = width;
    geometry.length = height;
    geometry.reflow();
    state_->scroller.end_change();
}

std::span<const Placement> VirtualList::placements() const {
    state_->lay_out();
    return state_->placements;
}

void VirtualList::measure(Index row, float size) {
    if (UIKIT_EXPECT(options().measured, "VirtualList::measure: set ListOptions::measured") &&
        has_row(*state_, row) &&
        UIKIT_EXPECT(size <= largest_size, detail::concat("VirtualList::measure: the size of row ",
                                                          row, " is NaN or above 10^7"))) {
        state_->measure(row, size);
    }
}

bool VirtualList::is_measured(Index row) const {
    return state_->geometry.sizes.find(row) != 0;
}

Index VirtualList::count() const noexcept {
    return state_->count();
}

void VirtualList::set_count(Index count) {
    if (!UIKIT_EXPECT(count >= 0, "VirtualList::set_count: the count is negative")) return;
    const Index now = this->count();
    if (count > now) insert(now, count - now);
    if (count < now) remove(count, now - count);
}

void VirtualList::insert(Index row, Index count) {
    const Index rows = this->count();
    if (!UIKIT_EXPECT(!state_->source.active(), rows_are_a_views("insert")) ||
        !UIKIT_EXPECT(count >= 0 && count <= max_rows - rows,
                      "VirtualList::insert: a list holds from 0 to 10^18 rows")) {
        return;
    }
    const Index at = std::clamp(row, Index{0}, rows);
    if (at != row) UIKIT_MISTAKE(beyond_the_rows("insert", row, rows));
    state_->apply({.kind = RowChange::Kind::inserted, .row = at, .count = count});
}

void VirtualList::remove(Index row, Index count) {
    if (!UIKIT_EXPECT(!state_->source.active(), rows_are_a_views("remove")) ||
        !UIKIT_EXPECT(count >= 0, "VirtualList::remove: the count is negative")) {
        return;
    }
    const RowRange rows = rows_within(row, count, this->count());
    if (rows.size() != count) {
        UIKIT_MISTAKE(
            beyond_the_rows("remove", row < 0 ? row : std::max(row, rows.end), this->count()));
    }
    state_->apply({.kind = RowChange::Kind::removed, .row = rows.first, .count = rows.size()});
}

void VirtualList::move(Index from, Index to) {
    if (UIKIT_EXPECT(!state_->source.active(), rows_are_a_views("move")) &&
        UIKIT_EXPECT(has_row(*state_, from) && has_row(*state_, to),
                     beyond_the_rows("move", has_row(*state_, from) ? to : from, count()))) {
        state_->apply({.kind = RowChange::Kind::moved, .row = from, .to = to});
    }
}

void VirtualList::refresh(Index row, Index count) {
    const RowRange rows = rows_within(row, count, this->count());
    state_->apply({.kind = RowChange::Kind::refreshed, .row = rows.first, .count = rows.size()});
}

void VirtualList::rearrange(CallbackRef<Index()> change) {
    if (!UIKIT_EXPECT(!state_->source.active(), rows_are_a_views("rearrange"))) return;
    state_->begin_rearranging();
    state_->rearrangement.expect_deletions();
    const Index count = change();
    const bool possible = UIKIT_EXPECT(count >= 0 && count <= max_rows,
                                       "VirtualList::rearrange: a list holds from 0 to 10^18 rows");
    state_->end_rearranging(possible ? count : 0);
}

void VirtualList::set_keys(RowKeys keys) {
    if (UIKIT_EXPECT(keys.key_of || !keys.row_of, "RowKeys: row_of needs key_of") &&
        UIKIT_EXPECT(!keys.key_of || !state_->source.active(),
                     "VirtualList::set_keys: the keys come from a view or a tree, so set "
                     "SortedViewOptions::key, or leave the view with set_keys({})")) {
        state_->set_keys(std::move(keys));
    }
}

RowKey VirtualList::key(Index row) const {
    return has_row(*state_, row) ? state_->key(row) : no_key;
}

void VirtualList::set_sections(Callback<Index(Index)> header_of) {
    if (UIKIT_EXPECT(!options().loop, "VirtualList::set_sections: a loop cannot have sections"))
        state_->set_sections(std::move(header_of));
}

bool VirtualList::is_header(Index row) const {
    return has_row(*state_, row) && state_->header_of(row) == row;
}

double VirtualList::offset_of(Index row) const {
    return count() > 0 ? settled().scroller.y_of(std::clamp(row, Index{0}, count() - 1)) : 0;
}

RowRange VirtualList::visible() const {
    return settled().rows_in_view();
}

Index VirtualList::row_at(float x, float y) const {
    return state_->row_at(x, y);
}

float VirtualList::viewport_length() const noexcept {
    return static_cast<float>(state_->geometry.length);
}

double VirtualList::content_size() const {
    return settled().geometry.content_size();
}

Index VirtualList::columns() const noexcept {
    return state_->geometry.columns;
}

Selection& VirtualList::selection() noexcept {
    return state_->selection;
}

const Selection& VirtualList::selection() const noexcept {
    return state_->selection;
}

}  // namespace uikit
