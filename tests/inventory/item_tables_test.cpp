#include <uikit/inventory/item_tables.hpp>

#include <tests/inventory/village.hpp>
#include <tests/support/files.hpp>
#include <uikit/io/json.hpp>

#include <map>

using test::Containing;
using test::ok;
using test::refusal;

TEST_CASE("usual headings need no schema, and other columns become properties") {
    const test::TempFolder folder;
    const auto catalog = ok(uikit::load_catalog(
        folder.write("items.csv",
                     "ID,Display Name,Type,maxStack,Weight,Cost,Desc,Icon,Heal\n"
                     "1001.0,Apple,food,20,0.25,3,Crisp,apple.png,30\n"
                     "gold,,,,,,,,\n")));
    const uikit::Item& apple = catalog[catalog.find(1001)];
    CHECK(apple.name == "Apple");
    CHECK(apple.category == "food");
    CHECK(apple.stack_limit == 20);
    CHECK(apple.weight == 0.25);
    CHECK(apple.price == 3);
    CHECK(apple.description == "Crisp");
    CHECK(apple.icon == "apple.png");
    CHECK(apple.properties.integer("heal") == 30);
    const uikit::Item& gold = catalog[catalog.find("gold")];
    CHECK(gold.name == "gold");
    CHECK(gold.stack_limit == uikit::unlimited);
    CHECK(gold.properties.empty());
}

TEST_CASE("items load from the JSON that RPG Maker, Unreal and people write") {
    const test::TempFolder folder;
    const auto lamp_in = [&](const char* file, const char* id) {
        const auto catalog = ok(uikit::load_catalog(folder.write("items.json", file)));
        REQUIRE(catalog.size() == 1);
        REQUIRE(catalog.find(id));
        const uikit::Item& item = catalog[catalog.find(id)];
        return item.name + ' ' + std::to_string(item.price);
    };
    CHECK(lamp_in(R"([null, {"id": 1, "name": "Lamp", "price": 4}])", "1") == "Lamp 4");
    CHECK(lamp_in(R"({"lamp": {"id": 1, "name": "Lamp", "cost": 4}})", "1") == "Lamp 4");
    CHECK(lamp_in(R"([{"Name": "lamp", "DisplayName": "Lamp", "Price": 4}])", "lamp") == "Lamp 4");
    CHECK(lamp_in(R"({"items": {"lamp": {"name": "Lamp", "price": 4}}})", "lamp") == "Lamp 4");
}

TEST_CASE("keywords come from a column of text or of lists, however it is headed") {
    const test::TempFolder folder;
    const auto keywords_in = [&](const char* name, const char* file) {
        const auto catalog = ok(uikit::load_catalog(folder.write(name, file)));
        return catalog[catalog.find("ore")].keywords;
    };
    CHECK(keywords_in("a.csv", "id;Key Words\nore;tiekuang, tk\n") == "tiekuang, tk");
    CHECK(keywords_in("b.csv", "编号,关键词\nore,tk\n") == "tk");
    CHECK(keywords_in("c.csv", "id,keywords\nore,\n").empty());
    CHECK(keywords_in("d.json", R"([{"id": "ore", "keywords": ["tiekuang", "tk"]}])") ==
          Containing{"tk"});
}

TEST_CASE("a schema file names the columns that differ") {
    const test::TempFolder folder;
    const auto items = folder.write("items.json", R"([{"code": 7, "pile": 5, "tags": ["a"]}])");
    const auto load_with = [&](const char* schema) {
        return uikit::load_catalog(
            items,
            ok(uikit::tables::load_schema(folder.write("s.json", schema), uikit::item_schema())));
    };
    CHECK(refusal(uikit::load_catalog(items)) == Containing{"\"id\""});
    const auto catalog = ok(load_with(
        R"({"columns": {"id": {"heading": "code"}, "stack_limit": {"heading": "pile"}}})"));
    CHECK(catalog[catalog.find(7)].stack_limit == 5);
    CHECK(catalog[catalog.find(7)].properties.text("tags") == R"(["a"])");
    CHECK(refusal(load_with(
              R"({"columns": {"id": {"heading": "code"}, "price": {"type": "number"}}})")) ==
          Containing{"must have the column \"price\""});
}

TEST_CASE("every bad row of an item table is reported with its line") {
    const test::TempFolder folder;
    const auto message = refusal(uikit::load_catalog(
        folder.write("items.csv", "id,max_stack,price\na,0,1\nb,1,#DIV/0!\nc,1,1\nc,1,1\n")));
    for (const char* line : {"items.csv:2:", "items.csv:3:", "items.csv:5:"}) {
        CHECK(message == Containing{line});
    }
}

