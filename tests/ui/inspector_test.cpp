#include <tests/support/checks.hpp>
#include <tests/ui/client.hpp>

TEST_CASE("the inspector follows the battle, explains a unit and survives a new battle") {
    test::Client client;
    client.click("Inspector");
    client.click("Skirmish");
    REQUIRE(client.game().arena.match() != nullptr);
    const auto tick = [&] { return client.game().arena.match()->timeline.tick(); };
    const sim_bridge::Tick paused_at = tick();
    client.click("Step");
    CHECK(tick() == paused_at + 1);

    client.click("Why");
    CHECK(client.screen() == test::Containing{"Select a unit"});
    client.click("Entities");
    client.click("Knight 1");
    client.click("Why");
    CHECK(client.screen().find("Select a unit") == std::string::npos);

    REQUIRE(client.app().context().send(demo::StartBattle{"siege"}));
    client.frame(2);
    CHECK(client.screen() == test::Containing{"Whole state"});

    REQUIRE(client.app().context().send(demo::SetLanguage{demo::Language::chinese}));
    client.frame(4);
    CHECK(client.screen() == test::Containing{"完整状态"});
}

TEST_CASE("the Battle and Inspector screens share one selection") {
    test::Client client;
    client.click("Inspector");
    client.click("Skirmish");
    client.click("Search, or");
    client.type("shaman");
    client.frame(3);
    client.click("Shaman 20");
    client.click("Battle");
    client.frame(20);
    CHECK(client.screen() == test::Containing{"Shaman 20"});

    // The Battle screen gives back whatever is selected on it.
    client.click("Inspector");
    CHECK(client.game().arena.match()->selected.index == 20);
    client.click("All");
    client.click("Battle");
    client.frame(20);
    CHECK(client.screen().find("Shaman 20") == std::string::npos);
}
