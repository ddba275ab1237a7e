#include <demo_app/game/settings.hpp>

#include <algorithm>

namespace demo {

Settings::Settings(Services& services, std::optional<Language> first_language)
    : services_(services), first_language_(first_language), zoom_(services.bindings, 100) {
    language = first_language.value_or(language);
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

Settings::Values Settings::values() const {
    return {language, zoom_.get(), services_.dots.switches(), services_.dots.debug()};
}

void Settings::set(const Values& values) {
    language = values.language;
    zoom_.set(std::clamp(values.zoom, least_zoom, most_zoom));
    services_.dots.set_switches(values.switches);
    services_.dots.set_debug(values.explains_badges);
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
                const Values read{
                    first_language_.value_or(in["language"].text() == "zh" ? Language::chinese
                                                                           : Language::english),
                    in["zoom"].integer<int>(100), in["switches"].integer<std::uint64_t>(UINT64_MAX),
                    in["explain badges"].boolean(true)};
                return [this, read] { set(read); };
            },
    };
}

}  // namespace demo
