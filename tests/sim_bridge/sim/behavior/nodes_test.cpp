#include <tests/sim_bridge/sim/behavior/actor.hpp>

#include <algorithm>

using namespace test;

TEST_CASE("a sequence resumes its running child, stops at a failure, and then starts over") {
    Stage stage(group("sequence", {act('a'), act('b', 2), fail('c'), act('d')}));
    CHECK(stage.run(2) == "+a-a+b..");
    CHECK(stage.statuses() == ".S.__");
    CHECK(stage.run() == "-b+c-cF");
    CHECK(stage.statuses() == "FSSF_");
    CHECK(stage.run() == "+a-a+b.");
    CHECK(stage.statuses() == ".S.__");
}

TEST_CASE("a selector keeps to the child that it chose") {
    Stage stage(group("selector", {is('x'), fail('a', 1), act('b', 1), act('c')}));
    CHECK(stage.run() == "+a.");
    stage.actor.facts = "x";
    CHECK(stage.run(3) == "-a+b.-bSS");
}

TEST_CASE("a reactive sequence aborts its running child when an earlier one fails") {
    Stage stage(group("reactive_sequence", {is('x'), act('a', 9)}));
    stage.actor.facts = "x";
    CHECK(stage.run(2) == "+a..");
    stage.actor.facts = "";
    CHECK(stage.run(2) == "!aFF");
}

TEST_CASE("a reactive selector gives way to an earlier child, and restarts the later one after") {
    Stage stage(group("reactive_selector", {group("sequence", {is('x'), act('a', 1)}),
                                            group("sequence", {act('b'), act('c', 9)})}));
    CHECK(stage.run(2) == "+b-b+c..");
    CHECK(stage.statuses() == ".FF_.S.");
    stage.actor.facts = "x";
    CHECK(stage.run() == "!c+a.");
    CHECK(stage.statuses() == "..S.___");
    stage.actor.facts = "";
    CHECK(stage.run(2) == "-aS+b-b+c.");
}

TEST_CASE("a parallel ends as soon as its result is certain") {
    CHECK(Stage(group("parallel", {act('a', 1), act('b', 2)})).run(3) == "+a+b.-a.-bS");
    CHECK(
        Stage(group("parallel", {act('a', 9), fail('b'), act('c', 1)}, R"("succeed": 1)")).run(2) ==
        "+a+b-b+c.-c!aS");
    CHECK(Stage(group("parallel", {fail('a'), act('b', 9), fail('c', 1)}, R"("succeed": 2)"))
              .run(2) == "+a-a+b+c.-c!bF");
}

TEST_CASE("when a parallel's sibling fails, the channel is cleaned up once, that tick") {
    Stage stage(group("sequence", {group("parallel", {act('c', 30), fail('s', 2)})}));
    CHECK(stage.run(3) == "+c+s..-s!cF");
    CHECK(stage.abort().empty());
}

TEST_CASE("a random node follows its weights, and keeps to its choice") {
    Stage stage(
        group("random", {act('a', 1), act('b', 1), act('c', 1)}, R"("weights": [1, 0, 3])"));
    const std::string log = stage.run(4000);
    const auto picks = [&](char name) { return std::count(log.begin(), log.end(), name) / 2; };
    CHECK(picks('a') + picks('c') == 2000);
    CHECK(picks('b') == 0);
    CHECK(std::abs(picks('a') - 500) < 60);
}

TEST_CASE("invert swaps success and failure only") {
    CHECK(Stage(R"({"invert": )" + act('a', 1) + "}").run(2) == "+a.-aF");
    CHECK(Stage(R"({"invert": )" + is('x') + "}").run() == "S");
}

TEST_CASE("a 3-shot repeat interrupted after 2 shots fires 3 more when restarted") {
    Stage stage(over("repeat", "3", act('s')));
    CHECK(stage.run(2) == "+s-s.+s-s.");
    stage.abort();
    CHECK(stage.run(3) == "+s-s.+s-s.+s-sS");
}

