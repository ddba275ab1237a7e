#include <sim_bridge/state/diff.hpp>
#include <tests/sim_bridge/battle/arena.hpp>
#include <tests/support/allocations.hpp>

#include <stdexcept>

using namespace sim_bridge;
using namespace sim_bridge::battle;
using namespace test;

namespace {

/// A crowded brawl of random units and weapons, for three teams.
Battle random_battle(uikit::Random& random) {
    const Rules& stock = *shipped("skirmish");
    const auto any = [&](const auto& list) {
        return list[static_cast<std::size_t>(random.below(list.size()))].name.id;
    };
    Arena arena;
    arena.scenario["map"] = "[18, 18]";
    arena.scenario["mode"] = R"("sudden_death")";
    arena.scenario["teams"] = R"({"a": {}, "b": {}, "c": {}})";
    for (int i = 0; i < 15; ++i) {
        const std::string type = any(stock.units);
        const std::string gear = R"("weapon": ")" + any(stock.weapons) + R"(", "awakening": )";
        const auto x = static_cast<int>(random.below(18));
        const auto y = static_cast<int>(random.below(18));
        arena.place({static_cast<char>('a' + i % 3)}, type, x, y,
                    gear + std::to_string(random.below(4)));
    }
    return arena.start({{"Charm", "armor +3; weapon.power +10%"}});
}

/// Now and then, an order that may or may not make sense.
std::vector<Command> random_commands(const Battle& game, uikit::Random& random) {
    std::vector<UnitView> units;
    if (random.below(3) == 0) game.each_unit([&](const UnitView& unit) { units.push_back(unit); });
    if (units.empty()) return {};
    const UnitView unit = units[static_cast<std::size_t>(random.below(units.size()))];
    const UnitView other = units[static_cast<std::size_t>(random.below(units.size()))];
    const std::vector<RuleIndex>& skills = unit.rule->skills;
    if (skills.empty() || random.below(4) == 0) {
        return {{static_cast<Verb>(random.below(6)), unit.team, unit.id, other.id, other.position}};
    }
    return {{Verb::cast, unit.team, unit.id, other.id, other.position,
             skills[static_cast<std::size_t>(random.below(skills.size()))]}};
}

/// Everything hangs from a unit or the mode, a body holds nothing that acts, and every lock has a
/// living reason.
void check_for_orphans(const Battle& game) {
    const World& world = game.world();
    REQUIRE(static_cast<std::size_t>(count_of(game, "")) == world.size());
    const auto is = [&](Entity id, std::string_view table) {
        return world.describe(id).starts_with(table);
    };
    game.each_unit([&](const UnitView& unit) {
        const bool dead = unit.activity == Activity::dead;
        REQUIRE(dead == (unit.health == 0));
        int states = 0;
        for (const Entity child : world.attached(unit.id)) {
            states += is(child, "state") ? 1 : 0;
            REQUIRE(!(dead && is(child, "buff")));
        }
        REQUIRE(states == 1);
        for (const Entity child : world.owned(unit.id)) {
            REQUIRE(!(dead && (is(child, "cast") || is(child, "unit") || is(child, "area") ||
                               is(child, "cue"))));
        }
        for (const Attribute flag :
             {attribute::can_move, attribute::can_aim, attribute::can_cast}) {
            const AttributeView why = game.why(unit.id, flag);
            REQUIRE((why.total == 1) == why.sources.empty());
            for (const SourceView& lock : why.sources) {
                Entity reason = world.ties(lock.id).owner;
                if (is(reason, "scope")) reason = world.ties(reason).owner;
                REQUIRE((dead ? is(reason, "state") : is(reason, "buff") || is(reason, "cast")));
                REQUIRE(lock.origin.ticks_left.value_or(1) > 0);
            }
        }
    });
}

/// Each tick is played twice: by the battle itself, and by a fresh one restored from its snapshot.
void play_restored(Battle& game, uikit::Random& random, int ticks, int orphan_period) {
    Snapshot snapshot = Snapshot::of(game.state());
    for (int tick = 0; tick < ticks && !game.finished(); ++tick) {
        Battle fresh = ok(Battle::create(game.setup()));
        ok(snapshot.restore(fresh.state()));
        const std::vector<Command> commands = random_commands(game, random);
        game.step(commands);
        fresh.step(commands);
        snapshot.capture(game.state());
        const Snapshot other = Snapshot::of(fresh.state());
        if (other.hash() != snapshot.hash())
            FAIL(diff(snapshot.root(), other.root()).at(0).message());
        if (tick % orphan_period == 0) check_for_orphans(game);
    }
}

std::vector<std::uint64_t> hashes_of(Battle game, int ticks,
                                     uikit::CallbackRef<void(const Battle&)> between) {
    std::vector<std::uint64_t> hashes;
    for (int tick = 0; tick < ticks; ++tick) {
        game.step();
        between(game);
        hashes.push_back(hash_of(game.state()));
    }
    return hashes;
}

std::vector<std::uint64_t> hashes_of(Battle game, int ticks) {
    return hashes_of(std::move(game), ticks, [](const Battle&) {});
}

Battle skirmish(std::uint64_t seed) {
    return ok(Battle::create({shipped("skirmish"), seed}));
}

}  // namespace

TEST_CASE("every tick's snapshot, restored into a fresh battle, steps to the same hash") {
    uikit::Random random(1);
    Battle game = random_battle(random);
    play_restored(game, random, 400, 20);
}

