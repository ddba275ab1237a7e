#pragma once

#include <uikit/tables/detail/header.hpp>
#include <uikit/tables/detail/table_data.hpp>

#include <optional>
#include <vector>

namespace uikit::tables::detail {

/// A sheet whose header has been matched with a schema, and whose rows are still to be checked.
struct MatchedGrid {
    Grid grid{};
    Header header{};
    /// For each column of the table, which of `header.columns` it is read from.
    std::vector<std::optional<std::size_t>> sources{};
};

/// Completes the schema of `table` from the header, and finds its columns there. Fails when the
/// rows are not worth reading; lesser faults go to `problems`.
Result<std::vector<MatchedGrid>> match_columns(std::vector<Grid> grids, TableData& table,
                                               Problems& problems);

/// Reads the rows into `table`, whose references must know their types by now. Fails only on a
/// limit or a cancellation.
Result<> read_rows(std::vector<MatchedGrid> sheets, TableData& table, const Limits& limits,
                   Progress progress, Problems& problems);

}  // namespace uikit::tables::detail
