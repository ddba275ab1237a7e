#include <demo_app/game/rewards.hpp>
#include <demo_app/screens/battle/art.hpp>
#include <tests/support/allocations.hpp>
#include <tests/support/checks.hpp>
#include <tests/ui/battle_client.hpp>

#include <algorithm>
#include <filesystem>
#include <set>
#include <tuple>

namespace battle = sim_bridge::battle;
using test::BattleClient;
using test::Containing;

TEST_CASE_FIXTURE(BattleClient, "pause a battle, select a unit and learn why it cannot move") {
    const sim_bridge::Tick paused_at = match().timeline.tick();
    ui.frame(5);
    ui.click("Step");
    CHECK(match().timeline.tick() == paused_at + 1);

    std::optional<battle::UnitView> held;
    step_until([&] {
        match().sim().each_unit([&](const battle::UnitView& view) {
            if (view.activity == battle::Activity::disabled) held = view;
        });
        return held.has_value();
    });
    ui.click(pixel(held->position));
    CHECK(ui.shows(match().words().unit(held->id)));
    CHECK(ui.shows("disabled"));
    CHECK(ui.screen() == Containing{"cannot move: "});
    CHECK(ui.screen() == Containing{"ticks left"});
    ui.click("Why");
    CHECK(ui.screen() == Containing{"\nlocked by "});
}

TEST_CASE_FIXTURE(BattleClient,
                  "boxes and double clicks select units, and right clicks order them") {
    ui.click(pixel({22, 13}), ImGuiMouseButton_Right);
    ui.wait_for("Select your own units first");
    ui.drag(pixel({1, 3}), pixel({43, 23}));
    CHECK(ui.shows("10 units selected"));
    ui.double_click(pixel(unit("knight").position));
    CHECK(ui.shows("4 units selected"));

    ui.click(pixel({10, 22}), ImGuiMouseButton_Right);
    ui.click("Step");
    CHECK(unit("knight").order == battle::Verb::move);
    CHECK(within(unit("knight").destination, {10, 22}, 1));
    CHECK(unit("archer").order == battle::Verb::stop);
    ui.click(pixel(unit("shaman").position), ImGuiMouseButton_Right);
    ui.click("Step");
    CHECK(unit("knight").order == battle::Verb::attack);
}

TEST_CASE_FIXTURE(BattleClient,
                  "a skill is aimed and cast, cools down, and an interruption ends its task") {
    const auto spell_tasks = [&] {
        int count = 0;
        ui.app().context().tasks.each_task(
            [&](const uikit::TaskInfo& task) { count += task.name == "spell" ? 1 : 0; });
        return count;
    };
    ui.click(pixel(unit("mage").position));
    ui.type("1");
    CHECK(ui.screen() == Containing{"Click a target"});
    ui.click(pixel({9, 5}));
    CHECK(spell_tasks() == 0);
    ui.click("Step");
    ui.click("Step");
    CHECK(ui.shows("casting"));
    CHECK(ui.shows("7"));
    CHECK(spell_tasks() == 1);

    ui.click(pixel({3, 5}), ImGuiMouseButton_Right);
    ui.click("Step");
    CHECK(spell_tasks() == 0);
    ui.type("1");
    ui.click(pixel({9, 5}));
    ui.wait_for("cooling down");
}

TEST_CASE_FIXTURE(BattleClient,
                  "panels, selecting, overlays, the camera and a cancelled aim change no hash") {
    ui.click("Play");
    ui.click("View");
    for (const char* overlay : {"Grid", "Paths", "Ranges"}) ui.click(overlay);
    ui.press(test::Key::escape);
    ui.drag(pixel({1, 3}), pixel({20, 23}));
    ui.type("1");
    CHECK(ui.screen() == Containing{"Click a target"});
    ui.press(test::Key::escape);
    ui.wheel(3);
    ui.set_frame_seconds(0.25);
    for (const char* tab : {"Why", "Log", "Unit", "Why", "Log", "Unit", "Why"}) ui.click(tab);

    auto unseen = test::ok(battle::Battle::create(match().sim().setup()));
    REQUIRE(match().timeline.tick() > 200);
    while (unseen.tick() < match().timeline.tick()) unseen.step();
    CHECK(sim_bridge::hash_of(unseen.state()) == match().timeline.hash());
}

TEST_CASE_FIXTURE(BattleClient, "the Totals tab counts the battle so far") {
    step_until([&] { return match().timeline.tick() == 200; });
    ui.click("Totals");
    CHECK(ui.shows("Up to tick 200"));
    CHECK(ui.shows("By unit"));
    CHECK(ui.shows("Archer"));
}

TEST_CASE_FIXTURE(BattleClient, "a click in the log goes to that tick and unit") {
    step_until([&] { return match().timeline.tick() == 200; });
    ui.click("Log");
    ui.click("Search");
    ui.type("(Attack)");
    const std::string line = ui.find(" for ").text;
    ui.click(line);
    CHECK(match().timeline.tick() < 200);
    CHECK(ui.shows("shooter.attack"));
    ui.click("Unit");
    const std::size_t start = line.find(" hits ") + 6;
    CHECK(ui.shows(line.substr(start, line.find(" for ") - start)));
}

