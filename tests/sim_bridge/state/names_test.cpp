#include <sim_bridge/state/diff.hpp>
#include <sim_bridge/state/namer.hpp>
#include <tests/sim_bridge/state/camp.hpp>
#include <tests/sim_bridge/state/read_by_name.hpp>
#include <tests/support/allocations.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/mistakes.hpp>

using sim_bridge::Namer;
using sim_bridge::Names;
using sim_bridge::Snapshot;
using test::Containing;
using test::ok;
using test::refusal;

namespace {

/// The sample, with its names as a reader gets them from a file.
struct NamedCamp {
    Names names = ok(Names::parse(Names::of(camp::Camp{}).to_bytes()));
    Snapshot state = Snapshot::of(camp::sample());
    Namer namer{names, state.root()};

    [[nodiscard]] std::string text(std::string_view path) const {
        return namer.text(state.find(path));
    }
    [[nodiscard]] uikit::Result<std::string> raw(std::string_view path,
                                                 std::string_view typed) const {
        return namer.raw_text(state.find(path), typed);
    }
};

}  // namespace

TEST_CASE_FIXTURE(NamedCamp, "numbers read as rows, references, points and none") {
    ok(names.validate(state.root()));
    CHECK(text("units[0]") ==
          "{id: 7, kind: Goblin, at: [1, 2, 3], side: Red, target: Shaman 20, holds: Axe [old], "
          "flags: [stunned: false, hidden: false], threat: {Shaman 20: 5}}");
    CHECK(text("units[1].target") == "none");
    CHECK(text("units[2].kind") == "Wolf #3");
    CHECK(text("units[2].target") == "unit 3");
    CHECK(text("orders") == R"([Order {remark: "a", gives: false, what: Shaman, tile: (3, 2)}, )"
                            R"(Order {remark: "b", gives: true, what: Rope, tile: (0, 0)}])");
    CHECK(text("worst") == "Thirst on well");
    CHECK(namer.to_json(state.find("units[1].flags")) == R"({"stunned": true, "hidden": false})");
    CHECK(namer.to_json(state.find("units")) == Containing{"\"Shaman 20\": {"});
    CHECK(namer.is_named(state.find("units[0].kind")));
    CHECK_FALSE(namer.is_named(state.find("units[0].id")));

    const Snapshot event = Snapshot::of(camp::Curse{"Itch", 20});
    CHECK(namer.text(event.root()) == R"({name: "Itch", victim: Shaman 20})");
    CHECK(Namer().text(state.root()) == state.root().to_string());
}

TEST_CASE_FIXTURE(NamedCamp, "names are typed back in any letter case") {
    CHECK(ok(raw("units[0].kind", " shaman ")) == "1");
    CHECK(ok(raw("units[0].kind", "2")) == "2");
    CHECK(ok(raw("units[0].target", "None")) == "65535");
    CHECK(ok(raw("units[0].target", "goblin 7")) == "7");
    CHECK(ok(raw("units[2].target", "unit 3")) == "3");
    CHECK(ok(raw("units[1].holds", "rope")) == "-4");
    CHECK(ok(raw("units[0].holds", "none")) == "none");
    CHECK(ok(raw("orders[0].Order.tile", "(1, 1)")) == "257");
    CHECK(refusal(raw("units[0].kind", "Shamn")) ==
          R"(there is no "Shamn" in "kinds"; did you mean "Shaman"?)");
    CHECK(namer.choices(state.find("units[1].holds")) ==
          std::vector<std::string>{"none", "Rope", "Axe [old]"});
}

TEST_CASE_FIXTURE(NamedCamp, "a float may stand for none, and so may a row of that name") {
    names.field("Unit.at", {.none = 1});
    names.table("kinds", {"none", "Shaman"});
    names.field("Unit.kind", {.row_of = "kinds", .none = 0});
    namer = Namer(names, state.root());
    CHECK(text("units[0].at") == "[none, 2, 3]");
    CHECK(ok(raw("units[0].at[1]", "none")) == "1");
    CHECK(ok(raw("units[1].kind", "none")) == "0");
    CHECK(text("units[1].id") == "20");
    CHECK(namer.name(namer.entity("units", 7)) == "unit 7");
}

