#include <tests/limits/capped.hpp>

#include <zip.h>

namespace {

using test::Containing;
using test::mib;

struct BookParts {
    test::Pieces rows{};
    test::Pieces strings{};
    test::Pieces sheets{R"(<sheet name="A" id="a"/>)"};
    test::Pieces relations{};
};

struct Workbooks : test::Capped {
    static constexpr std::uint64_t peak = 3072;

    [[nodiscard]] std::string check(BookParts book, std::uint64_t cap = peak) const {
        zip_t* zip = zip_open(folder.path("t.xlsx").c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
        const auto add = [&](const char* name, test::Pieces pieces) {
            pieces.emplace(pieces.begin(), "<root>");
            pieces.emplace_back("</root>");
            zip_source_t* source = zip_source_file(zip, write(name, pieces).c_str(), 0, 0);
            const auto index = static_cast<zip_uint64_t>(zip_file_add(zip, name, source, 0));
            REQUIRE(zip_set_file_compression(zip, index, ZIP_CM_DEFLATE, 1) == 0);
        };
        book.relations.emplace_back(R"(<Relationship Id="a" Type="worksheet" Target="sheet"/>
                                       <Relationship Id="b" Type="sharedStrings" Target="strings"/>)");
        add("_rels/.rels", {R"(<Relationship Id="a" Type="officeDocument" Target="book"/>)"});
        add("_rels/book.rels", book.relations);
        add("book", book.sheets);
        add("strings", book.strings);
        add("sheet", book.rows);
        REQUIRE(zip_close(zip) == 0);
        return run(cap, "uikit-tables check t.xlsx");
    }
};

const test::Piece heading_row = R"(<row><c t="str"><v>a</v></c></row>)";
const std::string shared_cell = R"(<c t="s"><v>0</v></c>)";

}  // namespace

TEST_CASE_FIXTURE(Workbooks, "a cell at the far corner of a sheet costs no more than any other") {
    CHECK(check({.rows = {heading_row, R"(<row r="4294967295"><c r="XFD1"><v>1</v></c></row>)"}},
                128) == Containing{"1 row, no problems"});
    CHECK(check({.rows = {heading_row, R"(<row><c r="ZZZZ2"><v>1</v></c></row>)"}}, 128) ==
          Containing{"limit of 16384 columns"});
}

TEST_CASE_FIXTURE(Workbooks, "a text counts for each cell that shows it") {
    const test::Pieces long_string{"<si><t>", {"x", mib / 8}, "</t></si>"};
    CHECK(check({.rows = {"<row>", {shared_cell, 16'000}, "</row>"}, .strings = long_string},
                128) == Containing{"268435456 bytes of text"});
    CHECK(check({.rows = {"<row>", shared_cell, R"(<c r="XFD1"><v>1</v></c></row>)",
                          R"(<mergeCell ref="A1:XFC1"/>)"},
                 .strings = long_string},
                128) == Containing{"268435456 bytes of text"});
}

TEST_CASE_FIXTURE(Workbooks, "a workbook's lists of sheets and parts stop at their limits") {
    CHECK(check({.sheets = {{R"(<sheet name="$" id="a"/>)", 10'001}}}, 128) ==
          Containing{"limit of 10000 entries"});
    CHECK(check({.relations = {{R"(<Relationship Id="$"/>)", 9999}}}, 128) ==
          Containing{"limit of 10000 entries"});
    CHECK(check({.relations = {R"(<Relationship Target=")", {"x", 4096}, "\"/>"}}, 128) ==
          Containing{"limit of 4096 bytes"});
    CHECK(check({.rows = {{"<a>", 100'000}}}, 128) == Containing{"deeper than the limit of 64"});
}

TEST_SUITE("soak") {
    TEST_CASE_FIXTURE(Workbooks, "a workbook that inflates stops at its limits") {
        CHECK(check({.rows = {heading_row, {" ", 1023 * mib}}}, 128) == Containing{"no problems"});
        CHECK(check({.rows = {heading_row, {" ", 1024 * mib}}}, 128) ==
              Containing{"unpacks to more than the limit of 1073741824 bytes"});
        CHECK(check({.rows = {heading_row, "<row>", {"<c/>", 4 * mib - 3}, "</row>"}}) ==
              Containing{"no problems"});
        CHECK(check({.rows = {"<row ", {"x", 40 * mib}}}) == Containing{"limit of 16777216 bytes"});
        CHECK(check({.strings = {{"<si><t>" + std::string(mib, 'x') + "</t></si>", 257}}}) ==
              Containing{"268435456 bytes of text"});
        CHECK(check({.rows = {heading_row}, .sheets = {{R"(<sheet name="$" id="a"/>)", 10'000}}}) ==
              Containing{"several tables"});
    }

    TEST_CASE_FIXTURE(Workbooks, "merged cells stop at the limit on cells") {
        const auto merged = [](std::uint64_t rows) -> BookParts {
            return {.rows = {"<row>",
                             {R"(<c t="str"><v>c$</v></c>)", 1000},
                             "</row>",
                             {"<row><c><v>1</v></c></row>", rows},
                             R"(<mergeCell ref="A2:XFD4294967295"/>)"}};
        };
        CHECK(check(merged(19'979)) == Containing{"19979 rows, no problems"});
        CHECK(check(merged(20'000)) == Containing{"limit of 20000000 cells"});
    }
}
