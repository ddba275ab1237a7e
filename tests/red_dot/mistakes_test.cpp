// Everyday slips: each is reported with its name, and the rest of the graph goes on working.

#include <tests/support/mistakes.hpp>

#include <tests/support/checks.hpp>
#include <uikit/red_dot/dot_file.hpp>
#include <uikit/red_dot/row_dots.hpp>
#include <uikit/red_dot/seen_marks.hpp>

#include <set>
#include <utility>

using test::Containing;
using test::mistakes_in;
using uikit::Dot;
using uikit::RedDots;

namespace {

struct Lobby {
    RedDots dots;
    Dot mail = dots.add_module("mail");
    Dot quests = dots.add_module("quests", [] { return 10; });
    uikit::DotFile file{dots};

    Dot wire_home() {
        test::ok(file.parse(R"({"collections": {"home": ["mail", "quests"]}})"));
        return dots.find("home");
    }
    std::int64_t flushed(Dot node) {
        dots.flush();
        return dots.value(node);
    }
};

}  // namespace

TEST_CASE_FIXTURE(Lobby, "after a typo in the wiring file, the missing menu is named and reads 0") {
    CHECK_FALSE(file.parse(R"({"collections": {"home": ["maill"]}})"));
    std::int64_t shown = -1;
    const auto show = [&](std::int64_t value) { shown = value; };
    CHECK(mistakes_in([&] { CHECK_FALSE(dots.subscribe(dots.find("home"), show).active()); }) ==
          Containing{"\"home\""});
    CHECK(shown == 0);
    CHECK(mistakes_in([&] { dots.mark_seen(dots.find("home")); }) == Containing{"\"home\""});
    CHECK(flushed(quests) == 10);
}

TEST_CASE_FIXTURE(Lobby, "an id whose collection a reload renamed is reported by its old name") {
    const Dot home = wire_home();
    test::ok(file.parse(R"({"collections": {"lobby": ["mail", "quests"]}})"));
    dots.add_module("in the old slot");
    const Containing named{"\"home\" was removed"};
    CHECK(mistakes_in([&] { dots.mark_seen(home); }) == named);
    CHECK(mistakes_in([&] { CHECK_FALSE(dots.subscribe(home, [] {}).active()); }) == named);
    CHECK(mistakes_in([&] { dots.add_module("gift", {.parent = home}); }) == named);
    CHECK(mistakes_in([&] {
              CHECK(dots.link(home, mail).error().code() == uikit::ErrorCode::not_found);
          }) == named);
    CHECK(flushed(home) == 0);
    CHECK(dots.value("lobby") == 10);
}

TEST_CASE_FIXTURE(Lobby,
                  "a misspelt parent is reported with both names, and the module still counts") {
    wire_home();
    Dot gift;
    const std::string said = mistakes_in(
        [&] { gift = dots.add_module("gift", {.parent = dots.find("hoem")}, [] { return 1; }); });
    CHECK(said == Containing{"\"gift\""});
    CHECK(said == Containing{"\"hoem\""});
    CHECK(flushed(gift) == 1);

    uikit::SeenMarks seen(dots);
    CHECK(mistakes_in([&] { seen.add_once("tip", {.parent = dots.find("hmoe")}); }) ==
          Containing{"\"hmoe\""});
    CHECK(mistakes_in([&] {
              const uikit::RowDots rows(dots, "rows", {.parent = dots.find("ohme")});
          }) == Containing{"\"ohme\""});
    CHECK(dots.find("hoem") == Dot{});
}

TEST_CASE_FIXTURE(Lobby, "a server's unknown or repeated name costs none of its other counts") {
    const Dot guild = dots.add_module("guild");
    const std::string said = mistakes_in([&] {
        for (const auto& [name, count] :
             {std::pair("mail", 1), {"arena", 2}, {"mail", 3}, {"guild", 4}}) {
            dots.set(dots.find(name), count);
        }
    });
    CHECK(said == Containing{"\"arena\""});
    CHECK(flushed(mail) == 3);
    CHECK(flushed(guild) == 4);
}

