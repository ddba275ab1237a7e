#include <tests/support/checks.hpp>
#include <tests/support/files.hpp>
#include <tests/ui/client.hpp>

#include <optional>

namespace {

/// A new player who has drunk the health tonic.
struct AfterTheTonic {
    AfterTheTonic() {
        client->click("Bag");
        client->frame(2);
        client->double_click(client->find("Health Tonic").middle);
        REQUIRE(potions() == 1);
    }

    [[nodiscard]] uikit::Slot potions() { return client->game().equipment.potions().size(); }
    void restart() {
        test::ok(client->app().close());
        client.emplace(options);
    }

    test::TempFolder folder;
    demo::AppOptions options{.save = folder.path("save.json")};
    std::optional<test::Client> client{options};
};

}  // namespace

TEST_CASE_FIXTURE(AfterTheTonic, "opening a screen starts no battle and spends no potion") {
    for (const demo::ScreenInfo& screen : demo::all_screens()) {
        CAPTURE(screen.name);
        REQUIRE(client->app().context().send(demo::OpenScreen{screen.name}));
        client->frame(2);
        CHECK(client->game().arena.match() == nullptr);
        CHECK(potions() == 1);
    }
    client->click("Battle");
    client->click("Skirmish");
    client->click("Start");
    CHECK(client->game().arena.running());
}

TEST_CASE_FIXTURE(AfterTheTonic, "a potion is spent when its battle ends, and not by quitting") {
    REQUIRE(client->app().context().send(demo::StartBattle{}));
    client->frame(10);
    restart();
    CHECK(potions() == 1);

    const demo::ScreenContext context = client->app().context();
    REQUIRE(context.send(demo::StartBattle{}));
    const uikit::ItemId draught = context.game.content->catalog.find("rage_draught");
    context.bus.publish(demo::BattleWon{99, {{draught, 1}}});
    for (const uikit::Entry& entry : context.game.bags.inventory()[context.game.bags.bag()]) {
        if (entry.item != draught) continue;
        REQUIRE(context.send(demo::UseItem{entry.id}));
        break;
    }
    while (!context.game.arena.match()->timeline.at_end()) context.send(demo::StepBattle{});
    client->frame(2);
    restart();
    CHECK(potions() == 1);
    CHECK(client->game().equipment.potions().count(
              client->game().content->catalog.find("rage_draught")) == 1);
}
