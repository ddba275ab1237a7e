#include <uikit/task/scheduler.hpp>

#include <tests/task/stage.hpp>

#include <memory>
#include <stdexcept>

using test::Stage;
using uikit::Task;

namespace {

Task<int> at_once(int value) {
    co_return value;
}

Task<int> nested(int depth) {
    if (depth == 0) {
        co_await uikit::next_frame();
        co_return 0;
    }
    co_return 1 + co_await nested(depth - 1);
}

Task<uikit::Result<int>> missing_file() {
    co_await uikit::next_frame();
    co_return uikit::Error({.file = "icon.png"}, "not found");
}

Task<> throwing() {
    co_await uikit::next_frame();
    throw std::runtime_error("boom");
}

}  // namespace

TEST_CASE_FIXTURE(Stage, "a task runs when started, and takes one step a frame") {
    const auto id = scope.start("steps", [&]() -> Task<> {
        for (const char letter : {'a', 'b'}) {
            trace += letter;
            co_await uikit::next_frame();
        }
        trace += 'c';
    });
    CHECK(scheduler.running(id));
    frames(3);
    CHECK(trace == "a.b.c.");
    CHECK_FALSE(scheduler.running(id));
    CHECK(scope.empty());
}

TEST_CASE_FIXTURE(Stage, "delays end on time, in order of deadline and then of starting") {
    scope.start("", after(1.0, 'a'));
    scope.start("", after(0.95, 'b'));
    scope.start("", after(1.0, 'c'));
    scope.start("", after(-1, 'd'));
    frames(10);
    CHECK(trace == ".dD.........bBaAcC");
}

TEST_CASE_FIXTURE(Stage, "a pause stops game time and not real time") {
    scope.start("", after(1, 'g'));
    scope.start("", [&]() -> Task<> {
        co_await uikit::delay(1, uikit::TaskClock::real);
        const double real = co_await uikit::current_time(uikit::TaskClock::real);
        const double game = co_await uikit::current_time();
        CHECK(real == 5);
        CHECK(game == 0);
        trace += 'r';
    });
    scheduler.advance(5, 0);
    CHECK(trace == "r");
    scheduler.advance(0.5, 1);
    CHECK(trace == "rgG");
}

TEST_CASE_FIXTURE(Stage, "a task moves to a phase that the host named, and stays there") {
    const uikit::TaskPhase late = scheduler.add_phase("late");
    scope.start("camera", [&]() -> Task<> {
        co_await uikit::next_frame();
        trace += 'a';
        co_await uikit::next_phase(late);
        trace += 'b';
        co_await uikit::next_phase(late);
        trace += 'c';
        co_await uikit::delay(0);
        trace += 'd';
    });
    for (int frame = 0; frame < 3; ++frame) {
        frames(1);
        if (frame == 0) CHECK(waits() == "phase late");
        trace += '|';
        scheduler.run(late);
    }
    CHECK(trace == ".a|b.|c.|d");
}

TEST_CASE_FIXTURE(Stage, "a condition is asked at once, and then once a frame") {
    int asked = 0;
    scope.start("", [&]() -> Task<> {
        co_await uikit::until([] { return true; });
        trace += 'a';
        co_await uikit::until([&] { return ++asked == 3; });
        trace += 'b';
    });
    frames(3);
    CHECK(trace == "a..b.");
}

TEST_CASE_FIXTURE(Stage, "a million ready awaits and a deep chain leave the stack flat") {
    int total = 0;
    scope.start("loop", [&]() -> Task<> {
        for (int i = 0; i < 1'000'000; ++i) total += co_await at_once(1);
        total += co_await nested(100'000);
    });
    scope.cancel(scope.start("cancelled", nested(100'000)));
    frames(1);
    CHECK(total == 1'100'000);
}

TEST_CASE_FIXTURE(Stage, "a started lambda keeps its captures for as long as it runs") {
    auto owned = std::make_shared<std::string>(40, 'x');
    const std::weak_ptr<std::string> watch = owned;
    scope.start("", [this, text = std::move(owned)]() -> Task<> {
        co_await uikit::next_frame();
        trace += text->front();
    });
    frames(1);
    CHECK(trace == ".x");
    CHECK(watch.expired());
}

TEST_CASE_FIXTURE(Stage,
                  "a failure that nobody awaits is reported, and one that is awaited is not") {
    scope.start("icon", missing_file());
    scope.start("script", throwing());
    scope.start("careful", [&]() -> Task<> {
        const auto result = co_await missing_file();
        if (!result) trace += 'r';
        try {
            co_await throwing();
        } catch (const std::runtime_error&) {
            trace += 'e';
        }
    });
    frames(2);
    CHECK(trace == ".r.e");
    REQUIRE(failures.size() == 2);
    CHECK(failures[0] == R"(task "icon" of "screen" failed: icon.png: not found)");
    CHECK(failures[1] == R"(task "script" of "screen" failed: it threw: boom)");
}

TEST_CASE_FIXTURE(Stage, "a failure listener that always retries does not hang the frame") {
    const auto fail = []() -> Task<uikit::Result<>> { co_return uikit::Error("no"); };
    auto retrying = scheduler.subscribe<uikit::TaskFailure>(
        [&](const uikit::TaskFailure&) { scope.start("again", fail); });
    scope.start("first", fail);
    frames(2);
    CHECK(failures.size() == 3);
    retrying.end();
    frames(1);
    CHECK(failures.size() == 4);
}

TEST_CASE_FIXTURE(Stage, "tools see each task's name, age, progress and what it waits for") {
    const auto id = scope.start("tables", [&]() -> Task<> {
        co_await uikit::next_frame();
        co_await uikit::report_progress(0.25F);
        co_await uikit::delay(2);
    });
    CHECK_FALSE(scope.progress(id));
    frames(6);
    CHECK(scope.progress(id) == 0.25F);
    REQUIRE(scheduler.task_count() == 1);
    scheduler.each_task([&](const uikit::TaskInfo& task) {
        CHECK(task.id == id);
        CHECK(task.name == "tables");
        CHECK(task.scope == "screen");
        CHECK(task.phase == "update");
        CHECK(task.waits_for == "1.50 s of game time");
        CHECK(task.age == doctest::Approx(0.6));
    });
}
