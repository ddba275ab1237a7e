#include <uikit/events/event_bus.hpp>
#include <uikit/events/event_queue.hpp>

#include <cstdio>

struct Damaged {
    int unit;
    int amount;
};
struct TabOpened {};
enum class Tab { gear, gems };

int main() {
    uikit::EventBus bus;
    uikit::Subscriptions screen;
    screen += bus.subscribe<Damaged>(
        [](const Damaged& hit) { std::printf("unit %d loses %d\n", hit.unit, hit.amount); });
    screen += bus.subscribe<TabOpened>(Tab::gear, [] { std::puts("gear tab"); });

    bus.publish(Damaged{3, 12});
    bus.publish(Tab::gems, TabOpened{});  // nobody listens to this key

    uikit::EventQueue queue(bus);
    queue.push(Tab::gear, TabOpened{});
    queue.push(Damaged{4, 7});
    queue.drain();  // once a frame

    screen.end();
    bus.publish(Damaged{3, 99});  // the screen has closed
}
