#include <uikit/red_dot/red_dots.hpp>

#include <tests/support/allocations.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/mistakes.hpp>

#include <array>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

using test::Containing;
using uikit::Dot;
using uikit::RedDots;
using uikit::ScopedDot;

namespace {

using Heard = std::vector<std::int64_t>;

/// Mail feeds Social and Inbox, and both feed Home.
struct Diamond {
    RedDots dots;
    int unread = 0;
    int recounts = 0;
    Dot mail = dots.add_module("mail", {.switch_bit = 0}, [this] {
        ++recounts;
        return unread;
    });
    Dot friends = dots.add_module("friends");
    Dot social = dots.add_collection("social", {mail, friends});
    Dot inbox = dots.add_collection("inbox", {mail});
    Dot home = dots.add_collection("home", {social, inbox});

    void receive(int count) {
        unread = count;
        dots.mark_dirty(mail);
        dots.flush();
    }
    uikit::Subscription record(Dot node, Heard& heard) {
        return dots.subscribe(node, [&heard](std::int64_t value) { heard.push_back(value); });
    }
};

struct CountedMemory final : std::pmr::memory_resource {
    void* do_allocate(std::size_t bytes, std::size_t alignment) override {
        held += bytes;
        return std::pmr::new_delete_resource()->allocate(bytes, alignment);
    }
    void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
        held -= bytes;
        std::pmr::new_delete_resource()->deallocate(block, bytes, alignment);
    }
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override {
        return this == &other;
    }

    std::size_t held = 0;
};

}  // namespace

TEST_CASE_FIXTURE(Diamond, "a module reached by two paths counts once and notifies once") {
    Heard heard;
    const auto watching = record(home, heard);
    receive(3);
    CHECK(dots.value(home) == 3);
    CHECK(heard == Heard{0, 3});
}

TEST_CASE_FIXTURE(Diamond, "a menu's dot is right before anything was marked or opened") {
    unread = 4;
    dots.flush();
    CHECK(dots.value("home") == 4);
}

TEST_CASE_FIXTURE(Diamond, "any number of marks cost one recount, and no mark costs none") {
    dots.flush();
    for (int i = 0; i < 100; ++i) dots.mark_dirty(mail);
    CHECK(dots.backlog() == 1);
    dots.flush();
    dots.set(friends, 1);
    dots.flush();
    CHECK(recounts == 2);
    dots.mark_all_dirty();
    dots.flush();
    CHECK(recounts == 3);
    CHECK(dots.value(home) == 1);
}

TEST_CASE_FIXTURE(Diamond, "changes that cancel out notify nobody above them") {
    receive(2);
    Heard heard;
    const auto watching = record(home, heard);
    dots.set(friends, 2);
    receive(0);
    CHECK(heard == Heard{2});
}

TEST_CASE_FIXTURE(Diamond, "listeners run after every value is consistent") {
    Heard seen;
    const auto watching =
        dots.subscribe(mail, [&](std::int64_t) { seen.push_back(dots.value(home)); });
    dots.set(friends, 10);
    receive(1);
    CHECK(seen == Heard{0, 11});
}

TEST_CASE_FIXTURE(Diamond, "a switched-off module reads 0, and is recounted when switched on") {
    receive(1);
    dots.set_switch(0, false);
    receive(2);
    CHECK(dots.value(home) == 0);
    CHECK(recounts == 1);
    dots.set_switch(0, true);
    dots.flush();
    CHECK(dots.value(home) == 2);
}

TEST_CASE("switches are shared, go beyond 64, and travel as masks") {
    RedDots dots;
    const Dot all = dots.add_collection("all");
    dots.set_switch(200, false);
    dots.add_module("a", {.switch_bit = 63, .parent = all}, [] { return 1; });
    dots.add_module("b", {.switch_bit = 63, .parent = all}, [] { return 2; });
    dots.set(dots.add_module("c", {.switch_bit = 200, .parent = all}), 4);
    dots.flush();
    CHECK(dots.value(all) == 3);
    CHECK(dots.switches() == UINT64_MAX);
    CHECK(dots.switches(3) == ~(std::uint64_t{1} << 8U));

    dots.set_switches(UINT64_MAX >> 1U);
    dots.set_switches(UINT64_MAX, 3);
    dots.flush();
    CHECK_FALSE(dots.switch_on(63));
    CHECK(dots.value(all) == 4);
}

TEST_CASE_FIXTURE(Diamond, "a cycle or a repeated edge is refused and named") {
    CHECK(test::refusal(dots.link(social, home)) == Containing{"social > home > social"});
    CHECK(test::refusal(dots.link(home, home)) == Containing{"cycle: home > home"});
    CHECK(test::refusal(dots.link(social, mail)) == R"("social" already watches "mail")");
    CHECK(dots.link(social, mail).error().code() == uikit::ErrorCode::conflict);
    CHECK(dots.link(social, home).error().code() == uikit::ErrorCode::bad_data);
    receive(1);
    CHECK(dots.value(social) == 1);
}

