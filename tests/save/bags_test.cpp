#include <tests/support/checks.hpp>
#include <tests/task/stage.hpp>
#include <uikit/inventory/inventory.hpp>
#include <uikit/inventory/server_bag.hpp>
#include <uikit/red_dot/row_dots.hpp>
#include <uikit/red_dot/seen_marks.hpp>
#include <uikit/save/save_game.hpp>

#include <nlohmann/json.hpp>

#include <memory>
#include <optional>

namespace {

struct Miner {
    static uikit::Catalog items(std::initializer_list<const char*> keys) {
        uikit::Catalog made;
        for (const char* key : keys) test::ok(made.add({.key = key, .stack_limit = 10}));
        return made;
    }

    Miner() { save.add_section("bags", inventory->save_section()); }

    uikit::Count count(std::string_view key) { return inventory->total(catalog.find(key)); }
    void add(std::string_view key, uikit::Count count) {
        test::ok(inventory->trade().add(bag, catalog.find(key), count).commit());
    }
    /// Leaves the load with all its work done, and only the applying frame to come.
    void nearly_load(std::string bytes) {
        save.start_parse(std::move(bytes), executor,
                         [this](const auto& result) { loaded = result; });
        executor.run();
        save.poll();
        executor.run();
        REQUIRE_FALSE(loaded);
    }

    uikit::Catalog catalog = items({"ore", "gem"});
    std::optional<uikit::Inventory> inventory{catalog};
    uikit::BagId bag = inventory->add_bag("bag", {.marks_new = true});
    test::ManualExecutor executor;
    std::optional<uikit::Result<uikit::Loaded, uikit::LoadError>> loaded;
    uikit::SaveGame save;
};

}  // namespace

TEST_CASE_FIXTURE(Miner, "bags are saved as they were, whatever happens before the executor runs") {
    add("ore", 5000);
    add("gem", 3);
    const std::string at_the_call = test::ok(save.to_bytes());
    std::string bytes;
    save.start_to_bytes(executor, [&](auto made) { bytes = test::ok(std::move(made)); });
    test::ok(inventory->trade().remove(bag, catalog.find("ore"), 4321).commit());
    SUBCASE("the catalog is reloaded") {
        catalog = items({"coal", "gem"});
    }
    SUBCASE("a new game starts") {
        save.reset();
    }
    SUBCASE("the inventory and its catalog go") {
        inventory.reset();
        catalog = {};
    }
    executor.run();
    save.poll();
    CHECK(bytes == at_the_call);
}

TEST_CASE_FIXTURE(Miner, "bags load into the game as it is in the frame that applies them") {
    add("ore", 25);
    add("gem", 3);
    nearly_load(test::ok(save.to_bytes()));
    add("gem", 100);
    SUBCASE("the catalog is reloaded") {
        catalog = items({"coal", "gem"});
        save.poll();
        CHECK(test::ok(loaded.value()).notes.at(0).cause == test::Containing{"25 of \"ore\""});
        CHECK(count("coal") == 0);
        CHECK(count("gem") == 3);
        catalog = items({"ore"});
        CHECK(count("ore") == 25);
    }
    SUBCASE("the inventory is gone") {
        inventory.reset();
        save.finish();
        CHECK(test::refusal(loaded.value()) == test::Containing{"has been destroyed"});
    }
}

TEST_CASE_FIXTURE(Miner, "stacks keep their slots in a bag that an earlier section enlarges") {
    test::ok(inventory->restore(
        {.entries = {{"bag", "ore", 3, 0}, {"bag", "ore", 4, 6}, {"bag", "gem", 2, 7}}}));
    const auto enlarge = [this] { test::ok(inventory->set_limits(bag, {.slots = 8})); };
    uikit::SaveGame game;
    game.add_section("upgrades", {.write = [](uikit::SaveWriter) {},
                                  .read = [&](uikit::SaveReader) { return enlarge; }});
    game.add_section("bags", inventory->save_section());
    const std::string bytes = test::ok(game.to_bytes());
    game.reset();
    test::ok(inventory->set_limits(bag, {.slots = 4}));

    CHECK(test::ok(game.parse(bytes)).notes.empty());
    CHECK(test::ok(game.to_bytes()) == bytes);
}

