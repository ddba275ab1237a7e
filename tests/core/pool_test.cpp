#include <uikit/core/pool.hpp>

#include <tests/support/allocations.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/mistakes.hpp>
#include <uikit/core/random.hpp>
#include <uikit/core/shared_pool.hpp>

#include <array>
#include <atomic>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

using uikit::Pool;
using uikit::PoolId;
using uikit::SharedPool;

namespace {

/// Objects are numbered as they are made, and each hook writes its letter and the number.
uikit::PoolOptions<int> traced(std::string& trace, std::size_t max_idle = SIZE_MAX) {
    const auto hook = [&trace](char letter) {
        return [&trace, letter](int& number) { trace += letter + std::to_string(number) + ' '; };
    };
    return {.create = [made = 0]() mutable { return ++made; },
            .on_acquire = hook('a'),
            .on_release = hook('r'),
            .on_destroy = hook('d'),
            .max_idle = max_idle};
}

}  // namespace

TEST_CASE_TEMPLATE("a pool runs its hooks in order and reuses what came back", AnyPool, Pool<int>,
                   SharedPool<int>) {
    std::string trace;
    {
        AnyPool pool(traced(trace));
        auto first = pool.acquire();
        const auto second = pool.acquire();
        first.release();
        first.release();
        CHECK_FALSE(first);
        CHECK(*pool.acquire() == 1);
    }
    CHECK(trace == "a1 a2 r1 a1 r1 r2 d2 d1 ");
}

TEST_CASE("prewarming makes objects without handing them out, up to the idle cap") {
    std::string trace;
    Pool<int> pool(traced(trace, 3));
    pool.prewarm(2);
    pool.prewarm(2);
    CHECK(pool.stats().idle == 2);
    pool.prewarm(10);
    CHECK(pool.stats().idle == 3);
    CHECK(pool.stats().created == 3);
    CHECK(pool.stats().acquired == 0);
    CHECK(trace.empty());
}

TEST_CASE("an object that comes back beyond the idle cap is destroyed") {
    std::string trace;
    Pool<int> pool(traced(trace, 1));
    auto first = pool.acquire();
    auto second = pool.acquire();
    first.release();
    second.release();
    CHECK(trace == "a1 a2 r1 r2 d2 ");
}

TEST_CASE("idle objects are handed out newest first, and the cap counts them all") {
    std::string trace;
    Pool<int> pool(traced(trace, 3));
    std::vector<Pool<int>::Handle> held(4);
    for (auto& handle : held) handle = pool.acquire();
    trace.clear();
    for (auto& handle : held) handle.release();
    CHECK(pool.stats().idle == 3);
    for (auto& handle : held) handle = pool.acquire();
    CHECK(trace == "r1 r2 r3 r4 d4 a3 a2 a1 a5 ");
}

TEST_CASE("clearing a pool destroys the idle objects and leaves those in use") {
    std::string trace;
    Pool<int> pool(traced(trace));
    auto kept = pool.acquire();
    pool.prewarm(1);
    pool.clear();
    kept.release();
    CHECK(trace == "a1 d2 r1 ");
    CHECK(pool.stats().idle == 1);
}

TEST_CASE("assigning to a handle gives back what it held") {
    std::string trace;
    Pool<int> pool(traced(trace));
    auto handle = pool.acquire();
    handle = pool.acquire();
    CHECK(trace == "a1 a2 r1 ");
    CHECK(*handle == 2);
}

TEST_CASE_TEMPLATE("a double release is reported, even after the object was handed out again",
                   AnyPool, Pool<int>, SharedPool<int>) {
    AnyPool pool;
    const PoolId old = pool.acquire().detach();
    pool.release(old);
    CHECK(test::mistakes_in([&] { pool.release(old); }) == test::Containing{"released already"});

    const PoolId fresh = pool.acquire().detach();
    CHECK(test::mistakes_in([&] { pool.release(old); }) == test::Containing{"released already"});
    CHECK(pool.find(old) == nullptr);
    CHECK(pool.find(fresh) != nullptr);
    CHECK(pool.stats().in_use == 1);
}

TEST_CASE("a release to the wrong pool is reported and changes neither") {
    Pool<int> one;
    Pool<int> other;
    const PoolId id = one.acquire().detach();
    const PoolId twin = other.acquire().detach();
    CHECK(test::mistakes_in([&] { other.release(id); }) == test::Containing{"not from this pool"});
    CHECK(test::mistakes_in([&] { other.release({}); }) == test::Containing{"not from this pool"});
    CHECK(other.find(id) == nullptr);
    CHECK(one.find(id) != nullptr);
    CHECK(other.find(twin) != nullptr);
}

TEST_CASE("a pool releases and destroys its detached objects when it ends") {
    std::string trace;
    {
        Pool<int> pool(traced(trace));
        static_cast<void>(pool.acquire().detach());
    }
    CHECK(trace == "a1 r1 d1 ");
}

