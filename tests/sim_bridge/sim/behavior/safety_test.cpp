#include <tests/sim_bridge/sim/behavior/naive_tree.hpp>
#include <tests/support/allocations.hpp>
#include <tests/support/mistakes.hpp>

#include <algorithm>
#include <stdexcept>

using namespace test;

namespace {

std::ptrdiff_t unfinished_actions(const std::string& log) {
    return std::count(log.begin(), log.end(), '+') - std::count(log.begin(), log.end(), '-') -
           std::count(log.begin(), log.end(), '!');
}

std::ptrdiff_t running_actions(const Stage& stage) {
    std::ptrdiff_t count = 0;
    for (std::size_t node = 0; node < stage.tree.nodes().size(); ++node) {
        if (stage.tree.nodes()[node].kind == sim_bridge::NodeKind::action &&
            stage.tree.status(stage.cursor, node) == sim_bridge::NodeStatus::running) {
            ++count;
        }
    }
    return count;
}

}  // namespace

TEST_CASE("in random trees every start has one end, and the cursor is the whole state") {
    uikit::Random random(11);
    for (int round = 0; round < 150; ++round) {
        const std::string root = NaiveNode(random, 4).json();
        CAPTURE(root);
        Stage stage(root);
        Stage twin(root);
        bool dies = false;
        for (Stage* each : {&stage, &twin}) {
            each->actor.on_tick = [each, &dies](char) {
                if (dies) each->tree.abort(each->actor, each->cursor, each->now);
            };
        }
        std::ptrdiff_t open = 0;
        for (int tick = 0; tick < 60; ++tick) {
            stage.actor.facts = twin.actor.facts =
                std::array{"", "a", "bc", "abc"}[random.next() % 4];
            dies = random.below(15) == 0;
            twin.cursor = stage.cursor;
            const std::string log = stage.run();
            REQUIRE(log == twin.run());
            open += unfinished_actions(log);
            REQUIRE(stage.tree.accepts(stage.cursor));
            REQUIRE(open == running_actions(stage));
            if (!log.ends_with('.')) REQUIRE(open == 0);
        }
        REQUIRE(open + unfinished_actions(stage.abort()) == 0);
    }
}

TEST_CASE("random trees act, and show each node's status, as a tree of plain objects does") {
    uikit::Random random(12);
    for (int round = 0; round < 300; ++round) {
        NaiveNode naive(random, 2 + round % 4);
        const std::string root = naive.json();
        CAPTURE(root);
        Stage stage(root, "", false);  // the model aborts a branch after its rival's tick
        NaiveStage model;
        stage.actor.on_tick = [&](char name) {
            if (name == model.fatal) stage.tree.abort(stage.actor, stage.cursor, stage.now);
        };
        for (int tick = 0; tick < 40; ++tick, ++model.now) {
            CAPTURE(tick);
            if (random.below(3) == 0) {
                model.facts = std::array{"", "a", "b", "c", "ab", "bc", "abc"}[random.next() % 7];
            }
            stage.actor.facts = model.facts;
            model.fatal = static_cast<char>('a' + random.below(40));

            const auto result = static_cast<int>(naive.tick(model));
            if (model.aborted) naive.abort(model);
            model.log += "_.SF"[std::exchange(model.aborted, false) ? 0 : result];
            REQUIRE(stage.run() == std::exchange(model.log, {}));
            if (random.below(20) == 0) {
                naive.abort(model);
                REQUIRE(stage.abort() == std::exchange(model.log, {}));
            }
            REQUIRE(stage.statuses() == naive.statuses());
        }
    }
}

TEST_CASE("an action that aborts its own tree is the last to run, and all are cleaned up") {
    Stage stage(
        group("parallel", {act('a', 9), group("sequence", {act('k'), act('b')}), act('c')}));
    stage.actor.on_tick = [&](char name) {
        if (name == 'k') stage.tree.abort(stage.actor, stage.cursor, stage.now);
    };
    CHECK(stage.run() == "+a+k-k!a_");
    stage.actor.on_tick = {};
    CHECK(stage.run() == "+a+k-k+b-b+c-c.");
}

TEST_CASE("after an action throws, an abort still ends all that started") {
    Stage stage(group("parallel", {act('a', 9), act('b', 9)}));
    stage.actor.on_tick = [](char name) {
        if (name == 'b') throw std::runtime_error("leaf");
    };
    CHECK_THROWS_AS(stage.run(), std::runtime_error);
    CHECK(stage.abort() == "+a+b!b!a");
}

