#include <uikit/list/virtual_list.hpp>

#include <uikit/core/message.hpp>
#include <uikit/list/detail/list_state.hpp>
#include <uikit/list/detail/view_state.hpp>
#include <uikit/list/sorted_view.hpp>

#include <algorithm>
#include <string_view>
#include <utility>

// A list's options and rows. Its scrolling and navigation are in virtual_list_scrolling.cpp.

namespace uikit {
namespace {

constexpr float largest_size = 1e7F;

/// False for NaN too.
bool is_size(float value, float least = 0) {
    return value >= least && value <= largest_size;
}

/// The rule that `options` breaks, or nothing.
std::string_view fault_in(const ListOptions& options) {
    if (options.count < 0 || options.count > max_rows) return "count must be from 0 to 10^18";
    if (!is_size(options.row_size, 1)) return "row_size must be from 1 to 10^7";
    if (!is_size(options.spacing) || !is_size(options.padding)) {
        return "spacing and padding must be from 0 to 10^7";
    }
    if (options.cell_size != 0 && !is_size(options.cell_size, 1)) {
        return "cell_size must be 0, or from 1 to 10^7";
    }
    if (options.columns < 0 || options.overscan < 0 || options.near_rows < 0 ||
        !is_size(options.glide_seconds)) {
        return "columns, overscan, near_rows and glide_seconds cannot be negative";
    }
    if (options.measured && (options.columns > 0 || options.cell_size > 0)) {
        return "the cells of a grid are equal, so it cannot be measured";
    }
    return options.snap == Align::nearest ? "snap must be start, center or end" : "";
}

[[gnu::cold]] void report_rows(const char* call, Index row, Index count, Index rows) {
    UIKIT_MISTAKE(detail::concat("VirtualList::", call, ": row ", row, " and count ", count,
                                 " are not within the list's ", rows, " rows"));
}

bool expect_rows(const char* call, Index row, Index count, Index rows) {
    const bool within = row >= 0 && count >= 0 && row <= rows && count <= rows - row;
    if (!within) report_rows(call, row, count, rows);
    return within;
}

bool expect_own_rows(const detail::ListState& list) {
    return UIKIT_EXPECT(!list.shows_view(),
                        "VirtualList: its rows come from a SortedView, so tell the view instead");
}

}  // namespace

VirtualList::VirtualList(const ListOptions& options, std::pmr::memory_resource* memory)
    : state_(std::make_unique<detail::ListState>(memory)) {
    set_options(options);
}

VirtualList::VirtualList(VirtualList&&) noexcept = default;
VirtualList& VirtualList::operator=(VirtualList&&) noexcept = default;
VirtualList::~VirtualList() = default;

const ListOptions& VirtualList::options() const noexcept {
    return state_->geometry.options;
}

void VirtualList::set_options(const ListOptions& options) {
    const std::string_view fault = fault_in(options);
    if (!UIKIT_EXPECT(fault.empty(), detail::concat("ListOptions: ", fault))) return;
    state_->configure(options);
    if (!state_->shows_view()) set_count(options.count);
}

void VirtualList::set_row_size(float size) {
    if (size == options().row_size) return;
    ListOptions changed = options();
    changed.row_size = size;
    set_options(changed);
}

void VirtualList::set_viewport(float width, float height) {
    if (!UIKIT_EXPECT(is_size(width) && is_size(height),
                      "VirtualList::set_viewport: a size must be from 0 to 10^7")) {
        return;
    }
    if (options().axis == Axis::horizontal) std::swap(width, height);
    detail::Geometry& geometry = state_->geometry;
    if (geometry.breadth == width && geometry.length == height) return;
    state_->scroller.hold();
    geometry.breadth = width;
    geometry.length = height;
    geometry.reflow();
    state_->scroller.settle();
}

std::span<const Placement> VirtualList::placements() const {
    state_->lay_out();
    return state_->placements;
}

void VirtualList::measure(Index row, float size) {
    if (UIKIT_EXPECT(options().measured, "VirtualList::measure: set ListOptions::measured") &&
        UIKIT_EXPECT(is_size(size), "VirtualList::measure: a size must be from 0 to 10^7") &&
        expect_rows("measure", row, 1, count())) {
        state_->measure(row, std::max(size, 1.0F));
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
    if (expect_own_rows(*state_) && expect_rows("insert", row, 0, this->count()) &&
        UIKIT_EXPECT(count >= 0 && count <= max_rows - this->count(),
                     "VirtualList::insert: a list holds from 0 to 10^18 rows")) {
        state_->apply({.kind = RowChange::Kind::inserted, .row = row, .count = count});
    }
}

void VirtualList::remove(Index row, Index count) {
    if (!expect_own_rows(*state_) || !expect_rows("remove", row, count, this->count())) return;
    state_->apply({.kind = RowChange::Kind::removed, .row = row, .count = count});
}

void VirtualList::move(Index from, Index to) {
    if (!expect_own_rows(*state_)) return;
    if (!expect_rows("move", from, 1, count()) || !expect_rows("move", to, 1, count())) return;
    state_->apply({.kind = RowChange::Kind::moved, .row = from, .to = to});
}

void VirtualList::refresh(Index row, Index count) {
    if (!expect_rows("refresh", row, count, this->count())) return;
    state_->apply({.kind = RowChange::Kind::refreshed, .row = row, .count = count});
}

void VirtualList::rearrange(CallbackRef<Index()> change) {
    if (!expect_own_rows(*state_)) return;
    state_->begin_rearranging();
    const Index count = change();
    if (UIKIT_EXPECT(count >= 0 && count <= max_rows,
                     "VirtualList::rearrange: a list holds from 0 to 10^18 rows")) {
        state_->end_rearranging(count);
    }
}

void VirtualList::set_keys(RowKeys keys) {
    if (!UIKIT_EXPECT(keys.key_of || !keys.row_of, "RowKeys: row_of needs key_of")) return;
    state_->set_keys(std::move(keys));
}

void VirtualList::show(SortedView& view) {
    detail::ListState& list = *state_;
    detail::ViewState& rows = *view.state_;
    list.set_keys({});
    list.begin_rearranging();
    list.set_keys({.key_of = [&rows](Index row) { return rows.key_at(row); }});
    list.end_rearranging(view.count());
    list.view = rows.to_lists.subscribe([&list](const detail::ViewNews& news) { list.hear(news); });
    list.edited.publish(std::nullopt);
}

RowKey VirtualList::key(Index row) const {
    return expect_rows("key", row, 1, count()) ? state_->key(row) : 0;
}

void VirtualList::set_sections(Callback<Index(Index)> header_of) {
    if (UIKIT_EXPECT(!options().loop && options().columns == 0 && options().cell_size == 0,
                     "VirtualList::set_sections: a grid or a loop cannot have sections")) {
        state_->sections = std::move(header_of);
    }
}

bool VirtualList::is_header(Index row) const {
    return expect_rows("is_header", row, 1, count()) && state_->header_of(row) == row;
}

double VirtualList::offset_of(Index row) const {
    return expect_rows("offset_of", row, 1, count()) ? state_->scroller.y_of(row) : 0;
}

RowRange VirtualList::visible() const {
    return state_->rows_in_view();
}

double VirtualList::content_size() const noexcept {
    return state_->geometry.content_size();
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
