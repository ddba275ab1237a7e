#pragma once

#include <uikit/search/search_query.hpp>

#include <cstdint>
#include <string>
#include <vector>

// Threads: the one that runs ImGui, which must also own what is shown.

namespace uikit {
class EventBus;
}

namespace uikit::imgui {

/// Lists a bus's event types, with their listeners and how often each is published.
class EventPanel {
public:
    /// Draws into the current window. Call it once a frame while it is shown, with the same bus.
    void draw(const EventBus& bus);

private:
    struct Counts {
        std::uint64_t published = 0;
        std::uint64_t peak = 0;
    };

    std::vector<Counts> counts_;  // in the bus's order of types
    std::string query_;
    SearchQuery wanted_;
    int last_frame_ = -2;
};

}  // namespace uikit::imgui
