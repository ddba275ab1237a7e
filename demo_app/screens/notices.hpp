#pragma once

#include <demo_app/game/requests.hpp>
#include <demo_app/screens/screen.hpp>

#include <deque>

namespace demo {

/// Shows `Toast` events for a few seconds, and `Alert` events until the player answers.
class Notices {
public:
    explicit Notices(ScreenContext context);

    void draw();
    [[nodiscard]] bool animating() const { return !toasts_.empty(); }

private:
    struct Shown {
        Toast toast;
        float age = 0;
    };

    void draw_toasts();
    void draw_alert();

    ScreenContext context_;
    std::deque<Shown> toasts_;
    std::deque<Alert> alerts_;
    uikit::Subscriptions subscriptions_;
};

/// A bar at the top of the window, for work that the player need not wait for.
void draw_progress(std::string_view what, float part);

}  // namespace demo
