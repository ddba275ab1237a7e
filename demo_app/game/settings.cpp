#include <demo_app/game/settings.hpp>

#include <algorithm>

namespace demo {

Settings::Settings(Services& services) : services_(services), zoom_(services.bindings, 100) {
    services.dots.set_debug(true);
    handlers_ += services.commands.handle<SetLanguage>(
        [](const SetLanguage& set) { language = set.language; });
    handlers_ += services.commands.handle<SetZoom>(
        [this](const SetZoom& set) { zoom_.set(std::clamp(set.percent, least_zoom, most_zoom)); });
    handlers_ += services.commands.handle<SetSwitch>(
        [&services](const SetSwitch& set) { services.dots.set_switch(set.which, set.on); });
    handlers_ += services.commands.handle<ExplainBadges>(
        [&services](const ExplainBadges& explain) { services.dots.set_debug(explain.on); });
}

uikit::SaveSection Settings::save_section() {
    return {
        .write =
            [this](uikit::SaveWriter out) {
                out["language"] = language_codes[static_cast<std::size_t>(language)];
                out["zoom"] = zoom_.get();
                out["switches"] = services_.dots.switches();
                out["explain badges"] = services_.dots.debug();
            },
        .read =
            [this](uikit::SaveReader in) {
                return [this, chinese = in["language"].text() == "zh",
                        zoom = in["zoom"].integer<int>(100),
                        switches = in["switches"].integer<std::uint64_t>(UINT64_MAX),
                        explain = in["explain badges"].boolean(true)] {
                    language = chinese ? Language::chinese : Language::english;
                    zoom_.set(std::clamp(zoom, least_zoom, most_zoom));
                    services_.dots.set_switches(switches);
                    services_.dots.set_debug(explain);
                };
            },
    };
}

}  // namespace demo