TEST_CASE("after an action throws, the next tick resumes it") {
    Stage stage(group("sequence", {act('a', 1), act('b', 1)}));
    stage.actor.on_tick = [](char name) {
        if (name == 'b') throw std::runtime_error("leaf");
    };
    CHECK(stage.run() == "+a.");
    CHECK_THROWS_AS(stage.run(), std::runtime_error);
    CHECK(stage.tree.accepts(stage.cursor));
    stage.actor.on_tick = {};
    CHECK(stage.run() == "-a+b-bS");
}

TEST_CASE("a cursor that is too small, or is ticked by its own leaf, is a mistake") {
    Stage stage(act('a', 9));
    stage.actor.on_tick = [&](char) { stage.run(); };
    CHECK(mistakes_in([&] { stage.run(); }) == Containing{"a leaf ticked the cursor"});
    stage.cursor.pop_back();
    CHECK(mistakes_in([&] { stage.run(); }) == Containing{"too small for the tree \"main\""});
    CHECK_FALSE(stage.tree.accepts(stage.cursor));
}

TEST_CASE("a cursor of another tree is not accepted") {
    Stage both(group("parallel", {act('a', 9), act('b', 9)}));
    both.run();
    CHECK(both.tree.accepts(both.cursor));
    CHECK_FALSE(Stage(group("sequence", {act('a'), act('b')})).tree.accepts(both.cursor));
    for (const std::uint32_t head : {2U, 4U, 0xFFFF'FFFEU}) {
        both.cursor[0] = head;
        CHECK_FALSE(both.tree.accepts(both.cursor));
    }
}

TEST_CASE("a 19-node tree fits in 48 bytes an agent, and runs without allocating") {
    sim_bridge::Leaves<int> leaves;
    leaves.condition("odd", [](const int& count) { return count % 2 == 1; });
    leaves.action("count", [](int& count, const sim_bridge::ActionStep&) {
        ++count;
        return sim_bridge::NodeStatus::success;
    });
    const std::string branch = group("sequence", {R"({"condition": "odd"})", R"({"wait": 2})",
                                                  over("repeat", "2", R"({"action": "count"})")});
    const std::string text =
        R"({"version": 1, "trees": {"ai": )" +
        group("reactive_selector", {over("cooldown", "9", branch), over("timeout", "2", branch),
                                    branch, R"({"action": "count"})"}) +
        "}}";
    const auto trees = ok(sim_bridge::BehaviorTrees<int>::parse({"ai.json", text}, leaves));
    CHECK(trees[0].nodes().size() == 19);

    std::array<std::uint32_t, 12> cursor{};
    uikit::Random random;
    int count = 0;
    const Allocations allocations;
    for (std::uint32_t now = 0; now < 100; ++now) trees[0].tick(count, cursor, now, random);
    CHECK(allocations.count() == 0);
    CHECK(count > 10);
}

TEST_CASE("a tree that does not exist is reported, and fails") {
    Stage stage(act('a'));
    auto result = sim_bridge::NodeStatus::idle;
    sim_bridge::TreeCursor cursor{};
    CHECK(mistakes_in([&] {
              result = stage.trees[7].tick(stage.actor, cursor, 0, stage.random);
          }) == Containing{"no tree 7"});
    CHECK(result == sim_bridge::NodeStatus::failure);
}

TEST_CASE("a tree that is held goes on running after its file is loaded again") {
    Stage stage(act('a', 1));
    CHECK(stage.run() == "+a.");
    stage.trees = ok(parse_trees(R"("other": )" + act('b')));
    CHECK(stage.run() == "-aS");
}

TEST_CASE("a load that fails says which kind of problem it met") {
    const auto code_of = [](std::string_view text, const sim_bridge::TreeOptions& options) {
        return sim_bridge::BehaviorTrees<Actor>::parse({"t.json", text}, actor_leaves(), options)
            .error()
            .code();
    };
    CHECK(code_of(R"({"version": 2, "trees": {}})", {}) == uikit::ErrorCode::newer_version);
    CHECK(code_of(R"({"version": 1, "trees": 3})", {}) == uikit::ErrorCode::bad_data);
    CHECK(code_of(R"({"version": 1, "trees": {}})", {.ticks_per_second = 0}) ==
          uikit::ErrorCode::other);
}
