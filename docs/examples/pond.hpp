#pragma once

#include <sim_bridge/state/fields.hpp>
#include <uikit/core/random.hpp>
#include <uikit/core/result.hpp>

#include <algorithm>
#include <cstdint>
#include <map>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

// Fish swim along a pond, eat what the player throws in, breed and starve.

enum class Mood : std::uint8_t { calm, hungry };
SIM_BRIDGE_ENUM(Mood, calm, hungry)

struct Fish {
    std::int32_t place = 0;
    std::int32_t energy = 100;
    Mood mood = Mood::calm;
    SIM_BRIDGE_FIELDS(Fish, place, energy, mood)
};

struct Feed {
    std::int32_t place = 0;
    SIM_BRIDGE_FIELDS(Feed, place)
};

struct Born {
    std::uint32_t fish = 0;
    SIM_BRIDGE_FIELDS(Born, fish)
};

struct Starved {
    std::uint32_t fish = 0;
    SIM_BRIDGE_FIELDS(Starved, fish)
};

struct PondSetup {
    std::uint64_t seed = 1;
    std::uint8_t fish = 6;
    SIM_BRIDGE_FIELDS(PondSetup, seed, fish)
};

class Pond {
public:
    using Command = Feed;
    static constexpr std::string_view name = "pond";
    static constexpr std::uint32_t version = 1;
    static constexpr std::int32_t length = 40;

    explicit Pond(PondSetup setup) : setup_(setup), random_(setup.seed) {
        while (fish_.size() < setup.fish) fish_[next_id_++].place = roll(0, length);
    }
    static uikit::Result<Pond> create(PondSetup setup) { return Pond(setup); }

    void step(std::span<const Feed> commands) {
        events_.clear();
        for (const Feed& feed : commands) food_.push_back(std::clamp(feed.place, 0, length));
        for (auto& [id, fish] : fish_) live(id, fish);
        std::erase_if(fish_, [](const auto& entry) { return entry.second.energy == 0; });
    }

    [[nodiscard]] const PondSetup& setup() const { return setup_; }
    [[nodiscard]] const auto& events() const { return events_; }
    [[nodiscard]] bool finished() const { return fish_.empty(); }
    [[nodiscard]] const auto& fish() const { return fish_; }

private:
    std::int32_t roll(int low, int high) {
        return static_cast<std::int32_t>(random_.between(low, high));
    }

    void live(std::uint32_t id, Fish& fish) {
        fish.energy = std::clamp(fish.energy, 1, 1000) - 1;
        fish.mood = fish.energy < 80 ? Mood::hungry : Mood::calm;
        const bool hunts = fish.mood == Mood::hungry && !food_.empty();
        const std::int32_t stroke = hunts ? (food_[0] < fish.place ? -1 : 1) : roll(-1, 1);
        fish.place = std::clamp(std::clamp(fish.place, 0, length) + stroke, 0, length);
        if (std::erase(food_, fish.place) > 0) fish.energy += 90;
        if (fish.energy > 140) {
            fish.energy -= 40;
            events_.emplace_back(Born{next_id_});
            fish_[next_id_++].place = fish.place;
        }
        if (fish.energy == 0) events_.emplace_back(Starved{id});
    }

    PondSetup setup_;
    std::vector<std::variant<Born, Starved>> events_;

    uikit::Random random_;
    std::uint32_t next_id_ = 1;
    std::map<std::uint32_t, Fish> fish_;
    std::vector<std::int32_t> food_;
    SIM_BRIDGE_FIELDS_EXCEPT(Pond, (setup_, events_), random_, next_id_, fish_, food_)
};
