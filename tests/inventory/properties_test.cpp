#include <uikit/inventory/properties.hpp>

#include <tests/support/allocations.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/mistakes.hpp>
#include <uikit/core/random.hpp>
#include <uikit/inventory/item_tables.hpp>

#include <array>
#include <string>

namespace properties_test {
namespace {

using test::Containing;
using test::mistakes_in;
using uikit::Properties;
using uikit::tables::Type;

uikit::Result<uikit::tables::Table> items_in(std::string file,
                                             const uikit::tables::Schema& schema) {
    return uikit::tables::parse_table(std::move(file), "items", schema);
}

Properties torch_in(std::string file, const uikit::tables::Schema& schema = uikit::item_schema()) {
    const auto catalog = test::ok(uikit::to_catalog(test::ok(items_in(std::move(file), schema))));
    return catalog[catalog.find("torch")].properties;
}

TEST_CASE("properties set in code read as numbers, flags and text") {
    Properties values{{"attack", 12},    {"heal", "30"},   {"speed", "1.5"},
                      {"bound", "TRUE"}, {"maker", "Ada"}, {"luck", 2.0}};
    CHECK(values.integer("attack") == 12);
    CHECK(values.number("attack") == 12);
    CHECK(values.integer("heal") == 30);
    CHECK(values.integer("luck") == 2);
    CHECK(values.number("speed") == 1.5);
    CHECK(values.boolean("bound"));
    CHECK(values.boolean("absent", true));
    CHECK(values.text("maker") == "Ada");
    CHECK(values.set("attack", 13).set("aim", true).text("attack") == "13");
    CHECK(mistakes_in([&] { CHECK(values.integer("maker", -1) == -1); }) ==
          Containing{
              R"(property "maker": Properties::integer: expected a whole number, found "Ada")"});
}

TEST_CASE("an item's own columns read as people type them") {
    const Properties torch =
        torch_in("id;price;Burn Time;crit;lit;reach;code\ntorch;1 200;1 500;15%;yes;1,5;007\n");
    CHECK(torch.integer("burn_time") == 1500);
    CHECK(torch.number("crit") == 0.15);
    CHECK(torch.boolean("lit"));
    CHECK(torch.number("reach") == 1.5);
    CHECK(torch.integer("code") == 7);
    CHECK(torch.text("code") == "007");
    CHECK(torch == Properties{{"Burn Time", "1 500"},
                              {"crit", "15%"},
                              {"lit", "yes"},
                              {"reach", "1,5"},
                              {"code", "007"}});
}

TEST_CASE("the schema, the typed columns or the column's other cells settle its decimal mark") {
    CHECK(torch_in("id;weight;hp\ntorch;0,5;1.500\n").integer("hp") == 1500);
    CHECK(torch_in("id;hp\ntorch;1,500\nrope;2,5\n").number("hp") == 1.5);
    CHECK(torch_in("id,hp\ntorch,\"1,500\"\nrope,2.5\n").number("hp") == 1500);
    uikit::tables::Schema schema = uikit::item_schema();
    schema.format.decimal = ',';
    CHECK(torch_in("id,hp\ntorch,1.500\n", schema).number("hp") == 1500);
    CHECK(torch_in(R"([{"id": "torch", "hp": 1.5}])", schema).number("hp") == 1.5);
    // A list of drops says nothing about decimals.
    const Properties unsure = torch_in("id,drops,hp\ntorch,\"1,2\",\"1,500\"\n");
    CHECK(mistakes_in([&] { CHECK(unsure.number("hp", -1) == -1); }) ==
          Containing{"\"1,500\" is ambiguous: it may be 1500 or 1.5"});
}

TEST_CASE("a cell that cannot be what the game asks for is reported with its item and column") {
    const Properties torch = torch_in("id,damage,lit,spare\ntorch,n/a,2,\n");
    CHECK(mistakes_in([&] { CHECK(torch.integer("Damage", 3) == 3); }) ==
          Containing{R"(items: item "torch", column "damage": Properties::integer: )"
                     R"(expected a whole number, found "n/a")"});
    CHECK(mistakes_in([&] { CHECK(torch.number("damage") == 0); }) == Containing{"a number"});
    CHECK(mistakes_in([&] { CHECK(!torch.boolean("lit")); }) == Containing{"true or false"});
    CHECK(torch.integer("spare", 4) == 4);
}

TEST_CASE("a spreadsheet's error in an untyped column is not handed out as text") {
    const std::string file = "id,slot,tint\ntorch,#REF!,#ff8800\n";
    Properties torch = torch_in(file);
    CHECK(mistakes_in([&] { CHECK(torch.text("slot", "none") == "none"); }) ==
          Containing{R"(column "slot": Properties::text: expected text, found "#REF!")"});
    CHECK(torch.text("tint") == "#ff8800");
    CHECK(torch.set("slot", "hand").text("slot") == "hand");
    CHECK(mistakes_in([&] { CHECK(test::ok(items_in(file, {}))[0]["slot"].text().empty()); }) ==
          Containing{"#REF!"});
}

TEST_CASE("stored numbers and flags read as the type that is asked for") {
    const Properties torch = torch_in(R"([{"id": "torch", "slot": 3, "lit": 1, "gap": " "}])");
    CHECK(torch.text("slot") == "3");
    CHECK(torch.boolean("lit"));
    CHECK(torch.integer("gap", 4) == 4);
}

TEST_CASE("an empty cell is not answered from a column with a similar name") {
    CHECK(torch_in("id,drop_1_1,drop_11\ntorch,,5\n").integer("drop_1_1") == 0);
}

TEST_CASE("reading a property allocates nothing") {
    const Properties torch = torch_in("id,Seconds Until It Burns Out,crit\ntorch,1 500,15%\n");
    const test::Allocations allocations;
    const double sum = torch.number("seconds_until_it_burns_out") * torch.number("crit") +
                       torch.number("a_column_that_is_not_there");
    CHECK(allocations.count() == 0);
    CHECK(sum == doctest::Approx(225));
}

TEST_CASE("an own column and an untyped cell give what a typed column gives, or are reported") {
    constexpr std::array cells{"7",     "-0",      "1 500",     "1,500", "1.500", "1,5",
                               "2.5",   "1.234,5", "1,234.5",   "15%",   "200%",  "1e3",
                               "1'000", "１２",    "yes",       "FALSE", "否",    "1.0",
                               "n/a",   "12 kg",   "9.0072E+15"};
    uikit::Random random(18);
    const auto cell = [&] { return '"' + std::string(cells[random.below(cells.size())]) + '"'; };
    int agreed = 0;
    for (int round = 0; round < 400; ++round) {
        const std::string mark = random.below(2) == 0 ? "," : ";";
        const std::string weight = std::array{"1", "0.5", "\"0,5\""}[random.below(3)];
        std::string file = mark == "," ? "id,weight,own\n" : "id;weight;own\n";
        for (const char* id : {"torch", "rope"})
            file.append(id).append(mark).append(weight).append(mark).append(cell()) += '\n';
        const Type type = std::array{Type::integer, Type::number, Type::boolean}[random.below(3)];
        CAPTURE(file);
        CAPTURE(static_cast<int>(type));

        const auto read = [&](const auto& from, auto... name) -> double {
            if (type == Type::integer) return static_cast<double>(from.integer(name...));
            return type == Type::number ? from.number(name...) : from.boolean(name...) ? 1 : 0;
        };
        const auto untyped = test::ok(items_in(file, uikit::item_schema()));
        const auto catalog = test::ok(uikit::to_catalog(untyped));
        uikit::tables::Schema schema = uikit::item_schema();
        schema.columns.push_back({.name = "own", .type = type});
        const auto typed = items_in(file, schema);
        for (const auto& row : untyped) {
            const Properties& own = catalog[catalog.items()[row.index()]].properties;
            if (typed) {
                const double wanted = read((*typed)[row.index()]["own"]);
                CHECK(read(own, "own") == wanted);
                CHECK(read(row["own"]) == wanted);
                ++agreed;
            } else {
                const bool refused =
                    typed.error().message() == Containing{row["own"].place().within};
                CHECK(mistakes_in([&] { read(own, "own"); }).empty() != refused);
                CHECK(mistakes_in([&] { read(row["own"]); }).empty() != refused);
            }
        }
    }
    CHECK(agreed > 100);
}

}  // namespace
}  // namespace properties_test
