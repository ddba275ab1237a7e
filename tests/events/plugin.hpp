#pragma once

#include <uikit/events/event_bus.hpp>
#include <uikit/events/event_queue.hpp>

#ifdef _WIN32
#define PLUGIN_API __declspec(dllexport)
#else
#define PLUGIN_API [[gnu::visibility("default")]]
#endif

struct Scored {
    int points;
};

namespace plugin {

template <class T>
struct Changed {
    T value;
};
enum class Side { left, right };

/// Publishes Changed<float>{2}, Scored{1}, and Scored{10} with the key Side::right: in the opposite
/// order to the one in which the tests meet those types.
PLUGIN_API void publish_shared(uikit::EventBus& bus);
/// Publishes its own `Private` of an anonymous namespace and its own function-local `Local`.
PLUGIN_API void publish_private(uikit::EventBus& bus);
PLUGIN_API uikit::Subscription add_up_scores(uikit::EventBus& bus, int& total);
PLUGIN_API void push_latest_score(uikit::EventQueue& queue, int points);

}  // namespace plugin
