#pragma once

#include <sim_bridge/inspector/detail/field_tree.hpp>
#include <sim_bridge/inspector/detail/widgets.hpp>

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace sim_bridge::detail {

class WhatIfPanel {
public:
    explicit WhatIfPanel(PanelContext& context) : context_(context) {}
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

    PanelContext& context_;
    const uikit::Translator& tr_ = context_.tr;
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
