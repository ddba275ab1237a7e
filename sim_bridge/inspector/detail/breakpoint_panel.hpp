#pragma once

#include <sim_bridge/inspector/detail/condition.hpp>
#include <sim_bridge/inspector/detail/widgets.hpp>

#include <string>
#include <vector>

namespace sim_bridge::detail {

class BreakpointPanel {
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

    PanelContext& context_;
    const uikit::Translator& tr_ = context_.tr;
    std::vector<Breakpoint> breakpoints_;
    std::string typed_;
    std::string problem_;
    uikit::Subscription steps_;
};

}  // namespace sim_bridge::detail
