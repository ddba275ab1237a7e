#include <tests/support/files.hpp>
#include <tests/tables/support.hpp>

namespace tables_test {
namespace {

uikit::Result<Schema> schema_from(std::string_view json, const Schema& base = {}) {
    const test::TempFolder folder;
    return load_schema(folder.write("items.schema.json", json), base);
}

TEST_CASE("a schema file sets types, rules and the format") {
    const Schema schema = test::ok(schema_from(R"({
        "version": 1, "key": "id", "delimiter": "|", "decimal": ",", "date_order": "month_first",
        "columns": {
            "id": "integer",  // the short form
            "rate": {"type": "number", "min": 0.5, "aliases": ["倍率"]},
            "kind": {"type": "enum", "values": ["a", "b"], "default": "b"},
            "tags": {"type": "integer", "list": true, "default": [1, 2]},
            "day": {"type": "date", "required": true}
        }})"));
    CHECK(schema.name == "items");
    CHECK(rows_of("id|倍率|day\n1|1,250|1/2/2024\n", schema) ==
          "{'id':1,'rate':1.25,'kind':'b','tags':[1,2],'day':'2024-01-02'}");
    CHECK(problems_of("id|倍率|day\n1|0,4|1/2/2024\n", schema) == Containing{"at least 0.5"});
}

TEST_CASE("a schema file overlays a base, whose columns it may call by any of their names") {
    const Schema base{.key = "id",
                      .columns = {{.name = "id", .type = Type::text},
                                  {.name = "limit",
                                   .type = Type::integer,
                                   .default_value = 99,
                                   .aliases = {"max_stack"}}}};
    const Schema schema =
        test::ok(schema_from(R"({"columns": [{"name": "maxStack", "heading": "pile"}]})", base));
    CHECK(rows_of("id,pile\na,5\nb,\n", schema) == "{'id':'a','limit':5}{'id':'b','limit':99}");
}

TEST_CASE("a schema is read from bytes as from a file") {
    const std::string with_mark =
        "\xEF\xBB\xBF"
        R"({"columns": {"id": "integer"}})";
    const Schema schema = test::ok(parse_schema(with_mark, "pack/items.json", {.key = "id"}));
    CHECK(schema.name == "items");
    CHECK(schema.key == "id");
    CHECK(rows_of("id\n7\n", schema) == "{'id':7}");

    const std::string two = R"({"tables": [{"name": "a"}, {"name": "b"}]})";
    CHECK(test::ok(parse_schemas(two, "all.json")).at(1).name == "b");
    CHECK(test::refusal(parse_schema(two, "all.json")) == Containing{"one table, found 2"});
    CHECK(test::refusal(parse_schemas("{", "all.json")) == Containing{"all.json:1:"});
}

TEST_CASE("mistakes in a schema file are listed at their places") {
    const std::string message = test::refusal(schema_from(
        "{\"shet\": 1,\n\"columns\": {\"a\": \"intger\",\n\"b\": {\"required\": \"yes\"}}}"));
    CHECK(message == Containing{":1:2: shet: unknown key \"shet\"; did you mean \"sheet\"?"});
    CHECK(message == Containing{"found \"intger\"; did you mean \"integer\"?"});
    CHECK(message == Containing{":3:19: columns.b.required: expected true or false"});
    CHECK(test::refusal(
              schema_from(R"({"columns": {"a": {"type": "integer", "min": 1, "default": 0}}})")) ==
          Containing{":1:19: columns.a: the default: expected a whole number of at least 1"});
    CHECK(test::refusal(schema_from(R"({"columns": {"limit": "pile"}})")) ==
          Containing{R"(write {"heading": "pile"})"});
    CHECK(schema_from(R"({"version": 99, "new": 1})").error().code() ==
          uikit::ErrorCode::newer_version);
    CHECK(test::refusal(schema_from(R"({"tables": [{"name": "a"}, {"name": "b"}]})")) ==
          Containing{"one table, found 2"});
}

TEST_CASE("a schema that contradicts itself is refused before any file is read") {
    const auto fault = [](Column column) {
        column.name = "a";
        return problems_of("a\n1\n", {.columns = {column}});
    };
    CHECK(fault({.type = Type::integer, .min = 2, .max = 1}) ==
          "the schema, column \"a\": min is above max");
    CHECK(fault({.type = Type::text, .min = 1}) == Containing{"only integers, numbers and dates"});
    CHECK(fault({.type = Type::enumeration}) == Containing{"needs its \"values\""});
    CHECK(fault({.type = Type::reference}) == Containing{"needs a \"target\""});
    CHECK(fault({.required = true, .default_value = 1}) == Containing{"cannot have a default"});
    CHECK(problems_of("a\n1\n", {.key = "b", .columns = {{.name = "a"}}}) ==
          Containing{"the key \"b\" is not one"});
    CHECK(problems_of("a\n1\n", {.columns = {{.name = "a"}, {.name = "a"}}}) ==
          Containing{"two columns"});
}

}  // namespace
}  // namespace tables_test
