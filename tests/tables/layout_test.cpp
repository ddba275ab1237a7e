#include <tests/tables/support.hpp>
#include <uikit/inventory/item_tables.hpp>

#include <string>

namespace tables_test {
namespace {

const std::string two_ores = "{'id':'4','ore':'tin','mass':'7'}{'id':'5','ore':'iron','mass':'8'}";
const std::string ore_rows = "4,tin,7\n5,iron,8\n";

std::string item_keys(std::string file) {
    std::string keys;
    for (const Row row : table_of(std::move(file), uikit::item_schema()))
        keys += row["id"].to_string() + ' ';
    return keys;
}

TEST_CASE("rows of types and comments around the header are not data") {
    for (const std::string top : {
             "id,ore,mass\nint,string,float\n",
             "id,ore,mass\nint,string,float\n编号,矿石,质量\n",
             "id,ore,mass\n编号,矿石,质量\nuint32,OreKind,double\n",
             "编号,矿石,质量\nid,ore,mass\nINT,STRING,FLOAT\n",
             "编号,矿石,质量\nint,string,int\nid,ore,mass\n",
             "int,string,int\nid,ore,mass\n",
             "id,ore,mass\nThe key,What is mined,In grams\nlong,string,long\n",
             "id,ore,mass\nint32,string,int32\nMakeIndex:true,,\nKey,Ore,Grams\n",
             "Ores,,\n\nid,ore,mass\nint,string,int?\nboth,client,server\n",
         }) {
        CAPTURE(top);
        CHECK(rows_of(top + ore_rows) == two_ores);
        CHECK(item_keys(top + ore_rows) == "4 5 ");
    }
    CHECK(table_of("id,ore\nint,string\n编号,矿石\n").empty());
    CHECK(table_of("int,float\nlow,high\n", {.format = {.header_row = 1}}).size() == 1);
}

TEST_CASE("GameFramework's header, which starts each row with #, is read") {
    const std::string file =
        "#\tOres\t\t\t\n#\tid\t\tore\tmass\n#\tint\t\tstring\tint\n#\t编号\t备注\t矿石\t质量\n"
        "\t4\t\ttin\t7\n#\t9\tsoon\tgold\t19\n\t5\t\tiron\t8\n";
    CHECK(rows_of(file) == two_ores);
    CHECK(rows_of(file, {.format = {.comment_mark = "#"}}) == two_ores);
    CHECK(item_keys(file) == "4 5 ");
    CHECK(rows_of("#,Words\n#,id,text\n#,string,string\n#,键,文本\n,hi,Hello\n") ==
          "{'id':'hi','text':'Hello'}");
}

TEST_CASE("ET's header in C3 is read, without the columns and rows that it marks with #") {
    const std::string file =
        "cs,,,,,\n,,,,#,\n,,id,矿石,备注,质量\n,,id,ore,ore,mass\n,,int,string,string,int\n"
        ",,4,tin,soft,7\n,#,9,gold,,19\n,,5,iron,,8\n";
    CHECK(rows_of(file) == two_ores);
    CHECK(item_keys(file) == "4 5 ");
}

TEST_CASE(
    "a row under the header that may or may not be data is refused, and the setting settles it") {
    for (const std::string top :
         {"id,ore,mass\n编号,矿石,质量\n", "id,ore,mass\nKey,Ore,Grams\n"}) {
        CHECK(problems_of(top + ore_rows) ==
              "t:2: row 2 has words where the rows below have values, so it may not be data; set "
              "\"first_data_row\" to the row where the data starts");
        CHECK(rows_of(top + ore_rows, {.format = {.first_data_row = 3}}) == two_ores);
        CHECK(table_of(top + ore_rows, {.format = {.first_data_row = 2}}).size() == 3);
    }
    CHECK(problems_of("key,en\nstring,string\nhi,Hello\n") == Containing{"row 2 looks like types"});
    CHECK(problems_of("ore,mass\nstring,int\ntin,unknown\niron,8\n") ==
          Containing{"row 3 has words"});
    CHECK(problems_of("ore,a,b\nstring,int,int\ntin,n/a,n/a\niron,8,9\n") ==
          Containing{"row 3 has words"});
    CHECK(problems_of("id,mass\nint32,int32\nMakeIndex:true,Default: 5\n4,\n5,8\n") ==
          Containing{"row 3 gives tabtoy's defaults"});
    CHECK(problems_of("a\n1\n", {.format = {.first_data_row = 1}}) ==
          Containing{"not above \"first_data_row\""});
}

TEST_CASE("data that only resembles types or comments is kept") {
    for (const char* file : {
             "field,type\nhp,int\nspeed,float\n",
             "id,name,reach\nbow,Bow,long\naxe,Axe,1\n",
             "id,name,stack\nstring,String,64\nstick,Stick,64\n",
             "stat\nint\nluck\n",
             "int,bool\nlow,no\nhigh,yes\n",
             "setting,value\ntitle,My game\nlives,3\n",
             "id,name,price\ngold,Gold,\n1001,Sword,5\n",
             "colour,name\n#ff0000,red\n#00ff00,green\n",
             "#,name\n1,Rat\n2,Bat\n",
         }) {
        CAPTURE(file);
        CHECK(table_of(file).size() == 2);
    }
    const std::string fields = "field,type,stored\nhp,int,integer\nname,string,text\n";
    CHECK(problems_of(fields) == Containing{"row 2 looks like types"});
    CHECK(table_of(fields, {.format = {.first_data_row = 2}}).size() == 2);
}

TEST_CASE("commented-out rows are skipped where nothing else starts with the mark") {
    CHECK(
        rows_of("# Ores\n#\nid,ore,mass\n# light\n4,tin,7\n#9,gold,19\n//3,lead,11\n5,iron,8\n") ==
        two_ores);
    CHECK(rows_of("ore,mass\n# light\ntin,7\n") == "{'ore':'tin','mass':'7'}");

    const std::string file = "ore,mass\ntin,7\n#gold,19\n";
    CHECK(problems_of(file) ==
          "t:3: row 3 starts with \"#gold\", so it may be commented out; set "
          "\"comment_mark\" to \"#\" if it is, or to \"\" if it is data");
    CHECK(table_of(file, {.format = {.comment_mark = "#"}}).size() == 1);
    CHECK(table_of(file, {.format = {.comment_mark = ""}}).size() == 2);
    CHECK(problems_of("tile,means\n.,floor\n#,wall\n") == Containing{"comment_mark"});
    CHECK(rows_of("-- a, b, c\nore,tint\n-- gold,x\n,--\n", {.format = {.comment_mark = "--"}}) ==
          "{'ore':'','tint':'--'}");
}

TEST_CASE("a section's title, a footnote and a row of units are not taken for data") {
    CHECK(problems_of("id,ore,mass\nMetals\n" + ore_rows) ==
          Containing{"row 2 has only \"Metals\", so it may be a note"});
    const std::string file = "ore,mass\ntin,7\niron,8\n\nLast changed on Monday\n";
    CHECK(problems_of(file) == Containing{"row 5 has only"});
    CHECK(table_of(file, {.format = {.last_data_row = 3}}).size() == 2);
    CHECK(table_of(file, {.format = {.comment_mark = ""}}).size() == 3);
    CHECK(table_of("ore,mass\ntin,7\niron,8\n\nair,\n").size() == 3);
    CHECK(problems_of("id,ore,mass\n,,kg\n" + ore_rows) == Containing{"first_data_row"});
}

TEST_CASE("a failed formula in the first column is no comment") {
    const Schema schema{.columns = {{.name = "id", .type = Type::integer}},
                        .format = {.comment_mark = "#"}};
    CHECK(problems_of("id,ore\n4,tin\n#REF!,iron\n", schema) == Containing{"the error #REF!"});
}

TEST_CASE(
    "a last row that is named a total and adds up is skipped, and a doubtful one is refused") {
    const std::string top = "ore,mass,cost\ntin,7,1.5\niron,8,2\n";
    for (const char* totals : {"Total,15,3.5\n", "合计：,,3.5\n", "SUMME,15,\n"})
        CHECK(table_of(top + totals).size() == 2);
    for (const char* doubtful :
         {"Total,15,9\n", ",15,3.5\n", "Ore total,15,3.5\n", "Subtotal,15,3.5\nlead,11,1\n"}) {
        CAPTURE(doubtful);
        CHECK(problems_of(top + doubtful) ==
              "t:4: row 4 looks like totals; remove it, or set \"last_data_row\" to the row where "
              "the data ends");
        CHECK(table_of(top + doubtful, {.format = {.last_data_row = 3}}).size() == 2);
        CHECK(table_of(top + doubtful, {.format = {.last_data_row = 4}}).size() == 3);
    }
    CHECK(table_of(top + "bronze,15,3.5\n").size() == 3);
    CHECK(table_of(top + "Total War,1,1\n").size() == 3);
    CHECK(table_of("name,id\nAdd,1\nSub,2\nSum,3\n").size() == 3);
    CHECK(table_of("key,en\nbuy,Buy\nsell,Sell\ntotal,Total\n").size() == 3);
}

TEST_CASE("the header, repeated where two exports were joined, is not data") {
    CHECK(rows_of("id,ore,mass\n4,tin,7\nid,ore,mass\n5,iron,8\n") == two_ores);
}

TEST_CASE("a row of data that holds a column's name is not taken for the header") {
    for (const char* file : {"Thing,Slot,Worth\nAxe,hand,2\nKey,pocket,5\nHat,head,3\n",
                             "Thing,Slot\nAxe,hand\nKey,pocket\nHat,head\n",
                             "Thing,Slot,Worth\nKey,pocket,free\nHat,head,3\n"}) {
        CHECK(problems_of(file, uikit::item_schema()) ==
              Containing{"t:1: found no column named \"id\""});
    }
}

TEST_CASE("with no schema, a first row that may be a title or data is refused") {
    CHECK(problems_of(ore_rows) ==
          "t:1: row 1 has values where the rows below do, so it may be data; set "
          "\"header_row\" to the row that names the columns");
    CHECK(problems_of("Words,,\nkey,en,de\nhi,Hello,Hallo\n") == Containing{"may be a title"});
    CHECK(problems_of("Levels,,\nstat,1,2\nhp,10,20\n") == Containing{"may be a title"});
    CHECK(rows_of("stat,1,2\nhp,10,20\n", {.format = {.header_row = 1}}) ==
          "{'stat':'hp','1':'10','2':'20'}");
}

TEST_CASE("Unreal's --- heads the key, unless the table has its own") {
    CHECK(item_keys("---,DisplayName\ntin,\"Tin\"\n") == "tin ");
    CHECK(item_keys("---,Id\nRow_0,4\n") == "4 ");
    CHECK(rows_of("---,Mass\ntin,7\n") == "{'---':'tin','Mass':'7'}");
}

TEST_CASE("a repeated heading is refused only if the schema reads it") {
    const std::string file = "id,memo,ore,memo\n4,a,tin,b\n";
    CHECK(rows_of(file, {.columns = {{.name = "ore"}}}) == "{'ore':'tin'}");
    CHECK(item_keys(file) == "4 ");
    CHECK(rows_of(file) == "{'id':'4','memo_B':'a','ore':'tin','memo_D':'b'}");
    const Containing repeat{"cell D1: the heading \"memo\" repeats \"memo\" in column B"};
    CHECK(problems_of(file, {.columns = {{.name = "memo"}}}) == repeat);
    CHECK(problems_of(file, {.key = "memo"}) == repeat);
    CHECK(problems_of("a,a,a_B\n1,2,3\n") == Containing{"repeats"});
}

TEST_CASE("a schema file names the rows of data and the comment mark") {
    const Schema schema = test::ok(
        parse_schema(R"({"first_data_row": 3, "last_data_row": 5, "comment_mark": ";"})", "s"));
    CHECK(rows_of("id,ore,mass\na,b,c\n4,tin,7\n;9,gold,19\n5,iron,8\nThe end\n", schema) ==
          two_ores);
    CHECK(test::refusal(parse_schema(R"({"first_data_row": 3, "last_data_row": 2})", "s")) ==
          Containing{"is above"});
}

}  // namespace
}  // namespace tables_test
