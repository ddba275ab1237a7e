#include <tests/inventory/village.hpp>
#include <tests/support/allocations.hpp>
#include <tests/translation/made_up_language.hpp>
#include <uikit/binding/commands.hpp>
#include <uikit/core/log.hpp>
#include <uikit/events/event_bus.hpp>
#include <uikit/imgui/badge.hpp>
#include <uikit/imgui/bag_grid.hpp>
#include <uikit/imgui/command_panel.hpp>
#include <uikit/imgui/console_panel.hpp>
#include <uikit/imgui/dots_panel.hpp>
#include <uikit/imgui/event_panel.hpp>
#include <uikit/imgui/table.hpp>
#include <uikit/imgui/task_panel.hpp>
#include <uikit/imgui/text.hpp>
#include <uikit/task/when.hpp>

using test::TranslatedUi;
using uikit::Translator;

struct Ping {
    bool refused = false;
};

TEST_CASE("the dots panel and a badge's tooltip speak a third language") {
    uikit::RedDots dots;
    uikit::imgui::DotsPanel panel;
    TranslatedUi shown("mail quest quest is closed: switch is off", [&](const Translator& tr) {
        ImGui::Button("1", {60, 30});
        uikit::imgui::badge(dots, dots.find("mail"), {}, tr);
        panel.draw(dots, tr);
    });
    shown.check("No nodes");

    int unread = 3;
    const uikit::Dot mail = dots.add_module("mail", {.switch_bit = 7}, [&] { return unread; });
    dots.add_module("quest", {.switch_bit = 8}, [] { return 0; });
    shown.check("dirty");
    dots.flush();
    shown.click("Audit");
    shown.check("no fault");
    unread = 5;
    shown.click("Audit");
    shown.click("Switches");
    shown.click("bit 8");
    shown.ui().click("quest");
    shown.check("Nothing lights");
    shown.check("switch 8, off");
    shown.check("cached 3, actual 5");

    std::vector<uikit::Dot> many{mail};
    for (int i = 0; i < 20; ++i)
        many.push_back(dots.add_module(std::to_string(i + 100), [] { return 1; }));
    const uikit::Dot all = dots.add_collection("99", {});
    for (const uikit::Dot dot : many) test::ok(dots.link(all, dot));
    dots.flush();
    dots.set_debug(true);
    TranslatedUi marked("mail", [&](const Translator& tr) {
        ImGui::SetCursorPos({50, 50});
        ImGui::Button("#", {60, 30});
        uikit::imgui::badge(dots, all, {.label = tr("done")}, tr);
    });

    marked.check("and more: see the red-dot panel");
}

TEST_CASE("the console speaks a third language") {
    uikit::Log log({.level = uikit::LogLevel::trace, .sink = {}});
    uikit::imgui::ConsolePanel panel;
    TranslatedUi shown("net lost", [&](const Translator& tr) { panel.draw(log, tr); });
    shown.click("Channels");
    shown.check("None has logged yet");
    shown.ui().click({900, 500});
    log.channel("net").warning("lost");
    log.channel("net").trace(std::string(5000, '1'));
    shown.check("Cut short");
    shown.click("Search");
    shown.ui().type("7");
    shown.check("No record matches");
}

TEST_CASE("the command, event and task panels speak a third language") {
    uikit::Commands commands;
    const auto handler = commands.handle<Ping>([](const Ping& ping) -> uikit::Result<> {
        if (ping.refused) return uikit::Error("busy");
        return {};
    });
    CHECK(commands.send(Ping{}));
    CHECK_FALSE(commands.send(Ping{true}));
    uikit::EventBus bus;
    const auto listener = bus.subscribe<Ping>([] {});
    uikit::Scheduler scheduler;
    uikit::TaskScope scope(scheduler, "bag");
    scope.start("icons", when_any(uikit::until([] { return false; }), uikit::delay(2)));
    scheduler.advance(0.5);

    uikit::imgui::CommandPanel command_panel;
    uikit::imgui::EventPanel event_panel;
    uikit::imgui::TaskPanel task_panel;
    TranslatedUi("Ping busy", [&](const Translator& tr) {
        command_panel.draw(commands, tr);
    }).check("done");
    TranslatedUi("Ping", [&](const Translator& tr) { event_panel.draw(bus, tr); }).check("Peak");
    TranslatedUi("icons bag update", [&](const Translator& tr) {
        task_panel.draw(scheduler, tr);
    }).check("any of (a condition, 1.50 s of game time)");
}