TEST_CASE_TEMPLATE("a handle that outlives its pool is reported, and keeps its object", AnyPool,
                   Pool<std::string>, SharedPool<std::string>) {
    int hooks = 0;
    auto pool = std::make_unique<AnyPool>(
        uikit::PoolOptions<std::string>{.on_release = [&](std::string&) { ++hooks; }});
    auto text = pool->acquire();
    CHECK(test::mistakes_in([&] { pool.reset(); }) == test::Containing{"before its handles"});
    text->assign(100, 'x');
    CHECK(text->size() == 100);
    text.release();
    CHECK(hooks == 0);
}

TEST_CASE("a pool that cannot make its objects says so, and hands out empty handles") {
    Pool<std::reference_wrapper<int>> pool;
    CHECK(test::mistakes_in([&] { CHECK_FALSE(pool.acquire()); }) == test::Containing{"create"});
    CHECK(test::mistakes_in([&] { pool.prewarm(2); }) == test::Containing{"create"});
    CHECK(pool.stats().created == 0);
}

TEST_CASE("a detached object's id survives a trip through a number") {
    Pool<int> pool;
    const PoolId id = pool.acquire().detach();
    REQUIRE(pool.find(id) != nullptr);
    CHECK(pool.find(PoolId::from_uint64(id.to_uint64())) == pool.find(id));
}

TEST_CASE("a pooled container comes back empty with its capacity") {
    Pool<std::vector<int>> pool;
    pool.acquire()->resize(1000);

    const test::Allocations allocations;
    const auto numbers = pool.acquire();
    CHECK(numbers->empty());
    numbers->resize(1000);
    CHECK(allocations.count() == 0);
}

TEST_CASE("a pool holds objects that cannot move and have no default constructor") {
    struct alignas(64) Pinned {
        explicit Pinned(int number) : value(number) {}
        std::atomic<int> value;
    };
    Pool<Pinned> pool({.create = [] { return Pinned(7); }});
    const auto pinned = pool.acquire();
    CHECK(pinned->value == 7);
    CHECK(reinterpret_cast<std::uintptr_t>(&*pinned) % 64 == 0);
}

TEST_CASE("a hook may use the pool") {
    struct Link {
        PoolId next;
    };
    SharedPool<Link> pool({.on_release = [&](Link& link) {
        if (link.next != PoolId{}) pool.release(std::exchange(link.next, {}));
    }});
    auto head = pool.acquire();
    head->next = pool.acquire().detach();
    head.release();
    CHECK(pool.stats().idle == 2);
}

TEST_CASE("a pool loses nothing when a hook throws") {
    int calls = 0;
    const auto fail_at = [&](int call) {
        if (++calls == call) throw std::runtime_error("x");
        return 0;
    };
    Pool<int> pool({.create = [&] { return fail_at(1); }, .on_acquire = [&](int&) { fail_at(3); }});
    CHECK_THROWS(static_cast<void>(pool.acquire()));
    CHECK(pool.stats().in_use + pool.stats().idle == 0);
    CHECK_THROWS(static_cast<void>(pool.acquire()));
    CHECK(pool.stats().in_use == 0);
    CHECK(pool.stats().idle == 1);
}

TEST_CASE("a warm pool allocates nothing and never hands out one object twice") {
    Pool<std::size_t> pool;
    pool.prewarm(100);
    std::array<Pool<std::size_t>::Handle, 100> held;
    uikit::Random random(1);
    std::uint64_t acquired = 0;
    int overwritten = 0;

    const test::Allocations allocations;
    for (int step = 0; step < 10'000; ++step) {
        const auto at = static_cast<std::size_t>(random.below(held.size()));
        if (held[at]) {
            overwritten += *held[at] != at ? 1 : 0;
            held[at].release();
        } else {
            held[at] = pool.acquire();
            *held[at] = at;
            ++acquired;
        }
    }
    CHECK(allocations.count() == 0);
    CHECK(overwritten == 0);
    CHECK(pool.stats().acquired == acquired);
    CHECK(pool.stats().in_use + pool.stats().idle == 100);
}

TEST_SUITE("threads") {
    TEST_CASE("a shared pool gives each object to one thread at a time") {
        std::atomic<std::uint64_t> destroyed = 0;
        std::atomic<int> dirty = 0;
        SharedPool<std::string> pool(
            {.on_destroy = [&](std::string&) { ++destroyed; }, .max_idle = 2});
        std::vector<std::thread> threads(4);
        for (std::thread& thread : threads) {
            thread = std::thread([&] {
                for (int i = 0; i < 2000; ++i) {
                    const auto text = pool.acquire();
                    const PoolId id = pool.acquire().detach();
                    dirty += text->empty() && pool.find(id)->empty() ? 0 : 1;
                    *text = *pool.find(id) = "mine";
                    pool.release(id);
                    if (i % 500 == 0) pool.clear();
                    if (i % 300 == 0) pool.prewarm(2);
                }
            });
        }
        for (std::thread& thread : threads) thread.join();
        CHECK(dirty == 0);
        CHECK(pool.stats().acquired == 16'000);
        CHECK(pool.stats().in_use == 0);
        CHECK(pool.stats().created == destroyed + pool.stats().idle);
    }
}
