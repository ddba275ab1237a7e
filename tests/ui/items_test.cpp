#include <demo_app/ui/widgets.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/files.hpp>
#include <tests/ui/held_items.hpp>

namespace {

const uikit::Item& catalog_item(test::Client& client, std::string_view key) {
    const uikit::Catalog& catalog = client.game().content->catalog;
    REQUIRE(catalog.find(key));
    return catalog[catalog.find(key)];
}

std::size_t guest_count(test::Client& client) {
    return client.game().content->guest_items.size();
}

}  // namespace

TEST_CASE("a workbook dropped on the window opens, and a bad table after it changes nothing") {
    test::Client client;
    client.drop_file(test::source_file("tests/tables/data/written_by/libreoffice.xlsx"));
    client.wait_for("Items loaded from libreoffice.xlsx: 2");
    CHECK(guest_count(client) == 2);
    CHECK(catalog_item(client, "1").name == "Big 剣 & <co>");

    const test::TempFolder folder;
    client.drop_file(folder.write("bad.csv", "id,name,price\n7,Rope,#DIV/0!\n"));
    client.wait_for("The tables did not load");
    client.frame(2);
    CHECK(client.screen() == test::Containing{"#DIV/0!"});
    CHECK(guest_count(client) == 2);
}

TEST_CASE("an item table opens on the bag, which has room for it, and says what was loaded") {
    const test::TempFolder folder;
    std::string table = "id,name\n";
    for (int item = 0; item < 30; ++item) table += std::to_string(item) + ",Rope\n";
    test::Client client({.files = {.items = folder.write("ropes.csv", table)}});
    client.wait_for("Items loaded from ropes.csv: 30");
    CHECK(client.shows("30 of 54 slots"));
}

TEST_CASE("a guest table's gold may have a stack limit") {
    const test::TempFolder folder;
    test::Client client(
        {.files = {.items = folder.write("items.csv", "id,name,max_stack\ngold,Ducat,64\n")}});
    client.click("Shop");
    CHECK(client.shows("Iron Sword"));
}

TEST_CASE("a battle outlasts a table that is dropped during it") {
    const test::TempFolder folder;
    test::Client client;
    client.click("To battle");
    client.press_f1();
    const demo::Match* match = client.game().arena.match();
    client.drop_file(folder.write("items.csv", "id,name\n7,Rope\n"));
    client.wait_for("Items loaded from items.csv: 1");
    CHECK(client.game().arena.match() == match);
    CHECK(client.game().stats.count("battle") == 1);
    client.press_f1();
    client.click("Battle");
    const sim_bridge::Tick paused_at = match->timeline.tick();
    client.click("Play");
    client.frame(10);
    CHECK(match->timeline.tick() > paused_at);
}

TEST_CASE("items that a reload drops are kept aside, and the other tables still find theirs") {
    const test::TempFolder folder;
    const std::string knots = folder.write("knots.csv", "id,name,category\n7,Rope,Knots\n");
    test::Client client({.files = {.items = knots}});
    const uikit::Inventory& inventory = client.game().bags.inventory();
    const uikit::ItemId gold = client.game().content->gold;
    const auto load = [&](const std::string& table, std::string_view tab) {
        client.drop_file(table);
        client.wait_for(tab);
        client.frame(2);
    };

    load(folder.write("tools.csv", "id,name,category\n8,Saw,Tools\n9,Awl,Tools\n"), "Tools");
    CHECK(client.shows("Stacks kept aside until the tables have a place for them: 1"));
    CHECK_FALSE(client.shows("Knots"));
    CHECK(client.game().content->gold == gold);
    CHECK(test::held(client, "9") == 1);

    client.app().context().send(demo::ClaimAllAttachments{});
    CHECK(test::held(client, "leather_vest") == 1);
    const uikit::Catalog& catalog = client.game().content->catalog;
    for (const uikit::Recipe& recipe : client.game().content->recipes) {
        CHECK((catalog.contains(recipe.takes[0].item) && catalog.contains(recipe.gives[0].item)));
    }
    for (const demo::Quest& quest : client.game().content->quests) {
        CHECK(catalog.contains(quest.reward.item));
    }

    load(knots, "Knots");
    CHECK(test::held(client, "7") == 1);
    CHECK(inventory.kept_aside().size() == 2);
}

TEST_SUITE("real data") {
    TEST_CASE("the client opens each real item table without a schema") {
        struct Known {
            const char* file;
            std::size_t items;
            const char* key;
            const char* name;
            const char* encoding = "";
        };
        for (const Known& known : {
                 Known{"minecraft/items.json", 1385, "0", "Air"},
                 Known{"pokeapi/items.csv", 2223, "1", "master-ball"},
                 Known{"luban/demo_item.xlsx", 2, "1001", "道具1"},
                 Known{"luban/道具系统表.xlsx", 16, "2", "金币"},
                 Known{"luban/detect_csv_encoding_gb2312.csv", 3, "1", "测试编码", "gb2312"},
                 Known{"luban/detect_csv_encoding_utf8.csv", 3, "21", "测试编码"},
             }) {
            CAPTURE(known.file);
            test::Client client(
                {.files = {.items = test::real_file(known.file), .encoding = known.encoding}});
            CHECK(guest_count(client) == known.items);
            CHECK(catalog_item(client, known.key).name == known.name);
            client.click("Bag");
            const demo::ui::Grouped shown(static_cast<std::int64_t>(known.items));
            CHECK(client.shows(shown.c_str() + std::string(" shown")));
        }
    }

    TEST_CASE("a schema names the sheet and the columns of Luban's workbook") {
        const test::TempFolder folder;
        const std::string schema = folder.write("items.schema.json", R"({
            "sheet": "通用道具表",
            "columns": {"stack_limit": {"heading": "max_pile_num"}, "category": {"heading": "major_type"}}
        })");
        test::Client client(
            {.files = {.items = test::real_file("luban/道具系统表.xlsx"), .schema = schema}});
        CHECK(guest_count(client) == 16);
        CHECK(catalog_item(client, "2").stack_limit == 9'999'999);
        CHECK(catalog_item(client, "2").category == "货币");
    }
}