TEST_CASE_FIXTURE(test::Village, "a bag's cells, tooltip and menu speak a third language") {
    const uikit::ItemId ring = define({.key = "ring", .name = "Ring", .description = "Shiny."});
    give(player, gold, 123'456'789'012);
    test::ok(inventory.trade().add_instance(player, ring, {{"cursed", true}}).commit());
    uikit::imgui::BagGrid grid(inventory, player);
    TranslatedUi shown("", [&](const Translator& tr) { bag_grid("bag", grid, {}, tr); });
    for (const char* text : {"123G", "x123456789012", "Shiny.", "cursed"}) shown.check(text);
    shown.ui().click(test::made_up("Gold"), ImGuiMouseButton_Right);
    shown.check("Split");
}

TEST_CASE("a table's headers keep their ids when their titles are translated") {
    uikit::VirtualList rows;
    TranslatedUi shown("", [&](const Translator& tr) {
        const std::array<uikit::imgui::Column, 2> columns{
            {{tr.translate("Name")}, {tr.translate("Value")}}};
        uikit::imgui::table("table", rows, columns, [](uikit::Index, int) {}, [](auto) {});
    });
    shown.check("Value");
}

TEST_CASE_FIXTURE(test::Village,
                  "every refusal of a trade can be translated, with the item's name") {
    const test::TextSet listed = test::texts_listed_in("docs/texts.csv");
    std::set<std::string> answers;
    const Translator tr([&](const char* source, std::string_view id) {
        CHECK((!id.empty() || listed.contains({source, ""})));
        return answers.insert(test::made_up(source)).first->c_str();
    });
    uikit::Refusal refusal = test::refused(inventory.trade().remove(player, ore, 5).commit());
    CHECK(refusal.message(catalog, tr) == test::made_up("needs 5 Ore, has 0"));
    for (int reason = 0; reason <= static_cast<int>(test::Reason::too_many_pending); ++reason) {
        refusal.reason = static_cast<test::Reason>(reason);
        if (refusal.reason == test::Reason::rule) continue;  // the game's own words
        refusal.available = reason % 2;
        CHECK(refusal.message(catalog, tr) == test::made_up(refusal.message()));
    }

    give(player, ore, 1);
    const uikit::EntryId gone = entry(player, 0);
    test::ok(inventory.trade().clear(player).commit());
    CHECK(test::refused(inventory.trade().remove(gone).commit()).message(catalog, tr) ==
          test::made_up("the item is no longer there"));
}

TEST_CASE("an item's name is its own column, or else the hook's, or else the source") {
    const uikit::Item key{.key = "key",
                          .name = "Key",
                          .description = "Opens.",
                          .properties = {{"name_fr", "Clef"}, {"description_de", "Öffnet."}}};
    const auto lookup = [](const char* source, std::string_view id) {
        return id == "key" && std::string_view(source) == "Key" ? "Schlüssel" : nullptr;
    };
    const Translator french(lookup, "fr");
    const Translator german(lookup, "de");
    const test::Allocations allocations;
    CHECK(name_of(key, french) == "Clef");
    CHECK(name_of(key, german) == "Schlüssel");
    CHECK(name_of(key, {}) == "Key");
    CHECK(description_of(key, french) == "Opens.");
    CHECK(description_of(key, german) == "Öffnet.");
    CHECK(allocations.count() == 0);
}

TEST_CASE("a translation with percent signs, hashes and braces is drawn as it is written") {
    const Translator awkward([](const char*) { return "%s%n a##b {9} {"; });
    uikit::RedDots dots;
    uikit::Commands commands;
    uikit::imgui::DotsPanel dots_panel;
    uikit::imgui::CommandPanel command_panel;
    bool second = false;
    test::Ui ui(
        [&] { second ? command_panel.draw(commands, awkward) : dots_panel.draw(dots, awkward); },
        {.size = {1100, 600}});
    for (const std::size_t texts : {8U, 7U}) {
        std::size_t whole = 0;
        for (const test::ShownText& shown : ui.texts())
            whole += shown.text == "%s%n a##b {9} {" ? 1U : 0U;
        CHECK(whole == texts);
        second = true;
        ui.frame(3);
    }
}
