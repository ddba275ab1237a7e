#pragma once

#include <sim_bridge/inspector/detail/breakpoint_panel.hpp>
#include <sim_bridge/inspector/detail/field_tree.hpp>
#include <sim_bridge/inspector/detail/plot_panel.hpp>
#include <sim_bridge/inspector/detail/widgets.hpp>

#include <optional>
#include <string>

namespace sim_bridge::detail {

class FieldsPanel {
public:
    FieldsPanel(PanelContext& context, PlotPanel& plots, BreakpointPanel& breakpoints)
        : context_(context), plots_(plots), breakpoints_(breakpoints), tree_(context.tr) {}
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

    PanelContext& context_;
    const uikit::Translator& tr_ = context_.tr;
    PlotPanel& plots_;
    BreakpointPanel& breakpoints_;
    FieldTree tree_;
    std::optional<Search> search_;
    float footer_height_ = 0;
};

}  // namespace sim_bridge::detail
