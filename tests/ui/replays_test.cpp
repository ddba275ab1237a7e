#include <tests/support/checks.hpp>
#include <tests/ui/battle_client.hpp>

#include <chrono>
#include <filesystem>

using test::BattleClient;

TEST_CASE_FIXTURE(BattleClient, "saved replays are listed newest first, and a click opens one") {
    ui.click("Replays");
    CHECK(ui.screen() == test::Containing{"No replays yet"});
    ui.press(test::Key::escape);

    step_until([&] { return match().timeline.tick() == 60; });
    ui.click("Save replay");
    ui.wait_for("Replay saved");
    const auto saved = std::filesystem::directory_iterator(folder.path())->path();
    const std::string older = folder.write("100% ##older.replay", "not a replay");
    std::filesystem::last_write_time(
        older, std::filesystem::last_write_time(saved) - std::chrono::hours(1));
    folder.write("notes.txt", "");

    ui.click("Replays");
    CHECK(ui.find(saved.stem().string()).min.y < ui.find("100% ##older").min.y);
    CHECK_FALSE(ui.shows("notes"));
    ui.click(saved.stem().string());
    ui.wait_for("Replay: it pays no loot");
    CHECK(match().timeline.replay().last_tick() == 60);
}

TEST_CASE_FIXTURE(BattleClient, "an order erases no recorded tick until the player asks for that") {
    step_until([&] { return match().timeline.tick() == 60; });
    SUBCASE("in a replay") {
        REQUIRE(match().timeline.replay().write(folder.path("a.replay")));
        ui.drop_file(folder.path("a.replay"));
        ui.wait_for("Replay: it pays no loot");
        ui.click("Pause");
        ui.click("View");
        ui.click("Show the whole field");
    }
    SUBCASE("after a step back") {
        ui.click("Back");
    }
    ui.click("Squad");
    ui.click(pixel({10, 5}), ImGuiMouseButton_Right);
    ui.wait_for("An order here would erase what follows");
    CHECK(match().timeline.replay().last_tick() == 60);

    ui.click("Play on from here");
    CHECK(match().timeline.replay().last_tick() == match().timeline.tick());
    ui.click(pixel({10, 5}), ImGuiMouseButton_Right);
    ui.click("Step");
    CHECK(unit("knight").order == sim_bridge::battle::Verb::move);
}
