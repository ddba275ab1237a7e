#include <tests/tables/support.hpp>
#include <uikit/core/random.hpp>

#include <array>
#include <string>
#include <vector>

namespace tables_test {
namespace {

using namespace std::string_literals;

Schema priced() {
    return {.key = "id",
            .columns = {{.name = "id", .type = Type::integer},
                        {.name = "name", .type = Type::text},
                        {.name = "unit_price", .type = Type::number}}};
}

TEST_CASE("a table saved in each ordinary way gives the same rows") {
    for (const std::string& file : {
             "id,name,unit_price\n1,金币,1.5\n2,b,20\n"s,
             "\xEF\xBB\xBFid,name,unit_price\r\n1,金币,1.5\r\n2,b,20"s,
             "id,name,unit_price\r1,金币,1.5\r2,b,20\r"s,
             "id;name;unit_price\n1;金币;1,5\n2;b;20\n"s,
             "id\tname\tunit_price\n1\t金币\t1.5\n2\tb\t20\n"s,
             "sep=|\nid|name|unit_price\n1|金币|1.5\n2|b|20\n"s,
             " ID , Name ,Unit Price\n1, 金币\xC2\xA0, 1.5\n2, \"b\" ,20\n"s,
             "\"id\",\"name\",\"unit_price\"\n\"1\",\"金币\",\"1,5\"\n\"2\",\"b\",\"20\"\n"s,
             "Items, spring patch\n\nid;name;unit_price;\n1;金币;1,5;\n  \n;;;\n2;b;20;\n;;;\n"s,
             "notes,unit_price,name,id\nx,1.5,金币,1.0\n,2E1,b,2\n"s,
             R"([{"id":1,"name":"金币","unit_price":1.5},{"name":"b","id":"2","unit_price":20}])"s,
         }) {
        CAPTURE(file);
        CHECK(rows_of(file, priced()) ==
              "{'id':1,'name':'金币','unit_price':1.5}{'id':2,'name':'b','unit_price':20}");
    }
}

TEST_CASE("Excel's Unicode text, which is UTF-16 with tabs, reads like UTF-8") {
    std::string file = "\xFF\xFE";
    for (const char16_t unit : std::u16string_view(u"id\tname\r\n1\t金币\r\n")) {
        file += {static_cast<char>(unit & 0xFFU), static_cast<char>(unit >> 8U)};
    }
    CHECK(rows_of(file) == "{'id':'1','name':'金币'}");
}

TEST_CASE("another encoding is named in the format") {
    CHECK(problems_of("name\ncaf\xE9\n") == Containing{"t:2:4: this is not UTF-8 text"});
    CHECK(rows_of("name\ncaf\xE9\n", {.format = {.encoding = "windows-1252"}}) ==
          "{'name':'café'}");
}

TEST_CASE("untyped CSV cells stay text") {
    CHECK(rows_of("id,on,note,gap\n007,true,#N/A,\n") ==
          "{'id':'007','on':'true','note':'#N/A','gap':''}");
}

TEST_CASE("any text that is quoted reads back, whatever the delimiter and line ending") {
    const std::array<std::string_view, 9> pieces{"a", "\"", ",", ";", "\t", "\n", " ", "金", "##"};
    uikit::Random random(6);
    for (int round = 0; round < 90; ++round) {
        const std::string delimiter(1, ",;\t"[round % 3]);
        const std::string line_end = std::array{"\n", "\r\n", "\r"}[random.next() % 3];
        std::string file = "a";
        file.append(delimiter).append("b").append(line_end);
        std::vector<std::string> cells;
        for (int i = 0; i < 6; ++i) {
            std::string& cell = cells.emplace_back();
            for (int n = 0; n < 4; ++n) cell += pieces[random.next() % pieces.size()];
            cell += 'x';
            file += '"';
            for (const char c : cell)
                file += c == '"' ? "\"\"" : c == '\n' ? line_end : std::string(1, c);
            file += '"' + (i % 2 == 0 ? delimiter : line_end);
        }
        CAPTURE(file);
        const Table table = table_of(file, {.format = {.comment_mark = ""}});
        REQUIRE(table.size() == 3);
        for (std::size_t i = 0; i < cells.size(); ++i)
            CHECK(table[i / 2][i % 2].text() == cells[i]);
    }
}

TEST_CASE("errors cite the real line and cell below a title, blank rows and multi-line cells") {
    CHECK(problems_of("Price list\n\nid,name,unit_price\n\n1,\"two\nlines\",2\n2,b,#DIV/0!\n",
                      priced()) ==
          "t:7:3: cell C6, column \"unit_price\": expected a number, found the error #DIV/0!");
}

TEST_CASE("with no schema, a title or export details above the header are passed over") {
    const std::string rows = "{'id':'1','name':'a','hp':'5'}";
    CHECK(rows_of("Units\nid,name,hp\n1,a,5\n") == rows);
    CHECK(rows_of("Units,,\n,,\nid,name,hp\n1,a,5\n") == rows);
    CHECK(rows_of("Exported,today\nRows,1\n\nid,name,hp\n1,a,5\n") == rows);
}

TEST_CASE("with no schema, data is not mistaken for the header") {
    CHECK(rows_of(",a,b\nx,y,z\nu,v,w\n") ==
          "{'column_A':'x','a':'y','b':'z'}{'column_A':'u','a':'v','b':'w'}");
    CHECK(rows_of("name\nfoo;bar\nbaz\n") == "{'name':'foo;bar'}{'name':'baz'}");
    CHECK(rows_of("id,tags\n1,a;b;c\n2,d;e;f\n") ==
          "{'id':'1','tags':'a;b;c'}{'id':'2','tags':'d;e;f'}");
    CHECK(rows_of("a;b\n1,5;2,5\n") == "{'a':'1,5','b':'2,5'}");
}

TEST_CASE("the header row and the delimiter can be named") {
    CHECK(rows_of("x|y\na|b\n1|2\n", {.format = {.delimiter = '|', .header_row = 2}}) ==
          "{'a':'1','b':'2'}");
    CHECK(problems_of("a\n\nb\n", {.format = {.header_row = 2}}) ==
          Containing{"row 2 is named as the header"});
}

TEST_CASE("broken quoting and shifted cells are refused with their cause") {
    CHECK(problems_of("a,b\n1,\"open\n2,x\n") ==
          "t:2:2: cell B2: the quote that opens this cell is never closed");
    CHECK(problems_of("a;b\n1;\"Big\" sword\n") ==
          Containing{"t:2:2: cell B2: \"sword\" follows the closing quote"});
    CHECK(problems_of("a,b\n1,salt, pepper\n") ==
          Containing{"the row has 3 cells but the header on line 1 has 2"});
    CHECK(problems_of("id,price,note\n1,5,x\n2,1,200,\n") ==
          Containing{"t:3:3: cell C3: the row has 4 cells"});
    CHECK(table_of("id,price\n1,5,\n2,6,\n").size() == 2);
    CHECK(problems_of("a,b,\n1,salt, pepper,\n") == Containing{"the row has 4 cells"});
    CHECK(rows_of("a,b\n5\" nail\n") == "{'a':'5\\' nail','b':''}");
}

TEST_CASE("missing, repeated and unknown columns are named") {
    CHECK(problems_of("name,unit_price\na,1\n", priced()) ==
          "t:1: the column \"id\" is missing; the table has \"name\" and \"unit_price\"");
    CHECK(problems_of("x,y\n1,2\n", priced()) ==
          Containing{"found no column named \"id\", \"name\" or"});
    CHECK(problems_of("id,Name,name\n1,a,b\n", priced()) ==
          "t:1:3: cell C1: the heading \"name\" repeats \"Name\" in column B");

    Schema schema = priced();
    schema.other_columns = OtherColumns::refuse;
    CHECK(problems_of("id,nmae,#note\n1,a,b\n", schema) ==
          "t:1:2: cell B1: unknown column \"nmae\"; did you mean \"name\"?");
    schema.other_columns = OtherColumns::keep;
    CHECK(rows_of("x,id\n3,1\n", schema) == "{'id':1,'name':null,'unit_price':null,'x':'3'}");
}

TEST_CASE("aliases are tried in order, and a heading must be there") {
    const std::string file = "name,displayName\nair,Air\n";
    CHECK(rows_of(file, {.columns = {{.name = "name", .aliases = {"display_name"}}}}) ==
          "{'name':'air'}");
    CHECK(rows_of(file, {.columns = {{.name = "name", .aliases = {"display_name", "name"}}}}) ==
          "{'name':'Air'}");
    CHECK(problems_of(file, {.columns = {{.name = "name"}, {.name = "n", .heading = "title"}}}) ==
          Containing{"the column \"title\" is missing"});
}

TEST_CASE("files that are not tables are named for what they are") {
    const std::string compound = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1" + std::string(504, '\0');
    CHECK(problems_of(compound) == Containing{"Excel 97-2003 workbook (.xls)"});
    CHECK(problems_of(compound + "E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0a\0c\0k\0a\0g\0e\0"s) ==
          Containing{"encrypted workbook"});
    CHECK(problems_of("PK\3\4...") == Containing{"not given the XLSX reader"});
    CHECK(problems_of("<!DOCTYPE html>") == Containing{"HTML or XML"});
    CHECK(problems_of("```csv\na,b\n```\n") == Containing{"code fence"});
    CHECK(problems_of(" \n") == "t: the file is empty");
    CHECK(problems_of(",,\n") == Containing{"no header"});
    CHECK(test::refusal(load_table("no/such.csv")) ==
          Containing{"no/such.csv: cannot read the file"});
}

}  // namespace
}  // namespace tables_test
