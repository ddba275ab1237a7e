// Waiting for what happens outside the scheduler: events, completions, channels and work.

#include <tests/support/allocations.hpp>
#include <tests/task/stage.hpp>
#include <uikit/task/channel.hpp>
#include <uikit/task/completion.hpp>
#include <uikit/task/events.hpp>
#include <uikit/task/when.hpp>
#include <uikit/task/work.hpp>

#include <atomic>
#include <memory>
#include <stdexcept>
#include <thread>

using test::Stage;
using uikit::Task;

namespace {

struct Typed {
    char letter;
};

template <class F>
concept Awaitable = requires(F&& function, uikit::Executor& executor) {
    uikit::until(std::forward<F>(function));
} || requires(F&& function, uikit::Executor& executor) {
    uikit::run_on(executor, std::forward<F>(function));
};

}  // namespace

TEST_CASE_FIXTURE(Stage, "a task gets the first event of its key, outside the publish") {
    uikit::EventBus bus;
    scope.start("", [&]() -> Task<> {
        const Typed typed = co_await uikit::next_event<Typed>(bus, std::string("chat"));
        trace += typed.letter;
    });
    CHECK(waits() == test::Containing{"Typed"});
    bus.publish("search", Typed{'x'});
    bus.publish("chat", Typed{'a'});
    bus.publish("chat", Typed{'y'});
    frames(1);
    CHECK(trace == ".a");
}

TEST_CASE_FIXTURE(Stage, "a stream keeps the events that come while its task is busy") {
    uikit::EventBus bus;
    scope.start("", [&]() -> Task<> {
        uikit::EventStream<Typed> keys(bus);
        while (const auto key = co_await keys.next()) {
            trace += key->letter;
            co_await uikit::next_frame();
        }
    });
    for (const char letter : {'a', 'b', 'c'}) bus.publish(Typed{letter});
    frames(4);
    CHECK(trace == ".a.b.c.");
}

TEST_CASE_FIXTURE(Stage, "a completion gives its first value to every task, early or late") {
    const uikit::Completion<std::string> answer("dialog");
    const auto listen = [&]() -> Task<> {
        const std::string text = co_await answer.wait();
        trace += text;
    };
    scope.start("", listen);
    CHECK(waits() == "completion dialog");
    scope.start("", listen);
    CHECK(answer.set("y"));
    CHECK_FALSE(answer.set("n"));
    frames(1);
    scope.start("", listen);
    CHECK(trace == ".yyy");
}

TEST_CASE_FIXTURE(Stage, "a completion may carry nothing, or what cannot be copied") {
    const uikit::Completion<> closed;
    const uikit::Completion<std::unique_ptr<char>> boxed;
    scope.start("", [&]() -> Task<> {
        co_await closed.wait();
        const auto box = co_await boxed.wait();
        trace += *box;
    });
    boxed.set(std::make_unique<char>('b'));
    frames(1);
    closed.set();
    frames(1);
    CHECK(trace == "..b");
}

TEST_CASE_FIXTURE(Stage, "a channel gives each value once, and ends its receivers when it goes") {
    auto channel = std::make_unique<uikit::Channel<char>>("toasts", 2);
    const auto receive = [&]() -> Task<> {
        const auto value = co_await channel->receive();
        trace += value.value_or('-');
    };
    const auto doomed = scope.start("", receive);
    for (int i = 0; i < 3; ++i) scope.start("", receive);
    CHECK(channel->send('a'));
    CHECK(channel->send('b'));
    CHECK_FALSE(channel->send('c'));
    scope.cancel(doomed);
    frames(1);
    channel.reset();
    frames(1);
    CHECK(trace == ".ab.-");
}

TEST_CASE_FIXTURE(Stage, "a value wakes only the receiver that has waited longest") {
    uikit::Channel<char> channel;
    const uikit::TaskPhase late = scheduler.add_phase("late");
    const auto receive = [&](char name) -> Task<> {
        if (name == '1') co_await uikit::next_phase(late);
        const auto value = co_await channel.receive();
        trace += {name, value.value_or('-')};
    };
    scope.start("", receive('1'));
    scheduler.run(late);
    scope.start("", receive('2'));
    CHECK(channel.send('a'));
    frames(1);
    scheduler.run(late);
    CHECK(trace == ".1a");
}

TEST_CASE_FIXTURE(Stage, "a receiver that loses a race takes no value") {
    uikit::Channel<char> first;
    uikit::Channel<char> second;
    scope.start("", when_any(first.receive(), second.receive()));
    CHECK(second.send('b'));
    CHECK(first.send('a'));
    frames(1);
    CHECK(first.size() == 1);
    CHECK(second.size() == 0);
    first.close();
    CHECK_FALSE(first.send('c'));
}

