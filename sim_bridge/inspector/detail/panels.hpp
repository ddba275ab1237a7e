#pragma once

#include <sim_bridge/inspector/detail/condition.hpp>
#include <sim_bridge/inspector/detail/entity_lanes.hpp>
#include <sim_bridge/inspector/detail/entity_rows.hpp>
#include <sim_bridge/inspector/detail/event_log.hpp>
#include <sim_bridge/inspector/detail/field_editor.hpp>
#include <sim_bridge/inspector/detail/field_tree.hpp>
#include <sim_bridge/inspector/detail/series.hpp>
#include <sim_bridge/inspector/detail/tick_axis.hpp>
#include <sim_bridge/inspector/detail/widgets.hpp>

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

// The inspector's panels. Each is defined in a file of its own name.
namespace sim_bridge::detail {

class Panel {
public:
    explicit Panel(PanelContext& context) : context_(context) {}

protected:
    PanelContext& context_;
    const uikit::Translator& tr_ = context_.tr;
};

class LanesPanel : public Panel {
public:
    using Panel::Panel;
    /// Takes the rest of the window, or else the height of its lanes.
    void draw(bool fills_window);
    void gather_marks();
    /// Pauses at the nearest tick that has an event of a kind that is shown.
    void go_to_mark(bool forwards);

private:
    struct Line {
        const TickAxis& axis;
        ImVec2 corner;
        bool hovered = false;
    };

    void draw_ruler(TickAxis& axis);
    void draw_lanes(TickAxis& axis, std::size_t count);
    static void draw_label(const Line& line, std::string_view label, ImVec4 color,
                           std::string_view now);
    void label_track(const Line& line, const LaneTrack& track, bool continues_lane);
    void draw_bars(const Line& line, const LaneTrack& track);
    void explain_bar(const TickAxis& axis, const LaneTrack& track);
    void draw_marks(const Line& line, std::size_t kind);

    EntityLanes lanes_;
    std::array<std::vector<Tick>, 64> marked_ticks_;  // by kind of event
    std::uint64_t seen_kinds_ = 0;
    Tick ungathered_ = 0;
    std::uint64_t revision_ = 0;
};

class TransportPanel : public Panel {
public:
    TransportPanel(PanelContext& context, LanesPanel& lanes) : Panel(context), lanes_(lanes) {}
    void draw();

private:
    void draw_buttons();
    void draw_mark_choice();
    void draw_status() const;
    void draw_first_difference();
    void draw_divergence(const Divergence& divergence) const;

    LanesPanel& lanes_;
};

class WorldPanel : public Panel {
public:
    using Panel::Panel;
    /// Whether any entity has had a position so far.
    bool has_picture();
    void draw();

private:
    using Point = EntityRow::Position;
    struct Bounds {
        Point low;
        Point high;
    };
    struct Camera {
        Point center;
        double scale = 1;  ///< Pixels for each unit of the world.
    };
    struct Dot {
        Point at;
        EntityRef entity;
        ImU32 color = 0;
        bool is_main = false;  ///< It is of the first table that has positions.
    };
    struct InView {
        const Dot* dot;
        ImVec2 at;
    };
    struct Team {
        std::string bytes;
        std::string name;
        ImU32 color = 0;
    };
    struct Caption {
        ImVec4 box;
        const InView* of;
    };
    struct Lens;

    void gather();
    void gather(const Namer& namer, std::vector<Dot>& dots);
    ImU32 color_of_team(const Namer& namer, const Value& team);
    [[nodiscard]] Camera fitting_camera(ImVec2 size) const;
    void draw_picture(std::size_t side, ImVec2 size);
    void steer(Lens& lens, const Namer& namer);
    static void paint_grid(const Lens& lens);
    /// Returns the radius of a main dot.
    float paint_dots(const Lens& lens);
    void paint_captions(const Lens& lens, const Namer& namer, float radius);
    static ImVec4 caption_box(const Lens& lens, ImVec2 at, float radius, std::string_view name);
    void paint_highlights(const Lens& lens, const Namer& namer, float radius);
    [[nodiscard]] const InView* pointed_at(float radius) const;
    void pick(const Namer& namer, float radius);

    std::array<std::vector<Dot>, 2> dots_;  // of the inspected run, and of the other
    std::uint64_t look_ = 0;
    std::uint64_t revision_ = 0;
    std::string main_table_;
    std::vector<Team> teams_;
    std::optional<Bounds> seen_;
    std::optional<Camera> camera_;  // empty until the user steers
    EntityRef revealed_;
    bool dragged_ = false;

    std::vector<InView> in_view_;
    std::vector<bool> taken_cells_;
    std::vector<ImVec4> covered_;
    std::vector<Caption> captions_;
};

class EntityPanel : public Panel {
public:
    using Panel::Panel;
    void draw();

private:
    void read_tables();
    void show_table(std::size_t table);
    void search();
    void follow_selection();
    void update_rows();
    void draw_table_choice();
    void measure_columns(const TableLayout& layout);
    void draw_table(const TableLayout& layout);
    void take_order(const TableLayout& layout);
    void scroll_to_selection() const;
    void draw_row(const TableLayout& layout, const Part& row);

    std::uint64_t revision_ = 0;
    std::vector<TableLayout> tables_;
    std::size_t table_ = 0;
    std::vector<float> widths_;
    bool sort_is_known_ = false;
    std::string query_;
    std::string problem_;
    EntityRows rows_;
    std::uint64_t look_ = 0;  // of the state that `rows_` points into
    std::size_t row_count_ = 0;
    FieldRef followed_;
    bool reveals_selection_ = false;
    std::string path_;
    std::string text_;
};

class EventPanel : public Panel {
public:
    using Panel::Panel;
    void draw();

private:
    struct Filter {
        std::uint64_t log_revision = 0;
        std::uint64_t hidden_kinds = 0;
        EntityRef entity;

