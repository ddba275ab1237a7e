#include <tests/support/files.hpp>
#include <tests/tables/support.hpp>

#include <map>
#include <vector>

namespace tables_test {
namespace {

TEST_SUITE("real data") {
    TEST_CASE("PokeAPI's items, names and categories load and link") {
        const std::vector<Schema> schemas{
            {.name = "items",
             .key = "id",
             .columns = {{.name = "id", .type = Type::integer},
                         {.name = "cost", .type = Type::integer, .required = true},
                         {.name = "category_id",
                          .type = Type::reference,
                          .target = "item_categories"}}},
            {.name = "item_categories", .key = "id"},
            {.name = "item_names",
             .columns = {{.name = "item_id", .type = Type::reference, .target = "items"},
                         {.name = "local_language_id", .type = Type::integer},
                         {.name = "name", .type = Type::text}},
             .unique_together = {{"item_id", "local_language_id"}}}};
        const TableSet set = test::ok(load_tables(test::real_file("pokeapi"), schemas));
        CHECK(set["items"].size() == 2223);
        CHECK(set["item_names"].size() == 20113);
        std::int64_t cost = 0;
        for (const Row item : set["items"]) cost += item["cost"].integer();
        CHECK(cost == 4'145'950);
        std::map<std::int64_t, std::string_view> names;
        for (const Row name : set["item_names"].referring_to(set["items"].find(1), "item_id")) {
            names[name["local_language_id"].integer()] = name["name"].text();
        }
        CHECK(names[12] == "大师球");
    }

    TEST_CASE("PokeAPI's one repeated identifier is found") {
        const auto table = load_table(test::real_file("pokeapi/items.csv"), {.key = "identifier"});
        CHECK(test::refusal(table) == Containing{"\"roseli-berry\" must be unique"});
        CHECK(table.error().problems().size() == 1);
    }

    TEST_CASE("Minecraft's items load, id 0 included") {
        const Table items =
            test::ok(load_table(test::real_file("minecraft/items.json"), {.key = "id"}));
        CHECK(items.find(0)["name"].text() == "air");
        std::map<std::int64_t, int> stacks;
        for (const Row item : items) ++stacks[item["stackSize"].integer()];
        CHECK(stacks == std::map<std::int64_t, int>{{1, 203}, {16, 47}, {64, 1135}});
    }

    TEST_CASE("Luban's CSV files read the same in GB2312 and UTF-8") {
        const Table gb =
            test::ok(load_table(test::real_file("luban/detect_csv_encoding_gb2312.csv"),
                                {.format = {.encoding = "gb2312"}}));
        const Table utf8 =
            test::ok(load_table(test::real_file("luban/detect_csv_encoding_utf8.csv")));
        REQUIRE(gb.size() == 3);
        REQUIRE(utf8.size() == 3);
        CHECK(gb[0]["name"].text() == "测试编码");
        for (const Row row : gb) CHECK(row["name"].text() == utf8[row.index()]["name"].text());
    }
}

}  // namespace
}  // namespace tables_test
