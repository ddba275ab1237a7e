#pragma once

#include <uikit/text/cell_text.hpp>

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

// What the loader of an item table leaves with each item's `Properties`. It is not public.

namespace uikit::detail {

struct PropertyColumns {
    std::string file{};
    std::map<std::string, NumberStyle, std::less<>> styles{};  ///< Of each column, by name.
};

struct PropertySource {
    std::string item{};
    std::shared_ptr<const PropertyColumns> columns{};
    std::vector<std::string> formula_errors{};  ///< Those in the row, such as `#REF!`.
};

}  // namespace uikit::detail
