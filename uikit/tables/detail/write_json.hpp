#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/tables/table.hpp>

#include <string_view>

namespace uikit::tables::detail {

using TextSink = CallbackRef<void(std::string_view)>;

/// `Table::to_json`, a row at a time. Every row repeats the column names and the defaults, so a
/// dump can be far larger than its table.
void write_json(const Table& table, TextSink write);

}  // namespace uikit::tables::detail
