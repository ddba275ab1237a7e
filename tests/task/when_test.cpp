#include <uikit/task/when.hpp>

#include <tests/task/stage.hpp>

#include <memory>
#include <stdexcept>

using test::Stage;
using uikit::Task;

TEST_CASE_FIXTURE(Stage, "when_all gives every result in order, once the slowest has finished") {
    const auto boxed = []() -> Task<std::unique_ptr<int>> { co_return std::make_unique<int>(7); };
    scope.start("", [&]() -> Task<> {
        auto results =
            co_await when_all(after(0.2, 'a'), uikit::next_frame(), after(0.1, 'b'), boxed());
        trace += {'=', std::get<0>(results), std::get<2>(results)};
        CHECK(*std::get<3>(results) == 7);
    });
    CHECK(waits() == "all of (0.20 s of game time, the next frame, 0.10 s of game time)");
    frames(2);
    CHECK(trace == ".bB.aA=ab");
}

TEST_CASE_FIXTURE(Stage, "when_any cancels the losers before it goes on, even in a tie") {
    scope.start("", [&]() -> Task<> {
        const auto first = co_await when_any(after(0.5, 'a'), after(0.1, 'b'), after(0.1, 'c'));
        trace += std::to_string(first.index()) + std::get<1>(first);
    });
    frames(6);
    CHECK(trace == ".bBCA1b.....");
}

TEST_CASE_FIXTURE(Stage, "a branch that wins at once keeps the later ones from starting") {
    scope.start("", when_any(uikit::until([] { return true; }), after(0, 'a')));
    CHECK(scope.empty());
    CHECK(trace.empty());
}

TEST_CASE_FIXTURE(Stage, "lists of tasks can be joined, and an empty one is done at once") {
    const auto three = [&] {
        std::vector<Task<char>> tasks;
        tasks.push_back(after(0.3, 'a'));
        tasks.push_back(after(0.1, 'b'));
        tasks.push_back(after(0.2, 'c'));
        return tasks;
    };
    scope.start("", [&]() -> Task<> {
        co_await when_all(std::vector<Task<>>());
        const std::vector<char> all = co_await when_all(three());
        CHECK(all == std::vector{'a', 'b', 'c'});
        const auto first = co_await when_any(three());
        CHECK(first.first == 1);
        trace += first.second;
    });
    frames(4);
    CHECK(trace == ".bB.cC.aA.bBCAb");
}

TEST_CASE_FIXTURE(Stage, "a timeout cancels the task, and work that ends just in time counts") {
    scope.start("", [&]() -> Task<> {
        const auto late = co_await with_timeout(after(1, 'a'), 0.2);
        trace += late.value_or('-');
        const auto close = co_await with_timeout(after(0.2, 'b'), 0.2);
        trace += close.value_or('-');
        const auto plain = co_await with_timeout(uikit::next_frame(), 0.1);
        trace += plain ? '+' : '-';
    });
    frames(5);
    CHECK(trace == "..A-..bBb.+");
}

TEST_CASE_FIXTURE(Stage, "a branch that throws cancels the others, and no failure is lost") {
    const auto refuse = []() -> Task<uikit::Result<>> { co_return uikit::Error("refused"); };
    const auto explode = []() -> Task<> {
        co_await uikit::next_frame();
        throw std::runtime_error("boom");
    };
    scope.start("", when_all(after(1, 'a'), refuse(), explode()));
    frames(1);
    CHECK(trace == ".A");
    REQUIRE(failures.size() == 2);
    CHECK(failures[0] == test::Containing{"refused"});
    CHECK(failures[1] == test::Containing{"boom"});
}

TEST_CASE_FIXTURE(Stage, "a failed result is reported even from inside a join that nobody awaits") {
    const auto refuse = [](const char* cause) -> Task<uikit::Result<>> {
        co_return uikit::Error(cause);
    };
    std::vector<Task<uikit::Result<>>> list;
    list.push_back(refuse("c"));
    scope.start("load", when_all(with_timeout(refuse("a"), 1), when_any(refuse("b")),
                                 when_all(std::move(list))));
    CHECK(failures.at(0) == test::Containing{"failed: a\nb\nc"});
}
