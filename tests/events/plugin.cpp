#include <tests/events/plugin.hpp>

namespace {
struct Private {
    int value;
};
}  // namespace

namespace plugin {

void publish_shared(uikit::EventBus& bus) {
    bus.publish(Changed<float>{2});
    bus.publish(Scored{1});
    bus.publish(Side::right, Scored{10});
}

void publish_private(uikit::EventBus& bus) {
    struct Local {
        int value;
    };
    bus.publish(Private{1});
    bus.publish(Local{1});
}

uikit::Subscription add_up_scores(uikit::EventBus& bus, int& total) {
    return bus.subscribe<Scored>([&total](const Scored& event) { total += event.points; });
}

void push_latest_score(uikit::EventQueue& queue, int points) {
    queue.push_latest(Side::left, Scored{points});
}

}  // namespace plugin
