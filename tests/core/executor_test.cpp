#include <uikit/core/executor.hpp>

#include <tests/support/allocations.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/mistakes.hpp>
#include <uikit/core/parallel_for.hpp>

#include <algorithm>
#include <atomic>
#include <future>
#include <numeric>
#include <stdexcept>
#include <thread>
#include <vector>

namespace {

/// A host's job system that is too busy to start anything until it is told to.
struct StalledExecutor final : uikit::Executor {
    std::vector<uikit::Callback<void()>> jobs;

    void submit(uikit::Callback<void()> job) override { jobs.push_back(std::move(job)); }
    [[nodiscard]] std::size_t worker_count() const noexcept override { return 3; }
};

}  // namespace

TEST_CASE("the default executor and an empty pool run a job inside submit") {
    int runs = 0;
    uikit::inline_executor().submit([&] { ++runs; });
    CHECK(runs == 1);
    uikit::ThreadPool pool(0);
    pool.submit([&] { ++runs; });
    CHECK(runs == 2);
    CHECK(test::mistakes_in([&] { pool.submit({}); }) == test::Containing{"job is empty"});
}

TEST_CASE("a stalled executor neither holds a loop up nor collects jobs") {
    StalledExecutor executor;
    std::size_t covered = 0;
    {
        uikit::ParallelFor loop;
        for (int round = 0; round < 10; ++round) {
            loop.start(executor, 100, 7,
                       [&](std::size_t begin, std::size_t end) { covered += end - begin; });
            loop.wait();
        }
    }
    CHECK(covered == 1000);
    CHECK(executor.jobs.size() == 3);
    for (const auto& late : executor.jobs) late();
    CHECK(covered == 1000);
}

TEST_CASE("every index is covered with a slice size of 0, or when the last loop is under way") {
    StalledExecutor executor;
    uikit::ParallelFor loop;
    std::size_t covered = 0;
    const auto body = [&](std::size_t begin, std::size_t end) { covered += end - begin; };
    loop.start(executor, 4, 0, body);
    loop.start(executor, 9, 2, body);
    CHECK(covered == 4);
    loop = {};
    CHECK(covered == 13);
}

TEST_CASE("a pool for one core less than an unknown number runs its jobs inline") {
    int runs = 0;
    CHECK(test::mistakes_in([&] { uikit::ThreadPool(0U - 1).submit([&] { ++runs; }); }) ==
          test::Containing{"at most 1024 workers"});
    CHECK(runs == 1);
}

TEST_CASE("a body that throws on the calling thread ends its loop, and the next one runs") {
    StalledExecutor stalled;
    for (uikit::Executor* executor :
         {&uikit::inline_executor(), static_cast<uikit::Executor*>(&stalled)}) {
        uikit::ParallelFor loop;
        int slices = 0;
        const auto run = [&] {
            loop.start(*executor, 5, 1, [&](std::size_t, std::size_t) {
                if (++slices == 2) throw std::runtime_error("body");
            });
            loop.wait();
        };
        CHECK_THROWS_AS(run(), std::runtime_error);
        run();
        CHECK(slices == 7);
    }
}

TEST_SUITE("threads") {
    TEST_CASE("a pool starts jobs in order on its own thread, also while its queue grows") {
        std::vector<int> order;
        std::thread::id worker;
        std::promise<void> started;
        std::promise<void> release;
        {
            uikit::ThreadPool pool(1);
            pool.submit([&] {
                worker = std::this_thread::get_id();
                started.set_value();
                release.get_future().wait();
            });
            started.get_future().wait();
            for (int i = 0; i < 500; ++i) pool.submit([&order, i] { order.push_back(i); });
            release.set_value();
        }
        std::vector<int> expected(500);
        std::iota(expected.begin(), expected.end(), 0);
        CHECK(order == expected);
        CHECK(worker != std::this_thread::get_id());
    }

    TEST_CASE("a closing pool finishes the jobs that its jobs submit") {
        std::atomic<int> runs = 0;
        {
            uikit::ThreadPool pool(3);
            for (int i = 0; i < 100; ++i) pool.submit([&] { pool.submit([&] { ++runs; }); });
        }
        CHECK(runs == 100);
    }

    TEST_CASE(
        "a loop covers each index once with any number of threads, and warm allocates nothing") {
        for (const std::size_t workers : {0U, 1U, 7U}) {
            uikit::ThreadPool pool(workers);
            uikit::ParallelFor loop;
            std::vector<std::size_t> visits(200);
            const auto run = [&](std::size_t count) {
                loop.start(pool, count, 8, [&](std::size_t begin, std::size_t end) {
                    for (std::size_t i = begin; i < end; ++i) ++visits[i];
                });
                loop.wait();
            };
            run(0);
            const test::Allocations allocations;
            for (std::size_t count = 1; count <= visits.size(); ++count) run(count);
            CHECK(allocations.count() == 0);
            for (std::size_t i = 0; i < visits.size(); ++i) REQUIRE(visits[i] == visits.size() - i);
        }
    }

    TEST_CASE("a loop computes while the calling thread does something else") {
        uikit::ThreadPool pool(1);
        std::promise<std::thread::id> ran;
        uikit::ParallelFor loop;
        loop.start(pool, 1, 1,
                   [&](std::size_t, std::size_t) { ran.set_value(std::this_thread::get_id()); });
        CHECK(ran.get_future().get() != std::this_thread::get_id());
    }

    TEST_CASE("a job can wait for a loop on its own pool") {
        std::size_t covered = 0;
        {
            uikit::ThreadPool pool(1);
            pool.submit([&] {
                uikit::ParallelFor loop;
                loop.start(pool, 50, 4,
                           [&](std::size_t begin, std::size_t end) { covered += end - begin; });
            });
        }
        CHECK(covered == 50);
    }
}
