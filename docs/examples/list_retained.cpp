#include <uikit/list/recycler.hpp>

#include <cstdio>
#include <string>
#include <utility>
#include <vector>

// Stands for your engine's widget.
struct Widget {
    std::string icon;
    float y = 0;
    bool shown = false;
};

int main() {
    std::vector<Widget> widgets;
    std::vector<std::pair<uikit::Ticket, std::string>> downloads;

    uikit::VirtualList list({.count = 1'000'000, .row_size = 50});
    list.set_viewport(300, 100);

    const auto bind = [&](std::size_t cell, uikit::Index row, uikit::Ticket ticket) {
        widgets[cell].icon = "placeholder";
        downloads.emplace_back(ticket, "icon " + std::to_string(row));
    };
    const auto place = [&](std::size_t cell, const uikit::Placement& placement) {
        widgets[cell].y = placement.y;
        widgets[cell].shown = true;
    };
    uikit::Recycler recycler(list,
                             {.create = [&](std::size_t, int) { widgets.emplace_back(); },
                              .bind = bind,
                              .place = place,
                              .hide = [&](std::size_t cell) { widgets[cell].shown = false; }});

    for (const double wheel : {0.0, 50'020.0}) {  // each frame
        list.scroll_by(wheel);
        list.advance(1.0F / 60);
        recycler.update();
    }

    // The icons arrive, newest first. Those of rows 0 and 1 are too late.
    for (; !downloads.empty(); downloads.pop_back()) {
        const auto& [ticket, icon] = downloads.back();
        if (const auto cell = recycler.cell_of(ticket)) widgets[*cell].icon = icon;
    }
    for (const Widget& widget : widgets) std::printf("%s at %g\n", widget.icon.c_str(), widget.y);
}