TEST_CASE_FIXTURE(Diamond, "a module counts until its last path is cut") {
    receive(3);
    CHECK(dots.unlink(social, mail));
    CHECK_FALSE(dots.unlink(social, mail));
    dots.flush();
    CHECK(dots.value(social) == 0);
    CHECK(dots.value(home) == 3);
    dots.remove(inbox);
    CHECK(dots.value(home) == 3);
    dots.flush();
    CHECK(dots.value(home) == 0);
    CHECK(recounts == 1);
}

TEST_CASE_FIXTURE(Diamond, "a removed node's listener hears 0 and ends") {
    receive(3);
    Heard heard;
    const auto watching = record(mail, heard);
    dots.remove(mail);
    const Dot successor = dots.add_module("mail", [] { return 9; });
    dots.remove(mail);
    dots.flush();
    CHECK(heard == Heard{3, 0});
    CHECK_FALSE(watching.active());
    CHECK(dots.value(mail) == 0);
    CHECK(dots.value(successor) == 9);
}

TEST_CASE("a scoped module goes with its model, and may outlive the graph") {
    auto dots = std::make_unique<RedDots>();
    const Dot home = dots->add_collection("home");
    ScopedDot kept(*dots, dots->add_module("kept", {.parent = home}, [] { return 1; }));
    {
        const ScopedDot quest(*dots, dots->add_module("quest", {.parent = home}, [] { return 2; }));
        dots->flush();
        CHECK(dots->value(home) == 3);
        dots->mark_dirty(quest);
    }
    dots->flush();
    CHECK(dots->value(home) == 1);
    kept = ScopedDot(*dots, dots->add_module("other"));
    CHECK_FALSE(dots->find("kept"));
    dots.reset();
    CHECK(kept.graph() == nullptr);
}

TEST_CASE("a counting function may own another node") {
    RedDots dots;
    const auto nest = [&](const char* outer, const char* inner) {
        return dots.add_module(outer,
                               [own = ScopedDot(dots, dots.add_module(inner))] { return 1; });
    };
    dots.remove(nest("a", "b"));
    CHECK(dots.nodes().empty());
    nest("left for", "the destructor");
}

TEST_CASE_FIXTURE(Diamond, "a source dirties its module until the module is removed") {
    uikit::Signal<int> arrived;
    dots.dirty_on(mail, arrived);
    dots.flush();
    unread = 5;
    arrived.publish(0);
    dots.flush();
    CHECK(dots.value(home) == 5);
    dots.remove(mail);
    CHECK(arrived.listener_count() == 0);
}

TEST_CASE_FIXTURE(Diamond, "a flush inside a listener waits for the other listeners") {
    Heard heard;
    const auto first = dots.subscribe(home, [&](std::int64_t value) {
        if (value == 1) receive(2);
    });
    const auto second = record(home, heard);
    receive(1);
    CHECK(heard == Heard{0, 1, 2});
}

TEST_CASE_FIXTURE(Diamond, "a listener that flushes for ever is reported") {
    const auto runaway = dots.subscribe(home, [&](std::int64_t value) {
        if (value > 0) receive(unread + 1);
    });
    CHECK(test::mistakes_in([&] { receive(1); }) == Containing{"runaway"});
}

TEST_CASE_FIXTURE(Diamond, "a listener added during a flush hears the new value once") {
    Heard heard;
    uikit::Subscription late;
    const auto first = dots.subscribe(mail, [&](std::int64_t value) {
        if (value > 0) late = record(home, heard);
    });
    const auto second = dots.subscribe(home, [](std::int64_t) {});
    receive(1);
    CHECK(heard == Heard{1});
}

TEST_CASE_FIXTURE(Diamond, "a callback that throws loses no change") {
    bool broken = true;
    dots.add_module("flaky", {.parent = home}, [&] {
        if (broken) throw std::runtime_error("count");
        return 10;
    });
    CHECK_THROWS(receive(1));
    broken = false;
    dots.flush();
    CHECK(dots.value(home) == 11);

    Heard heard;
    const auto thrower = dots.subscribe(home, [](std::int64_t value) {
        if (value == 12) throw std::runtime_error("listen");
    });
    const auto watching = record(home, heard);
    CHECK_THROWS(receive(2));
    dots.flush();
    CHECK(heard == Heard{11, 12});
}

