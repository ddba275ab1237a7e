#pragma once

#include <uikit/tables/detail/grid.hpp>

#include <set>
#include <span>
#include <string>

namespace uikit::tables::detail {

using FoldedNames = std::set<std::string>;

/// Every member name that one of `columns` would read, as `fold_name` gives it.
FoldedNames json_headings(std::span<const Column> columns);

/// The array or object whose elements are the table's rows: the root itself, or the member that the
/// schema's sheet or name picks, or its only array.
Result<Json> find_json_rows(Json root, const Schema& schema);

}  // namespace uikit::tables::detail
