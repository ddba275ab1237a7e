#include <tests/support/checks.hpp>
#include <tests/support/files.hpp>
#include <uikit/red_dot/dot_file.hpp>
#include <uikit/red_dot/dot_group.hpp>

#include <string>

using test::Containing;
using uikit::DotKind;
using uikit::DotTop;

namespace {

/// The game names its modules, and the sample of version 2 says all the rest.
struct DesignedRoster {
    DesignedRoster() {
        for (const char* name : {"mail", "adult", "free points"}) dots.add_module(name);
        first = recruit("hero.1");
        load();
        second = recruit("hero.2");
        dots.set("adult", 1);
    }
    uikit::DotGroup recruit(std::string_view prefix) {
        uikit::DotGroup group(dots, prefix);
        for (const char* name : {"ascend", "awake", "skill.fire", "skill.ice"})
            group.add_module(name);
        return group;
    }
    void load() { test::ok(file.load(test::source_file("tests/red_dot/format_2.json"))); }
    DotTop after(std::string_view module, std::int64_t value) {
        dots.set(module, value);
        dots.flush();
        return dots.top("home");
    }

    uikit::RedDots dots;
    uikit::DotFile file{dots};
    uikit::DotGroup first;
    uikit::DotGroup second;
};

}  // namespace

TEST_CASE_FIXTURE(DesignedRoster, "a file gives kinds, conditions and tags to heroes of any age") {
    SUBCASE("loaded once") {}
    SUBCASE("loaded again") {
        const uikit::Dot card = dots.find("hero.2.card");
        load();
        CHECK(dots.find("hero.2.card") == card);
    }
    CHECK_FALSE(after("hero.1.skill.ice", 5));
    CHECK((after("hero.1.awake", 1) == DotTop{DotKind::plain, 1}));
    after("hero.2.awake", 1);
    CHECK((after("free points", 1) == DotTop{DotKind::plain, 2}));
    CHECK(dots.first_lit(dots.find("home")).module == first.find("skill.ice"));
    CHECK(dots.first_lit(dots.find("home")).tag == 7);
    CHECK((after("mail", 4) == DotTop{DotKind::fresh, 4}));
    CHECK_FALSE(after("adult", 0));
    CHECK((after("hero.1.ascend", 1) == DotTop{DotKind::reward, 1}));
    CHECK((after("hero.2.ascend", 1) == DotTop{DotKind{250}, 1}));
    CHECK(dots.first_lit(dots.find("home")).tag == 2);
    CHECK(dots.audit().empty());
}

TEST_CASE_FIXTURE(DesignedRoster, "the collections that a file made for a hero go with the hero") {
    const std::size_t before = dots.nodes().size();
    second = {};
    CHECK(dots.nodes().size() == before - 6);
    second = recruit("hero.2");
    CHECK(after("hero.2.ascend", 1));
    CHECK(dots.nodes().size() == before);
}

TEST_CASE_FIXTURE(DesignedRoster,
                  "a reload gives back what code had set, and keeps the file's order") {
    bool open = true;
    dots.remove(dots.find("mail"));
    const uikit::Dot mail =
        dots.add_module("mail", {.kind = DotKind::reward, .when = [&] { return open; }});
    CHECK((after("mail", 1) == DotTop{DotKind::fresh, 1}));
    test::ok(file.parse(R"({"collections": {"home": ["mail", "hero.1.ascend", "adult"]}})"));
    CHECK_FALSE(dots.find("hero.1.card"));
    CHECK((after("hero.1.ascend", 1) == DotTop{DotKind::reward, 1}));

    open = false;
    dots.mark_dirty(mail);
    first = {};
    first = recruit("hero.1");
    dots.flush();
    CHECK(dots.first_lit(dots.find("home")).module == first.find("ascend"));
}

TEST_CASE_FIXTURE(DesignedRoster, "a pattern that matches nothing is in the audit") {
    test::ok(file.parse(R"({"version": 2, "collections": {"home": ["pet.*.hungry"]}})"));
    CHECK(dots.audit().at(0).name == "pet.*.hungry");
    dots.add_module("pet.rex.hungry");
    CHECK(dots.audit().empty());
}

TEST_CASE_FIXTURE(DesignedRoster, "a star is a plain character in version 1") {
    test::ok(file.parse(R"({"collections": {"*": ["adult"]}})"));
    dots.flush();
    CHECK(dots.value("*") == 1);
    CHECK(test::refusal(file.parse(R"({"collections": {"a": ["hero.*.ascend"]}})")) ==
          Containing{"\"version\": 2"});
}

TEST_CASE_FIXTURE(DesignedRoster, "wrong settings and patterns are refused with their cause") {
    std::string many = R"("collections": {"a": [)";
    for (int i = 0; i < 257; ++i) many += "\"*." + std::to_string(i) + "\",";
    const std::pair<std::string, const char*> cases[] = {
        {R"("collections": {"a": {"combine": "all"}})", "\"any\""},
        {R"("collections": {"a": {"childern": []}})", "did you mean"},
        {R"("collections": {"a": {"when": "adlut"}})", "did you mean \"adult\""},
        {R"("collections": {"a": {"when": "hero.*.awake"}})", "does not fill in"},
        {R"("collections": {"a.*.*": ["b.*"]})", "needs a * for each"},
        {R"("collections": {"menu.all": ["menu.*"]})", "cycle"},
        {R"("collections": {"a": ["mail"]}, "modules": {"mail": {"when": "a"}})", "cycle"},
        {R"("collections": {}, "modules": {"mail": {"kind": "rewrad"}})", "did you mean"},
        {R"("collections": {}, "modules": {"mail": {"kind": 256}})", "255"},
        {many + R"("mail"]})", "at most 256 names with a *"},
    };
    for (const auto& [text, part] : cases) {
        CHECK(test::refusal(file.parse(R"({"version": 2, )" + text + '}')) == Containing{part});
    }
}

TEST_CASE("a reload shuts nothing that is open, even in the middle of a backlog") {
    uikit::RedDots dots;
    const uikit::Dot quests =
        dots.add_module("quests", {.when = [] { return true; }}, [] { return 2; });
    dots.add_module("joined", [] { return 1; });
    for (int i = 0; i < 9; ++i) dots.add_module("chore " + std::to_string(i));
    constexpr std::string_view wiring = R"({"version": 2,
        "collections": {"home": ["guild"], "guild": {"children": ["quests"], "when": "joined"}},
        "modules": {"quests": {"kind": "reward"}}})";
    uikit::DotFile file(dots);
    test::ok(file.parse(wiring));
    dots.flush();
    dots.mark_all_dirty();
    dots.flush({.budget = 2});
    test::ok(file.parse(wiring));
    CHECK(dots.info(quests).open);
    while (dots.backlog() > 0) {
        dots.flush({.budget = 2});
        CHECK(dots.value("home") == 2);
    }
}

TEST_CASE("a reload keeps the switch that code gave a node after the last load") {
    uikit::RedDots dots;
    const uikit::Dot quests = dots.add_module("quests");
    uikit::DotFile file(dots);
    test::ok(file.parse(R"({"version": 2, "collections": {},
                            "modules": {"quests": {"kind": "reward"}}})"));
    dots.set_switch_bit(quests, 4);
    test::ok(file.parse(R"({"version": 2, "collections": {},
                            "modules": {"quests": {"switch": 5}}})"));
    CHECK(dots.info(quests).switch_bit == 5);
    test::ok(file.parse(R"({"version": 2, "collections": {}})"));
    CHECK(dots.info(quests).switch_bit == 4);
    CHECK(dots.info(quests).kind == uikit::DotKind::plain);
}