TEST_CASE("a change climbs a long chain and the fork at its top, even if a count throws midway") {
    for (const int modules : {3, 1000}) {  // a few climb alone, and many together
        CAPTURE(modules);
        RedDots dots;
        const Dot fork = dots.add_collection("fork");
        const Dot home = dots.add_collection("home", {dots.add_collection("tab", {fork}), fork});
        Dot deepest = fork;
        for (int level = 0; level < 20; ++level) {
            const Dot next = dots.add_collection("level " + std::to_string(level));
            test::ok(dots.link(std::exchange(deepest, next), next));
        }
        int data = 1;
        int broken = -1;
        for (int i = 0; i < modules; ++i) {
            dots.add_module(std::to_string(i), {.parent = deepest}, [&, i] {
                if (i == broken) throw std::runtime_error("count");
                return data;
            });
        }
        dots.flush();
        CHECK(dots.value(home) == modules);

        data = 2;
        broken = modules / 2;
        dots.mark_all_dirty();
        CHECK_THROWS(dots.flush());
        broken = -1;
        dots.flush();
        for (const Dot above : {deepest, fork, home}) CHECK(dots.value(above) == 2 * modules);
    }
}

TEST_CASE("counts are clamped, so sums cannot overflow") {
    RedDots dots;
    const Dot all = dots.add_collection("all");
    dots.add_module("negative", {.parent = all}, [] { return -5; });
    dots.add_module("flag", {.parent = all}, [] { return true; });
    dots.add_module("huge", {.parent = all}, [] { return INT64_MAX; });
    dots.add_module("huge too", {.parent = all}, [] { return INT64_MAX; });
    dots.flush();
    CHECK(dots.value(all) == 2 * RedDots::max_count + 1);
}

TEST_CASE_FIXTURE(Diamond, "a counting function may only read") {
    dots.add_module("meddler", [&] {
        dots.mark_dirty(mail);
        dots.remove(home);
        dots.reset();
        dots.flush();
        return 0;
    });
    const std::string said = test::mistakes_in([&] { dots.flush(); });
    for (const std::string call : {"mark_dirty", "remove", "reset", "flush"}) {
        CHECK(said == Containing{call + ": a counting function may only read"});
    }
    CHECK(dots.contains(home));
}

TEST_CASE_FIXTURE(Diamond, "a warm frame allocates nothing") {
    std::int64_t shown = 0;
    const auto watching = dots.subscribe(home, [&](std::int64_t value) { shown = value; });
    const auto frame = [&](int count) {
        dots.set(friends, count);
        unread = count;
        dots.mark_dirty(dots.find("mail"));
        dots.flush({.budget = 1});
        dots.flush();
    };
    frame(1);
    const test::Allocations allocations;
    frame(2);
    CHECK(allocations.count() == 0);
    CHECK(shown == 4);
}

TEST_CASE("a node takes under 250 bytes, and its slot is used again without a flush") {
    CountedMemory memory;
    RedDots dots(&memory);
    const Dot home = dots.add_collection("home");
    for (std::size_t count = 1; count <= 3000; ++count) {
        dots.add_module("node " + std::to_string(count), {.parent = home}, [] { return 1; });
        if (count >= 1000) REQUIRE(memory.held < 250 * count);
    }
    for (int round = 0; round < 20'000; ++round) dots.remove(dots.add_collection("passing"));
    CHECK(dots.add_collection("last").index < 6010);
}

TEST_CASE("a graph lives in the memory that it is given") {
    std::array<std::byte, 16'384> buffer{};
    std::pmr::monotonic_buffer_resource memory(buffer.data(), buffer.size(),
                                               std::pmr::null_memory_resource());
    const test::Allocations allocations;
    RedDots dots(&memory);
    const Dot module =
        dots.add_module("a name too long for a small string", {.switch_bit = 1}, [] { return 1; });
    const Dot home = dots.add_collection("home", {module});
    const auto watching = dots.subscribe(home, [](std::int64_t) {});
    dots.flush();
    CHECK(allocations.count() == 0);
    CHECK(dots.value(home) == 1);
}

TEST_CASE("any listener may destroy the graph") {
    auto dots = std::make_unique<RedDots>();
    const Dot mail = dots->add_module("mail");
    const Dot news = dots->add_module("news");
    const Dot home = dots->add_collection("home", {mail, news});
    dots->set(mail, 1);
    dots->flush();
    int calls = 0;
    const auto quit = [&] {
        ++calls;
        dots.reset();
    };
    const auto quit_when_dark = [&](std::int64_t value) {
        if (value == 0) quit();
    };
    uikit::Subscriptions listening;
    SUBCASE("in a flush") {
        for (const Dot node : {mail, home}) listening += dots->subscribe(node, quit_when_dark);
        dots->set(mail, 0);
        dots->flush();
    }
    SUBCASE("as it hears that its node is gone") {
        for (const Dot node : {mail, home}) listening += dots->subscribe(node, quit_when_dark);
        for (const Dot node : {mail, home}) dots->remove(node);
        dots->flush();
    }
    SUBCASE("as it subscribes") {
        CHECK_FALSE(dots->subscribe(mail, quit).active());
    }
    SUBCASE("as its module is seen") {
        for (const Dot node : {mail, news}) listening += dots->subscribe<uikit::Seen>(node, quit);
        dots->mark_seen(home);
    }
    CHECK(calls == 1);
}
