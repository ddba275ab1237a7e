#include <tests/tables/support.hpp>

namespace tables_test {
namespace {

TEST_CASE("JSON rows may be an array, an object keyed by id, or a member of an object") {
    const Schema schema{.key = "id",
                        .columns = {{.name = "id", .type = Type::integer}, {.name = "name"}}};
    for (const char* file : {
             R"([{"id": 2, "name": "b"}, {"id": 1, "name": "a"}])",
             R"({"2": {"name": "b"}, "1": {"id": 1, "name": "a"}})",
             R"({"b": {"id": 2, "name": "b"}, "a": {"id": 1, "name": "a"}})",
             R"({"version": 3, "items": [{"id": 2, "name": "b"}, {"id": 1, "name": "a"}]})",
         }) {
        CHECK(rows_of(file, schema) == "{'id':2,'name':'b'}{'id':1,'name':'a'}");
    }
    CHECK(table_of("[]", schema).empty());
    CHECK(!table_of("[]", schema).find(1));
}

TEST_CASE("of several arrays in a JSON object, the sheet picks one") {
    const std::string file = R"({"items": [{"a": 1}], "units": [{"b": 2}]})";
    CHECK(problems_of(file) ==
          Containing{"arrays under \"items\" and \"units\"; name one as the sheet"});
    CHECK(rows_of(file, {.format = {.sheet = "units"}}) == "{'b':2}");
}

TEST_CASE("untyped JSON is dumped as it came") {
    const std::string rows = R"({"a":18446744073709551615,"b":0.1,"c":{"d":[1,null]},"e":" x "})"
                             ",\n"
                             R"({"a":null,"c":true,"e":""})";
    CHECK(table_of('[' + rows + ']').to_json() == "[\n" + rows + "\n]\n");
}

TEST_CASE("problems in JSON rows are all listed, at their line and column") {
    const Schema schema{.columns = {{.name = "hp", .type = Type::integer, .required = true},
                                    {.name = "tags", .type = Type::text, .list = true}}};
    CHECK(
        problems_of("[{\"hp\": 1.5},\n 7,\n {\"tags\": [\"a\", {}]},\n {\"hp\": true}]", schema) ==
        "t:2:2: [1]: expected a row, which is an object, found 7\n"
        "t:1:9: column \"hp\": expected a whole number, found 1.5\n"
        "t:3:2: column \"hp\": expected a whole number, found nothing\n"
        "t:3:11: column \"tags\": expected text, found an object\n"
        "t:4:9: column \"hp\": expected a whole number, found true");
}

TEST_CASE("a JSON row is refused when its id or a key's spelling disagrees with the others") {
    CHECK(problems_of(R"({"sword": {"price": 1}, "tags": []})") ==
          Containing{"tags: expected a row"});
    CHECK(problems_of(R"({"1": {"id": 2, "level": 1}})") ==
          Containing{"filed under \"1\", but says that it is 2"});
    CHECK(problems_of("[{\"hp\": 1},\n{\"HP\": 2}]", {.columns = {{.name = "hp"}}}) ==
          "t:2:8: the heading \"HP\" repeats \"hp\"");
}

TEST_CASE("a dump loads again under the same schema, and gives the same rows") {
    const Schema schema{
        .key = "id",
        .columns = {{.name = "id", .type = Type::integer, .heading = "编号"},
                    {.name = "name", .type = Type::text},
                    {.name = "rate", .type = Type::number},
                    {.name = "kind", .type = Type::enumeration, .values = {"a", "b"}},
                    {.name = "days", .type = Type::date, .list = true},
                    {.name = "tags", .type = Type::text, .list = true},
                    {.name = "next", .type = Type::reference, .target = "t"}},
        .format = {.sheet = "Items", .decimal = ','}};
    const Table table = table_of(
        "编号;name;rate;kind;days;tags;next\n"
        "9007199254740993;\"a \"\"b\"\"\nc\";0,001;B;2024-01-02 3:04|5.6.2024;x,y|z;2\n2;;;;;;\n",
        schema);
    CHECK(table[0]["tags"][0].text() == "x,y");
    CHECK(table_of(table.to_json(), schema).to_json() == table.to_json());
}

}  // namespace
}  // namespace tables_test