TEST_CASE("the victory screen tells which loot went to the mail") {
    BattleClient client(6);
    client.step_until([&] { return client.match().sim().finished(); });
    CHECK(client.ui.shows("Your bag is full. These went to the mail:"));

    const demo::PlayerBags& bags = client.ui.game().bags;
    const uikit::Bag& mail = bags.inventory()[bags.inventory().find_bag("mail:spoils")];
    const demo::LootPaid& loot = client.match().loot;
    CHECK(bags.inventory()[bags.bag()].size() == 6);
    CHECK(bags.list(loot.kept) == Containing{"Gold"});
    REQUIRE_FALSE(loot.mailed.empty());
    for (const uikit::Amount& amount : loot.mailed) {
        CHECK(mail.count(amount.item) == amount.count);
        CHECK(client.ui.shows(client.ui.game().content->name_of(amount.item)));
    }
}

TEST_CASE_FIXTURE(BattleClient,
                  "a win pays once: not again after a rewind, nor in its saved replay") {
    const auto wins = [&] { return ui.game().stats.count("win"); };
    const auto finish = [&] { step_until([&] { return match().sim().finished(); }); };
    finish();
    CHECK(ui.shows("Victory"));
    CHECK(ui.shows("Iron Sword"));
    CHECK_FALSE(ui.shows("These went to the mail"));
    CHECK(wins() == 1);
    ui.click("Back");
    CHECK_FALSE(ui.shows("Victory"));
    finish();

    const std::uint64_t hash = match().timeline.hash();
    ui.click("Save replay");
    ui.wait_for("Replay saved");
    ui.drop_file(std::filesystem::directory_iterator(folder.path())->path().string());
    ui.wait_for("Replay: it pays no loot");
    finish();
    CHECK(match().timeline.hash() == hash);
    CHECK(wins() == 1);

    ui.click("Fight again");
    CHECK(match().number == 2);
    ui.drop_file(folder.write("broken.replay", "not a replay"));
    ui.wait_for("broken.replay");
    CHECK(match().number == 2);
}

TEST_CASE_FIXTURE(
    BattleClient,
    "a battle waits while another screen is open, and a paused one lets the client sleep") {
    CHECK_FALSE(ui.app().shell().animating());
    ui.click("Play");
    ui.click("Home");
    const sim_bridge::Tick left_at = match().timeline.tick();
    ui.frame(10);
    CHECK(match().timeline.tick() == left_at);
    ui.click("To battle");
    ui.frame(10);
    CHECK(match().timeline.tick() > left_at);
    CHECK(ui.app().animating());
}

TEST_CASE_FIXTURE(BattleClient, "gear changes the battle, and the why panel names it") {
    const sim_bridge::Fixed bare =
        match().sim().why(unit("knight").id, battle::attribute::speed).total;
    ui.app().context().bus.publish(
        demo::BattleWon{99, {{ui.game().content->catalog.find("hunter_bow"), 1}}});
    const demo::PlayerBags& bags = ui.game().bags;
    for (const uikit::Entry& entry : bags.inventory()[bags.bag()]) {
        if (ui.game().content->catalog[entry.item].key != "hunter_bow") continue;
        REQUIRE(ui.app().context().send(demo::Equip{entry.id}));
        break;
    }
    ui.click("New battle");
    ui.click("Skirmish");
    CHECK(match().sim().why(unit("knight").id, battle::attribute::speed).total ==
          bare * sim_bridge::Percent::whole(105));
    ui.click("View");
    ui.click("Show the whole field");
    ui.click(pixel(unit("knight").position));
    ui.click("Why");
    CHECK(ui.shows("+5% Hunter's Bow"));
}

TEST_CASE_FIXTURE(
    BattleClient,
    "the wheel zooms about the pointer, and a right drag pans without giving an order") {
    const ImVec2 mage = pixel(unit("mage").position);
    ui.move_mouse(mage);
    for (int notch = 0; notch < 5; ++notch) ui.wheel(1);
    ui.click(mage);
    CHECK(ui.shows(match().words().unit(unit("mage").id)));
    ui.mouse_down(ImGuiMouseButton_Right);
    ui.move_mouse({mage.x, mage.y - 150});
    ui.mouse_up(ImGuiMouseButton_Right);
    ui.click("Step");
    CHECK(unit("mage").order == battle::Verb::stop);
    ui.click({mage.x + 400, mage.y});
    ui.click({mage.x, mage.y - 150});
    CHECK(ui.shows(match().words().unit(unit("mage").id)));
}

TEST_CASE_FIXTURE(BattleClient, "a warm frame of a battle allocates nothing") {
    ui.click("New battle");
    ui.click("Armies of 100");
    ui.click("Start");
    ui.set_frame_seconds(0.1);
    ui.frame(90);
    const test::Allocations allocations;
    for (int frame = 0; frame < 5; ++frame) ui.app().frame(1.0 / 30, {});
    CHECK(allocations.count() == 0);
}

