#include <uikit/binding/commands.hpp>

#include <tests/support/allocations.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/mistakes.hpp>

#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

using test::Containing;
using uikit::CommandRecord;
using uikit::Commands;
using uikit::ErrorCode;
using uikit::Result;
using Outcome = CommandRecord::Outcome;

namespace {

struct Spend {
    using Reply = int;
    int amount;
    [[nodiscard]] std::string describe() const { return std::to_string(amount) + " gold"; }
};
struct Rest {};
struct Shortfall {
    int missing;
    [[nodiscard]] std::string message() const { return "short by " + std::to_string(missing); }
};

struct Borrow {
    using Reply = int;
    using Refusal = Shortfall;
    int amount;
};

struct Shop {
    Commands commands{{.log_size = 3}};
    int gold = 100;
    uikit::Subscription spending =
        commands.handle<Spend>([this](const Spend& spend) -> Result<int, Shortfall> {
            if (spend.amount > gold) return Shortfall{spend.amount - gold};
            return gold -= spend.amount;
        });
};

}  // namespace

TEST_CASE_FIXTURE(Shop, "a command returns its handler's reply or refusal, and the log shows it") {
    CHECK(test::ok(commands.send(Spend{30})) == 70);
    CHECK(test::refusal(commands.send(Spend{90})) == "short by 20");
    REQUIRE(commands.log_size() == 2);
    CHECK(commands.log_at(0).name == "Spend");
    CHECK(commands.log_at(0).details == "30 gold");
    CHECK(commands.log_at(0).outcome == Outcome::done);
    CHECK(commands.log_at(1).outcome == Outcome::refused);
    CHECK(commands.log_at(1).error == "short by 20");
}

TEST_CASE_FIXTURE(Shop, "a refusal stays a refusal when the reply is a bool") {
    struct Ask {
        using Reply = bool;
    };
    const auto asking =
        commands.handle<Ask>([](const Ask&) -> Result<bool, Shortfall> { return Shortfall{1}; });
    CHECK(test::refusal(commands.send(Ask{})) == "short by 1");
}

TEST_CASE_FIXTURE(Shop, "a command has exactly one handler") {
    const auto free_handler = [](const Spend&) { return 0; };
    CHECK(test::mistakes_in([&] { CHECK_FALSE(commands.handle<Spend>(free_handler).active()); }) ==
          Containing{"Spend already has a handler"});
    spending.end();
    CHECK(test::mistakes_in([&] { CHECK_FALSE(commands.send(Spend{1})); }) ==
          Containing{"Spend has no handler"});
    spending = commands.handle<Spend>(free_handler);
    CHECK(test::ok(commands.send(Spend{1})) == 0);
}

TEST_CASE_FIXTURE(Shop, "a handler may send commands, and end itself") {
    std::vector<std::uint64_t> finished;
    const auto listening =
        commands.subscribe([&](const CommandRecord& record) { finished.push_back(record.number); });
    uikit::Subscription resting;
    resting = commands.handle<Rest>([&](const Rest&) {
        resting.end();
        return commands.send(Spend{5});
    });
    test::ok(commands.send(Rest{}));
    CHECK(commands.log_at(0).name == "Rest");
    CHECK(commands.log_at(1).depth == 1);
    CHECK(finished == std::vector<std::uint64_t>{2, 1});
}

TEST_CASE_FIXTURE(Shop, "handlers that send each other commands for ever are reported") {
    const auto resting = commands.handle<Rest>([&](const Rest&) { return commands.send(Rest{}); });
    CHECK(test::mistakes_in([&] {
              CHECK(commands.send(Rest{}).error().code() == ErrorCode::wrong_state);
          }) == Containing{"runaway"});
}

TEST_CASE_FIXTURE(Shop, "a handler that throws is logged as refused") {
    const auto resting = commands.handle<Rest>([](const Rest&) { throw std::runtime_error("no"); });
    CHECK_THROWS(static_cast<void>(commands.send(Rest{})));
    CHECK(commands.log_at(0).outcome == Outcome::refused);
    test::ok(commands.send(Spend{1}));
    CHECK(commands.log_at(1).depth == 0);
}

TEST_CASE_FIXTURE(Shop, "the log keeps the newest records without allocating") {
    const test::Allocations allocations;
    for (int amount = 1; amount <= 5; ++amount) static_cast<void>(commands.send(Spend{amount}));
    CHECK(allocations.count() == 0);
    REQUIRE(commands.log_size() == 3);
    CHECK(commands.log_at(0).number == 3);
    CHECK(commands.log_at(2).details == "5 gold");
    commands.clear_log();
    CHECK(commands.log_size() == 0);
}

