#pragma once

#include <sim_bridge/timeline/timeline.hpp>
#include <uikit/core/callback.hpp>
#include <uikit/core/result.hpp>
#include <uikit/text/translator.hpp>

#include <memory>
#include <string_view>

// Threads: use an inspector only on the thread that runs ImGui, which must also own the timeline.

namespace sim_bridge {

/// Dear ImGui panels for any sim's timeline. Each draws into the current window and fills what is
/// left of it, so a game lays them out as it likes. They move the playhead, but never change a tick
/// of the history.
class Inspector {
public:
    /// The timeline must outlive the inspector. `tr` translates the panels' own texts.
    explicit Inspector(AnyTimeline& timeline, uikit::Translator tr = {});
    Inspector(Inspector&&) noexcept;
    Inspector& operator=(Inspector&&) noexcept;
    ~Inspector();

    /// Changes the language. The open tab, the selection and all results stay.
    void set_translator(uikit::Translator tr) noexcept;

    /// Draws all of the panels below.
    void draw();
    /// Draws all panels and the game's own tabs: `more_tabs` calls `ImGui::BeginTabItem` for each.
    void draw_with(uikit::CallbackRef<void()> more_tabs);

    /// Play, step, speed, and a scrubber with event marks. It takes only the height that it needs.
    void draw_timeline();
    /// Any map or list of records in the state as a table, with search and sort.
    void draw_entities();
    /// The selection's fields, with this tick's changes highlighted, and when one last changed.
    void draw_fields();
    /// Each plotted number over the whole history.
    void draw_plots();
    /// The conditions that pause the timeline, and a box to add one.
    void draw_breakpoints();
    /// The fields that differ between two ticks, or between this run and a replay file.
    void draw_diff();
    /// Forks at this tick, with other fields or commands, and compares the outcomes.
    void draw_what_if();

    /// The path whose fields are shown, such as `units[3:1]`. Empty for the whole state.
    [[nodiscard]] std::string_view selection() const noexcept;
    void select(std::string_view path);
    /// Plots the number at a path over the whole history. A path that the state's types rule out is
    /// a mistake, and plots nothing.
    void plot(std::string_view path);
    /// Pauses at each played tick at which a condition starts to hold, drawn or not. A condition is
    /// `PATH changes` or `PATH OP VALUE`, with OP one of `== != < <= > >=`. `[*]` in the path
    /// stands for every row: `units[*].health < 10`.
    uikit::Result<> break_when(std::string_view condition);

    /// Whether a panel drawn last frame has work left, so that a game which sleeps between inputs
    /// should draw again.
    [[nodiscard]] bool busy() const noexcept;

private:
    struct Panels;
    std::unique_ptr<Panels> panels_;
};

}  // namespace sim_bridge
