#pragma once

#include <sim_bridge/timeline/timeline.hpp>
#include <uikit/core/callback.hpp>
#include <uikit/core/result.hpp>

#include <memory>
#include <string_view>

// Threads: the one that runs ImGui, which must also own what is shown.

namespace sim_bridge {

/// Dear ImGui panels for any sim's timeline. Each draws into the current window and fills what is
/// left of it, so a game lays them out as it likes. They move the playhead, but never change a tick
/// of the history.
class Inspector {
public:
    /// From a panel's English text to the UTF-8 text to show, or null to keep the English. `{0}`,
    /// `{1}` and `{2}` stand for values; all else is shown as it is. It is asked each time that a
    /// text is drawn, and its answer is copied at once.
    using Translate = uikit::Callback<const char*(const char* english)>;

    /// The timeline must outlive it.
    explicit Inspector(AnyTimeline& timeline, Translate translate = {});
    Inspector(Inspector&&) noexcept;
    Inspector& operator=(Inspector&&) noexcept;
    ~Inspector();

    /// All of the panels below.
    void draw();
    /// The same, with the game's own tabs: `more_tabs` calls `ImGui::BeginTabItem` for each.
    void draw_with(uikit::CallbackRef<void()> more_tabs);

    /// Play, step, speed, and a scrubber with event marks. It takes only the height that it needs.
    void draw_timeline();
    /// Any map or list of records in the state as a table, with search and sort.
    void draw_entities();
    /// The selection's fields, with this tick's changes highlighted, and when one last changed.
    void draw_fields();
    void draw_plots();
    void draw_breakpoints();
    /// Two ticks, or this run and a replay file.
    void draw_diff();
    /// Forks at this tick, with other fields or commands, and compares the outcomes.
    void draw_what_if();

    /// The path whose fields are shown, such as `units[3:1]`. Empty for the whole state.
    [[nodiscard]] std::string_view selection() const noexcept;
    void select(std::string_view path);
    /// Plots the number at a path over the whole history.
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
