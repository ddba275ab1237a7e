#include <tests/save/hero.hpp>
#include <tests/support/checks.hpp>
#include <uikit/core/random.hpp>
#include <uikit/inventory/inventory.hpp>

#include <thread>

TEST_SUITE("threads") {
    TEST_CASE("a game trades, reloads its catalog, saves and loads while workers do the rest") {
        const test::TempFolder folder;
        const std::string path = folder.path("save.json");
        const auto make_catalog = [](bool has_dust) {
            uikit::Catalog made;
            if (has_dust) test::ok(made.add({.key = "dust", .stack_limit = 1}));
            test::ok(made.add({.key = "ore", .stack_limit = 1}));
            return made;
        };
        uikit::Catalog catalog = make_catalog(true);
        const uikit::ItemId ore = catalog.find("ore");
        uikit::Inventory inventory(catalog);
        const uikit::BagId bag = inventory.add_bag("bag");
        test::ok(inventory.trade().add(bag, catalog.find("dust"), 300).commit());

        // Every save holds as much ore as its "mined" says.
        int mined = 0;
        int last_saved = 0;
        uikit::ThreadPool workers(2);
        uikit::SaveGame save;
        save.add_section("mined", test::number_section(mined));
        save.add_section("bags", inventory.save_section());
        test::ok(save.write(path));

        uikit::Random random(1);
        const auto on_loaded = [&](const uikit::Result<uikit::Loaded, uikit::LoadError>& loaded) {
            if (!loaded) CHECK(loaded.error().kind == uikit::LoadError::Kind::cancelled);
        };
        for (int frame = 0; frame < 300; ++frame) {
            test::ok(inventory.trade().add(bag, ore, 3, {{"frame", frame % 7}}).commit());
            mined += 3;
            const std::uint64_t action = random.below(20);
            if (action < 8 && !save.load_progress()) {
                last_saved = mined;
                save.start_write(path, workers, [](const uikit::WriteResult& result) {
                    test::ok(result);
                    CHECK(result.notes.empty());
                });
            } else if (action == 8) {
                save.start_load(path, workers, on_loaded);
            } else if (action == 9) {
                save.cancel_load();
            } else if (action == 10) {
                catalog = make_catalog(random.below(2) == 0);
            } else if (action == 11) {
                test::ok(save.load(path));
                REQUIRE(mined == last_saved);
            } else if (action == 12) {
                while (save.pending()) {
                    std::this_thread::yield();
                    save.poll();
                }
            }
            save.poll();
            REQUIRE(inventory.total(ore) == mined);
        }
        save.finish();
        catalog = make_catalog(true);
        test::ok(save.load(path));
        CHECK(mined == last_saved);
        CHECK(inventory.total(ore) == mined);
        CHECK(inventory.total(catalog.find("dust")) == 300);
    }
}
