#include <tests/support/checks.hpp>
#include <tests/support/files.hpp>
#include <tests/ui/held_items.hpp>
#include <uikit/io/durable_file.hpp>

#include <algorithm>
#include <filesystem>
#include <optional>
#include <thread>

namespace {

/// A save with 250 gold, whose previous one has 200.
struct TwoSaves {
    TwoSaves() {
        test::Client client(options);
        client.app().context().send(demo::ReadLetter{0});
        test::ok(client.app().close());
        client.app().context().send(demo::ClaimAllAttachments{});
        test::ok(client.app().close());
    }

    test::TempFolder folder;
    demo::AppOptions options{.save = folder.path("save.json")};
};

}  // namespace

TEST_CASE_FIXTURE(TwoSaves, "a lost save is explained, and the previous one is offered") {
    SUBCASE("cut short") {
        folder.write("save.json", test::read(options.save).substr(0, 100));
    }
    SUBCASE("deleted") {
        std::filesystem::remove(options.save);
    }
    test::Client client(options);
    client.wait_for("Your save did not load");
    client.frame(2);
    client.click("Load the previous save");
    client.frame(2);
    CHECK(client.badge_of("Mail") == "2");
    CHECK(test::held(client, "gold") == 200);
}

TEST_CASE_FIXTURE(TwoSaves, "the language that is asked for wins, even in the first message") {
    options.game.language = demo::Language::chinese;
    test::Client(options).wait_for("主页");
    folder.write("save.json", "{");
    test::Client client(options);
    client.wait_for("载入上一份存档");
    CHECK_FALSE(client.shows("Your save did not load"));
}

TEST_CASE_FIXTURE(TwoSaves, "playing on after a damaged save keeps the last good one") {
    const std::string good = test::read(options.save + ".previous");
    folder.write("save.json", "{");
    test::Client client(options);
    for (int save = 0; save < 3; ++save) {
        client.app().context().send(demo::SetZoom{125});
        test::ok(client.app().close());
    }
    int copies = 0;
    for (const auto& file : std::filesystem::directory_iterator(folder.path())) {
        copies += test::read(file.path().string()) == good ? 1 : 0;
    }
    CHECK(copies == 1);
}

TEST_CASE_FIXTURE(TwoSaves, "a save that the client cannot use is never written over") {
    uikit::SaveGame later_release({.version = 2});
    options.save = folder.path("newer.json");
    test::ok(later_release.write(options.save));
    const std::string before = test::read(options.save);

    test::Client client(options);
    client.wait_for("Your save did not load");
    client.app().context().send(demo::ClaimAllAttachments{});
    CHECK(client.app().close().error().code() == uikit::ErrorCode::newer_version);
    CHECK(test::read(options.save) == before);
}

TEST_CASE_FIXTURE(TwoSaves, "the player is told when a save replaces that of another game") {
    test::Client client(options);
    uikit::SaveGame other_game;
    test::ok(other_game.write(options.save));
    client.set_frame_seconds(1);
    client.app().context().send(demo::SetZoom{100});
    client.wait_for("Your game replaced another save", 20);
}

TEST_CASE_FIXTURE(TwoSaves, "reloading the tables leaves no copies of the save") {
    test::Client client(options);
    client.app().context().send(demo::ReloadTables{});
    client.wait_for("The tables are loaded.");
    client.app().context().send(demo::SetZoom{125});
    test::ok(client.app().close());
    CHECK(std::ranges::distance(std::filesystem::directory_iterator(folder.path())) == 2);
}

TEST_CASE("the sample of the client's save opens") {
    const test::TempFolder folder;
    const std::string sample = test::read(test::source_file("tests/ui/format_1.json"));
    test::Client client({.save = folder.write("save.json", sample)});
    client.frame(2);
    const demo::Game& game = client.game();
    CHECK(test::held(client, "gold") == 380);
    CHECK(test::held(client, "iron_ore") == 13);
    CHECK(game.bags.inventory().kept_aside().empty());
    CHECK(game.stats.count("win") == 1);
    CHECK(game.settings.zoom().get() == 125);
    CHECK(game.services.dots.switches() == ~std::uint64_t{0b100});

    client.app().context().send(demo::SetZoom{100});
    test::ok(client.app().close());
    const std::string saved = test::read(folder.path("save.json"));
    CHECK(saved != sample);
    CHECK(saved == test::Containing{R"("read":["welcome"])"});
    CHECK(saved == test::Containing{R"("quest:arm":{"once":true})"});
}

TEST_CASE("a change is saved a moment later, and mere looking saves nothing") {
    const test::TempFolder folder;
    const std::string save = folder.path("save.json");
    test::Client client({.save = save});
    client.set_frame_seconds(1);
    client.click("Mail");
    client.frame(5);
    CHECK_FALSE(std::filesystem::exists(save));
    client.click("Claim all");
    client.frame(5);
    CHECK(std::filesystem::exists(save));
}