TEST_CASE("a battle waits for Start, and gear that is put on meanwhile counts in it") {
    test::Client ui;
    ui.click("To battle");
    ui.frame(30);
    const demo::Game& game = ui.game();
    CHECK(game.arena.match()->timeline.tick() == 0);
    const auto units_that_move = [&] {
        int count = 0;
        game.arena.match()->sim().each_unit([&](const battle::UnitView& unit) {
            count += unit.order == battle::Verb::move ? 1 : 0;
        });
        return count;
    };
    demo::GiveOrder retreat{.order = {.verb = battle::Verb::move}};
    game.arena.match()->sim().each_unit([&](const battle::UnitView& unit) {
        if (unit.team == demo::player_team && retreat.units.empty())
            retreat.units.push_back(unit.id);
        if (unit.team != demo::player_team) retreat.order.point = unit.position;
    });
    REQUIRE(ui.app().context().send(retreat));
    REQUIRE(ui.app().context().send(demo::SetBattleSpeed{2}));
    REQUIRE(ui.app().context().send(demo::SelectUnit{retreat.units[0]}));

    ui.app().context().bus.publish(
        demo::BattleWon{99, {{game.content->catalog.find("hunter_bow"), 1}}});
    for (const uikit::Entry& entry : game.bags.inventory()[game.bags.bag()]) {
        if (game.content->catalog[entry.item].key != "hunter_bow") continue;
        REQUIRE(ui.app().context().send(demo::Equip{entry.id}));
        break;
    }
    ui.frame(2);
    ui.click("Start");
    ui.frame(30);
    CHECK(game.arena.match()->timeline.tick() > 0);
    CHECK(game.arena.match()->number == 1);
    CHECK(game.arena.match()->timeline.speed() == 2);
    CHECK(game.arena.match()->selected == retreat.units[0]);
    CHECK(game.arena.match()->sim().setup().equipment.at(0).name == "Hunter's Bow");
    CHECK_FALSE(ui.shows("Start"));
    CHECK(units_that_move() == 1);
    CHECK(game.arena.match()->timeline.is_live());
}

TEST_CASE_FIXTURE(BattleClient, "a battle that is rewritten from its first tick is no new one") {
    ui.app().context().send(demo::StepBattle{});
    ui.app().context().send(demo::SeekBattle{0});
    ui.frame(3);
    ui.click("Play on from here");
    CHECK_FALSE(match().waits_for_start());
    CHECK_FALSE(ui.shows("Start"));
}

TEST_CASE(
    "a squad with no gear and no orders can lose, and the enemy's strength follows the wins") {
    test::Client ui({.game = {.seed = 4}});
    const demo::ScreenContext context = ui.app().context();
    const auto enemy_bonus = [&] {
        REQUIRE(context.send(demo::StartBattle{}));
        return ui.game().arena.match()->sim().setup().equipment.back().modifiers;
    };
    CHECK(enemy_bonus() == Containing{"attack +15%"});
    while (!ui.game().arena.match()->timeline.at_end()) context.send(demo::StepBattle{});
    ui.click("Battle");
    CHECK(ui.shows("Defeat"));
    CHECK(ui.game().arena.match()->loot.kept.empty());

    context.bus.publish(demo::StatAdded{"win", 3});
    CHECK(enemy_bonus() == Containing{"attack +25%"});
    context.bus.publish(demo::StatAdded{"win", 100});
    CHECK(enemy_bonus() == Containing{"attack +60%"});
}

TEST_CASE_FIXTURE(BattleClient, "the skill bar names each of the squad's skills once") {
    std::set<std::string> skills;
    match().sim().each_unit([&](const battle::UnitView& view) {
        if (view.team != demo::player_team) return;
        for (const battle::RuleIndex skill : view.rule->skills)
            skills.emplace(match().words().of(match().sim().rules().skills[skill].name));
    });
    REQUIRE(skills.size() == 12);
    const float bar = ui.find("Last Stand").min.y - 1;
    for (const std::string& name : skills) {
        CAPTURE(name);
        CHECK(std::ranges::count_if(ui.texts(), [&](const test::ShownText& shown) {
                  return shown.text == name && shown.min.y >= bar;
              }) == 1);
    }
}

TEST_CASE_FIXTURE(BattleClient, "no two skills have the same emblem") {
    std::set<std::vector<std::tuple<float, float, ImU32>>> drawings;
    for (const battle::SkillRule& skill : match().sim().rules().skills) {
        ImDrawList canvas(ImGui::GetDrawListSharedData());
        canvas._ResetForNewFrame();
        demo::art::emblem(canvas, skill.name.id, {}, 20);
        std::vector<std::tuple<float, float, ImU32>> drawing;
        for (const ImDrawVert& vertex : canvas.VtxBuffer)
            drawing.emplace_back(vertex.pos.x, vertex.pos.y, vertex.col);
        CHECK_MESSAGE(drawings.insert(drawing).second, skill.name.id);
    }
}
