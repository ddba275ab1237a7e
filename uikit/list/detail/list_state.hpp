#pragma once

#include <uikit/events/signal.hpp>
#include <uikit/list/detail/generated_keys.hpp>
#include <uikit/list/detail/geometry.hpp>
#include <uikit/list/detail/known_keys.hpp>
#include <uikit/list/detail/rearrangement.hpp>
#include <uikit/list/detail/row_drag.hpp>
#include <uikit/list/detail/row_motion.hpp>
#include <uikit/list/detail/scroller.hpp>
#include <uikit/list/detail/source_link.hpp>
#include <uikit/list/virtual_list.hpp>

#include <array>
#include <memory_resource>
#include <optional>
#include <tuple>
#include <vector>

namespace uikit::detail {

/// The parts of a `VirtualList`, and the operations that must keep several of them in step.
/// Arguments were checked by the caller.
///
/// Edits that follow one another count as one: the position is brought within the rows, and the
/// host is asked about headers, only by the `settle` that comes before the next look at the layout.
class ListState {
public:
    explicit ListState(std::pmr::memory_resource* resource);

    [[nodiscard]] Index count() const noexcept { return geometry.options.count; }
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
    void set_sections(Callback<Index(Index)> header_of);
    void measure(Index row, float size);
    /// Any change but `rearranged`, which takes `begin_rearranging` and `end_rearranging`.
    void apply(const RowChange& change);
    void begin_rearranging();
    void end_rearranging(Index new_count);
    /// Remembers the host's keys for `rows`, in case its data changes before it says so.
    void read_keys(RowRange rows);
    void settle() {
        if (edits_pending_) end_edits();
    }
    void lay_out();
    [[nodiscard]] Index row_at(float x, float y);
    /// Publishes `RowDragged` if the row that `drag` holds has come over another place.
    void offer_held_row();
    /// Lets go of the row that `drag` holds.
    void put_down();
    template <class Event>
    void publish(const Event& event) {
        std::get<Signal<Event>>(signals).publish(event);
    }
    /// Lets `NearEdge` be published for `edge` once more.
    void ask_again_at(Edge edge) { near_edge_sent_[static_cast<std::size_t>(edge)] = false; }

    std::pmr::memory_resource* memory;
    /// Published last in `VirtualList::advance`. Whatever calls the host from there listens to
    /// this, since a signal stops safely if the host destroys the list.
    Signal<double> advanced;
    Geometry geometry;
    Selection selection;
    Scroller scroller{geometry, selection};
    RowMotion motion{geometry, scroller, memory};
    RowDrag drag{geometry, scroller};
    RowKeys keys;
    KnownKeys known_keys;
    Rearrangement rearrangement;
    SourceLink source{*this};
    Callback<Index(Index)> sections;
    std::pmr::vector<Placement> placements;
    ListSignals signals{memory, memory, memory, memory};
    Signal<RowChange> changed;
    Signal<std::optional<RowKey>> edited;  // an item that may have no row now; or else any item
    /// Where the last arrow key left the focus, and the column that it is trying to keep to.
    struct {
        Index row = no_row;
        Index column = 0;
    } navigated;

private:
    void begin_edit();
    void end_edits();
    /// Moves the anchor across `change`, before the geometry has it.
    void keep_place(const RowChange& change);
    [[nodiscard]] bool closes_stuck_section(const RowChange& change) const;
    /// How many rows at the start are not content, for `change`. The first counts as one if a whole
    /// view of rows arrives under it, unless it can be a node that the player has opened.
    [[nodiscard]] Index loading_rows_above(const RowChange& change) const;
    /// Whether `geometry.headers` must know the headers: only if they change the layout.
    [[nodiscard]] bool indexes_headers() const noexcept;
    void read_headers_again();

    // In list_layout.cpp.
    [[nodiscard]] RowRange lines_to_lay_out() const;
    [[nodiscard]] RowRange rows_to_lay_out() const;
    void place(std::pmr::vector<Placement>& out);
    void place_rows(RowRange lines, std::pmr::vector<Placement>& out) const;
    void place_cells(RowRange lines, std::pmr::vector<Placement>& out) const;
    void stick_header(Index end_line, std::pmr::vector<Placement>& out) const;
    /// The header of the last row to have reached the start of the viewport, or `no_row`.
    [[nodiscard]] Index header_at_top() const;
    /// Reads the headers again if those in view have changed with no word from the host.
    void check_headers();

    void forget_far_sizes();
    /// The edge to tell listeners about now, if any.
    std::optional<Edge> take_near_edge();
    void read_keys_in_view();

    GeneratedKeys generated_keys_;
    bool edits_pending_ = false;
    Index stuck_header_ = no_row;  // in the last layout
    std::pmr::vector<Placement> hit_places_{memory};
    std::array<bool, 2> near_edge_sent_{};  // by Edge
    Subscription watches_drag_;
    Subscription watches_edges_;
};

}  // namespace uikit::detail
