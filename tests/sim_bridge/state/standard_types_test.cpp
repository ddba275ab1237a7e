#include <sim_bridge/state/diff.hpp>
#include <sim_bridge/state/snapshot.hpp>
#include <tests/support/checks.hpp>

#include <bitset>
#include <chrono>
#include <list>
#include <locale>
#include <map>
#include <memory>
#include <queue>
#include <random>
#include <set>
#include <stack>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

using sim_bridge::Snapshot;
using test::ok;

namespace kitchen {

struct Job {
    std::int32_t due = 0;
    std::int32_t what = 0;
    SIM_BRIDGE_FIELDS(Job, due, what)

    friend bool operator<(const Job& a, const Job& b) { return a.due > b.due; }
};

/// A key with no order.
struct Tile {
    std::int16_t x = 0;
    std::int16_t y = 0;
    SIM_BRIDGE_FIELDS(Tile, x, y)

    friend bool operator==(Tile, Tile) = default;
    struct Hash {
        std::size_t operator()(Tile tile) const { return static_cast<std::uint16_t>(tile.x); }
    };
};

struct Link {
    std::int32_t value = 0;
    std::unique_ptr<Link> next;
    SIM_BRIDGE_FIELDS(Link, value, next)
};

struct Sink {
    std::bitset<70> seen;
    std::tuple<std::int8_t, std::string, std::tuple<>> mixed;
    std::vector<std::unique_ptr<Link>> chains;
    std::queue<std::int32_t> line;
    std::stack<std::int32_t> plates;
    std::list<std::string> menu;
    std::multimap<std::string, std::int32_t> tips;
    std::multiset<std::int32_t> sizes;
    std::unordered_multiset<std::int32_t> tables;
    std::chrono::milliseconds boil{};
    std::chrono::duration<float> rest{};
    std::chrono::time_point<std::chrono::steady_clock, std::chrono::minutes> opened;
    SIM_BRIDGE_FIELDS(Sink, seen, mixed, chains, line, plates, menu, tips, sizes, tables, boil,
                      rest, opened)
};

class Body {
public:
    void hurt(std::int32_t points) { health_ -= points; }
    void after_restore() { ++restores; }
    int restores = 0;

private:
    std::int32_t health_ = 10;
    SIM_BRIDGE_FIELDS_EXCEPT(Body, (restores), health_)
};

template <class A, class B>
struct Purse {
    A gold{};
    B gems{};
    SIM_BRIDGE_FIELDS(Purse, gold, gems)
};

struct Cook : Body {
    std::int32_t skill = 0;
    SIM_BRIDGE_FIELDS_DERIVED(Cook, Body, skill)
};

struct Chef : Cook, Purse<std::int32_t, bool> {
    std::int32_t stars = 0;
    int cache = 0;
    SIM_BRIDGE_FIELDS_DERIVED_EXCEPT(Chef, (kitchen::Cook, Purse<std::int32_t, bool>), (cache),
                                     stars)
};

struct Guest : Body {};
SIM_BRIDGE_FIELDS_OF_DERIVED(Guest, Body)

}  // namespace kitchen

template <>
struct sim_bridge::Stored<std::bitset<8>> {
    static std::uint8_t get(const std::bitset<8>& bits) {
        return static_cast<std::uint8_t>(bits.to_ulong());
    }
    static void set(std::bitset<8>& bits, std::uint8_t byte) { bits = byte; }
};

namespace {

/// Restores through the checks that a file's bytes get.
template <class T>
T copy_of(const T& value) {
    T copy{};
    ok(sim_bridge::detail::decode(Snapshot::of(value).bytes(), copy));
    CHECK(Snapshot::of(copy) == Snapshot::of(value));
    return copy;
}

template <class Engine>
void check_engine() {
    Engine engine(42);
    engine.discard(701);
    Engine copy = copy_of(engine);
    CHECK(copy == engine);
    for (int draw = 0; draw < 5; ++draw) CHECK(copy() == engine());
}

template <class Engine>
bool takes_state(const std::string& text) {
    Engine engine;
    return static_cast<bool>(ok(Snapshot::of(engine).with("", text)).restore(engine));
}

std::string repeated(std::size_t count, const std::string& word) {
    std::string text = word;
    while (--count > 0) text += ' ' + word;
    return text;
}

}  // namespace

TEST_CASE("the standard library's types are state as they stand") {
    kitchen::Sink sink;
    sink.seen[69] = true;
    sink.mixed = {-3, "salt", {}};
    sink.chains.resize(2);
    sink.chains[1] = std::make_unique<kitchen::Link>();
    sink.chains[1]->next = std::make_unique<kitchen::Link>();
    sink.chains[1]->next->value = 5;
    for (const std::int32_t number : {3, 1, 3}) {
        sink.line.push(number);
        sink.plates.push(number + 1);
        sink.sizes.insert(number);
        sink.tables.insert(number);
    }
    sink.menu = {"soup"};
    sink.tips = {{"b", 2}, {"a", 9}, {"b", 1}};
    sink.boil = std::chrono::milliseconds(1500);
    sink.rest = std::chrono::duration<float>(0.25F);
    sink.opened += std::chrono::minutes(-7);

    const kitchen::Sink copy = copy_of(sink);
    CHECK((copy.seen == sink.seen && copy.mixed == sink.mixed && copy.tips == sink.tips));
    CHECK((copy.line == sink.line && copy.plates == sink.plates && copy.opened == sink.opened));
    const Snapshot snapshot = Snapshot::of(copy);
    for (const auto& [path, text] : std::map<std::string, std::string>{
             {"seen[69]", "true"},
             {"mixed.1", "\"salt\""},
             {"chains", "[none, {value: 0, next: {value: 5, next: none}}]"},
             {"line", "[3, 1, 3]"},
             {"tips", R"({"a": [9], "b": [2, 1]})"},
             {"sizes", "[1, 3, 3]"},
             {"tables", "[1, 3, 3]"},
             {"boil", "1500"},
             {"rest", "0.25"},
             {"opened", "-7"}}) {
        CHECK(snapshot.find(path).to_string() == text);
    }
    ok(Snapshot::of(kitchen::Sink{}).restore(sink));
    CHECK((sink.seen.none() && sink.chains.empty() && sink.tips.empty() && sink.line.empty()));
}