TEST_CASE_FIXTURE(Miner, "a load that is built again stocks nothing twice, and tells all once") {
    const uikit::ItemId gem = catalog.find("gem");
    const uikit::BagId cursor = inventory->add_bag("cursor", {.saved = false});
    add("ore", 6);
    test::ok(inventory->trade().move(bag, cursor, catalog.find("ore"), 6).commit());
    test::ok(inventory->trade().add(cursor, gem).commit());
    const std::string bytes = test::ok(save.to_bytes());
    inventory->define_bag("shop", {.drops = {{gem, 2}}});
    uikit::ServerBag link(*inventory, test::ok(inventory->open_bag("shop")));
    nearly_load(bytes);
    link = {};
    save.poll();
    CHECK(test::ok(loaded.value()).notes.size() == 2);  // the ore came back, and the gem did not
    CHECK(count("ore") == 6);
    CHECK(count("gem") == 2);
}

TEST_CASE_FIXTURE(Miner, "a section may load the kit's sections into a copy while it reads") {
    struct Pet {
        explicit Pet(const uikit::Catalog& items) : bags(items) {}

        uikit::Inventory bags;
        uikit::BagId pouch = bags.add_bag("pouch");
        uikit::RedDots dots;
        uikit::RowDots tricks{dots, "tricks"};
        uikit::SeenMarks seen{dots};
        uikit::Dot greeting = seen.add_once("greeting");
    };
    auto pet = std::make_shared<Pet>(catalog);
    test::ok(pet->bags.trade().add(pet->pouch, catalog.find("ore"), 7).commit());
    pet->tricks.light(3);
    pet->dots.mark_seen(pet->greeting);
    const auto write = [&](uikit::SaveWriter out) {
        pet->bags.save_section().write(out["bags"]);
        pet->tricks.save_section().write(out["tricks"]);
        pet->seen.save_section().write(out["seen"]);
    };
    const auto read = [&](uikit::SaveReader in) {
        const auto copy = std::make_shared<Pet>(catalog);
        copy->bags.save_section().read(in["bags"])();
        copy->tricks.save_section().read(in["tricks"])();
        copy->seen.save_section().read(in["seen"])();
        return [&pet, copy] { pet = copy; };
    };
    save.add_section("pet", {.write = write, .read = read});
    const std::string bytes = test::ok(save.to_bytes());
    CHECK(bytes == test::Containing{"greeting"});
    save.reset();

    SUBCASE("at once") {
        test::ok(save.parse(bytes));
    }
    SUBCASE("over frames") {
        nearly_load(bytes);
        save.poll();
    }
    CHECK(test::ok(save.to_bytes()) == bytes);
}

TEST_CASE_FIXTURE(Miner, "a section that wraps the bags' own gets the same values") {
    add("ore", 15);
    add("gem", 1);
    const uikit::ItemId ore = catalog.find("ore");
    test::ok(inventory->trade().add_instance(bag, ore, {}).commit());
    test::ok(inventory->trade().add(bag, ore, 2, {{"maker", "\xFF"}, {"bound", true}}).commit());
    inventory->mark_seen((*inventory)[bag].at(0)->id);
    catalog = items({"ore"});

    uikit::SaveSection wrapper = inventory->save_section();
    wrapper.write = [write = std::move(wrapper.write)](uikit::SaveWriter out) {
        out["mine"] = 1;
        write(out);
        CHECK(out.json()["bags"]["bag"].size() == 4);
        CHECK(out.json().erase("mine") == 1);
    };
    uikit::SaveGame wrapped;
    wrapped.add_section("bags", std::move(wrapper));
    CHECK(test::ok(wrapped.to_bytes()) == test::ok(save.to_bytes()));
}

TEST_CASE_FIXTURE(Miner, "a load tells of what was on a bag that is not saved") {
    const uikit::BagId cursor = inventory->add_bag("cursor", {.saved = false});
    test::ok(inventory->trade().add(cursor, catalog.find("gem"), 60).commit());
    const auto notes = test::ok(save.parse(test::ok(save.to_bytes()))).notes;
    REQUIRE(notes.size() == 1);
    CHECK(notes[0].cause == test::Containing{R"(60 of "gem" in bag "cursor" were not saved)"});
    CHECK(test::ok(save.parse(test::ok(save.to_bytes()))).notes.empty());
}
