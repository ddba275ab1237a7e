#pragma once

#include <uikit/tables/detail/grid.hpp>

#include <cstdint>
#include <vector>

// Which rows of a sheet are its title, its header, its types, its comments and its data. A row is
// left out only where the file leaves no doubt. Otherwise a problem names the row and the setting.

namespace uikit::tables::detail {

/// How many rows with something in them may come before the header.
constexpr std::size_t header_search_rows = 100;

struct HeaderRow {
    std::size_t row = 0;      ///< In `Grid::rows`.
    std::size_t matches = 0;  ///< How many of the schema's columns it names.
    bool luban = false;
};

/// The row that names the columns. Gives row 0 of an empty grid.
HeaderRow find_header(const Grid& grid, const Schema& schema);

/// Refuses a header that contradicts the format, or that may be a title or data.
Result<> check_header(const Grid& grid, const Schema& schema, HeaderRow found);

/// The first row below the header and the rows of types and comments that belong to it.
std::size_t end_of_header(const Grid& grid, const Format& format, std::size_t header,
                          Problems& problems);

/// The rows that hold data, as positions in `Grid::rows`: not the header's, comments or totals.
std::vector<std::uint32_t> find_data_rows(const Grid& grid, const Format& format, HeaderRow header,
                                          Problems& problems);

/// Whether the row starts with the format's comment mark or, if that is unset, with `#` or `//`.
bool starts_with_mark(const Grid& grid, const Format& format, std::size_t row);

/// Whether the cell is a number, a date, `true` or `false`, which a heading or a comment seldom is.
bool holds_value(const Grid& grid, const RawCell& cell);

/// The headings that may stand for a column, the preferred first.
std::vector<std::string_view> headings_of(const Column& column, FileKind kind);

}  // namespace uikit::tables::detail
