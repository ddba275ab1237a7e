#pragma once

#include <uikit/events/signal.hpp>
#include <uikit/list/detail/generated_keys.hpp>
#include <uikit/list/detail/geometry.hpp>
#include <uikit/list/detail/known_keys.hpp>
#include <uikit/list/detail/rearrangement.hpp>
#include <uikit/list/detail/scroller.hpp>
#include <uikit/list/detail/source_link.hpp>
#include <uikit/list/virtual_list.hpp>

#include <array>
#include <memory_resource>
#include <optional>
#include <vector>

namespace uikit::detail {

/// The parts of a `VirtualList`, and the operations that must keep several of them in step.
/// Arguments were checked by the caller.
class ListState {
public:
    explicit ListState(std::pmr::memory_resource* resource);

    [[nodiscard]] Index count() const noexcept { return geometry.options.count; }
    [[nodiscard]] bool shows_view() const noexcept { return source.active(); }
    [[nodiscard]] bool has_host_keys() const noexcept { return static_cast<bool>(keys.key_of); }
    [[nodiscard]] RowKey key(Index row) const {
        return has_host_keys() ? keys.key_of(row) : generated_keys_.at(row);
    }
    /// The header of the section that `row` is in, or `no_row`.
    [[nodiscard]] Index header_of(Index row) const;
    /// Lines in view and `more` on each side. In a loop they run past the ends.
    [[nodiscard]] RowRange lines_in_view(Index more = 0) const;
    [[nodiscard]] RowRange rows_in_view() const;

    /// Takes every option but the count.
    void configure(const ListOptions& options);
    void set_keys(RowKeys host_keys);
    void measure(Index row, float size);
    /// Any change but `rearranged`, which takes `begin_rearranging` and `end_rearranging`.
    void apply(const RowChange& change);
    void begin_rearranging();
    void end_rearranging(Index new_count);
    /// Remembers the host's keys for `rows`, in case its data changes before it says so.
    void read_keys(RowRange rows);
    void lay_out();
    /// Lets `NearEdge` be published for `edge` once more.
    void ask_again_at(Edge edge) { near_edge_sent_[static_cast<std::size_t>(edge)] = false; }

    std::pmr::memory_resource* memory;
    /// Published last in `VirtualList::advance`. Whatever calls the host from there listens to
    /// this, since a signal stops safely if the host destroys the list.
    Signal<double> advanced;
    Geometry geometry;
    Scroller scroller{geometry};
    Selection selection;
    RowKeys keys;
    KnownKeys known_keys;
    Rearrangement rearrangement;
    SourceLink source{*this};
    Callback<Index(Index)> sections;
    std::pmr::vector<Placement> placements;
    Signal<NearEdge> near_edge;
    Signal<RowChange> changed;
    Signal<std::optional<RowKey>> edited;  // an item that may have no row now; or else any item

private:
    // `place_rows`, `place_cells` and `stick_header` work as if the list were vertical.
    void place_rows(RowRange lines);
    void place_cells(RowRange lines);
    void stick_header(Index end);
    /// The row whose header sticks: the last to have reached the start of the viewport.
    [[nodiscard]] Index top_row() const;
    void forget_far_sizes();
    /// The edge to tell listeners about now, if any.
    std::optional<Edge> take_near_edge();
    void read_keys_in_view();

    GeneratedKeys generated_keys_;
    std::array<bool, 2> near_edge_sent_{};  // by Edge
    Subscription watches_edges_;
};

}  // namespace uikit::detail
