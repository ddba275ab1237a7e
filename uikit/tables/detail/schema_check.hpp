#pragma once

#include <uikit/tables/schema.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace uikit::tables::detail {

struct SchemaFault {
    std::optional<std::size_t> column;  ///< Nothing when it is about the table as a whole.
    std::string cause;
};

/// The ways in which a schema contradicts itself.
std::vector<SchemaFault> check_schema(const Schema& schema);

}  // namespace uikit::tables::detail
