#include <tests/tables/support.hpp>

#include <initializer_list>
#include <string>
#include <utility>

namespace tables_test {
namespace {

// A sheet with an id and one more column, and a row for each cell.
std::string luban_sheet(const std::string& heading, const std::string& type,
                        std::initializer_list<std::string_view> cells) {
    std::string file = "##var,id,\"" + heading + "\"\n##type,int,\"" + type + "\"\n";
    int id = 0;
    for (const std::string_view cell : cells)
        file.append(',' + std::to_string(++id)).append(",\"").append(cell).append("\"\n");
    return file;
}

// The column's values as JSON, or else the first problem's cause.
std::string luban_values(const std::string& heading, const std::string& type,
                         std::initializer_list<std::string_view> cells, const Schema& schema = {}) {
    const uikit::Result<Table> table = parse_table(luban_sheet(heading, type, cells), "t", schema);
    if (!table) return table.error().problems().front().cause;
    std::string values;
    for (const Row row : *table) {
        const std::string json = row.to_json();
        const std::size_t start = json.find("\"v\":") + 4;
        values += (values.empty() ? "" : " ") + json.substr(start, json.size() - start - 1);
    }
    return values;
}

Schema v_is(Column column) {
    column.name = "v";
    return {.columns = {column}};
}

TEST_CASE("a Luban header gives names, types and comments without a schema") {
    const Table table = table_of(
        "##var,id,name,#note,,hp,rate,on,until\n"
        "##type,int,string&group=c,,,long?,float&comment=每秒,bool,datetime?\n"
        "##group,,c\n"
        "##,编号,名字\n"
        ",1,金币,x,y,null,0.5,yes,2024-01-02 03:04:05\n"
        "##,2,left out\n"
        ",,,only a note\n"
        "test,3\n");
    CHECK(shown(table) ==
          "{'id':1,'name':'金币','hp':null,'rate':0.5,'on':true,'until':'2024-01-02T03:04:05'}"
          "{'id':3,'name':'','hp':null,'rate':0,'on':false,'until':null}");
    CHECK(table.schema().columns[1].comment == "名字");
    CHECK(table.schema().columns[3].comment == "每秒");
    CHECK(table.find(3) == table[1]);
}

TEST_CASE("Luban's header rows may come in any order, and old sheets start with a bare ##") {
    CHECK(rows_of("##type,int\n##var,hp\n,1\n") == "{'hp':1}");
    CHECK(rows_of("##comment,Health\n##+,hp\n,1\n") == "{'hp':'1'}");
    CHECK(rows_of("##,hp,drops#sep=|,owner\n##,comment\n,1,2|3,null\n") ==
          "{'hp':'1','drops':['2','3'],'owner':null}");
    CHECK(table_of("##var,a\n##,first\n##comment,chosen\n").schema().columns[0].comment ==
          "chosen");
}

TEST_CASE("a Luban heading's default fills its empty cells, also under a schema") {
    CHECK(luban_values("v#default=20", "int", {"", "3"}) == "20 3");
    CHECK(luban_values("v#default=a\\#b", "string", {""}) == "\"a#b\"");
    CHECK(luban_values("v#default=y", "bool?", {"", "null"}) == "true null");
    CHECK(luban_values("v#default=1|2", "(list#sep=|),int", {""}) == "[1,2]");
    CHECK(luban_values("v#default=20", "int", {""},
                       v_is({.type = Type::integer, .default_value = 1})) == "20");
    CHECK(luban_values("v#default=many", "int", {"1"}) ==
          Containing{"the default: expected a whole number"});
}

TEST_CASE("an empty Luban cell is zero, unless it is nullable, required or first") {
    CHECK(luban_values("v", "int#range=[0,5]", {""}) == "0");
    CHECK(luban_values("v", "int#range=[1,5]", {""}) ==
          Containing{"how Luban reads an empty cell"});
    CHECK(luban_values("v", "int", {""}, v_is({.type = Type::integer})) == "0");
    CHECK(luban_values("v", "int", {""}, v_is({.type = Type::integer, .default_value = 7})) == "7");
    CHECK(luban_values("v", "datetime", {""}) == Containing{"an empty cell"});
    for (const char* heading : {"!v", "v#non_empty=1"}) {
        CHECK(luban_values(heading, "string", {""}) == Containing{"an empty cell"});
        CHECK(luban_values(heading, "int", {""}, v_is({.type = Type::integer})) ==
              Containing{"an empty cell"});
    }
    CHECK(problems_of("##var,level,cost\n##type,int,int\n,,5\n") ==
          Containing{"in the first column"});
    CHECK(luban_values("v", "int!", {"0"}) == Containing{"rules out 0"});
    CHECK(luban_values("v", "string!", {"0", ""}) == Containing{"rules out 0"});
    CHECK(luban_values("v", "int?!", {"", "2"}) == "null 2");
}

TEST_CASE("Luban's null, empty quotes and escapes are read") {
    CHECK(luban_values("v", "string?", {"null", "", R"("""")", "NULL"}) ==
          R"(null null "" "NULL")");
    CHECK(luban_values("v#default=x", "string", {R"("""")"}) == R"("")");
    CHECK(luban_values("v", "string?", {"null"}, v_is({.type = Type::text})) == "null");
    for (const char* type : {"string", "int", "(list#sep=|),string"})
        CHECK(luban_values("v", type, {"null"}) == Containing{"cannot hold"});
    CHECK(rows_of("##,v\n, \u3000从前 \n") == "{'v':'\u3000从前'}");
    CHECK(luban_values("v", "string", {R"(a\tb)"}) == R"("a\\tb")");
    CHECK(luban_values("v", "string#escape=1", {R"(a\tb\\\x41\u91d1\.)"}) == R"("a\tb\\A金.")");
    for (const char* bad : {R"(\q)", R"(a\)", R"(\u12)", R"(\ud83d)"})
        CHECK(luban_values("v", "string#escape=1", {bad}) == Containing{"an escape other than"});
}

TEST_CASE("Luban's ranges may be open, bracketed, one-sided or one number") {
    struct Case {
        const char* type;
        const char* inside;
        const char* outside;
    };
    for (const auto& [type, inside, outside] :
         {Case{"int#range=(0,10]", "10", "0"},
          {"int#range=[0,10)", "0", "10"},
          {"int#(range=[2, 4])", "2", "5"},
          {"float#range=[0,1)", "0.999", "1"},
          {"double#range=(-0.5,]", "-0.25", "-0.5"},
          {"long#range=(,9007199254740993)", "9007199254740992", "9007199254740993"},
          {"int#range=7", "7", "8"},
          {"uint8", "255", "256"},
          {"byte#range=[-5,5]", "0", "-1"},
          {"int16", "-32768", "32768"},
          {"int32", "2147483647", "2147483648"},
          {"float32", "2.5", "1e39"}}) {
        CAPTURE(type);
        CHECK(luban_values("v", type, {inside}) == inside);
        CHECK(luban_values("v", type, {outside}) == Containing{"is outside"});
        CHECK(luban_values("v", type, {outside}, v_is({.type = Type::text})) ==
              Containing{"is outside"});
    }
    CHECK(luban_values("v", "int#range=(0,10]", {"0"}) ==
          "0 is outside (0, 10], the range of \"int#range=(0,10]\"");
    CHECK(luban_values("v", "(list#sep=|),(int#range=[1,3])", {"1|4"}) ==
          Containing{"4 is outside"});
}

TEST_CASE("a value that Luban would refuse or read otherwise is refused") {
    for (const auto& [type, cell] : {std::pair{"int64", "1.0"},
                                     {"int", "1 200"},
                                     {"int", "0x10"},
                                     {"int", "１"},
                                     {"float64", "1,5"},
                                     {"float", "20%"},
                                     {"float", "5\u3000"},
                                     {"bool", "是"},
                                     {"time", "2024/3/5"},
                                     {"datetime", "2024-03-05 8:30"}}) {
        CAPTURE(cell);
        CHECK(luban_values("v", type, {cell}) == Containing{"for Luban's"});
    }
    CHECK(luban_values("v", "time", {"2024-3-5 08:30"}) == "\"2024-03-05T08:30:00\"");
    CHECK(luban_values("v", "int", {"x"}, v_is({.type = Type::text})) == Containing{"for Luban's"});
    CHECK(rows_of("##var;v\n##type;float\n;1.250\n") == "{'v':1.25}");
}

TEST_CASE("a schema's type wins over the ##type row, and allows the usual spellings") {
    CHECK(luban_values("v", "int", {"1"}, v_is({.type = Type::text})) == "\"1\"");
    CHECK(luban_values("v", "double", {"2,5"}, v_is({.type = Type::number})) == "2.5");
    CHECK(luban_values("v", "list,long", {"1|2"}, v_is({.type = Type::integer, .list = true})) ==
          "[1,2]");
    CHECK(luban_values("v", "list,long", {"1|2"}, v_is({.type = Type::text})) == "\"1|2\"");
}

TEST_CASE("a Luban list is split only at its own separators") {
    CHECK(luban_values("v", "(list#sep=,),int", {"1, 2,,3", ""}) == "[1,2,3] []");
    CHECK(luban_values("v#sep=/", "array,string", {"x|y/ z"}) == R"(["x|y"," z"])");
    CHECK(luban_values("v", "(list#sep=\\#;),int", {"1#2;3"}) == "[1,2,3]");
    CHECK(luban_values("v", "(list#sep=\\&),int", {"1&2"}) == "[1,2]");
    CHECK(luban_values("v#sep=\\#", "list,int", {"1#2"}) == "[1,2]");
    CHECK(luban_values("v", "list,string", {"a,b"}) == R"(["a,b"])");
    CHECK(luban_values("v", "list,int", {"1,2"}) == Containing{"needs #sep"});
    CHECK(luban_values("v", "(set#sep=|),int", {"1|2|01"}) == "the set has \"1\" twice");
    CHECK(luban_values("v", "(list#sep=|),string", {"a|}|b"}) == Containing{"ends a list"});
}

TEST_CASE("the columns from [name to name] are one Luban list") {
    const auto sheet = [](const std::string& heading, const std::string& type,
                          const std::string& cells) {
        return "##var,id," + heading + ",,v],n\n##type,int,\"" + type + "\",,,int\n,1," + cells +
               ",9\n";
    };
    CHECK(rows_of(sheet("[v", "list,int", "4,,6")) == "{'id':1,'v':[4,6],'n':9}");
    CHECK(rows_of(sheet("[v#default=5", "list,int", "4,,6")) == "{'id':1,'v':[4,5,6],'n':9}");
    CHECK(rows_of(sheet("[v#sep=|", "list,int", "4|5,,6")) == "{'id':1,'v':[4,5,6],'n':9}");
    CHECK(rows_of(sheet("[v", "list,int", "4,5,6"), v_is({.type = Type::integer, .list = true})) ==
          "{'v':[4,5,6]}");
    CHECK(problems_of(sheet("[v", "(list#sep=|),int", "4|5,,6")) ==
          Containing{"only the first cell"});
    CHECK(problems_of(sheet("[v", "int", ",5,")) == Containing{"only the first cell"});
    CHECK(problems_of(sheet("[w", "list,int", "4,5,6")) == Containing{"must be \"w]\""});
}

TEST_CASE(
    "a Luban type or check that is not supported is refused, unless the schema types its column") {
    for (const auto& [type, named] : {std::pair{"item.Quality", "the type \"item.Quality\""},
                                      {"Int", "the type \"Int\""},
                                      {"map,int,int", "the type \"map,int,int\""},
                                      {"list,list,int", "the type \"list,list,int\""},
                                      {"int#ref=TbItem", "the tag \"#ref\""},
                                      {"(list#size=2),int", "the tag \"#size\""},
                                      {"", "a column with no type"}}) {
        CAPTURE(type);
        const uikit::Result<Table> table = parse_table(luban_sheet("v", type, {"1"}), "t");
        CHECK(test::refusal(table) == Containing{named});
        CHECK(table.error().code() == uikit::ErrorCode::unsupported);
        CHECK(luban_values("v", type, {"1"}, v_is({.type = Type::text})) == "\"1\"");
        CHECK(rows_of(luban_sheet("v", type, {"1"}), {.columns = {{.name = "id"}}}) == "{'id':1}");
    }
}

TEST_CASE("a Luban header that is wrong, or that is not flat, is refused by name") {
    for (const auto& [file, cause] : {
             std::pair{"##var,id,reward\n##var,,count\n", "t:2: a second level of names"},
             {"##,id,tags,\n##type,int,Tags,\n##+,,a,b\n", "t:3: a second level of names"},
             {"##var,id,*rewards\n", "a list over several rows"},
             {"##var,id,v#multi_rows=1\n", "the tag \"multi_rows=1\""},
             {"##var,id,v#format=json\n", "the tag \"format=json\""},
             {"##var,id,$type\n", "picks each row's type"},
             {"##var,id,name@en\n", "a variant"},
             {"##var#column,##type\nid,int\n", "a vertical table"},
             {"##vertical\n", "a vertical table"},
             {"##var,id,v&sep=;\n", "refuses & in a heading"},
             {"##var,id,v#sep\n", "expected a tag"},
             {"##var,!id#non_empty=1\n", "given once"},
             {"id,##var\n", "must start in cell A1"},
             {"##var,id,v,v\n", "repeated heading"},
             {"##var,id\n##tpye,int\n", "no header row \"##tpye\""},
             {"##names,id\n", "not with \"##names\""},
             {"##type,int\n,1\n", "no ##var row"},
             {"##var,id\n\n##type,int\n", "ends at the empty row"},
             {"Ores\n##var,id\n", "must start in cell A1"},
             {"##var,id\n##type,int&sep=;\n", "only group, comment and tags"},
             {"##var,id\n##type,int#range=[1\n", "a bracket with no match"},
             {"##var,id\n##type,int#range=1..9\n", "the range \"1..9\""},
             {"##var,id\n##type,string#range=5\n", "does not suit string"},
             {"##var,id\n##type,\"list,int?\"\n", "cannot be nullable"},
         }) {
        CHECK(problems_of(file) == Containing{cause});
    }
    CHECK(rows_of("Ores\n##var,id\n,1\n", {.format = {.header_row = 2}}) == "{'id':'1'}");
}

TEST_CASE("a Luban header cannot ask for work beyond the limits") {
    CHECK(problems_of(luban_sheet("v", std::string(5000, '('), {})) ==
          Containing{"limit of 4096 bytes"});
    CHECK(problems_of("##,id,[v#default=|#sep=|" + std::string(50, ',') + "v]\n,1\n,2\n", {},
                      {.limits = {.max_cells = 99}}) == Containing{"limit of 99 cells"});
}

TEST_CASE("outside a Luban sheet, ## is only text") {
    CHECK(rows_of("name,n\n##,1\n##a,2\n") == "{'name':'##','n':'1'}{'name':'##a','n':'2'}");
}

}  // namespace
}  // namespace tables_test
