#include <tests/support/checks.hpp>
#include <tests/support/files.hpp>
#include <tests/support/mistakes.hpp>

#include <game_tables.hpp>
#include <unit_tables.hpp>

namespace {

game::config::Tables game_tables() {
    return test::ok(game::config::Tables::load(test::source_file("tests/tables/data")));
}

TEST_CASE("generated structs hold each type of column") {
    using game::config::ItemsRow;
    const game::config::Tables tables = game_tables();
    const ItemsRow& gold = *tables.items.find(1);
    CHECK(gold.name == "金币");
    CHECK(gold.kind == ItemsRow::Kind::weapon);
    CHECK(gold.max_stack == 99);
    CHECK(!gold.weight);

    const ItemsRow& sword = *tables.items.find(2);
    CHECK(sword.kind == ItemsRow::Kind::two_handed);
    CHECK(sword.weight == 2.5);
    CHECK(sword.since == uikit::tables::Date{2024, 3, 15});
    CHECK(sword.tags == std::vector<std::string>{"sharp", "heavy"});
    CHECK(tables.items.find(3) == nullptr);
}

TEST_CASE("generated tables follow references both ways") {
    const game::config::Tables tables = game_tables();
    const auto* troll = tables.loot.find(tables.items.find(2)->source);
    CHECK(troll->boss);
    CHECK(troll->items == std::vector<std::int64_t>{1, 2});
    CHECK(tables.loot_by_items(*tables.items.find(1)) ==
          std::vector{tables.loot.find("rat"), troll});
    const game::config::ItemsRow copy = *tables.items.find(1);
    CHECK(test::mistakes_in([&] { CHECK(tables.loot_by_items(copy).empty()); }) ==
          test::Containing{"not a copy"});
}

struct Price {
    std::int64_t gold;

    static uikit::tables::Schema schema() { return {.key = "id"}; }
    static Price from(const uikit::tables::Row& row) { return {row["gold"].integer()}; }
};

TEST_CASE("a reload updates records in place, and keeps one for each key however often it runs") {
    using Prices = uikit::tables::TypedTable<Price>;
    const auto prices_of = [](const char* csv) {
        return Prices(test::ok(uikit::tables::parse_table(csv, "prices.csv", Price::schema())));
    };
    Prices prices;
    prices = prices_of("id,gold\nrope,5\naxe,30\n");
    const Price* rope = prices.find("rope");
    const Price* axe = prices.find("axe");

    prices = prices_of("id,gold\nnail,1\naxe,35\n");
    CHECK(prices.find("axe") == axe);
    CHECK(axe->gold == 35);
    CHECK(prices.row_of(*axe).index() == 1);
    CHECK(prices.begin()->gold == 1);
    CHECK(prices.size() == 2);
    CHECK(prices.find("rope") == nullptr);
    CHECK(rope->gold == 5);
    CHECK(test::mistakes_in([&] { CHECK_FALSE(prices.row_of(*rope)); }) ==
          test::Containing{"a reload removed"});

    prices = prices_of("id,gold\nrope,6\n");
    CHECK(prices.find("rope") == rope);
    Prices other = prices;
    CHECK(other.find("rope")->gold == 6);
    std::swap(prices, other);
    CHECK(other.find("rope") == rope);
}

TEST_CASE("generated code finds its tables and columns by name, and reports those that differ") {
    using game::config::Tables;
    const auto load_with = [](const std::vector<uikit::tables::Schema>& schemas) {
        return Tables::from(
            test::ok(uikit::tables::load_tables(test::source_file("tests/tables/data"), schemas)));
    };
    auto schemas = Tables::schemas();
    std::swap(schemas[0], schemas[1]);
    std::swap(schemas[1].columns[0], schemas[1].columns[3]);
    CHECK(load_with(schemas).items.find(1)->max_stack == 99);

    schemas.pop_back();
    std::swap(schemas[1].columns[2].values[0], schemas[1].columns[2].values[1]);
    const std::string reports = test::mistakes_in([&] {
        const Tables tables = load_with(schemas);
        CHECK(tables.items.size() == 0);
        CHECK(tables.items.find(1) == nullptr);
        CHECK(tables.n1_awkward_table.size() == 0);
        CHECK(tables.loot.size() == 2);
    });
    CHECK(reports == test::Containing{"the column \"kind\" of \"items\" is missing or has other"});
    CHECK(reports == test::Containing{"there is no table \"1 awkward 'table'\""});
}

TEST_CASE("any text in a name, a value or a comment stays text in generated code") {
    const auto row = *game_tables().n1_awkward_table.begin();
    CHECK(row.class_ == 1);
    CHECK(row.errno_ == "\"); abort(); //\\ ?\?/ \n%s \0011");
    CHECK(row.from_2 == 3);
    CHECK(row.a_b == 4);
    CHECK(row.a_b_2 == 5);
    CHECK(static_cast<int>(row.名称) == 2);
    CHECK(row.unnamed == "7");
    using Std = game::config::N1AwkwardTableRow::Std;
    CHECK(row.std == std::vector{Std::n1, Std::null});
}

TEST_CASE("structs are generated from a Luban header alone, and check what they load") {
    using Units = uikit::tables::TypedTable<config::UnitsRow>;
    CHECK(test::ok(Units::load(test::source_file("tests/tables/data/units.csv"))).find(1)->speed ==
          2.5);
    const test::TempFolder folder;
    CHECK(test::refusal(Units::load(folder.write("units.csv", "id,speed\n1,fast\n"))) ==
          test::Containing{"expected a number, found \"fast\""});
}

}  // namespace
