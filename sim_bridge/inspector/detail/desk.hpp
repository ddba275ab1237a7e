#pragma once

#include <sim_bridge/inspector/detail/wording.hpp>
#include <sim_bridge/state/diff.hpp>
#include <sim_bridge/timeline/timeline.hpp>

#include <imgui.h>

#include <span>
#include <string>
#include <string_view>

namespace sim_bridge::detail {

enum class Tool { none, plots, breakpoints };

/// What the panels share.
struct Desk {
    AnyTimeline& timeline;
    Wording say;
    std::string selection{};
    std::string field{};
    /// Why a breakpoint paused, and at which tick.
    Phrase stop_reason{};
    Tick stop_tick = -1;
    Tool wanted = Tool::none;
    int busy_frame = -1;

    /// Chooses a field, and selects the entity that it belongs to.
    void show(std::string_view path);
    void pause_at(Tick tick);
    /// How many ticks a panel may re-simulate this frame. Asking marks the inspector as busy.
    Tick take_work();
};

inline const ImVec4 changed_color{1.0F, 0.78F, 0.25F, 1};
inline const ImVec4 problem_color{1.0F, 0.45F, 0.40F, 1};

inline float ems(float count) {
    return ImGui::GetFontSize() * count;
}
/// Continues the line if `width` more fits on it.
void same_line_if_fits(float width);
float button_width(const uikit::imgui::Label& label);
/// Makes the next item fill the line, but for a button after it.
void leave_room_for(const uikit::imgui::Label& button);
/// A button on the same line if there is room, else on the next.
bool next_button(const uikit::imgui::Label& label);
/// Likewise for text.
void next_text(std::string_view text, ImGuiCol color = ImGuiCol_Text);
/// Wrapped. Nothing if it is empty.
void draw_problem(std::string_view message);
void draw_hint(std::string_view message);
/// A labelled box, on the same line if `continues` and there is room.
bool input_tick(Desk& desk, const char* english, Tick& tick, Tick lowest, Tick highest,
                bool continues = true);
/// A table that fills the window. A click shows the field.
void draw_differences(Desk& desk, std::span<const Difference> differences, const Phrase& left,
                      const Phrase& right);

/// A full-width strip along which the history runs, for scrubbing.
class TickAxis {
public:
    /// Adds the strip as an item, and seeks while it is dragged.
    TickAxis(Desk& desk, float height);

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