TEST_CASE_FIXTURE(NamedCamp, "naming a state that was named before allocates nothing") {
    names.table("kinds", {"Goblin of the long name", "Shaman of the longer name"});
    namer = Namer(names, state.root());
    std::string out = namer.text(state.find("units"), 5000);
    out.clear();
    const test::Allocations allocations;
    namer.append_text(out, state.find("units[0]"), 5000);
    CHECK(allocations.count() == 0);
}

TEST_CASE_FIXTURE(NamedCamp, "a path is named, and found by its names") {
    const sim_bridge::Value root = state.root();
    CHECK(namer.named_path(root, "units[0].threat[20]") == "units[Goblin 7].threat[Shaman 20]");
    CHECK(namer.raw_path(root, "units[goblin 7].threat[Shaman 20]") == "units[0].threat[20]");
    CHECK(namer.raw_path(root, "units[1].flags[hidden]") == "units[1].flags[1]");
    CHECK(namer.raw_path(root, "units[*].kind") == "units[*].kind");
    CHECK(namer.named_path(root, "units[9].kind") == "units[9].kind");
}

TEST_CASE_FIXTURE(NamedCamp, "entities are listed with their places, teams and lanes") {
    REQUIRE(namer.entities().size() == 4);
    const sim_bridge::EntityRow* shaman =
        namer.find(namer.reference(state.find("units[0].target")));
    REQUIRE(shaman != nullptr);
    CHECK(shaman->entity == namer.entities()[1].entity);
    CHECK(shaman->entity == namer.entity("units", 20));
    CHECK(shaman->path() == "units[1]");
    CHECK(namer.text(shaman->team()) == "蓝");
    CHECK(namer.entities()[0].position()->y == 3);
    CHECK(namer.holder(state.find("units[1].at[2]")) == shaman);
    CHECK(namer.holder(state.find("worst")) == nullptr);
    CHECK_FALSE(namer.reference(state.find("units[1].target")));
    CHECK(namer.lanes(shaman->entity) ==
          std::vector<sim_bridge::LaneEntry>{{"flags", "stunned", {}},
                                             {"curses", "Thirst on", namer.entities()[3].entity}});
}

TEST_CASE_FIXTURE(NamedCamp, "the dead keep their names, however briefly they lived") {
    const Snapshot empty = Snapshot::of(camp::Camp{});
    const Snapshot event = Snapshot::of(camp::Curse{"Itch", 20});
    int asked = 0;
    const auto state_at = [&](sim_bridge::Tick tick) {
        ++asked;
        return (tick == 37 ? state : empty).root();
    };
    CHECK(namer.name(namer.entity("units", 7)) == "Goblin 7");
    namer.look_at(empty.root());
    CHECK(namer.name(namer.entity("units", 7)) == "Goblin 7");
    CHECK(namer.text(event.find("victim")) == "unit 20");
    const auto references = [&](const Snapshot& value) {
        std::vector<sim_bridge::EntityRef> list;
        namer.add_references(list, value.root());
        return list;
    };
    namer.recall(references(event), {0, 200, state_at});
    CHECK(namer.text(event.find("victim")) == "Shaman 20");

    const auto long_ago = [&](sim_bridge::Tick tick) {
        return (tick >= 1000 && tick < 1030 ? state : empty).root();
    };
    const sim_bridge::EntityRef wolf = namer.entity("units", 21);
    namer.recall({&wolf, 1}, {0, 3000, long_ago});
    CHECK(namer.name(wolf) == "Wolf #3 21");

    asked = 0;
    const Snapshot stray = Snapshot::of(camp::Curse{"Itch", 99});
    for (const Snapshot* value : {&event, &stray, &stray}) {
        namer.recall(references(*value), {0, 1'000'000, state_at, 50});
    }
    CHECK(asked == 50);

    Namer roster(names);
    roster.remember(state.root());
    Namer late(names, empty.root());
    CHECK_FALSE(late.knows(wolf));
    CHECK(late.remember(wolf, roster));
    CHECK(late.name(wolf) == "Wolf #3 21");
    CHECK_FALSE(late.remember(late.entity("units", 99), roster));
}

