#pragma once

#include <uikit/tables/detail/layout.hpp>
#include <uikit/tables/detail/luban.hpp>

#include <optional>
#include <vector>

namespace uikit::tables::detail {

/// One column of a file. A merged heading covers several fields.
struct FileColumn {
    std::uint32_t first = 0;
    std::uint32_t last = 0;
    std::string heading{};
    bool unnamed = false;
    bool only_marks = false;  ///< GameFramework's first column, which has `#` in its comment rows.
};

/// A grid's columns, and which of its rows hold their data.
struct Header {
    HeaderRow found{};
    std::vector<FileColumn> columns{};
    std::vector<LubanField> luban_fields{};  ///< In a Luban sheet, one for each column.
    std::vector<std::uint32_t> data_rows{};  ///< Positions in `Grid::rows`.
};

/// Fails if there is no header. Doubts about single rows go to `problems`.
Result<Header> read_header(const Grid& grid, const Schema& schema, Problems& problems);

}  // namespace uikit::tables::detail
