#pragma once

#include <sim_bridge/state/fields.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace sim_bridge {

/// Events that last one tick, such as a press or a collision, for systems that poll.
///
/// What is posted during one tick is current for the whole of the next. So a reader that looks once
/// a tick sees each event exactly once, whether it runs before or after the poster, and none hides
/// another. Allocates only for a busier tick than any before.
template <class Event>
class Momentary {
public:
    /// Makes the posted events current. Call it once, at the start of each tick.
    void advance() noexcept {
        current_.swap(posted_);
        posted_.clear();
    }

    void post(const Event& event) { posted_.push_back(event); }

    /// This tick's events, in the order of posting. Posting leaves the span valid.
    [[nodiscard]] std::span<const Event> current() const noexcept { return current_; }

    void reserve(std::size_t count) {
        current_.reserve(count);
        posted_.reserve(count);
    }

    void after_restore() noexcept { current_.clear(); }

private:
    std::vector<Event> current_;  // spent by the end of a tick, so not state
    std::vector<Event> posted_;

    SIM_BRIDGE_FIELDS_EXCEPT(Momentary, (current_), posted_)
};

}  // namespace sim_bridge
