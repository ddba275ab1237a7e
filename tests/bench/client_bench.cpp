#include <demo_app/app.hpp>
#include <demo_app/game/bag_commands.hpp>
#include <demo_app/game/requests.hpp>
#include <demo_app/platform/allocation_count.hpp>
#include <demo_app/platform/imgui_allocations.hpp>
#include <tests/bench/bench.hpp>

#include <SDL.h>

namespace {

/// Turns the wheel over the middle of the window.
void scroll_down() {
    SDL_Event event{};
    event.type = SDL_MOUSEMOTION;
    event.motion.x = 600;
    event.motion.y = 400;
    SDL_PushEvent(&event);
    event = {};
    event.type = SDL_MOUSEWHEEL;
    event.wheel.y = -1;
    SDL_PushEvent(&event);
}

void measure_frames(std::vector<bench::Figure>& figures, const std::string& scene,
                    uikit::Slot entries, const char* screen, const char* scenario) {
    demo::count_imgui_allocations();
    const std::unique_ptr<demo::App> app = *demo::App::open({
        .files = {.folder = UIKIT_INCLUDE_ROOT "/demo_app/data"},
        .window = {.headless = true},
        .count_allocations = demo::allocations_so_far,
    });
    const demo::ScreenContext context = app->context();
    context.send(demo::AddMillion{entries});
    while (context.game.bag_jobs.busy()) app->frame(1.0 / 60, {});
    context.send(demo::MarkAllItemsSeen{});
    if (scenario != nullptr) context.send(demo::StartBattle{scenario, true});
    context.send(demo::OpenScreen{screen});

    // The meter keeps the last four seconds, by which time the armies have met.
    for (int frame = 0; frame < 15 * 60; ++frame) {
        if (screen == std::string_view("bag")) scroll_down();
        app->frame(1.0 / 60, app->window().poll());
    }
    const auto median = app->meter().median();
    const auto worst = app->meter().worst();
    figures.push_back({scene + ": median frame", median.milliseconds, "ms"});
    figures.push_back({scene + ": worst frame", worst.milliseconds, "ms"});
    figures.push_back(
        {scene + ": median frame", static_cast<double>(median.allocations), "allocations"});
    figures.push_back(
        {scene + ": worst frame", static_cast<double>(worst.allocations), "allocations"});
}

const bench::Enter client_frames("client_steady", [] {
    std::vector<bench::Figure> figures;
    measure_frames(figures, "scrolling 100 items", 100, "bag", nullptr);
    measure_frames(figures, "scrolling 1,000,000 items", 1'000'000, "bag", nullptr);
    measure_frames(figures, "1,000,000 items, 1,000 units", 1'000'000, "battle", "army_1000");
    measure_frames(figures, "100 items, 10,000 units", 100, "battle", "army_10000");
    measure_frames(figures, "inspecting 10,000 units", 100, "inspector", "army_10000");
    return figures;
});

}  // namespace