TEST_CASE("rounds follow each other with no lost tick, and only one starts in a tick") {
    CHECK(Stage(over("repeat", R"("forever")", group("sequence", {act('s'), R"({"wait": 2})"})))
              .run(5) == "+s-s..+s-s..+s-s.");
    CHECK(Stage(over("retry", R"("forever")", is('x'))).run(3) == "...");
    CHECK(Stage(over("repeat", "0", act('a'))).run() == "S");
    CHECK(Stage(over("repeat", "5", fail('a'))).run() == "+a-aF");
}

TEST_CASE("retry ends at the first success, or after its attempts") {
    Stage stage(over("retry", "3", is('x')));
    CHECK(stage.run(4) == "..F.");
    stage.actor.facts = "x";
    CHECK(stage.run() == "S");
}

TEST_CASE("a timeout aborts a child that takes too long") {
    Stage stage(over("timeout", "3", act('a', 9)));
    CHECK(stage.run() == "+a.");
    CHECK(stage.tree.ticks_left(stage.cursor, 0, stage.now) == 2);
    CHECK(stage.run(3) == "..!aF");
    CHECK(Stage(over("timeout", "3", act('a', 2))).run(3) == "+a..-aS");
}

TEST_CASE(
    "a cooldown counts from its child's start, survives an abort, and is not spent on a refusal") {
    Stage stage(over("cooldown", "4", group("sequence", {is('x'), act('a', 9)})));
    CHECK(stage.run() == "F");
    CHECK_FALSE(stage.tree.ticks_left(stage.cursor, 0, stage.now));
    stage.actor.facts = "x";
    CHECK(stage.run() == "+a.");
    CHECK(stage.abort() == "!a");
    CHECK(stage.tree.ticks_left(stage.cursor, 0, stage.now) == 3);
    CHECK(stage.run(4) == "FFF+a.");
}

TEST_CASE("a wait takes ticks, seconds, or a value read when it starts") {
    CHECK(Stage(R"({"wait": 0})").run() == "S");
    CHECK(Stage(R"({"wait": {"seconds": 0.1}})").run(4) == "...S");
    CHECK(Stage(R"({"wait": "forever"})").run(3) == "...");
    Stage stage(R"({"wait": {"value": "haste"}})");
    stage.actor.haste = 2;
    CHECK(stage.run() == ".");
    stage.actor.haste = -5;
    CHECK(stage.run(3) == ".SS");
}

TEST_CASE("a precondition is checked only on entry") {
    Stage stage(over("precondition", is('x'), act('a', 2)));
    stage.actor.facts = "x";
    CHECK(stage.run() == "+a.");
    stage.actor.facts = "";
    CHECK(stage.run(3) == ".-aSF");
}

TEST_CASE("each use of a subtree has its own place in the cursor") {
    const std::string use = R"({"subtree": "part"})";
    Stage stage(group("parallel", {use, group("sequence", {R"({"wait": 1})", use})}),
                R"(, "part": )" + over("cooldown", "50", act('a', 2)));
    CHECK(stage.run(4) == "+a.+a.-a.-aS");
}

TEST_CASE("the old branch leaves before the new one starts") {
    const std::string flee = group("sequence", {is('x'), over("timeout", "9", act('a', 9))});
    const std::string work = group("parallel", {act('b', 9), act('c', 9)});
    for (const std::string& old : {work, group("reactive_selector", {is('y'), work})}) {
        for (const bool leaves_first : {true, false}) {
            Stage stage(group("reactive_selector", {flee, old}), "", leaves_first);
            CHECK(stage.run(2) == "+b+c..");
            stage.actor.facts = "x";
            CHECK(stage.run() == (leaves_first ? "!c!b+a." : "+a!c!b."));
        }
    }
    Stage cooling(group("reactive_selector", {over("cooldown", "3", act('a')), act('b', 9)}));
    CHECK(cooling.run(4) == "+a-aS+b..!b+a-aS");
}

TEST_CASE("an action that is tried and fails in every tick does not restart the running branch") {
    Stage stage(group("reactive_selector", {group("sequence", {is('x'), fail('a')}), act('b', 3)}));
    CHECK(stage.run() == "+b.");
    stage.actor.facts = "x";
    CHECK(stage.run(4) == "!b+a-a+b.+a-a.+a-a.+a-a-bS");
}
