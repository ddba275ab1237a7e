#pragma once

#include <uikit/list/rows.hpp>

#include <cstdint>

// Threads: these types are plain values, which any thread may use.

namespace uikit {

/// What a row is doing on screen. Rows arrive, leave and move only in a list that has
/// `ListOptions::motion_seconds`.
enum class RowPhase : std::uint8_t {
    resting,
    arriving,  ///< The row was inserted, or a sort or a filter brought it into view.
    leaving,   ///< The row was removed, or a sort or a filter took it out of view.
    moving,    ///< The row is sliding to its new place.
    held,      ///< The player is dragging the row. Draw it over the others.
};

/// Where to draw one row in this frame, in pixels from the viewport's top left corner. Sliding and
/// overscroll are already in `x` and `y`.
struct Placement {
    Index row = 0;  ///< `no_row` while the row is leaving: only `key` names it then.
    float x = 0;
    float y = 0;
    float width = 0;
    float height = 0;
    bool sticky = false;  ///< The section header that stays in view, over the rows.
    RowPhase phase = RowPhase::resting;
    float progress = 1;   ///< How far along `phase` is: from 0 to 1, evenly in time.
    RowKey key = no_key;  ///< The row's key, in a list that has `ListOptions::motion_seconds`.

    /// How much of the row is there, from 0 to 1: its opacity, or its scale.
    [[nodiscard]] constexpr float presence() const noexcept {
        if (phase == RowPhase::leaving) return 1 - progress;
        return phase == RowPhase::arriving ? progress : 1;
    }
    friend constexpr bool operator==(const Placement&, const Placement&) = default;
};

}  // namespace uikit
