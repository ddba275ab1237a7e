#include <uikit/io/encoding.hpp>
#include <uikit/tables/detail/layout.hpp>

#include <algorithm>
#include <tuple>

namespace uikit::tables::detail {
namespace {

using namespace std::string_view_literals;

// Old workbooks and encrypted new ones are both compound files, with stream names in UTF-16.
std::string describe_compound_file(std::string_view bytes) {
    if (bytes.find("E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0a\0c\0k\0a\0g\0e\0"sv) != bytes.npos) {
        return "this is an encrypted workbook; save a copy without the password";
    }
    return "this is an Excel 97-2003 workbook (.xls) or another old Office file; save it as .xlsx "
           "or CSV";
}

bool looks_like_json(std::string_view text, std::string_view file) {
    if (fold_name(file).ends_with(".json")) return true;
    text = trim(text);
    if (text.starts_with('{')) return trim(text.substr(1)).find_first_of("\"}") == 0;
    if (!text.starts_with('[')) return false;
    text = trim(text.substr(1));
    return text.find_first_of("{]") == 0 || text.starts_with("null");
}

// With no sheet named, a workbook must have one that stands out from notes and other tables. Luban
// reads all of its sheets as one table; with a schema, those that have any of its columns.
Result<std::vector<Grid>> choose_sheets(std::vector<Grid> sheets, const ReadRequest& request) {
    std::vector<std::tuple<std::size_t, bool, bool, bool>> ratings;
    for (const Grid& sheet : sheets) {
        const HeaderRow header = find_header(sheet, request.schema);
        const bool filled = !sheet.rows.empty();
        ratings.emplace_back(header.matches, header.luban,
                             filled && sheet.cells_of(header.row).size() > 1, filled);
    }
    const auto best = *std::max_element(ratings.begin(), ratings.end());
    const auto [most_matches, luban, wide, filled] = best;
    std::vector<Grid> chosen;
    for (std::size_t i = 0; i < sheets.size(); ++i) {
        const bool continues =
            luban && std::get<1>(ratings[i]) && (most_matches == 0 || std::get<0>(ratings[i]) > 0);
        if (ratings[i] == best || continues) chosen.push_back(std::move(sheets[i]));
    }
    if (chosen.size() == 1 || luban || !filled) return chosen;
    std::vector<std::string_view> names;
    names.reserve(chosen.size());
    for (const Grid& sheet : chosen) names.push_back(sheet.origin.sheets[0]);
    return Error({.file = std::string(request.file)},
                 concat("the workbook has several tables; name the sheet: ", list_names(names)));
}

Result<std::vector<Grid>> alone(Result<Grid> grid) {
    if (!grid) return grid.error();
    std::vector<Grid> grids;
    grids.push_back(std::move(*grid));
    return grids;
}

}  // namespace

Result<std::vector<Grid>> read_grids(std::string bytes, const ReadRequest& request,
                                     const WorkbookReader* workbooks, Problems& problems) {
    const Place whole{.file = std::string(request.file)};
    if (bytes.size() > request.limits.max_file_bytes) {
        return Error(ErrorCode::too_large, whole,
                     concat("the file is larger than the limit of ", request.limits.max_file_bytes,
                            " bytes"));
    }
    if (bytes.starts_with("\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1")) {
        return Error(ErrorCode::unsupported, whole, describe_compound_file(bytes));
    }
    if (bytes.starts_with("PK\3\4") || bytes.starts_with("PK\5\6")) {
        if (workbooks == nullptr) {
            return Error(ErrorCode::unsupported, whole,
                         "this is a workbook, and the program was not given the XLSX reader; save "
                         "it as CSV, or convert it with `uikit-tables dump`");
        }
        Result<std::vector<Grid>> sheets = workbooks->read(bytes, request);
        if (!sheets) return sheets.error();
        return choose_sheets(std::move(*sheets), request);
    }

    Result<std::string> text =
        decode_text(std::move(bytes), request.file, request.schema.format.encoding);
    if (!text) return text.error();
    const std::string_view content = trim(*text);
    if (content.empty()) return Error(whole, "the file is empty");
    if (content.starts_with("```")) {
        return Error(whole, "the table is inside a Markdown code fence; remove the ``` lines");
    }
    if (content.starts_with("version https://git-lfs")) {
        return Error(whole, "this is a Git LFS pointer, not the table; run `git lfs pull`");
    }
    if (const std::string start = fold_name(content.substr(0, 9));
        start.starts_with("<?xml") || start.starts_with("<html") || start == "<!doctype") {
        return Error(ErrorCode::unsupported, whole,
                     "this is HTML or XML, not a table; save it as .xlsx or CSV");
    }
    if (looks_like_json(content, request.file)) {
        return alone(read_json_rows(std::move(*text), request, problems));
    }
    return alone(read_csv(*text, request));
}

}  // namespace uikit::tables::detail
