#include <sim_bridge/recording/detail/replay_writer.hpp>
#include <tests/limits/capped.hpp>
#include <uikit/core/random.hpp>

#include <fstream>
#include <map>

namespace {

using sim_bridge::Kind;
using sim_bridge::Snapshot;
using sim_bridge::Tick;
using sim_bridge::detail::ChunkKind;
using sim_bridge::detail::Schema;
using sim_bridge::detail::TickDetails;
using test::Containing;
using test::mib;

using Flags = std::vector<bool>;

/// Writes whole chunks, with true checksums, that no recorder would write.
class Forger {
public:
    Forger(const std::string& path, const Schema& state, std::string_view first_state)
        : out_(path, std::ios::binary) {
        sim_bridge::detail::ReplayWriter writer(1);
        test::ok(writer.header({.ticks_per_second = 30,
                                .state = std::make_shared<Schema>(state),
                                .commands = Snapshot::of(Flags()).schema(),
                                .events = Snapshot::of(Flags()).schema()},
                               Snapshot::of(0)));
        out_ << writer.bytes;
        tick({.hash = sim_bridge::detail::hash_bytes(first_state)}, pack(first_state));
    }
    Forger(const std::string& path, const Snapshot& state)
        : Forger(path, *state.schema(), state.bytes()) {}
    Forger(const Forger&) = delete;
    Forger& operator=(const Forger&) = delete;
    ~Forger() { chunk(ChunkKind::end, ""); }

