#include <sim_bridge/battle/battle.hpp>
#include <sim_bridge/content/scenario.hpp>
#include <sim_bridge/state/snapshot.hpp>
#include <tests/save/hero.hpp>
#include <tests/support/allocations.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/files.hpp>
#include <tests/task/stage.hpp>
#include <uikit/inventory/catalog.hpp>
#include <uikit/inventory/inventory.hpp>
#include <uikit/tables/load.hpp>
#include <uikit/task/work.hpp>

#include <array>
#include <atomic>
#include <latch>
#include <thread>

namespace {

constexpr std::size_t thread_count = 4;

/// Starts `job` on several threads at once. Each must give `expected`.
template <class Answer, class Job>
void check_on_each_thread(const Answer& expected, const Job& job) {
    std::array<Answer, thread_count> answers{};
    std::array<std::thread, thread_count> threads;
    std::latch ready(thread_count);
    for (std::size_t i = 0; i < thread_count; ++i) {
        threads[i] = std::thread([&, i] {
            ready.arrive_and_wait();
            answers[i] = job();
        });
    }
    for (std::thread& thread : threads) thread.join();
    for (const Answer& answer : answers) CHECK(answer == expected);
}

TEST_CASE("battles on several threads share one set of rules, with its trees, formulas and map") {
    namespace battle = sim_bridge::battle;
    const auto load = [] {
        return test::ok(
            battle::load_scenario(test::source_file("demo_app/data/battle/siege.json")));
    };
    const auto play = [](const battle::SharedRules& rules) {
        auto game = test::ok(battle::Battle::create({.rules = rules, .seed = 7}));
        for (int tick = 0; tick < 200; ++tick) game.step();
        return sim_bridge::hash_of(game.state());
    };
    const auto shared = load();  // unused so far, so that the threads would race to fill any cache
    check_on_each_thread(play(load()), [&] { return play(shared); });
}

TEST_CASE("threads load tables at once, and read copies of one") {
    namespace tables = uikit::tables;
    const test::TempFolder folder;
    const std::string path = folder.write("gbk.csv", "id,name\n1,\xBD\xF0\xB1\xD2\n2,Rope\n");
    const tables::Schema schema{.key = "id", .format = {.encoding = "gbk"}};
    const auto names = [](const tables::Table& table) {
        return table.find("1")["name"].to_string() + table.find("2")["name"].to_string();
    };
    const tables::Table shared = test::ok(tables::load_table(path, schema));
    check_on_each_thread(std::string("金币Rope金币Rope"), [&] {
        return names(test::ok(tables::load_table(path, schema))) + names(tables::Table(shared));
    });
}

TEST_CASE("inventories on several threads share one catalog") {
    uikit::Catalog catalog;
    test::ok(catalog.add({.key = "arrow", .category = "ammo", .stack_limit = 20}));
    check_on_each_thread(uikit::Count{50}, [&] {
        uikit::Inventory inventory(catalog);
        const auto quiver = inventory.add_bag("quiver");
        test::ok(inventory.trade().add(quiver, catalog.find("arrow"), 50).commit());
        return inventory[quiver].count(catalog.find("arrow"));
    });
}

TEST_CASE("games that save to one file at once take turns") {
    const test::TempFolder folder;
    const std::string path = folder.path("存档.json");
    check_on_each_thread(5, [&] {
        test::HeroGame game;
        int written = 0;
        for (int level = 1; level <= 5; ++level)
            written += game.write_at_level(level, path) ? 1 : 0;
        return written;
    });
    test::HeroGame game;
    test::ok(game.save.load(path));
    CHECK(game.level == 5);
}

TEST_CASE("each thread may have a scheduler, and all may use one pool") {
    uikit::ThreadPool pool(2);
    check_on_each_thread(50 * 7, [&] {
        test::Stage stage;
        int sum = 0;
        const auto add = [&]() -> uikit::Task<> {
            const int part = co_await uikit::run_on(pool, [] { return 7; });
            sum += part;
        };
        for (int i = 0; i < 50; ++i) stage.scope.start("add", add);
        while (!stage.scope.empty()) {
            std::this_thread::yield();
            stage.scheduler.advance(0);
        }
        return sum;
    });
}

TEST_CASE("a scheduler shows the progress of work that is still under way") {
    uikit::ThreadPool pool(1);
    test::Stage stage;
    stage.scope.start("load", uikit::run_on(pool, [](uikit::Work& work) {
                          while (!work.cancelled()) {
                              work.report_progress(0.5F);
                              std::this_thread::yield();
                          }
                      }));
    float shown = 0;
    while (shown == 0) {
        std::this_thread::yield();
        stage.scheduler.advance(0);
        stage.scheduler.each_task(
            [&](const uikit::TaskInfo& task) { shown = task.progress.value_or(0); });
    }
    CHECK(shown == 0.5F);
}

TEST_CASE("the assert hook may change while other threads report to it") {
    static std::atomic<std::size_t> reports = 0;
    const uikit::AssertHook count = [](const uikit::Mistake&) { ++reports; };
    const uikit::AssertHook outer = uikit::set_assert_hook(count);
    check_on_each_thread(true, [&] {
        uikit::inline_executor().submit({});
        return uikit::set_assert_hook(count) == count;
    });
    uikit::set_assert_hook(outer);
    CHECK(reports == thread_count);
}

TEST_CASE("each thread counts only its own allocations") {
    check_on_each_thread(std::size_t{1000}, [] {
        const test::Allocations allocations;
        for (int i = 0; i < 1000; ++i) ::operator delete(::operator new(8));
        return allocations.count();
    });
}

}  // namespace
