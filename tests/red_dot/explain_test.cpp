#include <tests/support/checks.hpp>
#include <uikit/red_dot/red_dots.hpp>

#include <vector>

using uikit::Dot;
using uikit::RedDots;

namespace {

struct GearMenu {
    RedDots dots;
    int upgrades = 0;
    Dot upgradable = dots.add_module("upgradable", {.switch_bit = 2}, [this] { return upgrades; });
    Dot mail = dots.add_module("mail");
    Dot gear = dots.add_collection("Gear", {upgradable});
    Dot bag = dots.add_collection("Bag", {gear, mail});
    Dot home = dots.add_collection("Home", {bag, mail});
};

}  // namespace

TEST_CASE_FIXTURE(GearMenu, "why gives each lit module once, with its path and value") {
    CHECK(dots.why(home).empty());
    upgrades = 2;
    dots.flush();
    auto reasons = dots.why(home);
    REQUIRE(reasons.size() == 1);
    CHECK(reasons[0].path == std::vector{home, bag, gear, upgradable});
    CHECK(reasons[0].value == 2);
    CHECK(reasons[0].text == "Home > Bag > Gear > upgradable = 2");

    dots.set(mail, 1);
    dots.flush();
    reasons = dots.why(home);
    REQUIRE(reasons.size() == 2);
    CHECK(reasons[0].text == "Home > mail = 1");
    CHECK(dots.why(home, 1).size() == 1);
    CHECK(dots.why(mail).at(0).text == "mail = 1");
}

TEST_CASE_FIXTURE(GearMenu, "the audit names a module whose dirty mark was forgotten") {
    dots.set(mail, 3);
    dots.flush();
    CHECK(dots.audit().empty());
    upgrades = 1;
    const auto stale = dots.audit();
    REQUIRE(stale.size() == 1);
    CHECK(stale[0].module == upgradable);
    CHECK(stale[0].cached == 0);
    CHECK(stale[0].actual == 1);
    CHECK(stale[0].text == R"("upgradable" was not marked dirty: cached 0, actual 1)");
    CHECK(dots.value(upgradable) == 0);

    dots.mark_dirty(upgradable);
    CHECK(dots.audit().empty());
    dots.set_switch(2, false);
    dots.flush();
    CHECK(dots.audit().empty());
}

TEST_CASE("Graphviz text shows values and switches, and any name stays a label") {
    RedDots dots;
    const Dot odd = dots.add_module("a\"b\\N&lt;\n", [] { return 2; });
    const Dot off = dots.add_module("邮件", {.switch_bit = 1});
    dots.add_collection("node", {odd, off});
    dots.set_switch(1, false);
    dots.flush();
    CHECK(dots.to_graphviz() == R"(digraph red_dots {
    rankdir=LR;
    n0 [label="a\"b\\N&amp;lt;\\n\n2", style=filled, fillcolor=lightcoral];
    n1 [label="邮件\n0\nswitch 1, off", style=dashed];
    n2 [label="node\n2", shape=box, style=filled, fillcolor=lightcoral];
    n2 -> n0;
    n2 -> n1;
}
)");
}