TEST_CASE("a game's own Stored for a standard type comes first") {
    CHECK(Snapshot::of(std::bitset<8>(5)).root().to_string() == "5");
}

TEST_CASE("a restored priority queue gives equal elements in the same order") {
    std::priority_queue<kitchen::Job> jobs;
    for (std::int32_t i = 0; i < 40; ++i) jobs.push({i * 7 % 3, i});
    auto edited = jobs;
    ok(ok(Snapshot::of(jobs).with("[39].due", "-1")).restore(edited));
    CHECK(edited.top().due == -1);
    for (auto copy = copy_of(jobs); !jobs.empty(); jobs.pop(), copy.pop()) {
        CHECK(copy.top().what == jobs.top().what);
    }
}

TEST_CASE("a restored unordered multimap keeps the order of each key's rows") {
    std::unordered_multimap<std::int32_t, std::int32_t> map;
    for (std::int32_t i = 0; i < 30; ++i) map.emplace(i % 4, i);
    const auto copy = copy_of(map);
    const auto [first, end] = map.equal_range(2);
    CHECK(std::equal(first, end, copy.equal_range(2).first));
    CHECK(Snapshot::of(map).root().size() == 4);
}

TEST_CASE("an unordered container's keys need no order of their own") {
    using kitchen::Tile;
    const std::unordered_map<Tile, std::int32_t, Tile::Hash> one{
        {{1, 2}, 3}, {{1, 1}, 4}, {{0, 9}, 5}};
    const std::unordered_map<Tile, std::int32_t, Tile::Hash> other{
        {{0, 9}, 5}, {{1, 1}, 4}, {{1, 2}, 3}};
    CHECK(Snapshot::of(one) == Snapshot::of(other));
    CHECK(Snapshot::of(std::unordered_set<Tile, Tile::Hash>{{1, 2}, {1, 1}}) ==
          Snapshot::of(std::unordered_set<Tile, Tile::Hash>{{1, 1}, {1, 2}}));
}

TEST_CASE("a restored standard engine draws the same numbers") {
    check_engine<std::mt19937>();
    check_engine<std::mt19937_64>();
    check_engine<std::minstd_rand>();
    check_engine<std::ranlux24>();
    check_engine<std::ranlux48_base>();
    check_engine<std::knuth_b>();
    check_engine<std::independent_bits_engine<std::minstd_rand, 8, std::uint32_t>>();
}

TEST_CASE("an engine is stored and restored alike under any global locale") {
    struct Thousands : std::numpunct<char> {
        [[nodiscard]] char do_thousands_sep() const override { return ' '; }
        [[nodiscard]] std::string do_grouping() const override { return "\3"; }
    };
    const std::uint64_t plain = Snapshot::of(std::knuth_b(7)).hash();
    const std::locale before = std::locale::global({std::locale::classic(), new Thousands});
    CHECK(Snapshot::of(std::knuth_b(7)).hash() == plain);
    check_engine<std::mt19937>();
    check_engine<std::ranlux24>();
    std::locale::global(before);
}

TEST_CASE("a state that no engine can be in is refused") {
    CHECK(takes_state<std::minstd_rand>("5"));
    for (const char* text : {"0", "", "-5", "5 5", "five", "2147483647"}) {
        CHECK_FALSE(takes_state<std::minstd_rand>(text));
    }
    CHECK_FALSE(takes_state<std::mt19937>(repeated(625, "0")));
    CHECK_FALSE(takes_state<std::mt19937>(repeated(100, "1")));
    CHECK(takes_state<std::knuth_b>(repeated(258, "1")));
    CHECK_FALSE(takes_state<std::knuth_b>(repeated(257, "1") + " 4000000000"));
    CHECK_FALSE(takes_state<std::ranlux24_base>(repeated(25, "1") + " 9999"));
}

TEST_CASE("base classes are fields under their own names, with their own hooks") {
    kitchen::Chef chef{};
    chef.hurt(3);
    chef.gold = 8;
    chef.stars = 2;
    chef.cache = 1;
    CHECK(Snapshot::of(chef).root().to_string() ==
          "{Cook: {Body: {health: 7}, skill: 0}, Purse: {gold: 8, gems: false}, stars: 2}");
    const kitchen::Chef copy = copy_of(chef);
    CHECK((copy.restores > 0 && copy.cache == 0));
    CHECK(Snapshot::of(kitchen::Guest{}).root().to_string() == "{Body: {health: 10}}");
}
