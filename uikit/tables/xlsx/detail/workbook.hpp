#pragma once

#include <uikit/tables/xlsx/detail/package.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace uikit::tables::detail {

/// Dates and times are numbers, which only a cell's format tells apart.
enum class NumberStyle : std::uint8_t { plain, date, time };

struct SheetEntry {
    std::string name;
    std::string part;
    bool hidden = false;
};

/// What a workbook's sheets share.
struct Workbook {
    std::vector<SheetEntry> sheets;
    bool counts_from_1904 = false;
    std::string strings;  ///< The shared strings, end to end.
    std::vector<std::uint32_t> string_ends;
    std::vector<NumberStyle> styles;
};

Result<Workbook> read_workbook(Package& package, const ReadRequest& request);
Result<Grid> read_sheet(Package& package, const Workbook& book, const SheetEntry& sheet,
                        const ReadRequest& request);

/// The text of an `<si>` or `<is>` element, or of a formula's `<v>`, as trimmed, valid UTF-8.
std::string string_of(pugi::xml_node node);
std::optional<std::uint32_t> unsigned_of(std::string_view text, int base = 10);

}  // namespace uikit::tables::detail
