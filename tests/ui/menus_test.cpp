#include <demo_app/game/rewards.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/files.hpp>
#include <tests/ui/held_items.hpp>

#include <filesystem>

using test::Client;
using test::Containing;
using test::held;

namespace {

void announce_win(Client& client, uikit::Count battle) {
    const uikit::ItemId ruby = client.game().content->catalog.find("ruby");
    client.app().context().bus.publish(demo::BattleWon{battle, {{ruby, 2}}});
    client.frame(2);
}

}  // namespace

TEST_CASE("reading a letter and claiming its gift clear the dots above it") {
    Client client;
    CHECK(client.badge_of("Mail") == "3");
    client.click("Mail");
    client.click("Open for business");
    CHECK(client.badge_of("Mail") == "2");
    client.click("Your commission");
    client.click("Claim");
    CHECK(client.badge_of("Mail").empty());
    CHECK(held(client, "leather_vest") == 1);
    client.wait_for("Claimed: 50 Gold");
}

TEST_CASE("claiming all into a full bag loses nothing") {
    Client client({.game = {.bag_slots = 5}});
    client.click("Mail");
    client.click("Claim all");
    client.wait_for("Your bag is full");
    CHECK(held(client, "gold") == 250);
    CHECK(held(client, "health_tonic") == 3);
    CHECK(held(client, "leather_vest") == 0);
    client.click("Your commission");
    CHECK(client.shows("Leather Vest"));
}

TEST_CASE("loot that finds no room waits in the mail") {
    Client client({.game = {.bag_slots = 5}});
    announce_win(client, 1);
    CHECK(held(client, "ruby") == 0);
    client.click("Mail");
    client.click("Spoils in storage");
    CHECK(client.shows("Ruby"));
}

TEST_CASE("a win completes a quest, whose claim brings the next ones") {
    Client client;
    CHECK(client.badge_of("Quests") == "NEW");
    announce_win(client, 1);
    CHECK(client.badge_of("Quests") == "DONE");
    client.click("Quests");
    CHECK_FALSE(client.shows("Veteran"));
    client.click("Claim");
    CHECK(held(client, "iron_ore") == 13);
    CHECK(client.badge_of("Veteran") == "NEW");
    client.hover("Veteran");
    client.frame();
    CHECK(client.badge_of("Veteran").empty());
}

TEST_CASE("progress, switches and language survive a restart, and no battle pays twice") {
    const test::TempFolder folder;
    const demo::AppOptions options{.save = folder.path("save.json")};
    {
        Client client(options);
        announce_win(client, 1);
        announce_win(client, 1);
        client.click("Settings");
        client.click("Unread mail");
        CHECK(client.badge_of("Mail") == "2");
        client.click("中文");
        test::ok(client.app().close());
    }
    Client client(options);
    announce_win(client, 1);
    CHECK(held(client, "ruby") == 2);
    CHECK(client.badge_of("邮件") == "2");
}

TEST_CASE("a bad edit of a table shows its place and keeps the old data") {
    const test::TempFolder folder;
    std::filesystem::copy(test::source_file("demo_app/data"), folder.path(),
                          std::filesystem::copy_options::recursive);
    const std::string quests = test::read(folder.path("quests.csv"));
    Client client({.files = {.folder = folder.path()}});
    announce_win(client, 1);

    folder.write("quests.csv", quests + "extra,100% ##more,Win.,win,lots,gold,1,\n");
    client.click("Settings");
    client.click("Reload the tables");
    client.wait_for("The tables did not load");
    client.frame(2);
    CHECK(client.screen() == Containing{"quests.csv:11:"});
    client.click("Continue");

    folder.write("quests.csv", quests + "extra,100% ##more,Win.,win,2,gold,1,\n");
    client.click("Reload the tables");
    client.wait_for("The tables are loaded.");
    client.click("Quests");
    CHECK(client.shows("100% ##more"));
    CHECK(held(client, "ruby") == 2);
}

TEST_CASE("a reload keeps what was read and seen, and drops the dots of rows that are gone") {
    const test::TempFolder folder;
    std::filesystem::copy(test::source_file("demo_app/data"), folder.path(),
                          std::filesystem::copy_options::recursive);
    Client client({.files = {.folder = folder.path()}});
    const auto send = [&](auto command) { client.app().context().send(command); };
    for (std::size_t quest = 0; quest < client.game().quests.entries().size(); ++quest) {
        if (client.game().quests.entries()[quest].quest.after.empty()) send(demo::SeeQuest{quest});
    }
    send(demo::ReadLetter{0});
    folder.write("mail.csv", "id,sender,subject,body\nnews,Ada,Hello,Hi\nwelcome,Ada,Orders,Go\n");
    folder.write("recipes.csv", "makes,item,count\nruby,gold,1000000\n");
    send(demo::ReloadTables{});
    client.wait_for("The tables are loaded.");
    CHECK(client.badge_of("Mail") == "2");
    CHECK(client.badge_of("Quests").empty());
    CHECK(client.badge_of("Shop").empty());
}

TEST_CASE("a reload ends the filling of the bag, and promises no item that is not there") {
    Client client({.game = {.bag_slots = 1'000'000}});
    client.app().context().send(demo::AddMillion{});
    client.app().context().send(demo::ReloadTables{});
    client.wait_for("The tables are loaded.");
    client.frame(5);
    CHECK_FALSE(client.game().bag_jobs.busy());
    CHECK(client.screen().find("among them") == std::string::npos);
}

TEST_CASE("a reload keeps the tab, the search and the sort that the player chose") {
    Client client;
    const auto send = [&](const auto& command) {
        client.app().context().send(command);
        client.frame(3);
    };
    send(demo::OpenScreen{"shop", "craft"});
    REQUIRE_FALSE(client.shows("Unsorted"));
    send(demo::OpenScreen{"bag"});
    client.click("Unsorted");
    client.click("By price");
    client.click("Search");
    client.type("woo");
    send(demo::ReloadTables{});
    client.wait_for("The tables are loaded.");
    CHECK(client.shows("By price"));
    CHECK(client.shows("Wood"));
    CHECK_FALSE(client.shows("Iron Ore"));
    send(demo::OpenScreen{"shop"});
    CHECK_FALSE(client.shows("Unsorted"));
}
