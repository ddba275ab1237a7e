#include <tests/support/files.hpp>
#include <tests/support/shell.hpp>
#include <tests/tables/support.hpp>

#include <game_tables.hpp>

#include <string>

namespace tables_test {
namespace {

test::Finished run_tool(const test::TempFolder& folder, const std::string& arguments) {
    return test::run_in(folder, test::program("uikit-tables") + arguments);
}

std::string with_game_schema(const std::string& arguments) {
    return arguments + " --schema '" + test::source_file("tests/tables/data/game.schema.json") +
           "'";
}

TEST_CASE("dump prints one JSON array, and takes the format from options") {
    const test::TempFolder folder;
    folder.write("a b.csv", "id|name\n1|caf\xE9\n");
    const test::Finished run =
        run_tool(folder, "dump 'a b.csv' --encoding windows-1252 --delimiter '|'");
    CHECK(run.status == 0);
    CHECK(run.out == "[\n{\"id\":\"1\",\"name\":\"café\"}\n]\n");
    CHECK(run.err.empty());
}

TEST_CASE("options say which rows are data, and generated code keeps them") {
    const test::TempFolder folder;
    folder.write("a.csv", "ore\nabout\ntin\n!gold\nend\n");
    const std::string options = " a.csv --first-data-row 3 --last-data-row 4 --comment-mark '!'";
    CHECK(run_tool(folder, "dump" + options).out == "[\n{\"ore\":\"tin\"}\n]\n");
    CHECK(run_tool(folder, "codegen" + options).out ==
          Containing{".first_data_row = 3, .last_data_row = 4, .comment_mark = \"!\""});
}

TEST_CASE("arguments and messages may be in any script") {
    const test::TempFolder folder;
    folder.write("道具 é😀.csv", "n\n1\n");
    CHECK(run_tool(folder, "dump '道具 é😀.csv' -o 输出/Größe.json").status == 0);
    CHECK(test::read(folder.path("输出/Größe.json")) == "[\n{\"n\":\"1\"}\n]\n");
    CHECK(run_tool(folder, "check 没有.csv").err.starts_with("没有.csv: cannot read the file"));
}

TEST_CASE("check lists every problem of every file, and exits with 1") {
    const test::TempFolder folder;
    std::string many = "n\n";
    for (int i = 0; i < 1500; ++i) many += "x\n";
    folder.write("bad.csv", many);
    folder.write("good.csv", "n\n1\n");
    folder.write("s.json", R"({"columns": {"n": "integer"}})");
    const test::Finished run = run_tool(folder, "check bad.csv good.csv gone.csv --schema s.json");
    CHECK(run.status == 1);
    CHECK(run.out == "good.csv: 1 row, no problems\n");
    CHECK(run.err ==
          Containing{
              "bad.csv:1501:1: cell A1501, column \"n\": expected a whole number, found \"x\"\n"
              "gone.csv: cannot read the file"});
}

TEST_CASE("a file is checked against the other tables of its schema") {
    const test::TempFolder folder;
    CHECK(run_tool(folder, with_game_schema("check")).out == Containing{"loot: 2 rows"});
    folder.write("drops.csv", "id;items\ntroll;3\n");
    const test::Finished run = run_tool(folder, with_game_schema("dump drops.csv"));
    CHECK(run.status == 1);
    CHECK(run.out.empty());
    CHECK(run.err == Containing{"no row of \"items\" has the id \"3\""});
}

TEST_CASE("generated loaders read a folder of dumps") {
    const test::TempFolder folder;
    REQUIRE(run_tool(folder, with_game_schema("dump -o shipped")).status == 0);
    const auto tables = test::ok(game::config::Tables::load(folder.path("shipped")));
    CHECK(tables.loot.find("troll")->items.size() == 2);
    CHECK(tables.items.find(2)->weight == 2.5);
}

TEST_CASE("a table is not dumped under a name that some system's files cannot have") {
    const test::TempFolder folder;
    folder.write("a.csv", "n\n1\n");
    folder.write("s.json", R"({"tables": [{"name": "ok", "file": "a.csv"},
                                          {"name": "why?", "file": "a.csv"}]})");
    CHECK(run_tool(folder, "dump --schema s.json -o out").err ==
          "s.json: the table name \"why?\" cannot name a file\n");
}

TEST_CASE("a template loads once it is filled in, and runs no formula") {
    const test::TempFolder folder;
    folder.write("s.json",
                 R"({"key": "id", "columns": {"id": {"type": "integer", "comment": "=1+1"},
        "tags": {"type": "text", "list": true, "comment": "a, \"b\""}, "hp": {"type": "number", "min": 1}}})");
    const test::Finished run = run_tool(folder, "template --schema s.json");
    CHECK(run.out ==
          "\xEF\xBB\xBF##var,id,tags,hp\r\n##type,long,\"(list#sep=|),string\",double?\r\n"
          "##, =1+1,\"a, \"\"b\"\"\",At least 1.\r\n");
    const std::string filled = run.out + ",7,x|y,\r\n";
    CHECK(rows_of(filled) == "{'id':7,'tags':['x','y'],'hp':null}");
    CHECK(rows_of(filled, test::ok(load_schema(folder.path("s.json")))) == rows_of(filled));
}

TEST_CASE("a template is made from a table alone, in the format that the options give") {
    const test::TempFolder folder;
    folder.write("typed.csv", "##var,id,007\n##type,int,\"(list#sep=;),int\"\n,1,2;3\n");
    CHECK(rows_of(run_tool(folder, "template typed.csv").out + ",4,5;6\n") ==
          "{'id':4,'007':[5,6]}");
    folder.write("plain.csv", "name;*crit;=x\nLamp;1;2\n");
    CHECK(rows_of(run_tool(folder, "template plain.csv --delimiter ';'").out + "Oil;3;4\n") ==
          "{'name':'Oil','*crit':'3','=x':'4'}");
}

TEST_CASE("the tool does not write over a designer's file") {
    const test::TempFolder folder;
    const std::string path = folder.write("a.csv", "n\n1\n");
    folder.write("s.json", R"({"columns": {"n": "integer"}})");
    CHECK(run_tool(folder, "dump a.csv -o ./a.csv").status == 1);
    CHECK(run_tool(folder, "template s.json -o a.csv").status == 1);
    CHECK(test::read(path) == "n\n1\n");
}

TEST_CASE("bad usage exits with 2, and --help and --version with 0") {
    const test::TempFolder folder;
    for (const char* arguments :
         {"", "dump", "frob a", "dump a b", "dump a --decimal x", "codegen a --namespace 'a{'"}) {
        CAPTURE(arguments);
        const test::Finished run = run_tool(folder, arguments);
        CHECK(run.status == 2);
        CHECK(!run.err.empty());
    }
    CHECK(run_tool(folder, "--help").out == Containing{"codegen"});
    const test::Finished version = run_tool(folder, "--version");
    CHECK(version.status == 0);
    CHECK(version.out.starts_with("uikit-tables "));
}

}  // namespace
}  // namespace tables_test
