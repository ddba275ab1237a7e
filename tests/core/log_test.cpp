#include <uikit/core/log.hpp>

#include <tests/support/allocations.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/mistakes.hpp>

#include <nlohmann/json.hpp>

#ifdef __linux__
#include <fcntl.h>
#include <unistd.h>
#endif

#include <array>
#include <cstdlib>
#include <string>
#include <thread>
#include <vector>

namespace {

using uikit::Log;
using uikit::LogChannel;
using uikit::LogLevel;
using uikit::LogRecord;

struct LoggedLoot {
    std::string item;
    int count;
};

void to_json(nlohmann::json& json, const LoggedLoot& loot) {
    json = {{"item", loot.item}, {"count", loot.count}};
}

struct RecordedLog {
    std::vector<LogRecord> records;
    Log log{{.sink = [this](const LogRecord& record) { records.push_back(record); },
             .history = 3,
             .clock = [] { return 2.5; }}};
    LogChannel bag = log.channel("bag");

    [[nodiscard]] std::string history(std::uint64_t after = 0) const {
        std::string texts;
        log.read(after, [&](const LogRecord& record) { texts += record.text; });
        return texts;
    }
};

std::string printed_by(uikit::LogColor color) {
    std::FILE* file = std::tmpfile();
    REQUIRE(file != nullptr);
    Log log({.sink = uikit::stream_sink(file, color)});
    log.channel("net").warning("100%s %n", std::array{1, 2});
    REQUIRE(std::fseek(file, 0, SEEK_SET) == 0);
    std::string text(100, ' ');
    text.resize(std::fread(text.data(), 1, text.size(), file));
    std::fclose(file);
    return text;
}

TEST_CASE_FIXTURE(RecordedLog, "a record has its level, channel, time and any object as JSON") {
    bag.warning("picked up", LoggedLoot{"金币", 3});
    REQUIRE(records.size() == 1);
    CHECK(records[0].level == LogLevel::warning);
    CHECK(records[0].channel == "bag");
    CHECK(records[0].time == 2.5);
    CHECK(records[0].text == "picked up");
    CHECK(records[0].line().starts_with("2.500 warning [bag] picked up {"));
    CHECK(records[0].object == R"({"count":3,"item":"金币"})");
}

TEST_CASE_FIXTURE(RecordedLog, "a channel follows the log's level until it has its own") {
    log.set_level("net", LogLevel::trace);
    const LogChannel net = log.channel("net");
    bag.debug("a");
    log.set_level(LogLevel::debug);
    bag.debug("b");
    log.set_level(LogLevel::off);
    bag.error("c");
    net.trace("d");
    net.write(LogLevel::off, "e");
    LogChannel().error("f");
    CHECK(history() == "bd");
}

TEST_CASE_FIXTURE(RecordedLog, "an entry that is off converts, allocates and evaluates nothing") {
    const LoggedLoot loot{std::string(100, 'x'), 1};
    int evaluated = 0;
    const test::Allocations allocations;
    bag.debug("off", loot);
    UIKIT_LOG(bag, debug, std::string(100, 'x'), ++evaluated);
    CHECK(allocations.count() == 0);
    UIKIT_LOG(bag, info, "on", ++evaluated);
    CHECK(records.at(0).object == "1");
}

TEST_CASE_FIXTURE(RecordedLog, "control characters and stray bytes become harmless text") {
    const std::string hostile = std::string("a\x1b[2J\n\xff\x7f\xc2\x9b") + '\0';
    log.channel(hostile).info(hostile, nlohmann::json{{hostile, hostile}});
    const LogRecord& record = records.at(0);
    for (const std::string& part : {record.channel, record.text, record.object}) {
        CHECK(part == test::Containing{"[2J"});
        CHECK(part.find_first_of(std::string("\x1b\n\xff\x7f\x9b") + '\0') == std::string::npos);
    }
    CHECK(nlohmann::json::accept(record.object));
}

TEST_CASE_FIXTURE(RecordedLog, "an object of any depth is safe to log") {
    nlohmann::json deep = 1;
    for (int depth = 1; depth <= 20'000; ++depth) {
        nlohmann::json outer = nlohmann::json::array();
        outer.push_back(std::move(deep));
        deep = std::move(outer);
        if (depth == 64 || depth == 20'000) bag.info("deep", deep);
    }
    CHECK(records.at(0).object.size() == 129);
    CHECK(records.at(1).object == "\"(nested more than 64 deep)\"");
}

TEST_CASE_FIXTURE(RecordedLog, "the history keeps the newest records") {
    for (const char* text : {"a", "b", "c", "d", "e"}) bag.info(text);
    CHECK(history() == "cde");
    CHECK(history(4) == "e");
    CHECK(history(UINT64_MAX).empty());
    CHECK(test::mistakes_in([&] { log.read(4, [&](const LogRecord&) { bag.info("x"); }); }) ==
          test::Containing{"must not log"});
}

TEST_CASE_FIXTURE(RecordedLog, "a sink can be replaced, and may log without looping") {
    log.set_sink([this](const LogRecord& record) { bag.info(record.text + "!"); });
    bag.info("a");
    CHECK(records.empty());
    CHECK(history() == "aa!");
}

TEST_CASE("a stream gets one plain line, with colour only on request or on a terminal") {
    CHECK(printed_by(uikit::LogColor::automatic) == "warning [net] 100%s %n [1,2]\n");
    CHECK(printed_by(uikit::LogColor::always) == "\x1b[33mwarning\x1b[0m [net] 100%s %n [1,2]\n");
}

#ifdef __linux__
TEST_CASE("a terminal gets colour unless NO_COLOR or a dumb TERM says otherwise") {
    const int screen = posix_openpt(O_RDWR | O_NOCTTY);
    REQUIRE((screen >= 0 && grantpt(screen) == 0 && unlockpt(screen) == 0));
    std::FILE* terminal = fdopen(open(ptsname(screen), O_WRONLY | O_NOCTTY), "w");
    REQUIRE(terminal != nullptr);
    const auto is_colored = [&](const char* no_color, const char* term) {
        setenv("NO_COLOR", no_color, 1);
        setenv("TERM", term, 1);
        uikit::stream_sink(terminal)({});
        std::string line;
        for (char c = 0; c != '\n' && read(screen, &c, 1) == 1;) line += c;
        return line.starts_with('\x1b');
    };
    CHECK_FALSE(is_colored("1", "xterm"));
    CHECK_FALSE(is_colored("", "dumb"));
    CHECK(is_colored("", "xterm"));
    std::fclose(terminal);
    close(screen);
}
#endif

TEST_SUITE("threads") {
    TEST_CASE_FIXTURE(RecordedLog,
                      "threads may log while the levels change and the history is read") {
        constexpr int each = 300;
        std::array<std::thread, 3> threads;
        for (std::size_t t = 0; t < threads.size(); ++t) {
            threads[t] = std::thread([this, t] {
                for (int i = 0; i < each; ++i) log.channel(std::to_string(t)).error("x", i);
            });
        }
        for (int i = 0; i < each; ++i) {
            log.set_level(i % 2 == 0 ? LogLevel::error : LogLevel::trace);
            CHECK(history().size() <= 3);
        }
        for (std::thread& thread : threads) thread.join();

        std::array<int, 3> next{};
        for (std::size_t i = 0; i < records.size(); ++i) {
            REQUIRE(records[i].number == i + 1);
            REQUIRE(records[i].object == std::to_string(next.at(std::stoul(records[i].channel))++));
        }
        CHECK(next == std::array{each, each, each});
    }
}

}  // namespace

TEST_CASE("a log file that did not open, or a level from a bad setting, stops nothing") {
    uikit::LogSink sink;
    CHECK(test::mistakes_in([&] { sink = uikit::stream_sink(nullptr); }) ==
          test::Containing{"the stream is null"});
    uikit::Log log({.sink = std::move(sink)});
    const auto unknown = static_cast<uikit::LogLevel>(9);
    log.channel("net").write(unknown, "dropped");
    log.channel("net").error("kept");
    CHECK(log.read(0, [](const uikit::LogRecord& record) { CHECK(record.text == "kept"); }) == 1);
    CHECK(uikit::to_string(unknown) == "off");
}
