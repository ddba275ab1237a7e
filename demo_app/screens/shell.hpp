#pragma once

#include <demo_app/frame_meter.hpp>
#include <demo_app/screens/notices.hpp>
#include <demo_app/screens/screen.hpp>

#include <cstddef>
#include <memory>
#include <vector>

namespace demo {

/// The frame around the screens: the menu with its badges, the title bar, the footer and the
/// notices.
class Shell {
public:
    explicit Shell(ScreenContext context);

    void draw(const FrameMeter& meter);
    [[nodiscard]] bool animating() const;
    /// Destroys one screen that is not shown, and returns false if there is none. Call it once a
    /// frame before destroying the shell, since all of them at once would make a hitch.
    bool drop_hidden_screen();
    [[nodiscard]] const ScreenInfo& current() const { return all_screens()[current_]; }

private:
    struct Page {
        std::unique_ptr<Screen> screen;
        float glow = 0;
    };

    void open(const ScreenInfo& info, std::string_view section);
    void draw_menu();
    void draw_menu_entry(std::size_t index);
    void draw_title_bar();
    void draw_footer(const FrameMeter& meter);

    ScreenContext context_;
    std::vector<Page> pages_;
    std::size_t current_ = 0;
    bool just_opened_ = false;
    float fade_ = 0;
    FrameMeter::Frame shown_cost_;
    double next_reading_ = 0;  // of the meter, in ImGui's time
    double shown_gold_ = 0;
    Notices notices_;
    uikit::Subscription opening_;
};

/// Draws a screen's badge on the last item, if it has dots.
void screen_badge(const Services& services, std::string_view screen);

}  // namespace demo
