#include <sim_bridge/state/snapshot.hpp>

#include <sim_bridge/state/diff.hpp>
#include <tests/sim_bridge/state/zoo.hpp>
#include <tests/support/allocations.hpp>
#include <tests/support/checks.hpp>

#include <cstring>

SIM_BRIDGE_COMPILE_STATE(zoo::Zoo);

using sim_bridge::hash_of;
using sim_bridge::Snapshot;

namespace {

template <class T>
class Ledger {
public:
    void add(T entry) {
        entries_.push_back(entry);
        total_ += entry;
    }
    [[nodiscard]] T total() const { return total_; }

    uikit::Result<> after_restore() {
        total_ = 0;
        for (const T entry : entries_) total_ += entry;
        if (total_ < 0) return uikit::Error("the ledger is overdrawn");
        return {};
    }

private:
    std::vector<T> entries_;
    T total_ = 0;
    SIM_BRIDGE_FIELDS_EXCEPT(Ledger, (total_), entries_)
};

struct Tower : zoo::Point {
    std::int8_t floors[2] = {};
};
auto declare_fields(sim_bridge::Tag<Tower>, auto& self, auto&& visit) {
    return visit("Tower", "x, y, floors", self.x, self.y, self.floors);
}

struct NarrowPoint {
    std::int16_t x = 0;
    std::int32_t y = 0;
    SIM_BRIDGE_FIELDS(NarrowPoint, x, y)
};

}  // namespace

TEST_CASE("a snapshot restores every kind of field, over an empty or a used value") {
    const Snapshot snapshot = Snapshot::of(zoo::sample());
    zoo::Zoo copy;
    const Snapshot empty = Snapshot::of(copy);
    test::ok(snapshot.restore(copy));
    CHECK(Snapshot::of(copy) == snapshot);
    CHECK(copy.animals.at({3, 1}).name == "熊猫");
    CHECK(std::get<zoo::Walk>(copy.animals.at({3, 1}).plan).to.y == 6);
    CHECK(copy.random.next() == 0xa15c02b7);
    CHECK(copy.keepers.entities == std::vector<std::uint32_t>{9, 4});
    test::ok(empty.restore(copy));
    CHECK(Snapshot::of(copy) == empty);
}

TEST_CASE("a snapshot is little-endian fields without padding, hashed with XXH3-64") {
    CHECK(Snapshot::of(zoo::Point{0x0102, -2}).bytes() ==
          "\x02\x01\xfe\xff\xff\xff\xff\xff\xff\xff");
    CHECK(sim_bridge::hash_text(Snapshot().hash()) == "2d06800538d394c2");
}

TEST_CASE("equal values built over different memory have equal hashes") {
    const auto hash_over = [](int fill) {
        alignas(zoo::Point) std::array<char, sizeof(zoo::Point)> memory{};
        std::memset(memory.data(), fill, memory.size());
        auto* point = new (memory.data()) zoo::Point;
        point->x = 3;
        return hash_of(*point);
    };
    CHECK(hash_over(0x00) == hash_over(0xAA));
}

TEST_CASE("floats are kept by their bits") {
    CHECK(hash_of(0.0) != hash_of(-0.0));
    float restored = 0;
    test::ok(Snapshot::of(std::bit_cast<float>(0x7fc00123U)).restore(restored));
    CHECK(std::bit_cast<std::uint32_t>(restored) == 0x7fc00123U);
}

TEST_CASE("an unordered map hashes the same whatever its history") {
    std::unordered_map<std::int32_t, bool> up;
    std::unordered_map<std::int32_t, bool> down(1000);
    for (std::int32_t i = 0; i < 50; ++i) up[i] = down[49 - i] = true;
    CHECK(hash_of(up) == hash_of(down));
}

TEST_CASE("caches stay out of the snapshot and are rebuilt") {
    Ledger<std::int32_t> ledger;
    ledger.add(5);
    ledger.add(7);
    const Snapshot snapshot = Snapshot::of(ledger);
    CHECK(snapshot.root().to_string() == "{entries: [5, 7]}");
    Ledger<std::int32_t> copy;
    test::ok(snapshot.restore(copy));
    CHECK(copy.total() == 12);

    SUBCASE("a refused restore changes nothing") {
        const Snapshot edited = test::ok(snapshot.with("entries[0]", "-50"));
        CHECK(test::refusal(edited.restore(copy)) == "the ledger is overdrawn");
        CHECK(copy.total() == 12);
        CHECK(Snapshot::of(copy) == snapshot);
    }
}

TEST_CASE("a derived type needs its own declaration") {
    struct Undeclared : zoo::Walk {};
    static_assert(!sim_bridge::detail::HasFields<Undeclared>);
    CHECK(Snapshot::of(Tower{{1, 2}, {3, 4}}).root().to_string() == "{x: 1, y: 2, floors: [3, 4]}");
}

TEST_CASE("restoring into another layout names the field") {
    std::vector<NarrowPoint> points;
    CHECK(test::refusal(Snapshot::of(std::vector<zoo::Point>(1)).restore(points)) ==
          "[].y was stored with int64 where the code has int32");
    Tower tower;
    CHECK(test::refusal(Snapshot::of(zoo::Point{}).restore(tower)) == test::Containing{"floors"});
    CHECK(test::refusal(Snapshot().restore(tower)) == "the snapshot is empty");
}

TEST_CASE("a warm capture allocates nothing") {
    const auto animals = zoo::sample().animals;
    Snapshot snapshot = Snapshot::of(animals);
    const test::Allocations allocations;
    snapshot.capture(animals);
    CHECK(allocations.count() == 0);
}

TEST_CASE("damaged bytes and schemas are refused or read safely") {
    namespace detail = sim_bridge::detail;
    const Snapshot good = Snapshot::of(zoo::sample());
    const std::string schema_bytes = detail::encode(*good.schema());
    uikit::Random random(1);
    int refused = 0;
    int read = 0;
    for (int round = 0; round < 600; ++round) {
        std::array<std::string, 2> parts{schema_bytes, std::string(good.bytes())};
        std::string& damaged = parts[round % 2 == 0 ? 0 : 1];
        damaged[static_cast<std::size_t>(random.below(damaged.size()))] =
            static_cast<char>(random.below(round % 3 == 0 ? 256 : 12));
        const auto schema = std::make_shared<detail::Schema>();
        if (!detail::decode(parts[0], *schema) || !detail::check_bytes(*schema, parts[1])) {
            ++refused;
            continue;
        }
        const Snapshot snapshot = Snapshot(schema, parts[1]);
        CHECK(!snapshot.root().to_json().empty());
        if (round % 2 == 1) CHECK(diff(good.root(), snapshot.root()).empty() == (snapshot == good));
        zoo::Zoo zoo;
        if (snapshot.restore(zoo)) ++read;
    }
    CHECK(refused > 100);
    CHECK(read > 100);
}