TEST_CASE("a crash with a huge bag loses only the last seconds") {
    const test::TempFolder folder;
    const demo::AppOptions options{.save = folder.path("save.json")};
    const auto entries_of = [](test::Client& client) {
        return client.game().bags.inventory()[client.game().bags.bag()].size();
    };
    uikit::Slot entries = 0;
    {
        test::Client client(options);
        client.set_frame_seconds(1);
        client.app().context().send(demo::AddMillion{25'000});
        while (client.game().bag_jobs.busy()) client.frame();
        client.frame(5);
        client.app().context().send(demo::ClaimAllAttachments{});
        client.frame(4);
        entries = entries_of(client);
        client.app().context().send(demo::SetZoom{125});
        client.frame();
    }  // with no `close`, so nothing more is written
    test::Client next(options);
    CHECK(entries > 25'000);
    CHECK(entries_of(next) == entries);
    CHECK(test::held(next, "gold") == 250);
    CHECK(next.game().settings.zoom().get() == 100);
}

TEST_CASE_FIXTURE(TwoSaves, "the window shows progress, and saves nothing, while a save loads") {
    // To keep a copy of a damaged save, the worker must wait for the folder.
    folder.write("save.json", "{");
    std::optional<uikit::detail::FolderLock> lock(options.save);
    test::Client client(options, 1);
    const auto watch_until = [&](std::string_view text) {
        client.set_frame_seconds(1);
        client.frame(5);
        CHECK(client.shows("Loading your save"));
        CHECK(client.app().animating());
        lock.reset();
        while (client.app().loading_save()) {
            std::this_thread::yield();
            client.frame();
        }
        client.wait_for(text);
    };
    watch_until("Load the previous save");

    folder.write("save.json.previous", "[");
    lock.emplace(options.save);
    client.frame(2);
    client.click("Load the previous save");
    watch_until("save.json.previous");
    CHECK(test::read(options.save) == "{");
}

TEST_CASE_FIXTURE(TwoSaves, "play goes on while an autosave waits for the disk") {
    {
        test::Client client(options, 1);
        while (client.app().loading_save()) client.frame();
        client.set_frame_seconds(1);
        std::optional<uikit::detail::FolderLock> lock(options.save);
        client.app().context().send(demo::SetZoom{125});
        client.frame(10);
        CHECK(client.game().save.pending());
        client.app().context().send(demo::SetZoom{150});
        lock.reset();
        test::ok(client.app().close());
    }
    CHECK(test::Client(options).game().settings.zoom().get() == 150);
}

TEST_CASE_FIXTURE(TwoSaves, "a guest table stays out of the player's usual save") {
    const std::string before = test::read(options.save);
    options.usual_save = true;
    test::Client client(options);
    client.drop_file(folder.write("guests.csv", "id,name\n1,Верёвка\n"));
    client.wait_for("Верёвка");
    CHECK(test::held(client, "gold") == 250);
    client.app().context().send(demo::ReadLetter{1});
    test::ok(client.app().close());
    CHECK(test::read(options.save) == before);
}

TEST_CASE("the client sleeps when nothing moves") {
    test::Client client;
    client.frame(5);
    CHECK_FALSE(client.app().animating());
    client.click("To battle");
    client.click("Start");
    CHECK(client.app().animating());
}

TEST_CASE_FIXTURE(TwoSaves, "a new game asks first, and keeps the settings and the old save") {
    test::Client client(options);
    client.click("Settings");
    client.click("Unread mail");
    client.click("New game");
    client.frame(3);
    client.press(test::Key::escape);
    CHECK_FALSE(client.shows("Start a new game?"));
    CHECK(test::held(client, "gold") == 250);

    client.click("New game");
    client.frame(3);
    client.click("Start again");
    client.frame(3);  // the old game is saved first
    CHECK(test::held(client, "gold") == 200);
    CHECK_FALSE(client.game().services.dots.switch_on(demo::unread_mail_switch));
    const std::string old_game = test::read(options.save);
    client.set_frame_seconds(0.5);
    client.wait_for("The old game is kept as ");
    for (const int zoom : {125, 100}) {
        client.app().context().send(demo::SetZoom{zoom});
        test::ok(client.app().close());
    }
    CHECK(test::read(options.save) != old_game);
    CHECK(std::ranges::count_if(
              std::filesystem::directory_iterator(folder.path()),
              [&](const auto& file) { return test::read(file.path().string()) == old_game; }) == 1);
}

TEST_CASE("many notes from one load are summed up in a line, and shown on request") {
    const test::TempFolder folder;
    const std::string save = folder.path("save.json");
    {
        const std::string items = folder.write("items.csv", "id\nrope\nnet\nhook\noar\n");
        test::Client client({.files = {.items = items}, .save = save});
        client.app().context().send(demo::SetZoom{100});
        test::ok(client.app().close());
    }
    test::Client client({.save = save});
    client.wait_for("Stacks kept aside until the tables have a place for them: 4");
    CHECK(client.screen().find("hook") == std::string::npos);
    client.frame(3);
    client.click("Details");
    client.frame(2);
    CHECK(client.screen() == test::Containing{"hook"});
}
