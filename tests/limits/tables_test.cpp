#include <tests/limits/capped.hpp>

namespace {

using test::Containing;
using test::mib;

struct Tables : test::Capped {
    static constexpr std::uint64_t peak = 3072;

    [[nodiscard]] std::string check(const test::Pieces& table, std::uint64_t cap = peak) const {
        write("t", table);
        return run(cap, "uikit-tables check t");
    }
    [[nodiscard]] std::string check(const test::Pieces& table, const test::Pieces& schema,
                                    std::uint64_t cap) const {
        write("t", table);
        write("s.json", schema);
        return run(cap, "uikit-tables check t --schema s.json");
    }
};

}  // namespace

TEST_CASE_FIXTURE(Tables, "a table's columns and nesting stop at their limits") {
    CHECK(check({{"c$,", 16'383}, "z\n1"}, 128) == Containing{"1 row, no problems"});
    CHECK(check({{"c$,", 16'384}, "z\n1"}, 128) == Containing{"limit of 16384 columns"});
    CHECK(check({R"([{"a":)", {"[", 62}, {"]", 62}, "}]"}, 128) == Containing{"no problems"});
    CHECK(check({R"([{"a":)", {"[", mib}}, 128) == Containing{"deeper than the limit of 64"});
}

TEST_CASE_FIXTURE(Tables, "a small file cannot ask for more cells than the limit") {
    CHECK(check({{"c$,", 9999}, "z\n", {"1\n", 2001}}, 128) == Containing{"20000000 cells"});
    CHECK(check({"a\n", {"$\n", 10'000}},
                {R"({"columns":{"a":"integer"},"unique_together":[)",
                 {R"(["a"],)", 2000},
                 R"(["a"]]})"},
                128) == Containing{"20000000 cells"});
}

TEST_CASE_FIXTURE(Tables, "a dump far larger than its table is not held in memory") {
    write("t", {"a\n", {"1\n", 100}});
    write("s.json", {R"({"columns":{"a":"integer","b":{"default":")", {"x", mib}, "\"}}}"});
    CHECK(run(96, "uikit-tables dump t --schema s.json | wc -l") == "102\n");
}

TEST_CASE_FIXTURE(Tables, "columns that refer to an enum key share its values") {
    CHECK(check({"id\nv\n"},
                {R"({"name":"t","key":"id","columns":{)",
                 {R"("r$":{"type":"reference","target":"t"},)", 2000},
                 R"("id":{"type":"enum","values":[)",
                 {R"("v$",)", 5000},
                 R"("v"]}}})"},
                128) == Containing{"1 row, no problems"});
}

TEST_CASE_FIXTURE(Tables, "a program that runs out of memory says so") {
    CHECK(run(128, "yes | uikit-tables check /dev/stdin") == Containing{"not enough memory"});
    CHECK(run(128, "yes | uikit-battle verify /dev/stdin") == Containing{"not enough memory"});
}

TEST_SUITE("soak") {
    TEST_CASE_FIXTURE(Tables, "a table's size stops at its limit") {
        const test::Piece rows{std::string(mib - 1, 'x') + '\n', 255};
        CHECK(check({"a\n", rows, {"x", mib - 2}}) == Containing{"256 rows, no problems"});
        CHECK(check({"a\n", rows, {"x", mib - 1}}) == Containing{"limit of 268435456 bytes"});
        CHECK(run(peak, "yes | uikit-tables check /dev/stdin") == Containing{"268435456 bytes"});
    }

    TEST_CASE_FIXTURE(Tables, "a table's rows and cells stop at their limits") {
        CHECK(check({"a,b,c,d\n", {"1,2,3,4\n", 4'999'999}}) == Containing{"no problems"});
        CHECK(check({"a\n", {"1\n", 5'000'000}}) == Containing{"limit of 5000000 rows"});
        CHECK(check({"a,b,c,d,e\n", {"1,2,3,4,5\n", 4'000'000}}) == Containing{"20000000 cells"});
        CHECK(check({{"c$,", 9999}, "z\n", {"1\n", 2000}}) == Containing{"2000 rows, no problems"});
        const std::string row = R"({"a":"123456","b":"123456","c":"123456","d":"12"},)";
        CHECK(check({"[", {row, 4'999'998}, "{}]"}) == Containing{"4999999 rows, no problems"});
        CHECK(check({R"([{"a":[)", {"0,", 25'000'000}, "0]}]"}) == Containing{"25000000 values"});
        CHECK(check({"[{", {R"("$":0,)", 2'000'000}, R"("z":0}])"}, 384) ==
              Containing{"16384 columns"});
    }

    TEST_CASE_FIXTURE(Tables, "one cell and one header stop at their limits") {
        CHECK(check({"a\n", {"x", 16 * mib}}) == Containing{"no problems"});
        CHECK(check({"a\n", {"x", 16 * mib + 1}}) == Containing{"16777216 bytes in a cell"});
        CHECK(check({"a\n\"", {"x", 255 * mib}}) == Containing{"never closed"});
        CHECK(check({{"x", 8 * mib}, ",", {"y", 8 * mib + 1}}) == Containing{"bytes of headings"});
        CHECK(check({"a\n", {",", 64 * mib}}) == Containing{"0 rows"});
    }

    TEST_CASE_FIXTURE(Tables, "long lists and countless problems take bounded memory") {
        const test::Pieces lists{R"({"columns":{"a":{"type":"bool","list":true}}})"};
        const test::Piece items{"1|", 8 * mib - 1};
        CHECK(check({"a\n", items, "\n", items, "\n", items}, lists, peak) ==
              Containing{"20000000 cells"});
        CHECK(check({"a\n", {"?|", 2 * mib}}, lists, 256) == Containing{"expected true or false"});
        CHECK(check({"a\n", {"?\n", 300'000}},
                    {R"({"columns":{"a":{"type":"enum","values":[)",
                     {"\"$" + std::string(300, 'v') + "\",", 23},
                     R"("v"]}}})"},
                    1024) == Containing{"expected \"0v"});
    }

    TEST_CASE_FIXTURE(Tables, "each of many cells does not search all of a schema's names") {
        const test::Pieces choices{
            R"({"columns":{"a":{"type":"enum","values":[)", {R"("v$",)", 100'000}, R"("v"]}}})"};
        CHECK(check({"a\n", {"V$\n", 100'000}}, choices, 256) == Containing{"no problems"});
        CHECK(check({"a\n", {"?\n", 1'000'000}}, choices, 1024) == Containing{"expected \"v0"});
        CHECK(check({{"other$,", 16'000}, "a\n"},
                    {R"({"other_columns":"refuse","columns":{)",
                     {R"("c$":"text",)", 100'000},
                     R"("a":"text"}})"},
                    256) == Containing{"unknown column"});
        CHECK(check({"a\n"},
                    {R"({"columns":{)",
                     {R"("c$":"text",)", 90'000},
                     R"("a":"text"},"unique_together":[[)",
                     {R"("other$",)", 90'000},
                     R"("a"]]})"},
                    256) == Containing{"is not one of the columns"});
    }

    TEST_CASE_FIXTURE(Tables, "a schema's size, values and tables stop at their limits") {
        constexpr std::uint64_t cap = 512;
        const test::Pieces table{"a\n1\n"};
        CHECK(check(table, {R"({"comment":")", {"x", 16 * mib - 14}, "\"}"}, cap) ==
              Containing{"no problems"});
        CHECK(run(cap, "yes | uikit-tables check t --schema /dev/stdin") ==
              Containing{"limit of 16777216 bytes"});
        CHECK(check(table, {R"({"columns":{)", {R"("c$":"text",)", 199'997}, R"("a":"text"}})"},
                    cap) == Containing{"no problems"});
        CHECK(check(table, {R"({"tables":[)", {"0,", 8'000'000}, "0]}"}, cap) ==
              Containing{"limit of 200000 values"});
        const auto tables = [](std::uint64_t more) -> test::Pieces {
            return {R"({"tables":[)",
                    {R"({"name":"t$","file":"t"},)", more},
                    R"({"name":"u","file":"t"}]})"};
        };
        write("s.json", tables(999));
        CHECK(run(cap, "uikit-tables check --schema s.json") ==
              Containing{"t1: 1 row, no problems"});
        CHECK(check(table, tables(1000), cap) == Containing{"limit of 1000 tables"});
    }
}
