#pragma once

#include <uikit/list/detail/geometry.hpp>
#include <uikit/list/detail/scroller.hpp>
#include <uikit/list/placement.hpp>

namespace uikit::detail {

/// The row that the player is dragging to another place. It changes no row itself: it says where
/// the row belongs, and follows it when the host has moved it. All works as if the list were
/// vertical.
class RowDrag {
public:
    struct Pointer {
        float x = 0;
        float y = 0;
    };

    RowDrag(const Geometry& geometry, Scroller& scroller)
        : geometry_(geometry), scroller_(scroller) {}

    /// The held row, or `no_row`. Only `grab` and `follow` may be called without one.
    [[nodiscard]] Index row() const noexcept { return row_; }
    [[nodiscard]] RowKey key() const noexcept { return key_; }
    /// Where the row was picked up.
    [[nodiscard]] Index origin() const noexcept;
    /// Under the pointer, but within the viewport.
    [[nodiscard]] Placement placement() const;

    void grab(Index row, RowKey key, Pointer pointer);
    void carry(Pointer pointer) noexcept { pointer_ = pointer; }
    /// Any change but `rearranged`, after which the list says where the row is with `set_row`.
    void follow(const RowChange& change) noexcept;
    void set_row(Index row) noexcept { row_ = row; }
    void let_go() noexcept { row_ = no_row; }

    void scroll_near_edges(double seconds);
    /// The place that the row has been dragged to, once for each; otherwise `no_row`.
    [[nodiscard]] Index take_destination();

private:
    [[nodiscard]] Index destination() const;

    const Geometry& geometry_;
    Scroller& scroller_;
    Index row_ = no_row;
    RowKey key_ = no_key;
    Index origin_ = no_row;
    Index asked_ = no_row;
    Pointer pointer_;
    Pointer grip_;  // from the row's corner
    float grabbed_at_ = 0;
};

}  // namespace uikit::detail
