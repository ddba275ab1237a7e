#include <sim_bridge/sim/math/decimal.hpp>
#include <tests/sim_bridge/sim/behavior/actor.hpp>
#include <tests/support/mistakes.hpp>

using namespace test;
using Trees = sim_bridge::BehaviorTrees<Actor>;

namespace {

std::string refusal_of(const std::string& root) {
    return refusal(parse_trees(R"("main": )" + root));
}

/// Trees t0 to t<length>, each of which uses the next.
std::string chain_of_trees(int length, bool twice) {
    std::string trees;
    for (int i = 0; i < length; ++i) {
        const std::string next = R"({"subtree": "t)" + std::to_string(i + 1) + "\"}";
        trees += "\"t" + std::to_string(i) +
                 "\": " + (twice ? group("sequence", {next, next}) : next) + ",";
    }
    return trees + "\"t" + std::to_string(length) + "\": " + act('a');
}

}  // namespace

TEST_CASE("every problem of a file is reported with its line, column and path") {
    const auto result = parse_trees(R"(
"main": {"sequence": [
  {"action": "doo"},
  {"action": "do", "as": "a", "tick": 3}]})");
    REQUIRE(!result);
    const auto& problems = result.error().problems();
    REQUIRE(problems.size() == 2);
    CHECK(problems[0].message() == Containing{"ai.json:3:14: trees.main.sequence[0].action"});
    CHECK(problems[0].cause == Containing{"\"do\""});
    CHECK(problems[1].message() == Containing{"ai.json:4:31"});
    CHECK(problems[1].cause == Containing{"\"ticks\""});
}

TEST_CASE("a malformed node is refused with its cause") {
    const std::string a = act('a');
    CHECK(refusal_of("{}") == Containing{"expected a node"});
    CHECK(refusal_of("[]") == Containing{"expected an object"});
    CHECK(refusal_of(R"({"sequense": []})") == Containing{"\"sequence\""});
    CHECK(refusal_of(R"({"selector": []})") == Containing{"at least one child"});
    CHECK(refusal_of(R"({"wait": 1, "subtree": "main"})") == Containing{"\"subtree\""});
    CHECK(refusal_of(R"({"wait": 1.5})") == Containing{"1.5"});
    CHECK(refusal_of(R"({"wait": "long"})") == Containing{"forever"});
    CHECK(refusal_of(R"({"wait": {"seconds": -1}})") == Containing{"0 to 71582788 seconds"});
    CHECK(refusal_of(R"({"wait": {"value": "speed"}})") == Containing{"speed"});
    CHECK(refusal_of(R"({"repeat": 3})") == Containing{"\"child\""});
    CHECK(refusal_of(R"({"action": "do"})") == Containing{"\"as\""});
    CHECK(refusal_of(group("parallel", {a, a}, R"("succeed": 3)")) == Containing{"succeed"});
    CHECK(refusal_of(group("random", {a, a}, R"("weights": [1])")) == Containing{"2 weights"});
    CHECK(refusal_of(group("random", {a}, R"("weights": [0])")) == Containing{"above 0"});
    CHECK(refusal_of(group("random", {a, "1"})) == Containing{"expected an object"});
    CHECK(refusal_of(over("precondition", a, a)) == Containing{"cannot hold \"action\""});
    CHECK(refusal_of(R"({"subtree": "other"})") == Containing{"other"});
}

TEST_CASE("trees that loop, nest too deep, multiply or outgrow the cursor are refused") {
    CHECK(refusal(parse_trees(R"("a": {"subtree": "b"}, "b": {"invert": {"subtree": "a"}})")) ==
          Containing{"the tree \"a\" contains itself"});
    CHECK(refusal(parse_trees(chain_of_trees(500, false))) == Containing{"more than 64 deep"});
    CHECK(refusal(parse_trees(chain_of_trees(30, true), 1'000'000)) ==
          Containing{"more than 200000 nodes"});
    CHECK(refusal(parse_trees(R"("a": )" + act('a'), 2)) ==
          Containing{"needs a cursor of 4 words, but cursors have 2"});
}

