#pragma once

#include <sim_bridge/inspector/detail/condition.hpp>
#include <sim_bridge/inspector/detail/entity_rows.hpp>
#include <sim_bridge/inspector/detail/field_tree.hpp>
#include <sim_bridge/inspector/detail/widgets.hpp>

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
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

class TimelinePanel : public Panel {
public:
    using Panel::Panel;
    void draw();

private:
    void draw_transport();
    void draw_mark_choice();
    void draw_status() const;
    void draw_divergence(const Divergence& divergence) const;
    void draw_scrubber();
    void gather_marks();
    void go_to_mark(Tick direction);

    std::uint64_t hidden_kinds_ = 0;

    // The history's event marks, merged into buckets so that a frame costs the same at any length.
    std::array<std::uint64_t, 512> buckets_{};
    Tick bucket_ticks_ = 1;
    Tick gathered_ = 0;
    std::uint64_t seen_kinds_ = 0;
    std::uint64_t revision_ = 0;
};

class EntityPanel : public Panel {
public:
    explicit EntityPanel(PanelContext& context);
    void draw();

private:
    void draw_table_choice();
    void draw_table(const TableLayout& layout);
    void draw_row(const TableLayout& layout, const Part& row);
    void update_rows(const TableLayout& layout);

    std::vector<TableLayout> tables_;
    std::size_t table_ = 0;
    bool sort_is_known_ = false;
    std::string query_;
    EntityRows rows_;
    /// The bytes that `rows_` points into, and the hash of the state that they were part of.
    std::string_view listed_;
    std::uint64_t listed_hash_ = 0;
    std::string text_;
};

class PlotPanel : public Panel {
public:
    explicit PlotPanel(PanelContext& context);
    void add(std::string_view path);
    void draw();

private:
    struct Series {
        std::string path;
        /// One for each tick from the first, as far as they are known. NaN where there is none.
        std::vector<double> values{};
    };

    void forget_if_rewritten();
    void sample(Tick tick, const Value& state);
    void catch_up();
    void draw_series(const Series& series);

    std::vector<Series> series_;
    std::uint64_t revision_ = 0;
    std::string problem_;
    std::string text_;
    uikit::Subscription steps_;
};

class BreakpointPanel : public Panel {
public:
    explicit BreakpointPanel(PanelContext& context);
    uikit::Result<> add(std::string_view text);
    void draw();

private:
    struct Breakpoint {
        std::string text;
        Condition condition;
        bool enabled = true;
    };

    void check(const Stepped& step);

    std::vector<Breakpoint> breakpoints_;
    std::string typed_;
    std::string problem_;
    uikit::Subscription steps_;
};

class FieldsPanel : public Panel {
public:
    FieldsPanel(PanelContext& context, PlotPanel& plots, BreakpointPanel& breakpoints)
        : Panel(context), plots_(plots), breakpoints_(breakpoints), tree_(context.tr) {}
    void draw();

private:
    /// A search for a field's last change, which goes back a little each frame.
    struct Search {
        std::string path;
        std::uint64_t revision = 0;
        Tick before = 0;
        std::optional<Tick> found{};
        std::optional<Phrase> answer{};
    };

    void draw_chosen_field();
    void draw_search();
    void continue_search();

    PlotPanel& plots_;
    BreakpointPanel& breakpoints_;
    FieldTree tree_;
    std::optional<Search> search_;
    float footer_height_ = 0;
};

/// What `Divergence::message` tells, without its fields, in lines that can be translated.
std::vector<Phrase> describe_divergence(const Divergence& divergence);

class DiffPanel : public Panel {
public:
    using Panel::Panel;
    void draw();

private:
    void compare_ticks();
    void compare_file();
    void save_file();
    void report(const Phrase& summary, bool failed = false);
    void report(const uikit::Error& error) { report(phrase("{0}", error.message()), true); }

    Tick left_ = 0;
    Tick right_ = 1;
    std::string path_;

    std::vector<Phrase> summary_;
    bool failed_ = false;
    std::vector<Difference> differences_;
    Phrase left_title_;
    Phrase right_title_;
};

class WhatIfPanel : public Panel {
public:
    using Panel::Panel;
    void draw();

private:
    /// Chooses a field of a snapshot, and takes its new value.
    struct Editor {
        FieldTree tree;
        std::string path{};
        std::string text{};
    };

    struct Outcome {
        Phrase unchanged;
        Phrase changed;
        Phrase parting;
    };

    void fork();
    void draw_editors();
    void draw_commands();
    bool edit(Editor& editor, Snapshot& edited, const Snapshot& original, std::string_view under);
    bool apply(Snapshot& edited, std::string_view path, std::string_view text);
    void run();
    void continue_run();
    void draw_outcome();

    std::string problem_;

    std::optional<AnyTimeline> origin_;  // stays at the tick of the fork
    Snapshot state_;
    std::map<Tick, Snapshot> commands_;
    bool editing_commands_ = false;
    Tick commands_tick_ = 0;
    Editor state_editor_{FieldTree(tr_)};
    Editor commands_editor_{FieldTree(tr_)};

    Tick until_ = 0;
    std::optional<AnyTimeline> unchanged_;
    std::optional<AnyTimeline> changed_;
    std::optional<Outcome> outcome_;
    std::vector<Difference> differences_;
};

}  // namespace sim_bridge::detail
