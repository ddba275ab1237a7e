#include <tests/support/mistakes.hpp>
#include <tests/task/stage.hpp>
#include <uikit/core/scope_exit.hpp>
#include <uikit/task/channel.hpp>
#include <uikit/task/completion.hpp>
#include <uikit/task/events.hpp>
#include <uikit/task/when.hpp>
#include <uikit/task/work.hpp>

#include <memory>
#include <optional>

using test::Farewell;
using test::Stage;
using uikit::Task;
using uikit::TaskScope;

namespace {

struct Knock {};

/// Everything that can wake a task.
struct Outside : Stage {
    uikit::EventBus bus;
    uikit::Channel<std::string> channel;
    uikit::Completion<std::string> answer;
    test::ManualExecutor executor;
    uikit::TaskPhase late = scheduler.add_phase("late");
    int pokes = 0;

    static constexpr int pokes_in_frame = 6;
    void poke() {
        switch (pokes++ % pokes_in_frame) {
            case 0: bus.publish(Knock{}); break;
            case 1: scheduler.advance(0.1); break;
            case 2: executor.run(); break;
            case 3: scheduler.run(late); break;
            case 4:
                std::exchange(answer, uikit::Completion<std::string>()).set(std::string(40, 'a'));
                break;
            default:
                if (pokes % 4 == 0) static_cast<void>(channel.send(std::string(40, 'c')));
        }
    }
    [[nodiscard]] std::size_t listeners() const {
        std::size_t count = 0;
        bus.each_type([&](const uikit::EventStats& type) { count += type.listeners; });
        return count;
    }
};

/// Awaits one of each kind, and counts its steps in `steps`.
Task<> tour(Outside& outside, std::shared_ptr<int> steps) {
    co_await uikit::next_frame();
    ++*steps;
    co_await uikit::delay(0.2);
    ++*steps;
    co_await uikit::until([&outside, from = outside.pokes] { return outside.pokes > from; });
    ++*steps;
    co_await uikit::next_event<Knock>(outside.bus);
    ++*steps;
    uikit::EventStream<Knock> knocks(outside.bus);
    co_await knocks.next();
    ++*steps;
    co_await outside.answer.wait();
    ++*steps;
    co_await run_on(outside.executor, [] { return std::string(40, 'w'); });
    ++*steps;
    co_await uikit::next_phase(outside.late);
    ++*steps;
    while (outside.channel.size() > 0) co_await outside.channel.receive();
    co_await outside.channel.receive();
    ++*steps;
}

Task<> tours(Outside& outside, std::shared_ptr<int> steps) {
    co_await tour(outside, steps);
    co_await when_all(tour(outside, steps), with_timeout(tour(outside, steps), 0.45),
                      when_any(tour(outside, steps), uikit::delay(99)));
}

}  // namespace

TEST_CASE("a task cancelled at any moment frees all that it holds and never takes another step") {
    enum class By { id, scope, another_task };
    for (const By by : {By::id, By::scope, By::another_task}) {
        int moment = 0;
        for (bool finished = false; !finished; ++moment) {
            CAPTURE(moment);
            Outside outside;
            const auto steps = std::make_shared<int>(0);
            std::optional<TaskScope> screen(std::in_place, outside.scheduler, "closing");
            const auto id = screen->start("tours", tours(outside, steps));
            while (outside.pokes < moment) outside.poke();
            finished = screen->empty();

            if (by == By::id) outside.scheduler.cancel(id);
            if (by == By::scope) screen.reset();
            if (by == By::another_task) {
                outside.scope.start("", uikit::until([&] { return screen.reset(), true; }));
            }
            const int taken = *steps;
            REQUIRE(steps.use_count() == 1);
            REQUIRE(outside.listeners() == 0);
            REQUIRE(outside.scheduler.task_count() == 0);
            for (int i = 0; i < 4 * Outside::pokes_in_frame; ++i) outside.poke();
            REQUIRE(*steps == taken);
            REQUIRE(moment < 500);
            if (finished) CHECK(taken > 27);
        }
    }
}

TEST_CASE_FIXTURE(Stage, "closing a screen runs destructors, innermost and newest first") {
    scope.start("other", after(0.1, 'o'));
    {
        TaskScope screen(scheduler, "bag");
        screen.start("", after(1, 'a'));
        screen.start("", [&]() -> Task<> {
            const Farewell outer(trace, 'X');
            co_await after(1, 'b');
        });
    }
    frames(1);
    CHECK(trace == "BXA.oO");
}

TEST_CASE_FIXTURE(Stage, "an old id cannot cancel the task that took its slot") {
    const auto old = scope.start("", after(1, 'a'));
    scope.cancel(old);
    const auto next = scope.start("", after(0.1, 'b'));
    CHECK(next.index == old.index);
    scope.cancel(old);
    scope.cancel({});
    frames(1);
    CHECK(trace == "A.bB");
}

TEST_CASE_FIXTURE(Stage, "a task that closes its own screen stops at its next await") {
    auto screen = std::make_unique<TaskScope>(scheduler, "dialog");
    screen->start("", [&]() -> Task<> {
        const Farewell farewell(trace, 'X');
        screen.reset();
        trace += 'a';
        co_await uikit::until([] { return true; });
        trace += 'b';
    });
    CHECK(trace == "aX");
    CHECK(scheduler.task_count() == 0);
}

TEST_CASE_FIXTURE(Stage, "a task that cancels itself and then fails is still reported") {
    scope.start("", [&]() -> Task<uikit::Result<>> {
        co_await uikit::next_frame();
        scope.cancel_all();
        co_return uikit::Error("last words");
    });
    frames(1);
    CHECK(failures.at(0) == test::Containing{"last words"});
}

TEST_CASE_FIXTURE(Stage, "a cancelled task's destructors may start, cancel and wake tasks") {
    uikit::TaskId self;
    const uikit::TaskId other = scope.start("", after(1, 'a'));
    self = scope.start("", [&]() -> Task<> {
        uikit::Channel<int> own;
        const uikit::detail::ScopeExit meddle([&] {
            scope.cancel(self);
            scope.cancel(other);
            scope.start("", after(0.1, 'b'));
            static_cast<void>(own.send(1));
        });
        co_await when_any(own.receive(), uikit::delay(1));
    });
    scope.cancel_all();
    frames(1);
    CHECK(trace == "A.bB");
}

TEST_CASE_FIXTURE(Stage, "a scope may outlive its scheduler, which cancels the tasks") {
    auto brief = std::make_unique<uikit::Scheduler>();
    TaskScope screen(*brief, "bag");
    const auto id = screen.start("", after(1, 'a'));
    brief.reset();
    CHECK(trace == "A");
    CHECK_FALSE(screen.running(id));
    CHECK(test::mistakes_in([&] { screen.start("", after(1, 'b')); }) ==
          test::Containing{"is gone"});
}
