#include <tests/support/mistakes.hpp>
#include <tests/tables/support.hpp>

#include <initializer_list>
#include <string>

namespace tables_test {
namespace {

// The values that these cells give in one column, or else the causes of its problems.
std::string read_as(Column column, std::initializer_list<std::string_view> cells,
                    const Format& format = {}, char delimiter = ',') {
    column.name = "v";
    std::string file = std::string("n") + delimiter + "v\n";
    for (const std::string_view cell : cells)
        file.append({'x', delimiter, '"'}).append(cell).append("\"\n");
    const uikit::Result<Table> table =
        parse_table(file, "t", {.columns = {column}, .format = format});
    std::string result;
    if (table) {
        for (const Row row : *table) result += row["v"].to_string() + ' ';
    } else {
        for (const uikit::Problem& problem : table.error().problems())
            result += problem.cause + ' ';
    }
    result.pop_back();
    return result;
}

TEST_CASE("an integer column takes only what is certainly a whole number") {
    const Column integer{.type = Type::integer};
    CHECK(read_as(integer, {"1001.0", "9007199254740993", "-9223372036854775808", "+7", "1.001E+03",
                            "１２"}) == "1001 9007199254740993 -9223372036854775808 7 1001 12");
    CHECK(read_as(integer, {"1.5"}) == "expected a whole number, found \"1.5\"");
    for (const char* rounded : {"9.0072E+15", "1.23E+04", "9007199254740992.0", "9,0072E+15"}) {
        CHECK(read_as(integer, {rounded}) == Containing{"a spreadsheet may have rounded"});
    }
    CHECK(read_as(integer, {"9223372036854775808"}) == Containing{"does not fit in 64 bits"});
    for (const char* bad : {"12 kg", "n/a", "0x10", "-", "1 2", "--1"}) {
        CHECK(read_as(integer, {bad}) == Containing{"expected a whole number"});
    }
}

TEST_CASE("numbers are read as people write them") {
    const Column number{.type = Type::number};
    CHECK(read_as(number, {"1,234.5", "-.5", "2.5e-3", "20%", "1'000"}) ==
          "1234.5 -0.5 0.0025 0.2 1000");
    CHECK(read_as(number, {"1.234,5", "0,125",
                           "1\xC2\xA0"
                           "234,5",
                           "12,5 %"}) == "1234.5 0.125 1234.5 0.125");
    for (const char* bad : {"NaN", "inf", "1e999", "1,23,4", "1.2.3", "$5"}) {
        CHECK(read_as(number, {bad}) == Containing{"expected a number"});
    }
}

TEST_CASE(
    "a number that may be read two ways is settled by the other cells, the format, or not at all") {
    const Column number{.type = Type::number};
    CHECK(read_as(number, {"1,234"}) ==
          Containing{"\"1,234\" is ambiguous: it may be 1234 or 1.234"});
    CHECK(read_as(number, {"1,234", "2.5"}) == "1234 2.5");
    CHECK(read_as(number, {"1,234", "1.234", "2,5"}) == "1.234 1234 2.5");
    CHECK(read_as(number, {"1.234", "2,5", "2.5"}) == Containing{"ambiguous"});
    CHECK(read_as(number, {"1,234"}, {.decimal = ','}) == "1.234");
    CHECK(read_as(number, {"1.234"}) == "1.234");
    CHECK(read_as(number, {"1.234"}, {}, ';') == Containing{"ambiguous"});
}

TEST_CASE("a rounded number is not taken for a text key") {
    CHECK(problems_of("id\n1.02025E+11\n", {.key = "id"}) == Containing{"may have rounded"});
}

TEST_CASE("a spreadsheet's error is one in every language") {
    for (const std::string error :
         {"#REF!", "#BEZUG!", "#NV", "#¡DIV/0!", "#¿NOMBRE?", "#VALEUR !", "#DELING.DOOR.0!",
          "#ZÉRÓOSZTÓ!", "#ЗНАЧ!", "#Н/Д", "#ΟΝΟΜΑ?", "#BAŞV!", "Err:502", "Err :522", "Fehler:504",
          "错误:511", "錯誤：502"}) {
        CHECK(read_as({.type = Type::text}, {error}) == "expected text, found the error " + error);
    }
    CHECK(read_as({.type = Type::text, .list = true, .separators = "/"}, {"#N/A"}) ==
          Containing{"the error #N/A"});
    for (const char* text :
         {"#FF00AA", "#1!", "#win!", "#加油!", "Health:502", "Err:5", "Error 502"}) {
        CHECK(read_as({.type = Type::text}, {text}) == text);
    }
}

TEST_CASE("booleans take the usual words and nothing else") {
    const Column boolean{.type = Type::boolean};
    CHECK(read_as(boolean, {"TRUE", "no", "1", "否", " Y "}) == "true false true false true");
    for (const char* bad : {"2", "-1", "maybe"}) {
        CHECK(read_as(boolean, {bad}) == Containing{"expected true or false"});
    }
}

TEST_CASE("an enumeration forgives case and spacing, and suggests a spelling") {
    const Column kind{.type = Type::enumeration, .values = {"two_handed", "bow", "1"}};
    CHECK(read_as(kind, {"Two Handed", "bow"}) == "two_handed bow");
    CHECK(read_as(kind, {"bwo"}) ==
          "expected \"two_handed\", \"bow\" or \"1\", found \"bwo\"; did you mean \"bow\"?");
    CHECK(read_as(kind, {"bow-"}) == Containing{"expected"});
    CHECK(read_as(kind, {"-1"}) == Containing{"expected"});
}

TEST_CASE("dates are read in the usual spellings") {
    const Column date{.type = Type::date};
    for (const char* day : {"2024-03-05", "2024/3/5", "2024年3月5日", "5.3.2024", "5 Mar 2024",
                            "March 5, 2024", "2024-03-05T00:00:00.000Z", "2024-03-05 12:00 AM"}) {
        CHECK(read_as(date, {day}) == "2024-03-05");
    }
    CHECK(read_as(date, {"1969-12-31 11:59:59 pm", "2024-02-29 8:30"}) ==
          "1969-12-31T23:59:59 2024-02-29T08:30:00");
    for (const char* bad :
         {"2023-02-29", "2024-13-01", "1/2/24", "2024-01-01 24:00", "2024-01-01T08:00+08:00"}) {
        CHECK(read_as(date, {bad}) == Containing{"write a real date"});
    }
    CHECK(read_as(date, {"45366"}) == Containing{"day number"});
}

TEST_CASE("the order of day and month is never guessed") {
    const Column date{.type = Type::date};
    CHECK(read_as(date, {"01/02/2024"}) ==
          Containing{"ambiguous: it may be 2024-02-01 or 2024-01-02"});
    CHECK(read_as(date, {"01/02/2024", "31/01/2024"}) == "2024-02-01 2024-01-31");
    CHECK(read_as(date, {"01/02/2024", "1/31/2024"}) == "2024-01-02 2024-01-31");
    CHECK(read_as(date, {"01/02/2024", "1/31/2024", "31/1/2024"}) == Containing{"ambiguous"});
    CHECK(read_as(date, {"01/02/2024"}, {.date_order = DateOrder::month_first}) == "2024-01-02");
}

TEST_CASE("lists are parted in the usual ways, and each item is checked") {
    const Column integers{.type = Type::integer, .list = true, .max = 9};
    CHECK(read_as(integers, {"1|2", "3; 4;", "5,6", "7，8", "[1, 2]", "9", ""}) ==
          "[1,2] [3,4] [5,6] [7,8] [1,2] [9] []");
    CHECK(read_as(integers, {"1|x|10"}) ==
          "expected a whole number of at most 9, found \"x\" expected a whole number of at most 9, "
          "found \"10\"");
    CHECK(read_as({.type = Type::text, .list = true, .separators = "、"}, {"金,币、b"}) ==
          R"(["金,币","b"])");

    const Column numbers{.type = Type::number, .list = true};
    CHECK(read_as(numbers, {"1,5|2,5"}, {}, ';') == "[1.5,2.5]");
    CHECK(read_as(numbers, {"1,5"}, {}, ';') == Containing{"ambiguous"});
    CHECK(read_as(numbers, {"1,5"}, {.decimal = ','}) == "[1.5]");
}

TEST_CASE("an empty cell takes the default, or is refused if it is required") {
    CHECK(read_as({.type = Type::integer, .default_value = 99}, {"", "0"}) == "99 0");
    CHECK(read_as({.type = Type::boolean, .default_value = true}, {""}) == "true");
    CHECK(read_as({.type = Type::number, .default_value = 1.125}, {"", "2,5"}) == "1.125 2.5");
    CHECK(read_as({.type = Type::integer, .list = true, .default_value = "1|2"}, {""}) == "[1,2]");
    CHECK(read_as({.type = Type::text, .required = true}, {" "}) ==
          "expected text, found an empty cell");
}

TEST_CASE("ranges are inclusive and exact") {
    const Column big{.type = Type::integer, .min = 1, .max = 9007199254740992};
    CHECK(read_as(big, {"1", "9007199254740992"}) == "1 9007199254740992");
    CHECK(read_as(big, {"9007199254740993"}) == Containing{"from 1 to 9007199254740992"});
    CHECK(read_as({.type = Type::number, .min = -0.5}, {"-0.6"}) == Containing{"of at least -0.5"});
    CHECK(read_as({.type = Type::date, .max = "2024-12-31"}, {"2025-01-01"}) ==
          Containing{"up to 2024-12-31"});
}

TEST_CASE("one run lists every problem, in the order of the file") {
    const Schema schema{.key = "id",
                        .columns = {{.name = "id", .type = Type::integer},
                                    {.name = "code", .unique = true},
                                    {.name = "x", .type = Type::integer},
                                    {.name = "y", .type = Type::integer}},
                        .unique_together = {{"x", "y"}}};
    CHECK(problems_of("id,code,x,y\n1,a,1,23\n1.0,,12,3\n,,q,1\n4,a,1,23\n", schema) ==
          "t:3:1: cell A3, column \"id\": \"1\" must be unique, and is already used on line 2\n"
          "t:4:1: cell A4, column \"id\": expected a whole number, found an empty cell\n"
          "t:4:3: cell C4, column \"x\": expected a whole number, found \"q\"\n"
          "t:5:2: cell B5, column \"code\": \"a\" must be unique, and is already used on line 2\n"
          "t:5:3: cell C5, column \"x\": \"1\" with y \"23\" must be unique, and is already used "
          "on line 2");
}

TEST_CASE("cells hand out typed values and their places") {
    const Table table =
        table_of("id,rate,kind,day,tags\n0,1.15,b,2024-03-15,x|y\n",
                 {.key = "id",
                  .columns = {{.name = "id", .type = Type::integer},
                              {.name = "rate", .type = Type::number},
                              {.name = "kind", .type = Type::enumeration, .values = {"a", "b"}},
                              {.name = "day", .type = Type::date},
                              {.name = "tags", .type = Type::text, .list = true},
                              {.name = "rare", .type = Type::boolean}}});
    const Row row = table.find(0);
    REQUIRE(row);
    CHECK(table.find("0") == row);
    CHECK(!table.find(1));
    CHECK(row["rate"].number() == 1.15);
    CHECK(row["rate"].scaled(4) == 11500);
    CHECK(!row["rate"].scaled(1));
    CHECK(row["kind"].choice() == 1);
    CHECK(row["kind"].text() == "b");
    CHECK(row["day"].date() == Date{2024, 3, 15});
    CHECK(row["tags"][1].text() == "y");
    CHECK(row["tags"][1].place().within == "cell E2, column \"tags\"");
    CHECK(row["rare"].empty());
    CHECK(test::mistakes_in([&] { CHECK(row["rate"].integer() == 0); }) ==
          Containing{"column \"rate\": Cell::integer: expected a whole number, found \"1.15\""});
}

}  // namespace
}  // namespace tables_test
