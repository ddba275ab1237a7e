#pragma once

#include <sim_bridge/inspector/detail/breakpoint_panel.hpp>
#include <sim_bridge/inspector/detail/desk.hpp>
#include <sim_bridge/inspector/detail/field_tree.hpp>
#include <sim_bridge/inspector/detail/plot_panel.hpp>

#include <optional>
#include <string>

namespace sim_bridge::detail {

class FieldsPanel {
public:
    FieldsPanel(Desk& desk, PlotPanel& plots, BreakpointPanel& breakpoints)
        : desk_(desk), plots_(plots), breakpoints_(breakpoints), tree_(desk.say) {}
    void draw();

private:
    /// For a field's last change. It goes back a little each frame.
    struct Search {
        std::string path;
        std::uint64_t revision = 0;
        Tick before = 0;
        std::optional<Tick> found{};
        Phrase answer{};
    };

    void draw_chosen_field();
    void draw_search();
    void continue_search();

    Desk& desk_;
    PlotPanel& plots_;
    BreakpointPanel& breakpoints_;
    FieldTree tree_;
    std::optional<Search> search_;
    float footer_height_ = 0;
};

}  // namespace sim_bridge::detail
