#include <tests/ui/client.hpp>

#include <tests/support/files.hpp>

#include <thread>

TEST_CASE("the client's workers run a battle and load tables while it draws") {
    const test::TempFolder folder;
    test::Client client({.game = {.replay_folder = folder.path()}}, 2);
    client.click("To battle");
    client.click("Start");
    client.frame(60);
    CHECK(client.game().arena.match()->timeline.tick() > 20);

    // The second file cancels the loading of the first.
    std::string rows = "id,name\n";
    for (int id = 1; id <= 5000; ++id) rows += std::to_string(id) + ",Rope\n";
    client.drop_file(folder.write("many.csv", rows));
    client.drop_file(folder.write("one.csv", "id,name\n7,Net\n"));
    while (client.game().content->guest_items.size() != 1) {
        std::this_thread::yield();
        client.frame();
    }
    client.wait_for("Items loaded from");
}