TEST_CASE_FIXTURE(test::Village, "shops are stocked from a loot table file") {
    const test::TempFolder folder;
    const std::string header = "source,item,count,up_to,weight,draws,repeats\n";
    auto loot = ok(uikit::load_loot_tables(
        folder.write("loot.csv", header + "smith,gold,50,,,,\nsmith,ore,3,,1,2,false\n"
                                          "wolf,,,,1,,\nsmith,sword,,,9,,\n"),
        catalog));
    inventory.define_bag("smith", loot["smith"]);
    const auto smith = ok(inventory.open_bag("smith"));
    ok(inventory.trade().tidy(smith).commit());
    CHECK(slots(smith) == "gold:50 ore:3 sword:1");

    const auto message = refusal(uikit::load_loot_tables(
        folder.write("loot.csv", header + "a,mithril,,,,1,\na,ore,5,2,,,\na,,,,,,\na,ore,,,,2,\n"),
        catalog));
    for (const char* cause : {"no item \"mithril\"", "2 is less than the count, 5", "needs an item",
                              "an earlier row of \"a\" says 1", "loot.csv:5:"}) {
        CHECK(message == Containing{cause});
    }
}

TEST_SUITE("real data") {
    TEST_CASE("the Minecraft and PokeAPI items load with no schema") {
        const auto minecraft = ok(uikit::load_catalog(test::real_file("minecraft/items.json")));
        std::map<uikit::Count, int> stack_sizes;
        for (const auto item : minecraft.items()) ++stack_sizes[minecraft[item].stack_limit];
        CHECK(stack_sizes == std::map<uikit::Count, int>{{1, 203}, {16, 47}, {64, 1135}});
        CHECK(minecraft[minecraft.find(0)].name == "Air");

        const auto pokeapi = ok(uikit::load_catalog(test::real_file("pokeapi/items.csv")));
        uikit::Count cost = 0;
        for (const auto item : pokeapi.items()) cost += pokeapi[item].price;
        CHECK(pokeapi.size() == 2223);
        CHECK(cost == 4'145'950);
        CHECK(pokeapi[pokeapi.find(723)].name == "roseli-berry");
        CHECK(pokeapi[pokeapi.find(2279)].name == "roseli-berry");
    }

    TEST_CASE("every Minecraft recipe crafts, and is refused when one ingredient is short") {
        using uikit::detail::Json;
        const auto catalog = ok(uikit::load_catalog(test::real_file("minecraft/items.json")));
        const auto file = ok(uikit::detail::JsonDocument::parse(
            test::read(test::real_file("minecraft/recipes.json")), "recipes.json"));
        uikit::Inventory inventory(catalog);
        const auto bag = inventory.add_bag("grid", {.slots = 9});

        const auto try_out = [&](const uikit::Recipe& recipe) {
            ok(inventory.trade().clear(bag).add(bag, recipe.takes).commit());
            for (const auto& [item, one, properties] : recipe.takes) {
                const uikit::Count needed = inventory[bag].count(item);
                ok(inventory.trade().remove(bag, item).commit());
                const auto why = test::refused(inventory.trade().craft(bag, recipe).commit());
                REQUIRE((why.item == item && why.needed == needed && why.missing() == 1));
                ok(inventory.trade().add(bag, item).commit());
            }
            ok(inventory.trade().craft(bag, recipe).commit());
            for (const auto& [item, count, properties] : recipe.gives) {
                ok(inventory.trade().remove(bag, item, count).commit());
            }
            REQUIRE(inventory[bag].size() == 0);
        };

        int recipes = 0;
        for (const Json ways : file.root()) {
            for (const Json way : ways) {
                const Json result = way.find("result");
                uikit::Recipe recipe{.gives = {{catalog.find(result.find("id").text()),
                                                *result.find("count").integer()}}};
                if (recipe.gives[0].count == 0) recipe.gives.clear();  // one makes "0 air"
                const auto take_all = [&](Json cells) {
                    for (const Json cell : cells) {
                        if (!cell.is_null()) recipe.takes.push_back({catalog.find(cell.text())});
                    }
                };
                take_all(way.find("ingredients"));
                for (const Json line : way.find("inShape")) take_all(line);
                REQUIRE_FALSE(recipe.takes.empty());
                try_out(recipe);
                ++recipes;
            }
        }
        CHECK(recipes == 1557);
    }
}
