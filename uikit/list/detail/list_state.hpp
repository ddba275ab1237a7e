#pragma once

#include <uikit/events/signal.hpp>
#include <uikit/list/detail/geometry.hpp>
#include <uikit/list/detail/own_keys.hpp>
#include <uikit/list/detail/rearrangement.hpp>
#include <uikit/list/detail/scroller.hpp>
#include <uikit/list/virtual_list.hpp>

#include <array>
#include <memory_resource>
#include <optional>
#include <vector>

namespace uikit::detail {

struct ViewNews;

/// The parts of a `VirtualList`, and the operations that must keep several of them in step.
/// Arguments were checked by the caller.
class ListState {
public:
    explicit ListState(std::pmr::memory_resource* resource);

    [[nodiscard]] Index count() const noexcept { return geometry.options.count; }
    [[nodiscard]] bool shows_view() const noexcept { return view && view->active(); }
    [[nodiscard]] bool has_host_keys() const noexcept { return static_cast<bool>(keys.key_of); }
    [[nodiscard]] RowKey key(Index row) const {
        return has_host_keys() ? host_key(row) : own_keys_.at(row);
    }
    /// The header of the section that `row` is in, or `no_row`.
    [[nodiscard]] Index header_of(Index row) const;
    /// Lines in view and `more` on each side. In a loop they run past the ends.
    [[nodiscard]] RowRange lines_in_view(Index more = 0) const;
    [[nodiscard]] RowRange rows_in_view() const;

    /// All but the count.
    void configure(const ListOptions& options);
    void set_keys(RowKeys host_keys);
    void measure(Index row, float size);
    /// Any change but `rearranged`, which takes the next two calls.
    void apply(const RowChange& change);
    void begin_rearranging();
    void end_rearranging(Index new_count);
    void hear(const ViewNews& news);
    void lay_out();
    /// The edge to tell listeners about now, if any.
    std::optional<Edge> take_near_edge();

    std::pmr::memory_resource* memory;
    Geometry geometry;
    Scroller scroller{geometry};
    Selection selection;
    RowKeys keys;
    std::optional<Subscription> view;  // of the SortedView that `keys` reads, if it does
    Callback<Index(Index)> sections;
    std::pmr::vector<Placement> placements;
    Signal<NearEdge> near_edge;
    Signal<RowChange> changed;
    Signal<std::optional<RowKey>> edited;  // an item that may have no row now; or else any item

private:
    [[nodiscard]] RowKey host_key(Index row) const;
    /// These three lay out a vertical list, which `lay_out` turns if it must.
    void place_rows(RowRange lines);
    void place_cells(RowRange lines);
    void stick_header(Index end);
    /// The row whose header sticks: the last to have reached the start of the viewport.
    [[nodiscard]] Index top_row() const;
    void forget_far_sizes();
    void reselect_returning(RowRange rows);

    OwnKeys own_keys_;
    Rearrangement rearrangement_;
    std::array<bool, 2> told_near_{};  // by Edge
};

}  // namespace uikit::detail
