#pragma once

#include <demo_app/game/language.hpp>
#include <demo_app/game/services.hpp>
#include <uikit/save/section.hpp>

#include <cstdint>
#include <optional>

namespace demo {

struct SetLanguage {
    Language language;
};
struct SetZoom {
    int percent;
};
struct SetSwitch {
    Switch which;
    bool on;
};
struct ExplainBadges {
    bool on;
};

/// The player's preferences.
class Settings {
public:
    static constexpr int least_zoom = 75;
    static constexpr int most_zoom = 150;

    struct Values {
        Language language = Language::english;
        int zoom = 100;
        std::uint64_t switches = UINT64_MAX;
        bool explains_badges = true;
    };

    /// A `first_language` holds from now on, and wins over the one in a save.
    Settings(Services& services, std::optional<Language> first_language);

    [[nodiscard]] Values values() const;
    void set(const Values& values);

    /// In percent, on top of the scale that follows the window's size.
    [[nodiscard]] const uikit::Bindable<int>& zoom() const { return zoom_; }
    [[nodiscard]] uikit::SaveSection save_section();

private:
    Services& services_;
    std::optional<Language> first_language_;
    uikit::Observable<int> zoom_;
    uikit::Subscriptions handlers_;
};

}  // namespace demo
