#include <tests/tables/workbook_builder.hpp>

#include <tests/support/files.hpp>
#include <uikit/core/message.hpp>

#include <doctest/doctest.h>
#include <zip.h>

namespace tables_test {

using uikit::detail::concat;

std::string zip_of(const std::map<std::string, std::string>& parts) {
    const test::TempFolder folder;
    const std::string path = folder.path("book.zip");
    zip_t* zip = zip_open(path.c_str(), ZIP_CREATE, nullptr);
    REQUIRE(zip != nullptr);
    for (const auto& [name, bytes] : parts) {
        const zip_int64_t index = zip_file_add(
            zip, name.c_str(), zip_source_buffer(zip, bytes.data(), bytes.size(), 0), 0);
        REQUIRE(index >= 0);
        zip_set_file_compression(zip, static_cast<zip_uint64_t>(index), ZIP_CM_DEFLATE, 1);
    }
    REQUIRE(zip_close(zip) == 0);
    return test::read(path);
}

std::map<std::string, std::string> TestWorkbook::parts() const {
    const auto relation = [](const std::string& id, const char* kind, const std::string& target) {
        return concat("<Relationship Id='", id, "' Type='relationships/", kind, "' Target='",
                      target, "'/>");
    };
    std::map<std::string, std::string> files;
    std::string relations = relation("s", "sharedStrings", "/xl/strings.xml") +
                            relation("t", "styles", "../xl/styles.xml");
    std::string list;
    for (const TestSheet& sheet : sheets) {
        const std::string part = concat("sheet", files.size(), ".xml");
        relations += relation(part, "worksheet", part);
        list += concat("<sheet name='", sheet.name, "' r:id='", part,
                       sheet.hidden ? "' state='hidden'/>" : "'/>");
        files["xl/" + part] = concat("<?xml version='1.0'?>\n<worksheet><sheetData>", sheet.rows,
                                     "</sheetData>", sheet.after, "</worksheet>\n");
    }
    std::string codes;
    std::string styles = "<xf numFmtId='0'/><xf numFmtId='14'/>";
    for (std::size_t i = 0; i < formats.size(); ++i) {
        codes += concat("<numFmt numFmtId='", 164 + i, "' formatCode='", formats[i], "'/>");
        styles += concat("<xf numFmtId='", 164 + i, "'/>");
    }
    files["_rels/.rels"] = concat(
        "<Relationships>", relation("w", "officeDocument", "xl/workbook.xml"), "</Relationships>");
    files["xl/_rels/workbook.xml.rels"] = concat("<Relationships>", relations, "</Relationships>");
    files["xl/workbook.xml"] =
        concat("<workbook><workbookPr date1904='", from_1904 ? "true" : "false", "'/><sheets>",
               list, "</sheets><calcPr ", calculation, "/></workbook>");
    files["xl/strings.xml"] = concat("<sst>", strings, "</sst>");
    files["xl/styles.xml"] = concat("<styleSheet><numFmts>", codes, "</numFmts><cellXfs>", styles,
                                    "</cellXfs></styleSheet>");
    return files;
}

std::string sheet_row(int number, const std::vector<std::string>& cells) {
    std::string xml = concat("<row r='", number, "'>");
    for (const std::string& cell : cells) {
        if (cell.starts_with('<')) {
            xml += cell;
        } else if (cell.find_first_of("0123456789") == 0) {
            xml += concat("<c><v>", cell, "</v></c>");
        } else {
            xml += concat("<c t='inlineStr'><is><t>", cell, "</t></is></c>");
        }
    }
    return xml + "</row>";
}

}  // namespace tables_test
