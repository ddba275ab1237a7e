#include <uikit/task/events.hpp>
#include <uikit/task/when.hpp>

#include <cstdio>

struct Stunned {};

uikit::Task<> fireball() {
    std::puts("wind-up");
    co_await uikit::delay(0.5);
    std::puts("flight");
    co_await uikit::delay(1.0);
    std::puts("impact");
}

uikit::Task<> cast(uikit::EventBus& bus) {
    auto first = co_await uikit::when_any(fireball(), uikit::next_event<Stunned>(bus));
    if (first.index() == 1) std::puts("interrupted");
}

int main() {
    uikit::EventBus bus;
    uikit::Scheduler scheduler;
    uikit::TaskScope screen(scheduler, "battle");

    screen.start("cast", cast(bus));
    for (int frame = 0; frame < 120; ++frame) {
        if (frame == 60) bus.publish(Stunned{});
        scheduler.advance(1.0 / 60);
    }
}