TEST_CASE("random battles leave no orphaned lock, modifier or child") {
    for (std::uint64_t seed = 10; seed < 13; ++seed) {
        uikit::Random random(seed);
        Battle game = random_battle(random);
        while (!game.finished() && game.tick() < 450) {
            game.step(random_commands(game, random));
            if (game.tick() % 15 == 0) check_for_orphans(game);
        }
    }
}

TEST_CASE("whole battles restore at every tick and leave no orphans" *
          doctest::test_suite("soak")) {
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        CAPTURE(seed);
        uikit::Random random(seed);
        Battle game = seed == 0   ? skirmish(0)
                      : seed == 1 ? ok(Battle::create({shipped("siege")}))
                                  : random_battle(random);
        play_restored(game, random, 3000, 1);
    }
}

TEST_CASE("a seed gives the same hashes over any memory, and another seed gives others") {
    const auto over = [](int filling, std::uint64_t seed) {
        for (std::size_t size = 16; size < 100'000; size += size / 4) {
            const std::vector<std::vector<unsigned char>> litter(
                8, std::vector(size, static_cast<unsigned char>(filling)));
        }
        return hashes_of(skirmish(seed), 150);
    };
    const std::vector<std::uint64_t> clean = over(0x00, 7);
    CHECK(clean == over(0xAA, 7));
    CHECK(clean.back() != over(0x00, 8).back());
}

TEST_CASE("looking at a battle, and aiming without commanding, changes no hash") {
    std::size_t seen = 0;
    const auto look = [&](const Battle& game) {
        if (game.tick() % 5 != 0) return;
        game.each_unit([&](const UnitView& unit) {
            seen += game.why(unit.id, attribute::can_move).sources.size();
            game.each_tree(unit.id, [&](const TreeView&) { ++seen; });
            game.each_buff(unit.id, [&](const BuffView& buff) {
                seen += game.origin(buff.id).name.id.size();
            });
            game.each_skill(unit.id, [&](const SkillView& skill) {
                if (game.dry_run(
                        {Verb::cast, unit.team, unit.id, unit.target, unit.position, skill.skill}))
                    ++seen;
            });
        });
        game.each_cue([&](const CueView&) { ++seen; });
        game.each_area([&](const AreaView&) { ++seen; });
    };
    CHECK(hashes_of(skirmish(3), 200, look) == hashes_of(skirmish(3), 200));
    CHECK(seen > 0);
}

TEST_CASE("1, 2 and 8 threads give the same hashes" * doctest::test_suite("threads")) {
    const auto on = [](std::size_t threads) {
        uikit::ThreadPool pool(threads - 1);
        Battle game = ok(Battle::create({shipped("melee_1000"), 5}));
        game.set_executor(pool);
        return hashes_of(std::move(game), 15);
    };
    const std::vector<std::uint64_t> alone = on(1);
    CHECK(on(2) == alone);
    CHECK(on(8) == alone);
}

TEST_CASE("after its first tick, a whole skirmish allocates nothing") {
    Battle game = skirmish(2);
    game.step();
    const Allocations allocations;
    while (!game.finished()) game.step();
    CHECK(allocations.count() == 0);
}

TEST_CASE("a snapshot with any one number changed is refused, or plays on") {
    uikit::Random random(4);
    Battle game = random_battle(random);
    play(game, 45);
    const Snapshot good = Snapshot::of(game.state());
    std::vector<std::pair<std::string, Kind>> fields;
    const auto gather = [&](const auto& self, const Value& value, const std::string& path) -> void {
        if (value.kind() == Kind::integer || value.kind() == Kind::id)
            fields.emplace_back(path, value.kind());
        value.each([&](const Part& part) {
            std::string below = path;
            part.append_to(below);
            if (part.index < 2 || value.kind() == Kind::record) self(self, part.value, below);
        });
    };
    gather(gather, good.root(), "");

    int refused = 0;
    int played = 0;
    for (const auto& [path, kind] : fields) {
        CAPTURE(path);
        const uikit::Result<Snapshot> edited = good.with(
            path, kind == Kind::id ? Snapshot::of(game.mode()).root().to_string() : "250");
        if (!edited) continue;
        if (edited->restore(game.state())) {
            play(game, 2);
            game.each_unit([&](const UnitView& unit) {
                static_cast<void>(game.why(unit.id, attribute::can_move));
            });
            ++played;
        } else {
            ++refused;
        }
    }
    CHECK(refused > 20);
    CHECK(played > 100);
    CHECK(refusal(good.restore(skirmish(0).state())) == Containing{"does not fit"});
}

TEST_CASE("a battle that is restored after a step threw plays on as if it had not") {
    uikit::Random random(5);
    uikit::Random same(5);
    Battle clean = random_battle(random);
    Battle shaken = random_battle(same);
    int deaths = 0;
    while (deaths < 2) {
        REQUIRE(!clean.finished());
        const Snapshot before = Snapshot::of(clean.state());
        clean.step();
        if (std::ranges::none_of(clean.events(), [](const Event& event) {
                return std::holds_alternative<Died>(event);
            }))
            continue;
        ++deaths;
        ok(before.restore(shaken.state()));
        CHECK_THROWS(shaken.step({}, [](std::string_view system) {
            if (system == "script") throw std::runtime_error("checkpoint");
        }));
        // Further back than the death, as after a seek.
        Battle fresh = random_battle(same = uikit::Random(5));
        ok(Snapshot::of(fresh.state()).restore(shaken.state()));
        fresh.step();
        shaken.step();
        CHECK(hash_of(shaken.state()) == hash_of(fresh.state()));
    }
}
