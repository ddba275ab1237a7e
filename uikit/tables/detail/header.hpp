#pragma once

#include <uikit/tables/detail/grid.hpp>

#include <optional>
#include <string>
#include <vector>

namespace uikit::tables::detail {

/// How many rows with something in them may come before the header.
constexpr std::size_t header_search_rows = 100;

struct HeaderRow {
    std::size_t row = 0;      ///< In `Grid::rows`.
    std::size_t matches = 0;  ///< How many of the schema's columns it names.
    bool luban = false;
};

/// The row that names the columns, below any title. Gives row 0 of an empty grid.
HeaderRow find_header(const Grid& grid, const Schema& schema);

/// The headings that may stand for a column, the preferred first.
std::vector<std::string_view> headings_of(const Column& column, FileKind kind);

/// One column of a file. A merged heading covers several fields.
struct FileColumn {
    std::uint32_t first = 0;
    std::uint32_t last = 0;
    Column declared{};  ///< Its heading as `name`, and what Luban's rows say of it.
    bool unnamed = false;
};

struct Header {
    HeaderRow found{};
    std::size_t first_data_row = 0;
    std::uint32_t marker_field = 0;  ///< Luban: where `##` marks a comment row.
    std::vector<FileColumn> columns{};
};

Result<Header> read_header(const Grid& grid, const Schema& schema);

/// Whether the last row is labelled as a total, and one of its cells is the sum of those above.
bool ends_with_totals(const Grid& grid, const Header& header);

/// The `##var` row, if the sheet follows Luban's convention.
std::optional<std::size_t> find_luban_names(const Grid& grid);
/// A heading without the options that Luban allows after it, such as `#sep=,`.
std::string_view luban_name(std::string_view heading);
/// Drops the comment columns of `header`, and gives the others their types and comments.
Result<> apply_luban_rows(const Grid& grid, Header& header);
bool is_luban_comment(const Grid& grid, const Header& header, std::size_t row);

}  // namespace uikit::tables::detail