    /// A frame that needs no other, and so may stand anywhere.
    std::string pack(std::string_view bytes) {
        std::string frame;
        test::ok(packer_.pack(bytes, {}, frame));
        return frame;
    }
    void tick(const TickDetails& details, std::string_view state_frame,
              ChunkKind kind = ChunkKind::full_tick) {
        chunk(kind, pack(sim_bridge::detail::encode(details)).append(state_frame));
    }
    void chunk(ChunkKind kind, std::string_view payload) {
        std::string bytes;
        append_chunk(bytes, kind, payload);
        out_ << bytes;
    }

private:
    std::ofstream out_;
    sim_bridge::detail::Packer packer_;
};

/// A zstd frame that says it holds `size` bytes, and holds one.
std::string frame_that_claims(std::uint64_t size) {
    return "\x28\xB5\x2F\xFD\xE0" + std::string(Snapshot::of(size).bytes()) +
           std::string("\x09\0\0x", 4);
}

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

TEST_CASE_FIXTURE(Replays,
                  "what a replay would unpack to is refused before any of it is unpacked") {
    const auto with = [&](uikit::CallbackRef<void(Forger&)> add) {
        forge([&] {
            Forger file(a, Snapshot::of(0));
            add(file);
        });
        return inspect(128);
    };
    const auto states = [&](Tick count, std::uint64_t size, ChunkKind kind) {
        return with([&](Forger& file) {
            for (Tick tick = 1; tick <= count; ++tick)
                file.tick({.tick = tick}, frame_that_claims(size), kind);
        });
    };
    CHECK(states(1, 128 * mib + 1, ChunkKind::full_tick) == Containing{"limit of 134217728 bytes"});
    CHECK(states(2047, 128 * mib, ChunkKind::full_tick) == Containing{R"("last_tick": 2047)"});
    CHECK(states(2048, 128 * mib, ChunkKind::full_tick) == Containing{"bytes of states"});
    CHECK(states(2, 128 * mib, ChunkKind::delta_tick) == Containing{"build on one keyframe"});
    CHECK(states(4096, 1, ChunkKind::delta_tick) == Containing{"build on one keyframe"});
    CHECK(with([](Forger& file) {
              file.chunk(ChunkKind::delta_tick, frame_that_claims(64 * mib + 1));
          }) == Containing{"limit of 67108864 bytes"});
    CHECK(with([](Forger& file) {
              file.chunk(ChunkKind::names, frame_that_claims(16 * mib + 1));
          }) == Containing{"limit of 16777216 bytes"});
}

TEST_CASE_FIXTURE(Replays, "a forged state or event is refused when it is read") {
    forge([&] {
        Forger file(a, Snapshot::of(Flags(1)));
        const std::string short_list = "\xFF\xFF\xFF\xFF";
        file.tick({.tick = 1}, frame_that_claims(1000));
        file.tick({.tick = 2}, file.pack(Snapshot::of(Flags(2)).bytes()));
        file.tick(
            {.tick = 3, .hash = sim_bridge::detail::hash_bytes(short_list), .events = short_list},
            file.pack(short_list));
    });
    CHECK(run(128, "uikit-battle inspect a --tick 1") == Containing{"zstd cannot unpack it"});
    CHECK(run(128, "uikit-battle inspect a --tick 2") ==
          Containing{"does not match the tick's hash"});
    CHECK(run(128, "uikit-battle inspect a --tick 3") ==
          Containing{"state of tick 3: the data ends too soon"});
    CHECK(run(128, "uikit-battle inspect a --events") ==
          Containing{"events of tick 3: the data ends too soon"});
}

TEST_SUITE("soak") {
    TEST_CASE_FIXTURE(Replays, "a replay's size stops at its limit") {
        forge([&] {
            uikit::Random random(1);
            std::string noise(mib, '\0');
            for (char& c : noise) c = static_cast<char>(random.between(0, 255));
            Forger file(a, Snapshot::of(noise));
            const std::string frame = file.pack(Snapshot::of(noise).bytes());
            for (Tick tick = 1; tick < 1023; ++tick) file.tick({.tick = tick}, frame);
        });
        CHECK(inspect() == Containing{R"("last_tick": 1022)"});
        CHECK(run(peak, "cat a /dev/zero | uikit-battle inspect /dev/stdin") ==
              Containing{"limit of 1073741824 bytes"});
    }

    TEST_CASE_FIXTURE(Replays, "what a replay's ticks hold stops at its limits") {
        const auto repeated = [&](Tick ticks, uikit::CallbackRef<TickDetails()> make) {
            forge([&] {
                Forger file(a, Snapshot::of(0));
                TickDetails details = make();
                for (details.tick = 1; details.tick <= ticks; ++details.tick)
                    file.tick(details, {}, ChunkKind::delta_tick);
            });
            return inspect();
        };
        const auto checkpoints = [] {
            return TickDetails{.systems = std::vector<sim_bridge::SystemHash>(mib)};
        };
        CHECK(repeated(16, checkpoints) == Containing{R"("last_tick": 16)"});
        CHECK(repeated(17, checkpoints) == Containing{"limit of 16777216 checkpoints"});
        const auto notes = [] { return TickDetails{.notes = std::vector<sim_bridge::Note>(mib)}; };
        CHECK(repeated(4, notes) == Containing{R"("last_tick": 4)"});
        CHECK(repeated(5, notes) == Containing{"limit of 4194304 notes"});
        const auto events = [] { return TickDetails{.events = std::string(63 * mib, 'x')}; };
        CHECK(repeated(8, events) == Containing{R"("last_tick": 8)"});
        CHECK(repeated(9, events) == Containing{"limit of 536870912 bytes"});
        const auto nothing = [] { return TickDetails{}; };
        CHECK(repeated(4 * mib - 1, nothing) == Containing{R"("ticks": 4194304)"});
        CHECK(repeated(4 * mib, nothing) == Containing{"limit of 4194304 ticks"});
    }

    TEST_CASE_FIXTURE(Replays,
                      "a replay that goes back or restarts at every tick is read in good time") {
        for (const bool restarts : {false, true}) {
            forge([&] {
                Forger file(a, Snapshot::of(0));
                const std::string frame = file.pack(Snapshot::of(0).bytes());
                for (Tick tick = 2; tick < 1'000'000; ++tick)
                    file.tick({.tick = tick / 2, .begins_run = restarts}, frame);
            });
            CHECK(inspect() == Containing{R"("last_tick": 499999)"});
        }
    }

    TEST_CASE_FIXTURE(Replays, "two replays of the largest states can be compared") {
        for (const char letter : {'a', 'b'}) {
            forge([&] {
                const Snapshot state = Snapshot::of(std::string(128 * mib - 4, letter));
                Forger file(letter == 'a' ? a : b, *state.schema(),
                            Snapshot::of(std::string()).bytes());
                const std::string frame = file.pack(state.bytes());
                file.tick({.tick = 1}, frame);
                file.tick({.tick = 2, .hash = state.hash()}, frame, ChunkKind::delta_tick);
            });
        }
        CHECK(run(peak, "uikit-battle diff a b") ==
              Containing{"the states first differ at tick 2"});
    }

    TEST_CASE_FIXTURE(Replays, "the largest state that a replay may hold can be printed") {
        forge([&] { Forger(a, wrapped_flags(1, mib), Snapshot::of(Flags(1023)).bytes()); });
        CHECK(run(peak, "uikit-battle inspect a --tick 0 | wc -l") == "1025\n");
    }
}
