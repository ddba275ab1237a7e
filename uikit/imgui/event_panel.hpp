#pragma once

#include <uikit/search/search_query.hpp>
#include <uikit/text/translator.hpp>

#include <cstdint>
#include <string>
#include <vector>

// Threads: use a panel only on the thread that runs ImGui, which must also own what it shows.

namespace uikit {
class EventBus;
}

namespace uikit::imgui {

/// Lists a bus's event types, with their listeners and how often each is published.
class EventPanel {
public:
    /// Fills the rest of the current window. The peaks start again when `bus` is another bus.
    void draw(const EventBus& bus, const Translator& tr = {});

private:
    struct Counts {
        std::uint64_t published = 0;
        std::uint64_t peak = 0;
    };

    const EventBus* bus_ = nullptr;  // only compared
    std::vector<Counts> counts_;     // in the bus's order of types
    std::string query_;
    SearchQuery wanted_;
    int last_frame_ = -2;
};

}  // namespace uikit::imgui
