#pragma once

#include <sim_bridge/timeline/detail/any_sim.hpp>
#include <sim_bridge/timeline/divergence.hpp>
#include <sim_bridge/timeline/replay.hpp>
#include <uikit/core/result.hpp>

#include <cstdint>
#include <optional>

namespace sim_bridge {

struct Verdict {
    /// Steps whose result was compared, the one that differed included.
    std::int64_t comparisons = 0;
    std::optional<Divergence> divergence{};
};

namespace detail {
uikit::Result<Verdict> verify_replay(const SimCode& code, const Replay& replay, bool sync_test);
}

/// Re-simulates a replay from its first state, and compares every tick's hash and every keyframe.
/// Fails, saying why, when `S` cannot re-simulate it at all.
template <Sim S>
uikit::Result<Verdict> verify_replay(const Replay& replay) {
    return detail::verify_replay(detail::SimOf<S>::static_code(), replay, false);
}

/// Verifies, and also runs each tick again in a new sim restored from the tick before. That catches
/// state that was left undeclared and caches that change a result, and names a field they affect.
template <Sim S>
uikit::Result<Verdict> sync_test(const Replay& replay) {
    return detail::verify_replay(detail::SimOf<S>::static_code(), replay, true);
}

}  // namespace sim_bridge
