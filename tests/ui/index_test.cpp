#include <demo_app/game/requests.hpp>
#include <demo_app/ui/theme.hpp>
#include <tests/support/allocations.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/files.hpp>
#include <tests/ui/held_items.hpp>

#include <cmath>
#include <filesystem>
#include <string>

namespace {

using test::Client;
using test::Containing;

/// The sum of the texts that are only a number, right of the menu and under the title bar.
int sum_of_badges(Client& client, float bottom = FLT_MAX) {
    int sum = 0;
    for (const test::ShownText& shown : client.texts()) {
        if (shown.min.x > demo::ui::em(11.5F) && shown.middle.y > demo::ui::em(2.5F) &&
            shown.middle.y < bottom &&
            shown.text.find_first_not_of("0123456789") == std::string::npos) {
            sum += std::stoi(shown.text);
        }
    }
    return sum;
}

/// As WCAG defines it.
double contrast_on(ImVec4 behind, ImU32 text) {
    const auto luminance = [](ImVec4 color) {
        const auto linear = [](double c) {
            return c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4);
        };
        return 0.2126 * linear(color.x) + 0.7152 * linear(color.y) + 0.0722 * linear(color.z);
    };
    return (luminance(ImGui::ColorConvertU32ToFloat4(text)) + 0.05) / (luminance(behind) + 0.05);
}

}  // namespace

TEST_CASE("Home says what this is, and one click opens each job") {
    Client client({.game = {.bag_slots = 2'000}});
    CHECK(client.shows("A UI systems kit for games"));
    client.click("Open the roster");
    CHECK(client.shows("Heroes"));
    client.click("Home");
    client.click("Fill the bag");
    client.wait_for("2,000 shown");
    client.click("Home");
    client.click("Open the inspector");
    client.frame(20);
    CHECK(client.shows("What if"));
    CHECK(client.game().arena.match()->timeline.tick() > 0);
}

TEST_CASE("each screen names files that exist, and what a frame of it costs") {
    static const test::Allocations since_start;
    Client client({.count_allocations = [] { return since_start.count(); }});
    const auto check_footer = [&](const std::string& screen, const std::string& section) {
        CAPTURE(screen);
        client.app().context().send(demo::OpenScreen{screen, section});
        client.frame(3);
        for (const char* folder : {"demo_app/", "docs/"}) {
            const std::string file = client.find(folder).text;
            CHECK_MESSAGE(std::filesystem::is_regular_file(test::source_file(file)), file);
        }
        CHECK(client.screen() == Containing{" ms a frame, "});
    };
    for (const demo::ScreenInfo& screen : demo::all_screens()) check_footer(screen.name, {});
    for (const char* page :
         {"chat", "tree", "groups", "leaderboard", "carousel", "icons", "table", "team"}) {
        check_footer("lists", page);
        CHECK(client.screen() == Containing{std::string(page) + "_page.cpp"});
    }

    for (const auto& [screen, rows] : {std::pair{"home", "0"}, {"bag", "8"}, {"mail", "2"}}) {
        client.app().context().send(demo::OpenScreen{screen});
        client.frame(40);
        CHECK(client.screen() == Containing{std::string(rows) + " list rows drawn, 0 allocations"});
    }
}

TEST_CASE("hovering a badge says why it is lit, until a setting that lasts turns that off") {
    const test::TempFolder folder;
    const demo::AppOptions options{.save = folder.path("save.json")};
    const auto explains = [](Client& client) {
        client.hover(client.badge_of("Mail"));
        client.frame(2);
        return client.screen().find("mail:welcome is unread = 1") != std::string::npos;
    };
    {
        Client client(options);
        CHECK(explains(client));
        client.click("Settings");
        for (const char* setting : {"Hover a badge to see why it is lit", "New quests", "75%"}) {
            client.click(setting);
        }
        client.click("Reload the tables");
        client.wait_for("The tables are loaded.");
        CHECK_FALSE(explains(client));
        CHECK_FALSE(client.game().services.dots.switch_on(demo::new_quests_switch));
        CHECK(client.game().settings.zoom().get() == 75);
        test::ok(client.app().close());
    }
    Client client(options);
    CHECK_FALSE(explains(client));
}

TEST_CASE("the numbers on a screen add up to its button's") {
    Client client;
    const demo::ScreenContext context = client.app().context();
    context.send(demo::SetSwitch{demo::new_quests_switch, false});  // which shows as a word
    const uikit::Catalog& catalog = context.game.content->catalog;
    context.send(demo::Buy{catalog.find("oak_shield")});
    context.send(demo::Buy{catalog.find("wind_elixir")});
    context.send(demo::SetSwitch{demo::complete_quests_switch, false});
    client.frame(2);
    CHECK(std::to_string(sum_of_badges(client)) == client.badge_of("Home"));
    for (const char* screen : {"Mail", "Shop", "Bag"}) {
        CAPTURE(screen);
        client.click(screen);
        // Prices and counts are below the tabs.
        const float bottom = screen == std::string("Mail") ? FLT_MAX : demo::ui::em(5);
        CHECK(sum_of_badges(client, bottom) > 1);
        CHECK(std::to_string(sum_of_badges(client, bottom)) == client.badge_of(screen));
    }
}

TEST_CASE("text of every rarity can be read on a selected row") {
    const Client client;
    const ImVec4 selection = ImGui::GetStyleColorVec4(ImGuiCol_Header);
    for (int rarity = 0; rarity <= 4; ++rarity) {
        CHECK(contrast_on(selection, demo::ui::rarity_color(rarity)) >= 4.5);
    }
}
