#pragma once

#include <sim_bridge/timeline/compare.hpp>
#include <sim_bridge/timeline/timeline.hpp>
#include <uikit/core/callback.hpp>
#include <uikit/core/result.hpp>
#include <uikit/text/translator.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

// Threads: use an inspector only on the thread that runs ImGui, which must also own the timeline.

namespace sim_bridge {

/// Dear ImGui panels for any sim's timeline, or for a recording's. Each draws into the current
/// window and fills what is left of it, so a game lays them out as it likes. They move the
/// playhead, but never change a tick of the history.
class Inspector {
public:
    /// The inspector shares the timeline's match, and keeps it alive. `tr` translates the panels'
    /// own texts.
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

    /// Play, step and speed, then lanes for the selected entity and for each kind of event. It
    /// takes only the height that it needs.
    void draw_timeline();
    /// The entities that have a declared position, in their teams' colours.
    void draw_world();
    /// Any map or list of records in the state as a table, with search and sort.
    void draw_entities();
    /// The log of events, notes and commands.
    void draw_events();
    /// The selection's fields, with this tick's changes highlighted, and when one last changed.
    void draw_fields();
    /// Each plotted number over the whole history.
    void draw_plots();
    /// The conditions that pause the timeline, and a box to add one.
    void draw_breakpoints();
    /// The fields that differ between two ticks, or between this run and another.
    void draw_diff();
    /// Forks at this tick, with other fields, commands or rules, and compares the outcomes. Only
    /// this panel needs a sim.
    void draw_what_if();

    /// The path of what every panel is about, such as `units[3:1]`. Empty for the whole state, and
    /// while the selected entity is missing from a list.
    [[nodiscard]] std::string_view selection() const;
    /// Selects by a path, in which a row may go by its name: `units[Shaman 20]`.
    void select(std::string_view path);
    /// The selection as the game's own view knows it: the id of an entity of a table that
    /// `Names::entities` declared, alive or not. Empty while something else is selected.
    [[nodiscard]] std::optional<std::uint64_t> selected_entity(std::string_view table) const;
    /// Selects an entity by its id. A table that was not declared is a mistake, and does nothing.
    void select_entity(std::string_view table, std::uint64_t id);
    /// Plots the number at a path over the whole history. A path that the state's types rule out is
    /// a mistake, and plots nothing.
    void plot(std::string_view path);
    /// Pauses at each played tick at which a condition starts to hold, drawn or not. A condition is
    /// `PATH changes` or `PATH OP VALUE`, with OP one of `== != < <= > >=`. `[*]` in the path
    /// stands for every row, and names stand for numbers: `units[*].type == Shaman`.
    uikit::Result<> break_when(std::string_view condition);

    /// Shows another run beside this one, and pauses where they first differ, now or once they have
    /// grown that far. The other's playhead is left alone. The titles head the two sides.
    void compare_with(const AnyTimeline& other, std::string_view this_title = {},
                      std::string_view other_title = {});
    /// How the two runs differ, or null while there is only one. Valid until the next draw.
    [[nodiscard]] const Comparison* comparison() const noexcept;

    /// Whether a panel drawn last frame has work left, so that a game which sleeps between inputs
    /// should draw again.
    [[nodiscard]] bool busy() const noexcept;

private:
    struct Panels;
    std::unique_ptr<Panels> panels_;
};

}  // namespace sim_bridge
