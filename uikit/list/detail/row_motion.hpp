#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/list/detail/geometry.hpp>
#include <uikit/list/detail/scroller.hpp>
#include <uikit/list/placement.hpp>

#include <memory_resource>
#include <vector>

namespace uikit::detail {

/// Rows that arrive, leave and move. An edit takes effect at once, and this only says where to draw
/// the rows meanwhile: it notes where those on screen were, and lets the difference run down to 0.
/// So every call costs the rows on screen, however many rows changed.
///
/// A `window` is the rows that the list lays out at rest. All works as if the list were vertical.
class RowMotion {
public:
    RowMotion(const Geometry& geometry, const Scroller& scroller, std::pmr::memory_resource* memory)
        : geometry_(geometry), scroller_(scroller), tracks_(memory), gathered_(memory) {}

    [[nodiscard]] bool enabled() const noexcept {
        return geometry_.options.motion_seconds > 0 && !geometry_.options.loop;
    }
    [[nodiscard]] bool running() const noexcept;
    /// Whether `row` is arriving or sliding.
    [[nodiscard]] bool animates(Index row) const noexcept;

    /// Any number of edits go between `begin_edits` and `end_edits`, with no scrolling.
    void begin_edits(RowRange window);
    void follow(const RowChange& change);
    void end_edits(RowRange window);
    /// Slides a row to its place, from where the player let go of it.
    void put_down(const Placement& held, RowRange window);
    void clear() noexcept;

    void advance(double seconds, CallbackRef<RowKey(Index)> key_of);
    void lay_out(RowRange window, CallbackRef<RowKey(Index)> key_of,
                 std::pmr::vector<Placement>& placements);

private:
    /// One row on screen.
    struct Track {
        Placement rest;  // its row is `no_row` while it leaves
        float from_x = 0;
        float from_y = 0;  // where its slide began, from `rest`
        double slide = 1;  // how far along that is
        double presence = 1;
        bool fresh = false;   // the last `gather` made this track
        bool lifted = false;  // it was held, and is drawn over the others until it is down

        [[nodiscard]] bool leaving() const { return rest.row == no_row; }
        [[nodiscard]] bool running() const { return leaving() || slide < 1 || presence < 1; }
        [[nodiscard]] Placement drawn() const;
        void slide_from(const Placement& was);
    };

    /// Makes the first tracks those of `window`, in order, and keeps the others that are running.
    void gather(RowRange window);
    void follow_scrolling();
    void mark_position(RowRange window);
    /// Starts the rows that the edits brought into `window`.
    void bring_in(RowRange window);
    /// Reads the rows' keys. A row that has the key of a leaving one carries on from it.
    void match_keys(CallbackRef<RowKey(Index)> key_of);

    const Geometry& geometry_;
    const Scroller& scroller_;
    std::pmr::vector<Track> tracks_;
    std::pmr::vector<Track> gathered_;  // scratch
    bool shown_ = false;
    bool editing_ = false;

    // A row and where it was, from which to tell how far the list has scrolled.
    Index mark_ = no_row;
    double mark_y_ = 0;

    // The window of `begin_edits` as it grows and shrinks, and the span that it had on screen.
    RowRange edited_;
    double top_ = 0;
    double bottom_ = 0;
};

}  // namespace uikit::detail
