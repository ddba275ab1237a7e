#pragma once

#include <uikit/core/result.hpp>
#include <uikit/tables/schema.hpp>

#include <string>
#include <vector>

namespace uikit::tables::tool {

/// A command line. Empty members were not given.
struct Request {
    std::vector<std::string> files;
    std::string schema;
    std::string table;
    std::string output;
    std::string name_space = "config";
    Format format;  ///< Overrules the schema's.
};

Result<> dump(const Request& request);
Result<> check(const Request& request);
Result<> codegen(const Request& request);
Result<> write_template(const Request& request);

}  // namespace uikit::tables::tool