TEST_CASE("commands work with no log") {
    Commands commands({.log_size = 0});
    const auto spending = commands.handle<Spend>([](const Spend& spend) { return spend.amount; });
    CHECK(test::ok(commands.send(Spend{4})) == 4);
    CHECK(commands.log_size() == 0);
}

TEST_CASE("every listener hears every outcome, whatever has become of the log") {
    for (const std::size_t log_size : {0U, 1U, 256U}) {
        CAPTURE(log_size);
        Commands commands({.log_size = log_size});
        const auto spending = commands.handle<Spend>([](const Spend&) { return 0; });
        const auto spend_a_lot = [&] {
            for (int i = 0; i < 300; ++i) test::ok(commands.send(Spend{i}));
        };
        const auto resting = commands.handle<Rest>([&](const Rest&) -> Result<> {
            spend_a_lot();
            commands.clear_log();
            return uikit::Error("too tired");
        });
        const auto meddling = commands.subscribe([&](const CommandRecord& record) {
            if (record.name == "Rest") spend_a_lot();
        });
        std::vector<CommandRecord> heard;
        const auto listening =
            commands.subscribe([&](const CommandRecord& record) { heard.push_back(record); });

        CHECK_FALSE(commands.send(Rest{}));
        REQUIRE(heard.size() == 601);
        CHECK(heard[7].details == "7 gold");
        CHECK(heard.back().number == 1);
        CHECK(heard.back().error == "too tired");
    }
}

TEST_CASE_FIXTURE(Shop, "a handler's own refusal reaches the sender, through nested commands too") {
    struct BorrowTwice {
        using Refusal = Shortfall;
    };
    const auto lending = commands.handle<Borrow>([](const Borrow& loan) -> Result<int, Shortfall> {
        if (loan.amount > 50) return Shortfall{loan.amount - 50};
        return loan.amount;
    });
    const auto doubling =
        commands.handle<BorrowTwice>([&](BorrowTwice) { return commands.send(Borrow{80}); });
    CHECK(test::ok(commands.send(Borrow{20})) == 20);

    const auto refused = commands.send(BorrowTwice{});
    REQUIRE(refused.error().refusal() != nullptr);
    CHECK(refused.error().refusal()->missing == 30);
    CHECK(commands.log_at(2).error == "short by 30");
    const uikit::Error& plain = refused.error();
    CHECK(plain.message() == "short by 30");
}

TEST_CASE_FIXTURE(Shop, "an Error keeps its code on the way to the sender, and is no refusal") {
    const auto lending = commands.handle<Borrow>(
        [](Borrow) -> Result<int> { return uikit::Error(ErrorCode::conflict, "closed"); });
    const auto resting = commands.handle<Rest>([&](Rest) { return commands.send(Borrow{1}); });
    const auto refused = commands.send(Borrow{1});
    CHECK(refused.error().refusal() == nullptr);
    CHECK(refused.error().code() == ErrorCode::conflict);
    CHECK(commands.send(Rest{}).error().code() == ErrorCode::conflict);
}

TEST_CASE_FIXTURE(Shop,
                  "a command sent after its screen closed fails as not found, and is logged") {
    CHECK(commands.handles<Spend>());
    spending.end();
    CHECK_FALSE(commands.handles<Spend>());
    CHECK(test::mistakes_in([&] {
              CHECK(commands.send(Spend{1}).error().code() == ErrorCode::not_found);
              CHECK(commands.send(Borrow{1}).error().refusal() == nullptr);
          }) == Containing{"Spend has no handler"});
    CHECK(commands.log_at(0).outcome == Outcome::refused);
}

TEST_CASE_FIXTURE(Shop, "a record beyond the log is reported, and blank") {
    CHECK(test::mistakes_in([&] { CHECK(commands.log_at(0).number == 0); }) ==
          Containing{"log_size"});
}

TEST_CASE("a handler may destroy the Commands") {
    auto commands = std::make_unique<Commands>();
    const auto quitting = commands->handle<Spend>([&](const Spend& spend) {
        commands.reset();
        return spend.amount;
    });
    CHECK(test::ok(commands->send(Spend{4})) == 4);
    CHECK_FALSE(quitting.active());
}
