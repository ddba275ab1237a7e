#pragma once

#include <sim_bridge/state/snapshot.hpp>

#include <array>
#include <deque>
#include <map>
#include <set>
#include <unordered_map>

/// A state with a field of every kind.
namespace zoo {

enum class Diet : std::int8_t { plants = -1, meat = 4 };
SIM_BRIDGE_ENUM(Diet, plants, meat)

struct Metres {
    std::int64_t raw = 0;
};

struct Point {
    std::int16_t x = 0;
    std::int64_t y = 0;
};
SIM_BRIDGE_FIELDS_OF(Point, x, y)

struct Sleep {
    SIM_BRIDGE_FIELDS(Sleep)
};
struct Walk {
    Point to;
    SIM_BRIDGE_FIELDS(Walk, to)
};

struct Animal {
    std::string name;
    Diet diet = Diet::plants;
    Metres height;
    std::optional<Point> den;
    std::variant<Sleep, Walk> plan;
    std::vector<Animal> young;
    SIM_BRIDGE_FIELDS(Animal, name, diet, height, den, plan, young)
};

using AnimalId = uikit::Id<Animal>;

/// Components in separate arrays, as an ECS keeps them.
struct Registry {
    std::vector<std::uint32_t> entities;
    std::vector<Point> places;
};

struct Zoo {
    bool open = false;
    float heat = 0;
    double rain = 0;
    std::uint64_t visitors = 0;
    uikit::Random random;
    AnimalId star;
    std::map<AnimalId, Animal> animals;
    std::unordered_map<std::string, std::int32_t> stock;
    std::set<std::uint8_t> gates;
    std::deque<std::pair<char, bool>> queue;
    std::vector<bool> lamps;
    std::array<std::int32_t, 2> tills{};
    Registry keepers;
    SIM_BRIDGE_FIELDS(Zoo, open, heat, rain, visitors, random, star, animals, stock, gates, queue,
                      lamps, tills, keepers)
};

inline Zoo sample() {
    Zoo zoo;
    zoo.open = true;
    zoo.heat = 0.1F;
    zoo.visitors = 18'446'744'073'709'551'615U;
    zoo.random = uikit::Random(42, 54);
    zoo.star = {3, 1};
    zoo.animals[{3, 1}] = {"熊猫", Diet::plants, {98'304}, Point{1, -2}, Walk{{5, 6}}, {Animal{}}};
    zoo.animals[{7, 2}] = {"Leo", Diet::meat, {65'536}, {}, Sleep{}, {}};
    zoo.stock = {{"hay", 3}, {"a].\"b", 4}};
    zoo.gates = {2, 9};
    zoo.queue = {{'\xff', true}};
    zoo.lamps = {true, false, true};
    zoo.tills = {10, -20};
    zoo.keepers = {{9, 4}, {{1, 1}, {2, 2}}};
    return zoo;
}

}  // namespace zoo

template <>
struct sim_bridge::Stored<zoo::Metres> {
    static constexpr std::int64_t scale = 65'536;
    static std::int64_t get(const zoo::Metres& metres) { return metres.raw; }
    static void set(zoo::Metres& metres, std::int64_t raw) { metres.raw = raw; }
};

template <>
struct sim_bridge::Keyed<zoo::Registry> {
    using Key = std::uint32_t;
    using Row = zoo::Point;

    static void each(const zoo::Registry& registry, auto&& visit) {
        for (std::size_t i = 0; i < registry.entities.size(); ++i) {
            visit(registry.entities[i], registry.places[i]);
        }
    }
    static void clear(zoo::Registry& registry) { registry = {}; }
    static void insert(zoo::Registry& registry, Key entity, Row&& place) {
        registry.entities.push_back(entity);
        registry.places.push_back(place);
    }
};

SIM_BRIDGE_EXTERN_STATE(zoo::Zoo);
