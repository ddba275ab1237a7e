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
          Containing{"rows under \"items\" and \"units\"; name one as the sheet"});
    CHECK(rows_of(file, {.format = {.sheet = "units"}}) == "{'b':2}");
}

Schema numbered() {
    return {.key = "id",
            .columns = {{.name = "id", .type = Type::integer}, {.name = "price"}},
            .other_columns = OtherColumns::refuse};
}

TEST_CASE("a null in place of a row is no row, as in RPG Maker's files") {
    for (const char* file : {
             "[\nnull,\n{\"id\": 1, \"price\": 4},\nnull,\n{\"id\": 3, \"price\": 6},\nnull\n]",
             R"({"meta": {"v": 2}, "data": [null, {"id": 1, "price": 4}, {"id": 3, "price": 6}]})",
             R"({"1": {"price": 4}, "2": null, "3": {"price": 6}})",
         }) {
        CHECK(rows_of(file, numbered()) == "{'id':1,'price':4}{'id':3,'price':6}");
    }
    CHECK(table_of("[null]", numbered()).empty());
    CHECK(problems_of(R"([null, "", {"id": 1}])") == Containing{"[1]: expected a row"});
}

TEST_CASE("rows keyed by name keep their own ids, and the names too") {
    const std::string file = R"({"lamp": {"id": 7, "price": 4}, "oil": {"ID": 8}})";
    CHECK(rows_of(R"({"lamp": {"id": 7}, "oil": {"id": 8, "n": "oil"}})") ==
          "{'row_key':'lamp','id':7}{'row_key':'oil','id':8,'n':'oil'}");
    CHECK(rows_of(R"({"lamp": {"id": 7, "price": 4}})", numbered()) == "{'id':7,'price':4}");
    CHECK(rows_of(R"({"Oil Lamp": {"id": "lamp"}})", {.key = "id"}) ==
          "{'row_key':'Oil Lamp','id':'lamp'}");
    CHECK(rows_of(file, {.columns = {{.name = "code", .heading = "row_key"}}}) ==
          "{'code':'lamp'}{'code':'oil'}");
}

TEST_CASE("keys that are ids in one row and names in another are refused") {
    CHECK(problems_of(R"({"lamp": {"id": "lamp"}, "oil": {"id": "lamp2"}})") ==
          Containing{R"(under "oil", but says that it is "lamp2", while the key "lamp" is its)"});
    CHECK(problems_of(R"({"lamp": {"id": 7}, "oil": {"price": 1}})") ==
          Containing{"while the key \"oil\" is its row's id"});
}

TEST_CASE("the Name that starts each row of an Unreal export is its key") {
    const Schema schema{.key = "id",
                        .columns = {{.name = "id", .aliases = {"code"}}, {.name = "price"}},
                        .other_columns = OtherColumns::refuse};
    const std::string file = R"([{"Name": "lamp", "Price": 4}, {"Name": "oil", "Price": 1}])";
    CHECK(rows_of(file, schema) == "{'id':'lamp','price':4}{'id':'oil','price':1}");
    CHECK(rows_of(file) == "{'Name':'lamp','Price':4}{'Name':'oil','Price':1}");
    CHECK(problems_of(R"([{"Price": 4, "Name": "lamp"}])", schema) == Containing{"is missing"});

    Schema lenient = schema;
    lenient.other_columns = OtherColumns::ignore;
    CHECK(rows_of(R"([{"Name": "lamp", "Code": "L"}])", lenient) == "{'id':'L'}");
    CHECK(problems_of(R"([{"Name": "lamp"}, {"Name": "oil", "Code": "O"}])", lenient) ==
          Containing{"found nothing"});
}

TEST_CASE("an object that holds the rows is never taken for a row") {
    const std::string wrapped = R"({"version": 2, "goods": {"lamp": {"hp": 1}, "oil": {"hp": 2}}})";
    const std::string rows = "{'id':'lamp','hp':1}{'id':'oil','hp':2}";
    CHECK(problems_of(wrapped) == Containing{"rows under \"goods\"; name one as the sheet"});
    CHECK(rows_of(wrapped, {.format = {.sheet = "goods"}}) == rows);
    CHECK(rows_of(wrapped, {.name = "Goods"}) == rows);
    CHECK(problems_of(R"({"swords": {"a": {"hp": 1}}, "hats": {"b": {"hp": 2}}})") ==
          Containing{R"(rows under "swords" and "hats")"});

    const std::string deep = R"({"data": {"goods": [{"a": 1}], "foes": [{"b": 2}]}})";
    CHECK(problems_of(deep, {.format = {.sheet = "data"}}) ==
          Containing{R"(rows under "data.goods" and "data.foes")"});
    CHECK(rows_of(deep, {.format = {.sheet = "data.foes"}}) == "{'b':2}");
}

TEST_CASE("rows that hold only objects are told by the columns that they share") {
    CHECK(table_of(R"({"lamp": {"stats": {"hp": 1}}, "oil": {"stats": {}}})").size() == 2);
    CHECK(rows_of(R"({"lamp": {"stats": {"hp": 1}}})", {.columns = {{.name = "stats"}}}) ==
          "{'stats':{'hp':1}}");
}

TEST_CASE("JSON that is laid out column by column is refused") {
    CHECK(problems_of(R"({"id": {"0": 7, "1": 8}, "hp": {"0": 1, "1": 2}})") ==
          Containing{"id: this object holds a column, not a row"});
    CHECK(problems_of(R"({"price": {"7": 1, "8": 2}})", numbered()) == Containing{"a column, not"});
    CHECK(table_of(R"({"en": {"yes": "Yes"}, "id": {"yes": "Ya"}})").size() == 2);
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
