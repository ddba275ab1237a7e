#pragma once

#include <sim_bridge/inspector/detail/panel_context.hpp>
#include <sim_bridge/state/diff.hpp>
#include <uikit/imgui/panel_parts.hpp>

#include <span>
#include <string_view>

namespace sim_bridge::detail {

namespace imgui = uikit::imgui;
using namespace uikit::imgui::detail;  // NOLINT(google-build-using-namespace): the panel parts

/// Makes the next item fill the line, but for a button after it.
void leave_room_for(std::string_view button);
/// Draws nothing for an empty message.
void draw_problem(std::string_view message);
void draw_hint(std::string_view message);
/// A box for a tick, after a label that continues the line if there is room.
void input_tick(const uikit::Translation& label, Tick& tick, Tick lowest, Tick highest,
                bool continues_line = true);
/// A table that fills the window. A click chooses the field.
void draw_differences(PanelContext& context, std::span<const Difference> differences,
                      std::string_view left_title, std::string_view right_title);

/// A full-width strip along which the history runs, for scrubbing.
class TickAxis {
public:
    /// Adds the strip as an item, and seeks while it is dragged.
    TickAxis(PanelContext& context, float height);

    [[nodiscard]] float x_of(Tick tick) const;
    [[nodiscard]] Tick tick_at_mouse() const;
    void draw_playhead() const;

    ImVec2 min;
    ImVec2 max;
    bool hovered = false;

private:
    const AnyTimeline& timeline_;
    Tick first_;
    Tick span_;
};

}  // namespace sim_bridge::detail
