#pragma once

#include <uikit/tables/xlsx/detail/package.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace uikit::tables::detail {

/// Dates and times are numbers, which only a cell's format tells apart.
enum class CellFormat : std::uint8_t { plain, thousands, time, date, date_with_fraction };

/// Which of the results that are stored with a workbook's formulas were never calculated.
enum class Uncalculated : std::uint8_t {
    none,
    zeros,  ///< A program wrote the workbook, and stored 0 or "" where it knew no result.
    all,    ///< The workbook was saved with its calculation switched off or unfinished.
};

struct SheetEntry {
    std::string name;
    std::string part;
    bool hidden = false;
};

/// What a workbook's sheets share.
struct Workbook {
    std::vector<SheetEntry> sheets;
    bool counts_from_1904 = false;
    Uncalculated uncalculated = Uncalculated::none;
    std::string strings;  ///< The shared strings, end to end.
    std::vector<std::uint32_t> string_ends;
    std::vector<CellFormat> formats;  ///< By a cell's style number.
};

Result<Workbook> read_workbook(Package& package, const ReadRequest& request);
/// The parts that describe the ranges of a sheet that are formatted as tables.
Result<std::vector<std::string>> table_parts(Package& package, const SheetEntry& sheet);
Result<Grid> read_sheet(Package& package, const Workbook& book, const SheetEntry& sheet,
                        const ReadRequest& request);

/// The text of an `<si>` or `<is>` element, or of a formula's `<v>`, as valid UTF-8.
std::string string_of(pugi::xml_node node);
std::optional<std::uint32_t> unsigned_of(std::string_view text, int base = 10);

}  // namespace uikit::tables::detail
