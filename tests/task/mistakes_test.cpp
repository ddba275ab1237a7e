// Slips and bad timing: none of them stops the game.

#include <tests/support/mistakes.hpp>

#include <tests/task/stage.hpp>
#include <uikit/task/completion.hpp>
#include <uikit/task/when.hpp>

#include <limits>
#include <memory>

using test::Containing;
using test::mistakes_in;
using test::Stage;
using uikit::Task;

namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

}  // namespace

TEST_CASE_FIXTURE(Stage, "a bad time step counts as 0, and its frame still runs") {
    scope.start("count frames", [&]() -> Task<> {
        for (;;) {
            co_await uikit::next_frame();
            trace += 'f';
        }
    });
    scope.start("timer", after(0.2, 'a'));
    scheduler.advance(-1e-9);
    for (const double step : {-1.0, not_a_number, std::numeric_limits<double>::infinity()}) {
        CHECK(mistakes_in([&] { scheduler.advance(step); }) == Containing{"counts as 0"});
    }
    frames(1);
    CHECK(mistakes_in([&] { scheduler.advance(not_a_number, 0.1); }) == Containing{"counts as 0"});
    CHECK(trace == "ffff.ffaA");
}

TEST_CASE_FIXTURE(Stage, "a delay that is not a number, or a foreign phase, waits one frame") {
    CHECK(mistakes_in([&] { scope.start("fade", after(not_a_number, 'a')); }) ==
          Containing{"\"fade\""});
    CHECK(mistakes_in([&] { scope.start("late", uikit::next_phase({7})); }) ==
          Containing{"\"late\""});
    CHECK(scheduler.task_count() == 2);
    frames(1);
    CHECK(scope.empty());
}

TEST_CASE_FIXTURE(Stage, "when_any of nothing is reported, and waits for its timeout") {
    const auto pick = [&]() -> Task<> {
        const auto first = co_await with_timeout(when_any(std::vector<Task<int>>()), 0.2);
        trace += first ? '+' : '-';
    };
    CHECK(mistakes_in([&] { scope.start("pick", pick); }) == Containing{"\"pick\""});
    CHECK(waits() == Containing{"nothing that can happen"});
    frames(2);
    CHECK(trace == "..-");
}

TEST_CASE_FIXTURE(Stage, "a task that was used up is reported, and never runs again") {
    Task<char> once = after(0.1, 'a');
    const auto used_up = [&] { return std::move(once); };
    scope.start("first", used_up());
    const auto awaiting = [&]() -> Task<> { trace += co_await used_up(); };
    const Containing said{"after it was awaited"};
    CHECK(mistakes_in([&] { CHECK_FALSE(scope.start("again", used_up())); }) == said);
    CHECK(mistakes_in([&] { scope.start("awaits", awaiting); }) == said);
    CHECK(mistakes_in([&] { scope.start("races", when_any(used_up(), after(0.2, 'b'))); }) == said);
    frames(2);
    CHECK(trace == ".aA.bB");
    CHECK(scheduler.task_count() == 1);
}

TEST_CASE_FIXTURE(Stage, "a value that cannot be copied goes to the first task that waits for it") {
    const uikit::Completion<std::unique_ptr<char>> loaded;
    const auto take = [&]() -> Task<> {
        const auto letter = co_await loaded.wait();
        trace += *letter;
    };
    scope.start("first", take);
    scope.start("second", take);
    loaded.set(std::make_unique<char>('a'));
    CHECK(mistakes_in([&] { frames(2); }) == Containing{"\"second\""});
    CHECK(trace == ".a.");
}

TEST_CASE_FIXTURE(Stage, "a task that advances the scheduler, and a foreign phase, are reported") {
    const auto advancing = [&]() -> Task<> {
        scheduler.advance(1);
        co_return;
    };
    CHECK(mistakes_in([&] { scope.start("", advancing); }) == Containing{"not a task's"});
    CHECK(mistakes_in([&] { scheduler.run({7}); }) == Containing{"not this scheduler's"});
}

TEST_CASE_FIXTURE(Stage, "a task or a listener may destroy the scheduler") {
    auto level = std::make_unique<uikit::Scheduler>();
    uikit::TaskScope tasks(*level, "level");
    tasks.start("other", after(0.2, 'a'));
    const auto quit_after = [&](int waits) -> Task<> {
        for (; waits > 0; --waits) co_await uikit::next_frame();
        level.reset();
        trace += 'q';
        co_await uikit::delay(0);
        trace += '!';
    };
    SUBCASE("as it starts") {
        tasks.start("quit", quit_after(0));
    }
    SUBCASE("in a frame") {
        tasks.start("quit", quit_after(1));
        level->advance(0.2);
    }
    SUBCASE("as it hears of a failure") {
        const auto quitting = level->subscribe<uikit::TaskFailure>([&] {
            level.reset();
            trace += 'q';
        });
        tasks.start("fails", []() -> Task<uikit::Result<>> { co_return uikit::Error("no"); });
    }
    CHECK(trace == "Aq");
    CHECK(tasks.empty());
}

TEST_CASE_FIXTURE(Stage, "a visitor of the tasks may cancel and start them") {
    scope.start("", after(1, 'a'));
    scope.start("", after(1, 'b'));
    scheduler.each_task([&](const uikit::TaskInfo& task) {
        for (int i = 0; i < 20; ++i) scope.start("", uikit::next_frame());
        scheduler.cancel(task.id);
    });
    CHECK(trace == "AB");
}
