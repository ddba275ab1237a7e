#pragma once

#include <tests/support/checks.hpp>
#include <uikit/tables/load.hpp>

#include <string>
#include <utility>

namespace tables_test {

using namespace uikit::tables;
using test::Containing;

inline Table table_of(std::string bytes, const Schema& schema = {},
                      const LoadOptions& options = {}) {
    return test::ok(parse_table(std::move(bytes), "t", schema, options));
}

inline std::string problems_of(std::string bytes, const Schema& schema = {},
                               const LoadOptions& options = {}) {
    return test::refusal(parse_table(std::move(bytes), "t", schema, options));
}

/// The rows as JSON, with no line breaks and with ' for ", which is easier to read in a test.
inline std::string shown(const Table& table) {
    std::string text;
    for (const Row row : table) text += row.to_json();
    for (char& c : text) c = c == '"' ? '\'' : c;
    return text;
}

inline std::string rows_of(std::string bytes, const Schema& schema = {},
                           const LoadOptions& options = {}) {
    return shown(table_of(std::move(bytes), schema, options));
}

}  // namespace tables_test