        friend bool operator==(const Filter&, const Filter&) = default;
    };

    void filter_lines(bool retyped);
    [[nodiscard]] bool passes(const LogLine& line) const;
    void scroll_to_playhead();
    void draw_lines();
    /// Returns the entity whose name the mouse is on.
    [[nodiscard]] EntityRef draw_line(const LogLine& line, float tick_width) const;

    EventLog log_;
    std::string typed_;
    uikit::SearchQuery query_;
    bool only_selection_ = false;
    Filter filter_;
    std::vector<std::size_t> shown_;
    std::size_t filtered_ = 0;
    Tick scrolled_to_ = -1;
};

class PlotPanel : public Panel {
public:
    using Panel::Panel;
    void add(std::string_view path);
    void add(const FieldRef& field);
    void draw();

private:
    struct Plot {
        FieldRef field;
        std::array<Series, 2> runs{};  ///< The inspected one, and the other.
        std::array<Tick, 2> unread{};
    };

    void catch_up();
    void catch_up(std::size_t run, const AnyTimeline& timeline);
    void draw_heading(const Plot& plot);
    void draw_plot(const Plot& plot);

    std::vector<Plot> plots_;
    std::uint64_t revision_ = 0;
};

class BreakpointPanel : public Panel {
public:
    explicit BreakpointPanel(PanelContext& context);
    uikit::Result<> add(std::string_view text);
    void add(std::string text, Condition condition);
    void draw();

private:
    struct Breakpoint {
        std::string text;
        Condition condition;
        bool enabled = true;
    };

    void check(const Stepped& step);
    void draw_examples();

    std::vector<Breakpoint> breakpoints_;
    std::string typed_;
    std::string problem_;
    std::vector<std::string> examples_;
    std::uint64_t revision_ = 0;
    uikit::Subscription steps_;
};

class FieldsPanel : public Panel {
public:
    FieldsPanel(PanelContext& context, PlotPanel& plots, BreakpointPanel& breakpoints)
        : Panel(context), plots_(plots), breakpoints_(breakpoints), tree_(context) {}
    void draw();

private:
    /// A search for a field's last change, which goes back a little each frame.
    struct Search {
        FieldRef field;
        std::uint64_t revision = 0;
        Tick end = 0;     ///< The field does not change at this tick or a later one.
        Tick length = 8;  ///< Of the stretch before `end` that is being read.
        std::optional<Tick> next{};
        std::optional<std::string> bytes{};  ///< Of the value before `next`.
        std::string text{};                  ///< That value in words.
        std::optional<Tick> found{};
        Phrase change{};  ///< At `found`.
        std::optional<Phrase> answer{};
    };

    void draw_title();
    void find_values();
    void draw_chosen_field();
    void draw_search();
    void continue_search();

    PlotPanel& plots_;
    BreakpointPanel& breakpoints_;
    FieldTree tree_;
    // The selection's value, and the one that it is compared with, at one look.
    FieldRef found_;
    std::uint64_t look_ = 0;
    std::string shown_path_;
    Value value_;
    Value counterpart_;
    std::optional<Search> search_;
    float footer_height_ = 0;
};

/// What `Divergence::message` tells, without its fields, in lines that can be translated.
std::vector<Phrase> describe_divergence(const Divergence& divergence);
/// What there is to say of two runs that do not diverge.
Phrase describe_likeness(const Comparison& comparison);

class DiffPanel : public Panel {
public:
    using Panel::Panel;
    void draw();
    void show_runs() noexcept { shows_runs_ = true; }

private:
    void draw_ticks();
    void continue_comparing();
    void draw_runs();
    void draw_systems(Tick tick) const;
    void draw_file_choice();
    void compare_file();
    void save_file();
    void report(const Phrase& outcome, bool failed = false);
    void report(const uikit::Error& error) { report(phrase("{0}", error.message()), true); }

    bool shows_runs_ = false;
    std::string path_;
    Phrase report_;
    bool failed_ = false;

    Tick left_ = 0;
    Tick right_ = 1;
    std::optional<std::array<Tick, 2>> compared_;
    std::vector<Snapshot> states_;  // of those ticks, as they are worked out
    bool is_listed_ = false;
    std::vector<Difference> differences_;
    std::string ticks_problem_;
};

class WhatIfPanel : public Panel {
public:
    using Panel::Panel;
    void draw();

private:
    enum class Mode { fields, commands, rules };
    struct Outcome {
        Phrase unchanged;
        Phrase changed;
        Phrase parting;
    };

    void fork();
    /// A namer that looks at the edited state.
    const Namer& world();
    void draw_editors();
    void open_commands(Tick tick);
    void draw_commands();
    void draw_rules();
    bool commit_rule();
    /// Takes all that has been typed. False if something was refused, and is being explained.
    bool commit();
    void run();
    bool run_forks();
    void describe_outcomes();
    void draw_outcome();

    std::string problem_;

    std::optional<AnyTimeline> origin_;  // stays at the tick of the fork
    Mode mode_ = Mode::fields;
    FieldEditor state_editor_{context_};
    Namer namer_;
    std::uint64_t named_version_ = 0;
    std::map<Tick, Snapshot> commands_;
    Tick commands_tick_ = 0;
    FieldEditor commands_editor_{context_};
    std::vector<SetupChange> rules_;
    std::string rule_;  // as it is being typed
    FieldTree setup_tree_{context_};

    Tick until_ = 0;
    std::optional<AnyTimeline> unchanged_;
    std::optional<AnyTimeline> changed_;
    std::optional<Outcome> outcome_;
    std::vector<Difference> differences_;
};

}  // namespace sim_bridge::detail
