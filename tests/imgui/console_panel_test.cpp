#include <uikit/imgui/console_panel.hpp>

#include <tests/imgui/support/ui.hpp>
#include <tests/support/allocations.hpp>
#include <tests/support/checks.hpp>
#include <uikit/core/log.hpp>

#include <nlohmann/json.hpp>

#include <optional>
#include <string>
#include <vector>

namespace {

struct OpenConsole {
    uikit::Log log{{.sink = {}}};
    uikit::LogChannel net = log.channel("net##1");
    uikit::LogChannel bag = log.channel("bag");
    uikit::imgui::ConsolePanel panel{500};
    test::Ui ui{[this] { panel.draw(log); }};

    void log_lines(int first, int end) {
        for (int i = first; i < end; ++i) bag.info("line " + std::to_string(i));
        ui.frame(2);
    }
};

TEST_CASE_FIXTURE(OpenConsole, "the console filters by level, channel and search") {
    net.error("100%s lost");
    bag.info("picked up", std::vector<std::string>{"Sword"});
    ui.frame();
    CHECK(ui.shows("100%s lost"));
    ui.click("error");
    CHECK_FALSE(ui.shows("100%s lost"));
    CHECK(ui.shows("picked up"));
    ui.click("error");

    ui.click("Search");
    ui.type("sword");
    net.info("arrives later");
    ui.frame();
    CHECK(ui.shows("picked up"));
    CHECK_FALSE(ui.shows("100%s lost"));
    CHECK_FALSE(ui.shows("arrives later"));
    ui.click("Copy");
    CHECK(std::string(ImGui::GetClipboardText()) == "info [bag] picked up [\"Sword\"]\n");

    ui.click("Channels");
    ui.frame();
    const auto& texts = ui.texts();  // the popup is drawn last
    ui.click(texts[texts.size() - 2].middle);
    CHECK(ui.shows("No record matches"));
}

TEST_CASE_FIXTURE(OpenConsole, "an object folds open level by level, and pushes later rows down") {
    bag.info("loot", nlohmann::json{{"a##b", {{"count", 3}}}, {"name", "%n"}});
    bag.info("after");
    ui.frame();
    const float before = ui.find("after").min.y;
    ui.click("{");
    CHECK(ui.shows("name: \"%n\""));
    CHECK_FALSE(ui.shows("count: 3"));
    ui.click("a##b");
    CHECK(ui.shows("count: 3"));
    CHECK(ui.find("after").min.y > ui.find("name: \"%n\"").min.y);
    CHECK(ui.find("after").min.y > before);
}

TEST_CASE("a console that is given another log shows that one") {
    std::optional<uikit::Log> log(std::in_place, uikit::LogOptions{.sink = {}});
    uikit::Log other({.sink = {}});
    const uikit::Log* shown = &*log;
    uikit::imgui::ConsolePanel panel;
    test::Ui ui([&] { panel.draw(*shown); });
    for (int i = 0; i < 5; ++i) log->channel("net").info("first");
    ui.frame(2);

    log.emplace(uikit::LogOptions{.sink = {}}).channel("net").info("second");
    ui.frame(2);
    CHECK(ui.shows("second"));
    CHECK_FALSE(ui.shows("first"));

    other.channel("net").info("third");
    shown = &other;
    ui.frame(2);
    CHECK(ui.shows("third"));
    CHECK_FALSE(ui.shows("second"));
}

TEST_CASE_FIXTURE(OpenConsole, "a huge record is cut short on screen") {
    bag.info(std::string(100'000, 'x'), std::vector<int>(100'000, 7));
    ui.frame(2);
    CHECK(ui.screen() == test::Containing{"Cut short"});
    ui.click("[7,7");
    ui.frame(2);
    ui.wheel(-1000);
    ui.frame(30);
    CHECK(ui.screen() == test::Containing{"99800 more"});
}

TEST_CASE_FIXTURE(OpenConsole, "the console follows the end until the user scrolls up") {
    log_lines(0, 700);
    CHECK(ui.shows("line 699"));
    const test::Allocations allocations;
    ui.frame();
    CHECK(allocations.count() == 0);

    ui.hover("line 690");
    ui.wheel(2);
    ui.frame(30);
    const float y = ui.find("line 680").min.y;
    log_lines(700, 800);
    CHECK(ui.find("line 680").min.y == y);

    ui.click("Copy");
    CHECK(std::string(ImGui::GetClipboardText()).starts_with("info [bag] line 300\n"));
    ui.click("Clear");
    CHECK(ui.shows("No records"));
    log_lines(800, 900);
    CHECK(ui.shows("line 899"));
}

}  // namespace
