#pragma once

#include <sim_bridge/timeline/timeline.hpp>

#include <map>

/// A small sim that uses every part of the contract, and can be given faults.
namespace race {

struct Setup {
    std::uint64_t seed = 7;
    std::int32_t cars = 3;
    std::int32_t length = 1'000'000;
    SIM_BRIDGE_FIELDS(Setup, seed, cars, length)
};

struct Car {
    std::int32_t distance = 0;
    std::int32_t fuel = 100;
    SIM_BRIDGE_FIELDS(Car, distance, fuel)
};

struct Refuel {
    std::int32_t car = 0;
    std::int32_t fuel = 0;
    SIM_BRIDGE_FIELDS(Refuel, car, fuel)
};

struct Refuelled {
    std::int32_t car = 0;
    SIM_BRIDGE_FIELDS(Refuelled, car)
};
struct Won {
    std::int32_t car = 0;
    SIM_BRIDGE_FIELDS(Won, car)
};

class Race {
public:
    using Command = Refuel;
    static constexpr std::string_view name = "race";

    /// At `leak_at`, car 1 loses fuel that it would not lose in any other copy of the race.
    explicit Race(Setup setup = {}, sim_bridge::Tick leak_at = -1)
        : setup_(setup), leak_at_(leak_at), random_(setup.seed) {
        for (std::int32_t car = 0; car < setup.cars; ++car) cars_[car] = {};
    }
    static uikit::Result<Race> create(Setup setup) { return Race(setup); }

    void step(std::span<const Refuel> commands, sim_bridge::Checkpoint checkpoint) {
        events_.clear();
        ++tick_;
        for (auto& [id, car] : cars_) {
            car.distance += static_cast<std::int32_t>(random_.between(1, 3)) + car.fuel / 100;
            if (car.distance < setup_.length || won_) continue;
            won_ = true;
            events_.emplace_back(Won{id});
        }
        checkpoint("driving");
        for (const Refuel& refuel : commands) {
            if (!cars_.contains(refuel.car)) continue;
            cars_[refuel.car].fuel += refuel.fuel;
            events_.emplace_back(Refuelled{refuel.car});
        }
        if (tick_ == leak_at_) --cars_[1].fuel;
        checkpoint("pits");
    }

    uikit::Result<> after_restore() const {
        if (tick_ < 0) return uikit::Error("the race has not started");
        return {};
    }

    [[nodiscard]] const Setup& setup() const { return setup_; }
    [[nodiscard]] const auto& events() const { return events_; }
    [[nodiscard]] bool finished() const { return won_; }
    [[nodiscard]] const Car& car(std::int32_t id) const { return cars_.at(id); }

private:
    Setup setup_;
    sim_bridge::Tick leak_at_;
    std::vector<std::variant<Refuelled, Won>> events_;
    sim_bridge::Tick tick_ = 0;
    uikit::Random random_;
    std::map<std::int32_t, Car> cars_;
    bool won_ = false;
    SIM_BRIDGE_FIELDS_EXCEPT(Race, (setup_, leak_at_, events_), tick_, random_, cars_, won_)
};

using Timeline = sim_bridge::Timeline<Race>;

/// A race played to `last`, in which car 0 refuels at tick 10.
inline Timeline played(sim_bridge::Tick last, Race race = Race(),
                       const sim_bridge::TimelineOptions& options = {}) {
    Timeline timeline(std::move(race), options);
    timeline.send_at(10, {0, 100});
    timeline.seek(last);
    return timeline;
}

}  // namespace race
