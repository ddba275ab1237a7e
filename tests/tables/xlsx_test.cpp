#include <uikit/tables/xlsx/xlsx.hpp>

#include <tests/support/files.hpp>
#include <tests/tables/support.hpp>
#include <tests/tables/workbook_builder.hpp>

#include <algorithm>
#include <string>

namespace tables_test {
namespace {

std::string book_rows(const TestWorkbook& book, const Schema& schema = {}) {
    return rows_of(book.bytes(), schema, {.workbooks = xlsx_reader()});
}

std::string book_problems(std::string bytes, const Schema& schema = {}, const Limits& limits = {}) {
    return problems_of(std::move(bytes), schema, {.workbooks = xlsx_reader(), .limits = limits});
}

// One column, "v", with these cells under it.
TestWorkbook column_of(const std::vector<std::string>& cells) {
    std::string rows = sheet_row(1, {"v"});
    for (std::size_t i = 0; i < cells.size(); ++i)
        rows += sheet_row(static_cast<int>(i) + 2, {cells[i]});
    return {.sheets = {{.rows = rows}}};
}

Schema typed_as(Type type) {
    return {.columns = {{.name = "v", .type = type}}};
}

TEST_CASE("shared, inline, rich and computed strings all read as text") {
    TestWorkbook book =
        column_of({"<c t='s'><v>1</v></c>", "<c t='s'><v>0</v></c>",
                   "a &amp; b_x000D_\n_x005F_x0041_", "<c t='str'><f>A1</f><v>sum</v></c>",
                   "<![CDATA[<c/>]]><c t='s'><v>1</v></c>", "x<![CDATA[</row>]]>_xD83D__xDE00_"});
    book.strings =
        "<si><r><rPr><b/></rPr><t>Big</t></r><r><t xml:space='preserve'> </t></r><r><t>剣</t></r>"
        "<rPh><t>けん</t></rPh></si><!-- <si> --><si><t>金币</t></si>";
    CHECK(book_rows(book) ==
          "{'v':'金币'}{'v':'Big 剣'}{'v':'a & "
          "b\\n_x0041_'}{'v':'sum'}{'v':'金币'}{'v':'x</row>😀'}");
}

TEST_CASE("numbers read as the spreadsheet shows them, and formulas as their saved results") {
    CHECK(book_rows(column_of({"0.30000000000000004", "<c><f>1+1</f><v>2</v></c>",
                               "<c t='b'><v>1</v></c>", "1.0E-2"})) ==
          "{'v':0.3}{'v':2}{'v':true}{'v':0.01}");
    CHECK(book_rows(column_of({"2.9999999999999996", "999999999999999"}),
                    typed_as(Type::integer)) == "{'v':3}{'v':999999999999999}");
    CHECK(book_rows(column_of({"1001"}), typed_as(Type::text)) == "{'v':'1001'}");
}

TEST_CASE("an error cell is never a value, and its message names file, sheet, cell and column") {
    const TestWorkbook book{
        .sheets = {{.rows = sheet_row(2, {"Price list"}) + sheet_row(5, {"id", "price"}) +
                            sheet_row(9, {"1", "<c t='e'><f>1/0</f><v>#DIV/0!</v></c>"})}}};
    CHECK(
        book_problems(book.bytes(),
                      {.columns = {{.name = "price", .type = Type::number, .default_value = 0}}}) ==
        "t:9:2: sheet \"Items\", cell B9, column \"price\": expected a number, found the error "
        "#DIV/0!");
    CHECK(book_problems(book.bytes()) == Containing{"#DIV/0!"});
    CHECK(book_rows(book, {.columns = {{.name = "id"}}}) == "{'id':1}");
    CHECK(book_problems(column_of({"<c><f>1+1</f><v/></c>"}).bytes()) ==
          Containing{"a formula that was never calculated"});
}

TEST_CASE("what a workbook stores for a formula that it never calculated is no result") {
    const auto with = [](const char* calculation, const char* cell) {
        TestWorkbook book = column_of({cell});
        book.calculation = calculation;
        return book;
    };
    const char* const zero = "<c><f>A9/2</f><v>0</v></c>";
    const char* const five = "<c><f>A9/2</f><v>5</v></c>";
    for (const TestWorkbook& book :
         {with("fullCalcOnLoad='1'", zero),
          with("fullCalcOnLoad='true'", "<c t='str'><f>A9</f><v/></c>"),
          with("calcMode='manual' calcOnSave='0'", five), with("calcCompleted='0'", five)}) {
        CHECK(book_problems(book.bytes()) ==
              Containing{"cell A2, column \"v\": expected a value, found a formula that was never "
                         "calculated"});
    }
    CHECK(book_rows(with("", zero)) == "{'v':0}");
    CHECK(book_rows(with("fullCalcOnLoad='1'", "0")) == "{'v':0}");
    CHECK(book_rows(with("fullCalcOnLoad='1'", five)) == "{'v':5}");
    CHECK(book_rows(with("calcMode='manual'", five)) == "{'v':5}");
}

TEST_CASE("the totals row of a range formatted as a table is not data") {
    auto parts =
        TestWorkbook{.sheets = {{.rows = sheet_row(1, {"ore", "mass"}) +
                                         sheet_row(2, {"tin", "4"}) + sheet_row(3, {"集計", "77"}),
                                 .after = "<tableParts><tablePart r:id='t'/></tableParts>"}}}
            .parts();
    parts["xl/_rels/sheet0.xml.rels"] =
        "<Relationships><Relationship Id='t' Type='x/table' "
        "Target='tables/t.xml'/></Relationships>";
    parts["xl/tables/t.xml"] = "<table ref='A1:B3' totalsRowCount='1'/>";
    CHECK(rows_of(zip_of(parts), {}, {.workbooks = xlsx_reader()}) == "{'ore':'tin','mass':4}");
    parts["xl/tables/t.xml"] = "<table ref='A1:B3' totalsRowShown='0'/>";
    CHECK(table_of(zip_of(parts), {}, {.workbooks = xlsx_reader()}).size() == 2);
}

TEST_CASE("a list that the spreadsheet took for a number, a time or a date is refused") {
    const auto list = [](const char* separators) {
        return Schema{
            .columns = {{.name = "v", .type = Type::text, .list = true, .separators = separators}}};
    };
    const auto cell = [](const char* format, const std::string& value) {
        TestWorkbook book = column_of({"<c s='2'><v>" + value + "</v></c>"});
        book.formats = {format};
        return book;
    };
    const Containing advice{"format the cell as text"};
    CHECK(book_problems(cell("#,##0", "205310").bytes(), list("")) == advice);
    CHECK(book_problems(cell("h:mm", "0.0625").bytes(), list(":")) == advice);
    CHECK(book_problems(cell("d-mmm", "45366").bytes(), list("/")) == advice);
    CHECK(book_rows(cell("#,##0", "205"), list("")) == "{'v':['205']}");
    CHECK(book_rows(cell("#,##0", "205310"), list("|")) == "{'v':['205310']}");
    CHECK(book_rows(cell("0", "205310"), list("")) == "{'v':['205310']}");
    CHECK(book_rows(cell("#,##0", "205310")) == "{'v':205310}");
}

TEST_CASE("times keep their fractions of a second") {
    TestWorkbook book = column_of(
        {"<c s='2'><v>8.6805555555555555E-6</v></c>", "<c s='2'><v>7.0000000000000001E-4</v></c>",
         "<c s='3'><v>45366.500002893517</v></c>", "<c s='1'><v>45366.500002893517</v></c>",
         "<c t='d'><v>2024-03-15T12:00:00.125</v></c>",
         "<c t='d'><v>2024-03-15T12:00:00.000000</v></c>"});
    book.formats = {"mm:ss", "yyyy-mm-dd hh:mm:ss.00"};
    CHECK(book_rows(book) ==
          "{'v':'00:00:00.75'}{'v':'00:01:00.48'}{'v':'2024-03-15T12:00:00.25'}"
          "{'v':'2024-03-15T12:00:00'}{'v':'2024-03-15T12:00:00.125'}{'v':'2024-03-15T12:00:00'}");
    CHECK(book_problems(book.bytes(), typed_as(Type::date)) == Containing{"cell A4"});
}

TEST_CASE("the names of a workbook's parts may have backslashes") {
    std::map<std::string, std::string> parts;
    for (const auto& [name, xml] : column_of({"7"}).parts()) {
        std::string windows_name = name;
        std::replace(windows_name.begin(), windows_name.end(), '/', '\\');
        parts[windows_name] = xml;
    }
    std::string& top = parts["_rels\\.rels"];
    top[top.find("/workbook")] = '\\';
    CHECK(rows_of(zip_of(parts), {}, {.workbooks = xlsx_reader()}) == "{'v':7}");
}

TEST_CASE("a numeric cell of over 15 digits is refused, but the same digits as text are exact") {
    for (const Type type : {Type::integer, Type::text, Type::any}) {
        for (const char* cell : {"9007199254740993", "1E+15"}) {
            CHECK(book_problems(column_of({cell}).bytes(), typed_as(type)) ==
                  Containing{"may have rounded"});
        }
    }
    CHECK(book_rows(column_of({" 9007199254740993"}), typed_as(Type::integer)) ==
          "{'v':9007199254740993}");
    CHECK(book_rows(column_of({"1E+20"}), typed_as(Type::number)) == "{'v':100000000000000000000}");
}

TEST_CASE("dates are told by their format, in both epochs") {
    const auto styled = [](int style, const std::string& value) {
        return "<c s='" + std::to_string(style) + "'><v>" + value + "</v></c>";
    };
    TestWorkbook book =
        column_of({styled(1, "45366"), styled(2, "45366.354166666664"), styled(3, "5"),
                   styled(4, "1.5"), styled(1, "59"), "<c t='d'><v>2024-03-15T00:00:00Z</v></c>"});
    book.formats = {"yyyy\"年\"m\"月\"d\"日\" hh:mm", "[Red]0\" days\"\\d", "[h]:mm"};
    CHECK(book_rows(book) ==
          "{'v':'2024-03-15'}{'v':'2024-03-15T08:30:00'}{'v':5}{'v':'36:00:00'}{'v':'1900-02-28'}{'"
          "v':'2024-03-15'}");

    book = column_of({styled(1, "43904")});
    book.from_1904 = true;
    CHECK(book_rows(book, typed_as(Type::date)) == "{'v':'2024-03-15'}");
    CHECK(book_problems(book.bytes(), typed_as(Type::integer)) ==
          Containing{"found the date 2024-03-15"});
    CHECK(book_problems(column_of({styled(1, "60")}).bytes()) ==
          Containing{"a date cell that holds 60"});
}

TEST_CASE("sparse cells keep their columns, with any namespace prefix") {
    const TestWorkbook book{
        .sheets = {
            {.rows = sheet_row(2, {"<c r='B2'/>", "a", "<c r='AA2' t='str'><v>b</v></c>"}) +
                     "<row r='3'/>" +
                     "<x:row r='1000000' note='a>b'><x:c r='AA1000000'><x:v>7</x:v></x:c></x:row>",
             .after = "<controls><anchor><from><xdr:row>3</xdr:row></from></anchor></controls>"}}};
    CHECK(book_rows(book) == "{'a':null,'b':7}");
}

TEST_CASE("a merged cell's value fills its range, and a merged heading gathers a list") {
    const TestWorkbook book{
        .sheets = {
            {.rows = sheet_row(1, {"Loot"}) + sheet_row(2, {"kind", "drops", "", "n"}) +
                     sheet_row(3, {"boss", "1", "2", "5"}) + sheet_row(4, {"", "3", "", "6"}),
             .after = "<mergeCells><mergeCell ref='A1:XFD1'/><mergeCell ref='B2:C2'/>"
                      "<mergeCell ref='A3:A1048576'/><mergeCell ref='B4:C4'/></mergeCells>"}}};
    CHECK(book_rows(book) ==
          "{'kind':'boss','drops':[1,2],'n':5}{'kind':'boss','drops':[3],'n':6}");
    CHECK(book_problems(book.bytes(), {.columns = {{.name = "drops", .type = Type::integer}}}) ==
          Containing{"cell B3, column \"drops\": expected a whole number, found 2 values"});
}

TEST_CASE("of a header in two tiers, the lower names the columns") {
    const TestWorkbook book{
        .sheets = {
            {.rows = sheet_row(1, {"id", "stats"}) + sheet_row(2, {"", "hp", "mp"}) +
                     sheet_row(3, {"1", "2", "3"}),
             .after =
                 "<mergeCells><mergeCell ref='A1:A2'/><mergeCell ref='B1:C1'/></mergeCells>"}}};
    CHECK(book_rows(book) == "{'id':1,'hp':2,'mp':3}");
}

TEST_CASE("a sheet is chosen by name, by the schema's columns, or by being the only table") {
    TestWorkbook book{
        .sheets = {
            {.name = "Notes", .rows = sheet_row(1, {"Read me"})},
            {.name = "Old", .rows = sheet_row(1, {"id", "old"}), .hidden = true},
            {.name = "道具", .rows = sheet_row(1, {"id", "cost"}) + sheet_row(2, {"1", "2"})}}};
    CHECK(book_rows(book) == "{'id':1,'cost':2}");
    book.sheets.push_back(
        {.name = "Units", .rows = sheet_row(1, {"id", "hp"}) + sheet_row(2, {"3", "4"})});
    CHECK(book_problems(book.bytes()) ==
          "t: the workbook has several tables; name the sheet: \"道具\" or \"Units\"");
    CHECK(book_rows(book, {.columns = {{.name = "id"}, {.name = "hp"}}}) == "{'id':3,'hp':4}");
    CHECK(book_rows(book, {.format = {.sheet = "units"}}) == "{'id':3,'hp':4}");
    CHECK(book_rows(book, {.format = {.sheet = "Old"}}).empty());
    CHECK(book_problems(book.bytes(), {.format = {.sheet = "X"}}) ==
          Containing{"no sheet \"X\"; the workbook has \"Notes\""});
}

TEST_CASE("a merged title is never the header") {
    TestWorkbook book{
        .sheets = {{.rows = sheet_row(1, {"Ores"}) + sheet_row(2, {"ore", "memo", "memo"}) +
                            sheet_row(3, {"tin", "a", "b"}),
                    .after = "<mergeCells><mergeCell ref='A1:C1'/></mergeCells>"}}};
    CHECK(book_rows(book) == "{'ore':'tin','memo_B':'a','memo_C':'b'}");
    book.sheets[0].rows =
        sheet_row(1, {"Ores"}) + sheet_row(2, {"ore", "1", "2"}) + sheet_row(3, {"tin", "5", "6"});
    CHECK(book_problems(book.bytes()) == Containing{"row 1 has one cell above wider rows"});
}

TEST_CASE("a title merged across a table's rows is not data") {
    const TestWorkbook book{
        .sheets = {{.rows = sheet_row(1, {"ore", "mass"}) + sheet_row(2, {"Metals"}) +
                            sheet_row(3, {"tin", "7"}),
                    .after = "<mergeCells><mergeCell ref='A2:B2'/></mergeCells>"}}};
    CHECK(book_rows(book) == "{'ore':'tin','mass':7}");
}

TEST_CASE("a row whose formula sums the column above it is not data") {
    const auto ending_in = [](const std::string& label, const std::string& formula) {
        return TestWorkbook{
            .sheets = {{.rows = sheet_row(1, {"ore", "mass"}) + sheet_row(2, {"tin", "7"}) +
                                sheet_row(3, {"iron", "8"}) +
                                sheet_row(4, {label, "<c><f>" + formula + "</f><v>15</v></c>"})}}};
    };
    const std::string ores = "{'ore':'tin','mass':7}{'ore':'iron','mass':8}";
    CHECK(book_rows(ending_in("", "SUM(B2:B3)")) == ores);
    CHECK(book_rows(ending_in("Ore Total", "SUBTOTAL(9,B$2:B$3)")) == ores);
    CHECK(book_problems(ending_in("Yhteensä", "SUM(B2:B3)").bytes()) ==
          Containing{"row 4 looks like totals"});
    CHECK(book_rows(ending_in("bronze", "SUM(C2:C3)")) == ores + "{'ore':'bronze','mass':15}");
}

TEST_CASE("the Luban sheets of a workbook are one table, hidden ones too") {
    TestWorkbook book{
        .sheets = {
            {.name = "Notes", .rows = sheet_row(1, {"id", "mass"})},
            {.name = "Ores",
             .rows = sheet_row(1, {"##var", "id", "mass#default=7"}) +
                     sheet_row(2, {"##type", "int", "int"}) + sheet_row(3, {"", "1"})},
            {.name = "Gems",
             .rows = sheet_row(1, {"##", "#memo", "id", "mass"}) + sheet_row(2, {"", "a", "2"}),
             .hidden = true}}};
    const Schema schema{.key = "id", .columns = {{.name = "id"}, {.name = "mass"}}};
    CHECK(book_rows(book) == "{'id':1,'mass':7}{'id':2,'mass':0}");
    CHECK(book_rows(book, schema) == book_rows(book));
    CHECK(book_rows(book, {.format = {.sheet = "Ores"}}) == "{'id':1,'mass':7}");

    book.sheets[2].rows += sheet_row(3, {"", "", "1", "heavy"});
    const std::string problems = book_problems(book.bytes());
    CHECK(problems == Containing{"sheet \"Gems\", cell D3, column \"mass\""});
    CHECK(problems == Containing{"already used in row 3 of \"Ores\""});

    book.sheets[2].rows = sheet_row(1, {"##", "id"});
    CHECK(book_problems(book.bytes(), schema) == Containing{"only one has the column \"mass\""});
    book.sheets[2].rows =
        sheet_row(1, {"##", "id", "mass"}) + sheet_row(2, {"##type", "int", "float"});
    CHECK(book_problems(book.bytes()) == Containing{"differ in the type of \"mass\""});
    book.sheets[2].rows = sheet_row(1, {"##", "cut"});
    CHECK(book_rows(book, schema) == "{'id':1,'mass':7}");
}

TEST_CASE("a Luban sheet keeps a string's spaces, and a merged value only in its first cell") {
    TestWorkbook book{
        .sheets =
            {{.rows = sheet_row(1, {"##", "id", "name", "drops"}) +
                      sheet_row(2, {"##type", "int", "string", "list,int"}) +
                      sheet_row(3, {"", "1", " Tin ", "4", "5"}) +
                      sheet_row(4, {"", "2", "", "<c s='2'><v>6</v></c>"}),
              .after =
                  "<mergeCells><mergeCell ref='D1:E1'/><mergeCell ref='C3:C4'/></mergeCells>"}},
        .formats = {"#,##0"}};
    CHECK(book_rows(book) == "{'id':1,'name':' Tin ','drops':[4,5]}{'id':2,'name':'','drops':[6]}");
    book.sheets[0].rows += sheet_row(5, {"", "3", "", "<c s='2'><v>205310</v></c>"});
    CHECK(book_problems(book.bytes()) == Containing{"format the cell as text"});
}

TEST_CASE("one table reads the same from each program that wrote it") {
    const Schema schema =
        test::ok(load_schema(test::source_file("tests/tables/data/written_by/schema.json")));
    for (const std::string file :
         {"openpyxl.xlsx", "xlsxwriter_1904.xlsx", "libreoffice.xlsx", "libreoffice.csv"}) {
        CAPTURE(file);
        const std::string bytes =
            test::read(test::source_file("tests/tables/data/written_by/" + file));
        CHECK(rows_of(bytes, schema, {.workbooks = xlsx_reader()}) ==
              "{'id':1,'name':'Big 剣 & <co>','rate':0.3,'rare':true,'since':'2024-03-15T08:30:00'}"
              "{'id':9007199254740993,'name':'two\\nlines','rate':0.125,'rare':false,'since':'1999-"
              "12-31'}");
    }
}

TEST_CASE("a damaged workbook is refused, never read in part") {
    const TestWorkbook book = column_of({"1", "2"});
    const std::string whole = book.bytes();
    CHECK(book_problems(whole.substr(0, whole.size() / 2)) ==
          Containing{"damaged or was cut short"});
    auto parts = book.parts();
    std::string& sheet = parts["xl/sheet0.xml"];
    sheet.resize(sheet.rfind("<row"));
    CHECK(book_problems(zip_of(parts)) == Containing{"xl/sheet0.xml is not complete"});
    parts.erase("xl/sheet0.xml");
    CHECK(book_problems(zip_of(parts)) == Containing{"\"xl/sheet0.xml\" is missing"});
    CHECK(book_problems(column_of({"<c t='s'><v>9</v></c>"}).bytes()) ==
          Containing{"a string that the workbook lacks"});
    CHECK(book_problems(column_of({"<c r='B2'/><c r='A2'/>"}).bytes()) ==
          Containing{"out of order"});
    CHECK(book_problems(zip_of({{"content.xml", "<a/>"}})) == Containing{"OpenDocument"});
    CHECK(book_problems(zip_of({{"a.csv", "a"}})) == Containing{"a ZIP archive, not a workbook"});
}

TEST_CASE("a workbook beyond a limit is refused") {
    const std::string bytes = column_of({"1", "2", std::string(100'000, 'x')}).bytes();
    CHECK(book_problems(bytes, {}, {.max_unpacked_bytes = 50'000}) ==
          Containing{"unpacks to more than the limit"});
    CHECK(book_problems(bytes, {}, {.max_rows = 2}) == Containing{"limit of 2 rows"});
    CHECK(book_problems(bytes, {}, {.max_depth = 3}) == Containing{"deeper than the limit of 3"});
    CHECK(book_problems(column_of({"<c r='XFE2'><v>1</v></c>"}).bytes()) ==
          Containing{"limit of 16384 columns"});
}

void check_long_sheet(int count) {
    TestWorkbook book{.sheets = {{.rows = sheet_row(1, {"id", "name"})}}};
    for (int i = 0; i < count; ++i)
        book.sheets[0].rows += sheet_row(i + 2, {std::to_string(i), "金币"});
    double last = 0;
    const Table table = table_of(book.bytes(), {.key = "id"},
                                 {.workbooks = xlsx_reader(), .progress = [&](double done) {
                                      CHECK(done >= last);
                                      last = done;
                                      return true;
                                  }});
    REQUIRE(table.size() == static_cast<std::size_t>(count));
    CHECK(table.find(count - 1)["name"].text() == "金币");
}

TEST_CASE("rows that straddle the blocks of unpacking are whole") {
    check_long_sheet(7000);
}

TEST_CASE("a sheet of a million rows loads" * doctest::test_suite("soak")) {
    check_long_sheet(1'000'000);
}

TEST_CASE("Luban's workbooks give their known rows" * doctest::test_suite("real data")) {
    const LoadOptions options{.workbooks = xlsx_reader()};
    const Table items = test::ok(load_table(test::real_file("luban/道具系统表.xlsx"),
                                            {.format = {.sheet = "通用道具表"}}, options));
    CHECK(items.size() == 16);
    CHECK(items.find(2)["name"].text() == "金币");
    CHECK(items.find(2)["expire"].to_string() == "[\"Duration\",11]");
    CHECK(shown(test::ok(load_table(test::real_file("luban/demo_item.xlsx"), {}, options))) ==
          "{'id':1001,'name':'道具1','desc':'描述1','count':10}{'id':1002,'name':'道具2','desc':'"
          "描述2','count':100}");
}

}  // namespace
}  // namespace tables_test