TEST_CASE_FIXTURE(NamedCamp, "a diff speaks in names, and keeps a path that finds the field") {
    camp::Camp later = camp::sample();
    later.units[1].target = 7;
    const Snapshot after = Snapshot::of(later);
    const auto found = diff(state.root(), after.root(), namer, Namer(names, after.root()));
    REQUIRE(found.size() == 1);
    CHECK(found[0].message() == "units[Shaman 20].target: none vs Goblin 7");
    CHECK(found[0].path == "units[1].target");
    CHECK(found[0].entity == namer.entity("units", 20));
}

TEST_CASE_FIXTURE(NamedCamp, "entities in a list differ by id, wherever they are in it") {
    const auto differences = [&](const camp::Camp& other) {
        const Snapshot after = Snapshot::of(other);
        std::string lines;
        for (const auto& found :
             diff(state.root(), after.root(), namer, Namer(names, after.root())))
            lines += found.named_path + (found.right == "absent" ? " went;" : ";");
        return lines;
    };
    camp::Camp other = camp::sample();
    std::swap(other.units[0], other.units[2]);
    const Snapshot swapped = Snapshot::of(other);
    CHECK(diff(state.root(), swapped.root(), namer, Namer(names, swapped.root())).at(0).message() ==
          "units: [Goblin 7] comes first vs [Wolf #3 21] comes first");
    other.units.pop_back();
    other.units[0].side = 1;
    other.units.push_back({.id = 30});
    CHECK(differences(other) == "units[Goblin 7] went;units[Wolf #3 21].side;units[Goblin 30];");
}

TEST_CASE_FIXTURE(NamedCamp, "a misspelt declaration is reported with the likely spelling") {
    Names slips = names;
    slips.field("Unit.knid", {.row_of = "kinds"});
    slips.field("Unti.id", {.row_of = "sidse"});
    slips.field("Explosion.size", {.none = 0});
    slips.entities("unist", {});
    slips.entities("curses", {.name = "{nmae}", .team = "victim.side"});
    const std::string problems = refusal(slips.validate(state.root()));
    for (const char* meant : {"kind", "Unit", "sides", "units", "name"}) {
        CHECK(problems == Containing{"did you mean \"" + std::string(meant) + '"'});
    }
    CHECK(problems.find("Explosion") == std::string::npos);
    ok(names.validate(state.root()));
    CHECK(test::read_by_name(Namer(slips, state.root()), state.root()) > 0);
    CHECK(test::mistakes_in([&] { slips.field("Order.tile", {.x_bits = 64}); }) ==
          Containing{"x_bits below 64"});
}

TEST_CASE_FIXTURE(NamedCamp, "a name is one short line, and cannot lead back to itself") {
    names.table("kinds", {"a\nb", std::string(5000, 'x')});
    names.entities("units", {.name = "{kind} after {target}", .id = "id"});
    const Namer odd(ok(Names::parse(names.to_bytes())), state.root());
    CHECK(odd.name(odd.entity("units", 7)) == "a\\nb after units 20 7");
    CHECK(odd.name(odd.entity("units", 20)).size() < 2 * Names::max_name_length);
}

TEST_CASE_FIXTURE(NamedCamp, "damaged names are refused, or read without harm") {
    const std::string bytes = names.to_bytes();
    for (std::size_t size = 1; size < bytes.size(); size += 7) {
        CHECK_FALSE(Names::parse(bytes.substr(0, size)));
    }
    CHECK(Names::parse('\2' + bytes.substr(1)).error().code() == uikit::ErrorCode::newer_version);
    CHECK(Names::parse(std::string(Names::max_bytes + 1, '\1')).error().code() ==
          uikit::ErrorCode::too_large);
    uikit::Random random(5);
    int accepted = 0;
    for (int trial = 0; trial < 80; ++trial) {
        std::string damaged = bytes;
        const auto at = random.between(4, static_cast<std::int64_t>(bytes.size()) - 1);
        damaged[static_cast<std::size_t>(at)] = static_cast<char>(random.between(0, 255));
        const auto read = Names::parse(damaged);
        if (!read) continue;
        ++accepted;
        CHECK(test::read_by_name(Namer(*read, state.root()), state.root()) > 0);
    }
    CHECK(accepted > 5);
}
