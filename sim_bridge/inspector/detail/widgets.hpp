#pragma once

#include <sim_bridge/inspector/detail/panel_context.hpp>
#include <sim_bridge/state/diff.hpp>
#include <uikit/imgui/panel_parts.hpp>

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace sim_bridge::detail {

namespace imgui = uikit::imgui;
using namespace uikit::imgui::detail;  // NOLINT(google-build-using-namespace): the panel parts

inline const ImVec4 link_color{0.36F, 0.62F, 0.95F, 1};

/// One of an endless row of colours, in which neighbours differ most.
ImVec4 nth_color(std::size_t number);
/// A colour of the style, made more transparent.
ImU32 faded(ImVec4 color, float alpha);
/// The least of 1, 2, 5, 10, 20 and so on, or of their tenths, that is at least `least`.
double round_step(double least);

/// Draws text at a place in the window, as no item.
void paint_text(ImVec2 at, ImVec4 color, std::string_view text);
/// Draws text that leads somewhere, and returns whether the mouse is on it. It takes no click
/// itself, so it can lie on a row that does.
bool draw_link(std::string_view text);
/// Adds a selectable line with no text, and leaves the cursor at its start for what is drawn on it.
bool begin_clickable_line(bool selected = false);

/// Calls `draw_row` for those of `count` rows that are in view, each under its own ImGui id. The
/// rows are of one `height`, which is measured unless it is given.
void draw_rows_in_view(std::size_t count, uikit::CallbackRef<void(std::size_t)> draw_row,
                       float height = -1);

/// Shows wrapped text at the mouse, whatever item that is on.
void show_tooltip(std::string_view text);
/// How many seconds so many ticks take, to a hundredth.
std::string seconds_text(const Replay& replay, Tick ticks);

/// Makes the next item fill the line, but for a button after it.
void leave_room_for(std::string_view button);
/// Whether Enter has just ended the typing in the last item.
bool was_entered();
/// Draws nothing for an empty message.
void draw_problem(std::string_view message);
void draw_hint(std::string_view message);
/// A box for a tick, after a label that continues the line if there is room.
void input_tick(const uikit::Translation& label, Tick& tick, Tick lowest, Tick highest,
                bool continues_line = true);
/// A difference's path, in names if it has any.
std::string_view place_of(const Difference& difference);
/// A table that fills the window. A click chooses the field.
void draw_differences(PanelContext& context, std::span<const Difference> differences,
                      std::string_view left_title, std::string_view right_title);

}  // namespace sim_bridge::detail
