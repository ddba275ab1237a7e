#pragma once

#include <sim_bridge/inspector/detail/widgets.hpp>

namespace sim_bridge::detail {

/// The ticks in view, laid along the screen from `left` to `right` for one frame. Every axis shows
/// the same ticks.
class TickAxis {
public:
    TickAxis(PanelContext& context, float left, float right);

    /// The first and last ticks that are at least partly in view.
    [[nodiscard]] Tick first() const;
    [[nodiscard]] Tick last() const;
    /// The middle of a tick's width. What lies far outside the view is brought near it.
    [[nodiscard]] float x_of(Tick tick) const { return x_at(static_cast<double>(tick)); }
    [[nodiscard]] float start_of(Tick tick) const { return x_at(static_cast<double>(tick) - 0.5); }
    /// The nearest tick of the history.
    [[nodiscard]] Tick tick_at(float x) const;
    [[nodiscard]] Tick tick_at_mouse() const { return tick_at(ImGui::GetIO().MousePos.x); }

    /// Adds an item of that height along the axis, and returns whether the mouse is on it. The left
    /// button scrubs, the others pan, and Ctrl with the wheel zooms. So does the wheel alone if
    /// `wheel_is_free`. While it has the focus, left and right scrub, and `imgui::steering` pans
    /// and zooms.
    bool add_strip(float height, bool wheel_is_free = false);
    /// Numbers the ticks, in a line of text at `top`.
    void draw_numbers(float top) const;
    /// A faint line under each number.
    void draw_grid(float top, float bottom) const;
    /// The playhead, and a line over the ticks from which two runs differ.
    void draw_playhead(float top, float bottom) const;

    const float left;
    const float right;

private:
    [[nodiscard]] float x_at(double tick) const;
    void each_round_tick(uikit::CallbackRef<void(Tick)> visit) const;
    void scrub_by_keys();
    void pan(float pixels);
    void zoom(float notches, float fixed_x);
    void show(double first, double width);

    PanelContext& context_;
    TickSpan whole_;
    TickSpan span_;
};

}  // namespace sim_bridge::detail
