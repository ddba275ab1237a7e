#pragma once

#include <sim_bridge/recording/recording.hpp>
#include <sim_bridge/timeline/timeline.hpp>
#include <tests/support/checks.hpp>

#include <map>

/// A game with its own loop: no commands, no step and no restore.
namespace farm {

struct Animal {
    std::int32_t kind = 0;
    std::int64_t weight = 0;
    SIM_BRIDGE_FIELDS(Animal, kind, weight)
};

struct Farm {
    std::int64_t day = 0;
    std::map<std::int32_t, Animal> animals{{3, {0, 40}}, {8, {1, 2}}};
    std::string diary{};
    SIM_BRIDGE_FIELDS(Farm, day, animals, diary)

    static void declare_names(sim_bridge::Names& names) {
        names.table("kinds", {"Goat", "Hen"});
        names.field("Animal.kind", {.row_of = "kinds"});
        names.entities("animals", {.name = "kind"});
    }
};

struct Fed {
    std::int32_t grams = 0;
    SIM_BRIDGE_FIELDS(Fed, grams)
};
struct Rained {
    SIM_BRIDGE_FIELDS(Rained)
};

using Recording = sim_bridge::Recording<Farm, std::variant<Fed, Rained>>;

/// The day of a tick's stored state.
inline std::int64_t day_at(const sim_bridge::AnyTimeline& timeline, sim_bridge::Tick tick) {
    return static_cast<std::int64_t>(
        test::ok(timeline.state_at(tick)).find("day").number().value_or(-1));
}

/// Runs no job until it is told to.
class LateExecutor final : public uikit::Executor {
public:
    void submit(uikit::Callback<void()> job) override { jobs_.push_back(std::move(job)); }
    [[nodiscard]] std::size_t worker_count() const noexcept override { return 1; }
    void run() {
        for (auto& job : std::exchange(jobs_, {})) job();
    }

private:
    std::vector<uikit::Callback<void()>> jobs_;
};

}  // namespace farm
