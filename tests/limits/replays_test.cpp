#include <sim_bridge/recording/detail/replay_writer.hpp>
#include <tests/limits/capped.hpp>

#include <fstream>
#include <map>

namespace {

using sim_bridge::Kind;
using sim_bridge::Snapshot;
using sim_bridge::Tick;
using sim_bridge::detail::History;
using sim_bridge::detail::Schema;
using test::Containing;
using test::mib;

using Flags = std::vector<bool>;

/// Writes whole chunks, with true checksums, that no sim would write.
class Forger {
public:
    Forger(const std::string& path, const Schema& state, std::string_view first_state)
        : out_(path, std::ios::binary) {
        const sim_bridge::detail::SimType type{.ticks_per_second = 30,
                                               .state = std::make_shared<Schema>(state),
                                               .commands = Snapshot::of(Flags()).schema()};
        test::ok(writer_.header(type, Snapshot::of(0)));
        tick(0, {.hash = first_state.size()}, first_state);
    }
    Forger(const std::string& path, const Snapshot& state)
        : Forger(path, *state.schema(), state.bytes()) {}
    Forger(const Forger&) = delete;
    Forger& operator=(const Forger&) = delete;
    ~Forger() {
        writer_.end();
        out_ << writer_.bytes;
    }

    void tick(Tick tick, const History::Row& row = {}, std::string_view state = {}) {
        sim_bridge::detail::RecordedTick next{.state = std::string(state)};
        next.details.assign(tick, row);
        test::ok(writer_.tick(next));
        if (writer_.bytes.size() < mib) return;
        out_ << writer_.bytes;
        writer_.bytes.clear();
    }

private:
    std::ofstream out_;
    sim_bridge::detail::ReplayWriter writer_{64};
};

struct Replays : test::Capped {
    static constexpr std::uint64_t peak = 4608;

    /// In a child, so that what it leaves on the heap counts against no later cap.
    void forge(uikit::CallbackRef<void()> write_file) const {
        call(peak, [&] {
            write_file();
            return "written";
        });
    }
    [[nodiscard]] std::string inspect(std::uint64_t cap = peak) const {
        return run(cap, "uikit-battle inspect a");
    }

    const std::string a = folder.path("a");
    const std::string b = folder.path("b");
};

/// A list of flags, each inside `depth` records whose one field has a name of `name_size`.
Schema wrapped_flags(std::uint32_t depth, std::size_t name_size) {
    Schema schema{.types = {{.kind = Kind::boolean, .size = 1}}, .root = depth + 1};
    for (std::uint32_t inner = 0; inner < depth; ++inner) {
        schema.types.push_back({.size = 1, .members = {{std::string(name_size, 'x'), inner}}});
    }
    schema.types.push_back({.kind = Kind::list, .members = {{.type = depth}}});
    return schema;
}

}  // namespace

TEST_CASE_FIXTURE(Replays, "a replay's declared counts and nesting stop at their limits") {
    const Snapshot one_flag = Snapshot::of(Flags(1));
    forge([&] { Forger(a, wrapped_flags(0, 1), "\xFF\xFF\xFF\xFF"); });
    CHECK(inspect(128) == Containing{"the data ends too soon"});
    forge([&] { Forger(a, wrapped_flags(199, 1), one_flag.bytes()); });
    CHECK(run(128, "uikit-battle inspect a --tick 0") == Containing{"\"x\": {"});
    forge([&] { Forger(a, wrapped_flags(200, 1), one_flag.bytes()); });
    CHECK(inspect(128) == Containing{"nested over 200 deep"});
}

TEST_CASE_FIXTURE(Replays, "a small state cannot print as a huge one") {
    forge([&] { Forger(a, wrapped_flags(1, mib), Snapshot::of(Flags(5000)).bytes()); });
    CHECK(run(128, "uikit-battle inspect a --tick 0") == Containing{"written out"});
}

TEST_CASE_FIXTURE(Replays, "a replay whose map repeats a key, or whose record a name, is refused") {
    const Snapshot map = Snapshot::of(std::map<char, char>{{'a', 0}, {'b', 0}, {'c', 0}});
    std::string bytes(map.bytes());
    bytes[bytes.find('c')] = 'a';
    forge([&] { Forger(a, *map.schema(), bytes); });
    CHECK(inspect(128) == Containing{"a map has one key twice"});

    const Snapshot pair = Snapshot::of(std::pair(1, 2));
    Schema twins = *pair.schema();
    twins.types[twins.root].members[1].name = "first";
    forge([&] { Forger(a, twins, pair.bytes()); });
    CHECK(inspect(128) == Containing{"two members of one name"});
}

TEST_CASE_FIXTURE(Replays, "a long list is compared with a short one in little memory") {
    forge([&] {
        const Forger none(a, Snapshot::of(Flags()));
        const Forger many(b, Snapshot::of(Flags(2 * mib)));
    });
    CHECK(run(128, "uikit-battle diff a b") == Containing{"[0]: absent vs false"});
}

TEST_SUITE("soak") {
    TEST_CASE_FIXTURE(Replays, "a replay's size stops at its limit") {
        forge([&] {
            const Snapshot state = Snapshot::of(std::string(mib, 'x'));
            Forger file(a, state);
            for (Tick tick = 1; tick < 1023; ++tick) file.tick(tick, {}, state.bytes());
        });
        CHECK(inspect() == Containing{R"("last_tick": 1022)"});
        CHECK(run(peak, "cat a /dev/zero | uikit-battle inspect /dev/stdin") ==
              Containing{"limit of 1073741824 bytes"});
    }

    TEST_CASE_FIXTURE(Replays, "a replay's ticks stop at their limits") {
        const auto checkpoints = [&](Tick ticks, std::size_t each) {
            forge([&] {
                const std::vector<sim_bridge::SystemHash> systems(each);
                Forger file(a, Snapshot::of(0));
                for (Tick tick = 1; tick <= ticks; ++tick) file.tick(tick, {.systems = systems});
            });
            return inspect();
        };
        CHECK(checkpoints(16, mib) == Containing{R"("last_tick": 16)"});
        CHECK(checkpoints(17, mib) == Containing{"limit of 16777216 checkpoints"});
        CHECK(checkpoints(1, 6 * mib) == Containing{"limit of 67108864 bytes"});
    }

    TEST_CASE_FIXTURE(Replays, "a replay that goes back at every tick is read in good time") {
        forge([&] {
            const Snapshot state = Snapshot::of(0);
            Forger file(a, state);
            for (Tick tick = 2; tick < 1'000'000; ++tick) file.tick(tick / 2, {}, state.bytes());
        });
        CHECK(inspect() == Containing{R"("last_tick": 499999)"});
    }

    TEST_CASE_FIXTURE(Replays, "the largest state that a replay may hold can be printed") {
        forge([&] { Forger(a, wrapped_flags(1, mib), Snapshot::of(Flags(1023)).bytes()); });
        CHECK(run(peak, "uikit-battle inspect a --tick 0 | wc -l") == "1025\n");
    }
}