TEST_CASE("a problem in a subtree is reported once, however often it is used") {
    const auto result =
        parse_trees(R"("a": {"subtree": "c"}, "b": {"subtree": "c"}, "c": {"wait": -1})");
    REQUIRE(!result);
    CHECK(result.error().problems().size() == 1);
}

TEST_CASE("files share their trees, and cannot define one twice") {
    const sim_bridge::TreeFile ai{"ai.json",
                                  R"({"version": 1, "trees": {"ai": {"subtree": "休息"}}})"};
    const sim_bridge::TreeFile parts{
        "parts.json", "\xEF\xBB\xBF{\"version\": 1,\r\n\"trees\": {\"休息\": {\"wait\": 1}}}"};
    const Trees trees = ok(Trees::parse(std::array{ai, parts}, actor_leaves()));
    CHECK(trees.size() == 2);
    CHECK(trees.find("休息") == 1);
    CHECK_FALSE(trees.find("rest"));
    CHECK(trees[1].name() == "休息");
    CHECK(refusal(Trees::parse(std::array{parts, parts}, actor_leaves())) ==
          Containing{"also defined at parts.json:2"});
    CHECK(refusal(Trees::parse({"new.json", R"({"version": 2})"}, actor_leaves())) ==
          Containing{"expected version 1"});
}

TEST_CASE("nodes are listed for an inspector") {
    const Stage stage(over("cooldown", R"({"seconds": 2})",
                           group("sequence", {is('x'), R"({"subtree": "rest"})"})),
                      R"(, "rest": {"wait": 5, "label": "catch breath"})");
    std::string listing;
    for (const sim_bridge::TreeNode& node : stage.tree.nodes()) {
        listing += std::string(node.depth, '>') + node.text + '\n';
    }
    CHECK(listing == "cooldown 2 s\n>sequence\n>>is fact=x\n>>subtree rest\n>>>catch breath\n");
}

TEST_CASE("a leaf's arguments are typed, may have a node's name, and may be refused by the game") {
    sim_bridge::Leaves<Actor> leaves;
    std::string seen;
    leaves.condition("aim", [&](sim_bridge::LeafArgs& args) {
        constexpr std::array<std::string_view, 2> sides = {"ally", "enemy"};
        seen = to_string(args.number("range")) + to_string(args.point("at", sim_bridge::Vec2{})) +
               to_string(args.percent("chance", sim_bridge::Percent{})) +
               std::to_string(args.integer("repeat", 1, 9, 1)) +
               std::to_string(args.choice("side", sides, 0));
        if (args.has("blind")) args.refuse("blind", "cannot aim blind");
        return [](const Actor&) { return true; };
    });
    const auto load = [&](const std::string& args) {
        const std::string text =
            R"({"version": 1, "trees": {"a": {"condition": "aim", )" + args + "}}}";
        return Trees::parse({"ai.json", text}, leaves);
    };
    ok(load(R"("range": 0.1, "at": [1, -2.5], "chance": "20%", "repeat": 3, "side": "enemy")"));
    CHECK(seen == "0.1(1, -2.5)20%31");
    ok(load(R"("range": 2)"));
    CHECK(seen == "2(0, 0)0%10");
    CHECK(refusal(load(R"("range": "far")")) == Containing{"range: expected a number"});
    CHECK(refusal(load(R"("range": 1e99)")) == Containing{"out of range"});
    CHECK(refusal(load(R"("range": 1, "at": [1])")) == Containing{"expected [x, y]"});
    CHECK(refusal(load(R"("range": 1, "blind": 1)")) == Containing{"blind: cannot aim blind"});
    CHECK(mistakes_in([&] { leaves.condition("aim", [](const Actor&) { return true; }); }) ==
          Containing{"registered twice"});
}
