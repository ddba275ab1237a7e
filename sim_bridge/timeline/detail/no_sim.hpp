#pragma once

#include <sim_bridge/state/errors.hpp>
#include <sim_bridge/timeline/detail/any_sim.hpp>

namespace sim_bridge::detail {

/// Stands in for the sim of a timeline that only shows stored states, and refuses all else.
class NoSim final : public AnySim {
public:
    explicit NoSim(const History& history)
        : code_{history.type, create},
          setup_(history.setup),
          first_(history.type.state, history.keyframes.bytes(history.keyframes.entries()[0])) {}

    [[nodiscard]] const SimCode& code() const override { return code_; }
    [[nodiscard]] Snapshot setup() const override { return setup_; }
    [[nodiscard]] Names names() const override { return {}; }
    void capture(Snapshot& state) const override { state = first_; }
    uikit::Result<> restore(const Snapshot& /*state*/) override { return refusal(); }
    uikit::Result<> check_commands(std::string_view /*list*/) const override { return refusal(); }
    void step(std::string_view /*list*/, Players /*players*/, Checkpoint /*reached*/) override {}
    [[nodiscard]] std::uint64_t event_marks() const override { return 0; }
    void capture_events(Snapshot& /*events*/) const override {}
    [[nodiscard]] bool finished() const override { return true; }

private:
    static uikit::Error refusal() {
        return make_error(ErrorCode::wrong_state,
                          "the replay was opened without its sim, so it can only be watched");
    }
    static uikit::Result<std::unique_ptr<AnySim>> create(const Snapshot& /*setup*/,
                                                         const void* /*like*/) {
        return refusal();
    }

    SimCode code_;
    Snapshot setup_;
    Snapshot first_;
};

}  // namespace sim_bridge::detail
