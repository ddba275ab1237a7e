#include <tests/support/files.hpp>
#include <tests/support/mistakes.hpp>
#include <tests/tables/support.hpp>
#include <uikit/core/random.hpp>

#include <algorithm>
#include <vector>

namespace tables_test {
namespace {

// Units carry weapons, and each weapon names its maker.
std::vector<Schema> armoury() {
    return {{.name = "units",
             .key = "id",
             .columns =
                 {{.name = "id", .type = Type::text},
                  {.name = "weapons", .type = Type::reference, .list = true, .target = "weapons"}}},
            {.name = "weapons",
             .key = "id",
             .columns = {{.name = "id", .type = Type::integer},
                         {.name = "maker", .type = Type::reference, .target = "units"}}}};
}

uikit::Result<TableSet> armoury_of(const std::string& units, const std::string& weapons,
                                   const std::vector<Schema>& schemas = armoury()) {
    return parse_tables(
        [&](const Schema& schema) { return schema.name == "units" ? units : weapons; }, schemas);
}

TEST_CASE("mutual references are followed both ways") {
    const TableSet set = test::ok(
        armoury_of("id,weapons\nsmith,2|1.0|2\nmonk,\nknight,2\n", "id,maker\n1,smith\n2,\n"));
    const Row smith = set["units"].find("smith");
    CHECK(smith["weapons"][1].integer() == 1);
    CHECK(smith["weapons"][1].target()["maker"].target() == smith);
    CHECK(!set["weapons"].find(2)["maker"].target());

    const Rows carriers = set["units"].referring_to(set["weapons"].find(2), "weapons");
    REQUIRE(carriers.size() == 2);
    CHECK(carriers[0] == smith);
    CHECK(carriers[1]["id"].text() == "knight");
    CHECK(test::mistakes_in([&] { CHECK(set["units"].referring_to(smith, "weapons").empty()); }) ==
          Containing{"refers to the table of this row"});
}

TEST_CASE("the index of referrers agrees with a search") {
    uikit::Random random(3);
    std::string units = "id,weapons\n";
    std::string weapons = "id,maker\n";
    for (int i = 0; i < 60; ++i) {
        units += "u" + std::to_string(i) + ',';
        for (auto n = random.below(4); n > 0; --n) units += std::to_string(random.below(60)) + '|';
        units += '\n';
        weapons += std::to_string(59 - i) + ",\n";
    }
    const TableSet set = test::ok(armoury_of(units, weapons));
    for (const Row weapon : set["weapons"]) {
        std::vector<Row> searched;
        for (const Row unit : set["units"]) {
            bool carries = false;
            for (const Cell item : unit["weapons"])
                carries = carries || item.integer() == weapon["id"].integer();
            if (carries) searched.push_back(unit);
        }
        std::vector<Row> indexed;
        for (const Row unit : set["units"].referring_to(weapon, "weapons")) indexed.push_back(unit);
        CHECK(indexed == searched);
    }
}

TEST_CASE("dangling references are listed with the other problems of every table") {
    CHECK(test::refusal(armoury_of("id,weapons\nsmith,1|7\n", "id,maker\n1,smyth\nx,\n")) ==
          "weapons:3:1: cell A3, column \"id\": expected a whole number, found \"x\"\n"
          "units:2:2: cell B2, column \"weapons\": no row of \"weapons\" has the id \"7\"\n"
          "weapons:2:2: cell B2, column \"maker\": no row of \"units\" has the id \"smyth\"");
}

TEST_CASE("a table that cannot be read does not make every reference to it a problem") {
    CHECK(test::refusal(armoury_of("id,weapons\nsmith,1\n", "")) == "weapons: the file is empty");
    CHECK(armoury_of("id,weapons\nsmith,1\n", "maker\nsmith\n").error().problems().size() == 1);
}

TEST_CASE("a reference needs a target with a key") {
    std::vector<Schema> schemas = armoury();
    schemas[0].key.clear();
    schemas[0].columns[1].target = "arms";
    CHECK(test::refusal(armoury_of("", "", schemas)) ==
          "schema \"units\", column \"weapons\": there is no table named \"arms\"\n"
          "schema \"weapons\", column \"maker\": the table \"units\" has no key to refer to");
}

TEST_CASE("a lone table checks its references to itself") {
    const Schema tree{
        .name = "tree",
        .key = "id",
        .columns = {{.name = "id"}, {.name = "parent", .type = Type::reference, .target = "tree"}}};
    const Table table = table_of("id,parent\nleaf,root\nroot,\n", tree);
    CHECK(table[0]["parent"].target() == table[1]);
    CHECK(problems_of("id,parent\nleaf,rot\n", tree) == Containing{"has the id \"rot\""});
}

TEST_CASE("one table keeps the tables that it refers to alive") {
    const Table units =
        test::ok(armoury_of("id,weapons\nsmith,1\n", "id,maker\n1,smith\n"))["units"];
    CHECK(units[0]["weapons"][0].target()["maker"].text() == "smith");
}

TEST_CASE("tables are found in a folder by name, and a dump stands in for a missing file") {
    const test::TempFolder folder;
    std::vector<Schema> schemas = armoury();
    schemas[1].file = "Weapons v2.xlsx";
    CHECK(test::refusal(load_tables(folder.path(), schemas)) ==
          Containing{"Weapons v2.xlsx: cannot read"});
    folder.write("units.csv", "id,weapons\nsmith,1\n");
    folder.write("weapons.json", R"([{"id": 1}])");
    CHECK(test::ok(load_tables(folder.path(), schemas))["weapons"].size() == 1);
    folder.write("units.json", "[]");
    CHECK(test::refusal(load_tables(folder.path(), schemas)) ==
          Containing{"both \"units.csv\" and \"units.json\""});
}

}  // namespace
}  // namespace tables_test
