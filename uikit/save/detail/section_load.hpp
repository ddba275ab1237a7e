#pragma once

#include <uikit/io/problems.hpp>
#include <uikit/save/section.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace uikit::detail {

struct NamedSection {
    std::string name;
    SaveSection section;
};

/// What the readers of one section share.
struct SectionLoad {
    std::string_view file;
    std::string_view name;
    const nlohmann::json& data;
    Problems& problems;
    std::vector<Problem>& notes;
    const nlohmann::json* last_refused = nullptr;

    [[nodiscard]] SaveReader reader() noexcept { return {&data, false, this}; }
};

/// `section "bags", player.slots[3]` for a value inside `data`. It searches, so that reading pays
/// nothing for keeping track of its place.
std::string place_in_section(std::string_view name, const nlohmann::json& data,
                             const nlohmann::json* value);

}  // namespace uikit::detail