TEST_CASE_FIXTURE(Lobby,
                  "a collection skips a child that is missing or repeated, and keeps the rest") {
    Dot menu;
    const std::string said = mistakes_in(
        [&] { menu = dots.add_collection("menu", {mail, dots.find("frends"), mail, quests}); });
    CHECK(said == Containing{"\"frends\""});
    CHECK(said == Containing{"\"mail\" is listed twice"});
    dots.set(mail, 1);
    CHECK(flushed(menu) == 11);
}

TEST_CASE_FIXTURE(Lobby, "a name that is added again leaves the first node alone") {
    const Dot home = wire_home();
    const Containing taken{"already a node named \"quests\""};
    CHECK(mistakes_in([&] { CHECK_FALSE(dots.add_module("quests", [] { return 1; })); }) == taken);
    CHECK(mistakes_in([&] { CHECK_FALSE(dots.add_collection("quests", {mail})); }) == taken);
    CHECK(mistakes_in([&] { CHECK_FALSE(uikit::SeenMarks(dots).add_once("quests")); }) == taken);
    CHECK(mistakes_in([&] {
              uikit::RowDots rows(dots, "quests");
              rows.light(1);
              dots.reset();
              CHECK(rows.value(1) == 0);
          }) == taken);
    CHECK(flushed(home) == 10);
}

TEST_CASE_FIXTURE(Lobby, "a node of the wrong kind or graph, and a bad switch, are named") {
    const Dot home = wire_home();
    RedDots other;
    other.add_module("mail");
    const Containing collection{"\"home\" is a collection"};
    const Containing no_such_switch{"outside 0 to 65535"};
    CHECK(mistakes_in([&] { other.mark_dirty(mail); }) == Containing{"another graph"});
    CHECK(mistakes_in([&] { dots.mark_dirty(home); }) == collection);
    CHECK(mistakes_in([&] { dots.dirty_on(home, uikit::Signal<int>()); }) == collection);
    CHECK(mistakes_in([&] { dots.set("home", 1); }) == collection);
    CHECK(mistakes_in([&] { dots.add_collection("loop", {.parent = home}, {home}); }) ==
          Containing{"cycle"});
    CHECK(mistakes_in([&] { CHECK_FALSE(dots.subscribe<uikit::Seen>(home, [] {}).active()); }) ==
          collection);
    CHECK(mistakes_in([&] { dots.set(quests, 1); }) == Containing{"has a counting function"});
    CHECK(mistakes_in([&] { dots.add_module(""); }) == Containing{"needs a name"});
    CHECK(mistakes_in([&] { dots.add_module("a", {.parent = mail}); }) == Containing{"a module"});
    CHECK(mistakes_in([&] { dots.add_module("b", {.switch_bit = 65'536}); }) == no_such_switch);
    CHECK(mistakes_in([&] { dots.set_switch(-1, false); }) == no_such_switch);
    CHECK(mistakes_in([&] { dots.set_switch_bit(quests, -2); }) == no_such_switch);
    CHECK(mistakes_in([&] { CHECK_FALSE(dots.switch_on(-1)); }) == no_such_switch);
    CHECK(mistakes_in([&] { CHECK(dots.switches(1024) == 0); }) == Containing{"0 to 1023"});
    CHECK(mistakes_in([&] { dots.set_switches(0, -1); }) == Containing{"0 to 1023"});
    CHECK(mistakes_in([&] { uikit::SeenMarks(dots).add_timed("gift", {}); }) ==
          Containing{"\"gift\""});
    CHECK(dots.info(dots.find("b")).switch_bit == uikit::no_switch);
    CHECK(flushed(home) == 10);
}

TEST_CASE_FIXTURE(Lobby,
                  "different calls report from different places, so the default hook prints each") {
    static std::set<std::pair<std::string_view, int>> places;
    const auto outer = uikit::set_assert_hook(
        [](const uikit::Mistake& mistake) { places.emplace(mistake.file, mistake.line); });
    dots.set(Dot{}, 1);
    dots.mark_dirty({});
    dots.mark_seen({});
    dots.add_module("mail");
    dots.add_module("gift", {.parent = {}});
    static_cast<void>(dots.subscribe(Dot{}, [] {}));
    uikit::set_assert_hook(outer);
    CHECK(places.size() == 6);
}
