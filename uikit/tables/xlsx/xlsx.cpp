#include <uikit/tables/xlsx/xlsx.hpp>

#include <uikit/tables/detail/luban.hpp>
#include <uikit/tables/xlsx/detail/workbook.hpp>

#include <algorithm>

namespace uikit::tables {
namespace detail {
namespace {

Result<std::vector<SheetEntry>> wanted_sheets(std::vector<SheetEntry> sheets,
                                              const ReadRequest& request) {
    const std::string& wanted = request.schema.format.sheet;
    if (wanted.empty()) {
        std::stable_partition(sheets.begin(), sheets.end(),
                              [](const SheetEntry& sheet) { return !sheet.hidden; });
        return sheets;
    }
    std::vector<std::string_view> names;
    std::vector<SheetEntry> alike;
    for (const SheetEntry& sheet : sheets) {
        if (sheet.name == wanted) return std::vector{sheet};
        if (fold_name(sheet.name) == fold_name(wanted)) alike.push_back(sheet);
        names.push_back(sheet.name);
    }
    if (alike.size() == 1) return alike;
    return Error(ErrorCode::not_found, {.file = std::string(request.file)},
                 concat("there is no sheet ", in_quotes(wanted), "; the workbook has ",
                        list_names(names, "and")));
}

Result<std::vector<Grid>> read_xlsx(std::string_view bytes, const ReadRequest& request) {
    Result<Package> package = Package::open(bytes, request);
    if (!package) return package.error();
    const Result<Workbook> book = read_workbook(*package, request);
    if (!book) return book.error();
    const Result<std::vector<SheetEntry>> sheets = wanted_sheets(book->sheets, request);
    if (!sheets) return sheets.error();

    std::vector<Grid> grids;
    std::uint64_t cells = 0;
    std::uint64_t text = 0;
    bool luban = false;
    for (const SheetEntry& sheet : *sheets) {
        // Luban reads its hidden sheets too.
        const bool only_for_luban = sheet.hidden && !sheets->front().hidden;
        if (only_for_luban && !luban) break;
        Result<Grid> grid = read_sheet(*package, *book, sheet, request);
        if (!grid) return grid.error();
        const bool is_luban = find_luban_names(*grid).has_value();
        luban = luban || is_luban;
        if (only_for_luban && !is_luban) continue;
        cells += grid->cells.size();
        text += grid->shown_bytes;
        if (grids.empty() ||
            (cells <= request.limits.max_cells && text <= request.limits.max_file_bytes)) {
            grids.push_back(std::move(*grid));
            continue;
        }
        return Error(ErrorCode::too_large, {.file = std::string(request.file)},
                     "the sheets together are beyond the limits; name the one to read");
    }
    return grids;
}

}  // namespace
}  // namespace detail

const WorkbookReader* xlsx_reader() noexcept {
    static constexpr WorkbookReader reader{detail::read_xlsx};
    return &reader;
}

}  // namespace uikit::tables
