#include <demo_app/game/settings.hpp>

#include <algorithm>
#include <array>

namespace demo {
namespace {

std::array<uikit::RedDots*, 3> graphs_of(Kit& kit) {
    return {&kit.dots, &kit.fresh, &kit.complete};
}

}  // namespace

Settings::Settings(Kit& kit) : kit_(kit), zoom_(kit.bindings, 100) {
    handlers_ +=
        kit.commands.handle<SetLanguage>([](const SetLanguage& set) { language = set.language; });
    handlers_ += kit.commands.handle<SetZoom>(
        [this](const SetZoom& set) { zoom_.set(std::clamp(set.percent, least_zoom, most_zoom)); });
    handlers_ += kit.commands.handle<SetSwitch>([&kit](const SetSwitch& set) {
        for (uikit::RedDots* graph : graphs_of(kit)) graph->set_switch(set.which, set.on);
    });
    handlers_ += kit.commands.handle<ExplainBadges>([&kit](const ExplainBadges& explain) {
        for (uikit::RedDots* graph : graphs_of(kit)) graph->set_debug(explain.on);
    });
}

uikit::SaveSection Settings::save_section() {
    return {
        .write =
            [this](uikit::SaveWriter out) {
                out["language"] = tr("en", "zh");
                out["zoom"] = zoom_.get();
                out["switches"] = kit_.dots.switches();
            },
        .read =
            [this](uikit::SaveReader in) {
                return [this, chinese = in["language"].text() == "zh",
                        zoom = in["zoom"].integer<int>(100),
                        switches = in["switches"].integer<std::uint64_t>(UINT64_MAX)] {
                    language = chinese ? Language::chinese : Language::english;
                    zoom_.set(std::clamp(zoom, least_zoom, most_zoom));
                    for (uikit::RedDots* graph : graphs_of(kit_)) graph->set_switches(switches);
                };
            },
    };
}

}  // namespace demo
