#pragma once

#include <sim_bridge/inspector/detail/widgets.hpp>

#include <string>
#include <vector>

namespace sim_bridge::detail {

class PlotPanel {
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

    PanelContext& context_;
    const uikit::Translator& tr_ = context_.tr;
    std::vector<Series> series_;
    std::uint64_t revision_ = 0;
    std::string problem_;
    std::string text_;
    uikit::Subscription steps_;
};

}  // namespace sim_bridge::detail
