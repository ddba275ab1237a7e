#pragma once

#include <demo_app/game/frame_budget.hpp>

namespace test {

/// A clock that moves on by 100 microseconds at each reading, so that work which is spread over
/// frames takes the same frames on every machine.
inline demo::FrameBudget::Duration counting_clock() {
    static demo::FrameBudget::Duration now{};
    return now += std::chrono::microseconds(100);
}

}  // namespace test
