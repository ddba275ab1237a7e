#include <tests/support/mistakes.hpp>
#include <tests/tables/support.hpp>

#include <set>
#include <vector>

namespace tables_test {
namespace {

using test::mistakes_in;

Schema shop_schema() {
    return {
        .name = "shop",
        .key = "id",
        .columns = {{.name = "id", .type = Type::integer},
                    {.name = "name", .type = Type::text},
                    {.name = "parts", .type = Type::reference, .list = true, .target = "shop"}}};
}

Table shop() {
    return table_of("id,name,parts\n1,Stick,\n2,Torch,1\n", shop_schema());
}

TEST_CASE("a renamed column is reported with the names that there are, and reads as empty") {
    const Row row = table_of("id,cost\n1,5\n")[0];
    CHECK(mistakes_in([&] { CHECK(row["price"].integer() == 0); }) ==
          Containing{R"(t: Row: there is no column "price"; there is "id" and "cost")"});
    CHECK(mistakes_in([&] { CHECK(row["Cost"].empty()); }) == Containing{"did you mean \"cost\""});
}

TEST_CASE("a cell of another type is reported with its place and text, and reads as zero") {
    const Row torch = shop().find(2);
    const Cell name = torch["name"];
    CHECK(
        mistakes_in([&] { CHECK(name.integer() == 0); }) ==
        Containing{
            R"(t:3:2: cell B3, column "name": Cell::integer: expected a whole number, found "Torch")"});
    CHECK(mistakes_in([&] { CHECK(name.number() == 0); }) == Containing{"Cell::number"});
    CHECK(mistakes_in([&] { CHECK(!name.scaled(2)); }) == Containing{"Cell::scaled"});
    CHECK(mistakes_in([&] { CHECK(!name.boolean()); }) == Containing{"Cell::boolean"});
    CHECK(mistakes_in([&] { CHECK(name.choice() == 0); }) == Containing{"Cell::choice"});
    CHECK(mistakes_in([&] { CHECK(name.date() == Date{}); }) == Containing{"Cell::date"});
    CHECK(mistakes_in([&] { CHECK(!name.target()); }) == Containing{"Cell::target"});
    CHECK(mistakes_in([&] { CHECK(!torch["parts"].target()); }) == Containing{"one reference"});
    CHECK(mistakes_in([&] { CHECK(torch["id"].text().empty()); }) == Containing{"Cell::text"});
}

TEST_CASE("an untyped cell reads as a typed one, and a text column stays text") {
    const std::string file = "price;rate\n1 500;12,5%\n";
    const Row row = table_of(file)[0];
    CHECK(row["price"].integer() == 1500);
    CHECK(row["price"].text() == "1 500");
    CHECK(row["rate"].scaled(4) == 1250);
    const Row typed = table_of(file, {.columns = {{.name = "price", .type = Type::text}}})[0];
    CHECK(mistakes_in([&] { CHECK(typed["price"].integer() == 0); }) == Containing{"\"1 500\""});
}

TEST_CASE("each kind of slip has its own place, so that the default hook prints them all") {
    static std::set<int> lines;
    const Table table = shop();
    const uikit::AssertHook earlier =
        uikit::set_assert_hook([](const uikit::Mistake& mistake) { lines.insert(mistake.line); });
    const Cell name = table[0]["name"];
    (void)name.integer();
    (void)name.number();
    (void)name.boolean();
    (void)table[0]["price"];
    (void)table[0][9];
    uikit::set_assert_hook(earlier);
    CHECK(lines.size() == 5);
}

TEST_CASE("a missing key or a position past the end is reported when it is read") {
    const Table table = shop();
    CHECK(mistakes_in([&] { CHECK(table.find(7)["name"].text().empty()); }) ==
          Containing{"column \"name\" was read from no row"});
    CHECK(mistakes_in([&] { CHECK(Row()[0].empty()); }) == Containing{"column 0 was read"});
    CHECK(mistakes_in([&] { CHECK(!table[2]); }) ==
          Containing{"t: Rows: there is no row 2 among 2"});
    CHECK(mistakes_in([&] { CHECK(table[0][3].empty()); }) == Containing{"no column 3 among 3"});
    CHECK(mistakes_in([&] { CHECK(!table[1]["parts"][1].target()); }) ==
          Containing{"column \"parts\": Cell: there is no item 1 among 1"});
    CHECK(mistakes_in([&] { CHECK(!table_of("id,name\n", shop_schema())[0]); }) ==
          Containing{"no row 0 among 0"});
    CHECK(mistakes_in([&] { CHECK(!table_of("id\n1\n").find(1)); }) ==
          Containing{"cannot look for \"1\": name a column as the schema's key"});
}

TEST_CASE("an unknown table is reported, and reads as one with nothing in it") {
    const std::vector<Schema> schemas{shop_schema()};
    const TableSet set =
        test::ok(parse_tables([](const Schema&) { return std::string("id\n1\n"); }, schemas));
    Table table = shop();
    CHECK(mistakes_in([&] { table = set["shops"]; }) ==
          Containing{R"(there is no table "shops"; did you mean "shop"?)"});
    CHECK(table.empty());
    CHECK(!table.find(1));
    CHECK(!table.column("id"));
    CHECK(table.schema().columns.empty());
    CHECK(table.referring_to(set["shop"][0], "parts").empty());
    CHECK(table.to_json() == "[]\n");

    const Cell none{};
    CHECK(none.to_string().empty());
    CHECK(none.scaled(2) == 0);
    CHECK(none.place().file.empty());
}

TEST_CASE("rows and cells outlive the table that a reload replaces") {
    Table table = shop();
    const Row stick = table.find(1);
    const Cell part = table.find(2)["parts"][0];
    const Rows users = table.referring_to(stick, "parts");
    table = table_of("id,name\n1,Branch\n", shop_schema());

    CHECK(stick["name"].text() == "Stick");
    CHECK(part.target() == stick);
    CHECK(users[0]["name"].text() == "Torch");
    CHECK(stick != table.find(1));
    CHECK(mistakes_in([&] { CHECK(table.referring_to(stick, "parts").empty()); }) ==
          Containing{"after a reload, find the row again"});
}

TEST_CASE("a table of a temporary set can be looped over") {
    const std::vector<Schema> schemas{shop_schema()};
    const auto load = [&] {
        return test::ok(
            parse_tables([](const Schema&) { return std::string("id\n4\n"); }, schemas));
    };
    std::int64_t sum = 0;
    for (const Row& row : load()["shop"]) sum += row["id"].integer();
    for (const Table& table : load().all()) sum += table[0]["id"].integer();
    CHECK(sum == 8);
}

}  // namespace
}  // namespace tables_test