TEST_CASE_FIXTURE(Stage, "work gives its result, its progress or its exception") {
    test::ManualExecutor executor;
    const auto id = scope.start("load", [&]() -> Task<> {
        const auto parse = [text = std::string(40, 'p')](uikit::Work& work) {
            work.report_progress(0.5F);
            return text;
        };
        const std::string parsed = co_await run_on(executor, parse);
        trace += parsed[0];
        co_await run_on(executor, [] { throw std::runtime_error("bad table"); });
    });
    frames(1);
    CHECK(waits() == "work on the executor");
    executor.run();
    frames(1);
    CHECK(trace == "..p");
    CHECK(scope.progress(id) == 0.5F);
    executor.run();
    frames(1);
    CHECK(failures.at(0) == test::Containing{"bad table"});
}

TEST_CASE_FIXTURE(Stage, "cancelled work is skipped, or told so if it has begun") {
    test::ManualExecutor executor;
    scope.cancel(scope.start("", run_on(executor, [&] { trace += 'x'; })));
    scope.start("", run_on(executor, [&](const uikit::Work& work) {
                    trace += work.cancelled() ? 'y' : 'n';
                    scope.cancel_all();
                    trace += work.cancelled() ? 'y' : 'n';
                }));
    executor.run();
    CHECK(trace == "ny");
}

TEST_CASE("a temporary lambda that owns something is refused, since GCC 12 would free it twice") {
    auto owning = [text = std::string()] { return text.empty(); };
    auto plain = [] { return true; };
    CHECK_FALSE(Awaitable<decltype(owning)>);
    CHECK(Awaitable<decltype(owning)&>);
    CHECK(Awaitable<decltype(plain)>);
    CHECK(Awaitable<uikit::Callback<bool()>>);
}

TEST_CASE_FIXTURE(Stage, "warm tasks start, await anything and end without allocating") {
    uikit::EventBus bus;
    uikit::Channel<int> channel;
    int finished = 0;
    const auto everything = [&]() -> Task<> {
        const uikit::Completion<int> answer("a name too long for a small string");
        uikit::EventStream<Typed> stream(bus);
        answer.set(1);
        CHECK(channel.send(2));
        co_await when_all(answer.wait(), channel.receive(), stream.next(),
                          uikit::next_event<Typed>(bus), uikit::until([] { return true; }));
        co_await with_timeout(uikit::delay(9), 0.1);
        finished += co_await run_on(uikit::inline_executor(), [] { return 1; });
    };
    const auto play = [&] {
        scope.start("a name too long for a small string", everything);
        bus.publish(Typed{'a'});
        scheduler.advance(0.1);
        scheduler.advance(0.1);
    };
    play();
    const test::Allocations allocations;
    play();
    CHECK(allocations.count() == 0);
    CHECK(finished == 2);
}

TEST_SUITE("threads") {
    TEST_CASE_FIXTURE(Stage,
                      "work runs on a worker and resumes here, whenever others are cancelled") {
        uikit::ThreadPool pool(2);
        const auto here = std::this_thread::get_id();
        int finished = 0;
        const auto load = [&]() -> Task<> {
            const auto work = [text = std::string(40, 'x')](uikit::Work& self) {
                self.report_progress(1);
                return std::pair(text, std::this_thread::get_id());
            };
            const auto result = co_await run_on(pool, work);
            CHECK(result.second != here);
            CHECK(std::this_thread::get_id() == here);
            ++finished;
        };
        for (int i = 0; i < 300; ++i) {
            scope.start("kept", load);
            uikit::TaskScope closing(scheduler, "closing");
            closing.start("dropped", run_on(pool, [] { return std::string(40, 'y'); }));
            if (i % 3 == 0) std::this_thread::yield();
        }
        while (!scope.empty()) {
            std::this_thread::yield();
            scheduler.advance(0);
        }
        CHECK(finished == 300);
    }

    TEST_CASE("work may outlast its scheduler") {
        std::atomic<int> stage = 0;
        bool told = false;
        {
            uikit::ThreadPool pool(1);
            Stage game;
            game.scope.start("", run_on(pool, [&](const uikit::Work& work) {
                                 stage = 1;
                                 stage.notify_one();
                                 while (!work.cancelled()) std::this_thread::yield();
                                 told = true;
                                 return std::string(40, 'z');
                             }));
            stage.wait(0);
        }
        CHECK(told);
    }
}
