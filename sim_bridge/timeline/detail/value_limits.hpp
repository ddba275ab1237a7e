#pragma once

#include <sim_bridge/state/schema.hpp>
#include <uikit/core/result.hpp>

#include <optional>
#include <string_view>
#include <vector>

namespace sim_bridge::detail {

/// Refuses a schema in which two members of one type have the same name.
uikit::Result<> check_distinct_members(const Schema& schema);

/// Checks the values of a file that brings its own schema. Beyond `check_bytes`, it refuses what
/// could not be shown: a key that repeats, and a value that would be huge as text.
class ValueLimits {
public:
    /// `schema` must outlive this.
    explicit ValueLimits(const Schema& schema) : schema_(&schema), fixed_(schema.types.size()) {}

    uikit::Result<> check(std::string_view bytes);

private:
    /// About the size of a value as JSON. Doubles, since a file can make these overflow.
    struct Written {
        double bytes = 0;
        double lines = 0;
    };

    // These move `at` past what they measure.
    Written measure(TypeIndex index, const char*& at);
    Written measure_anew(const Type& type, const char*& at);
    Written measure_part(const Member& member, const char*& at);
    Written measure_rows(const Type& type, const char*& at);

    const Schema* schema_;
    std::vector<std::optional<Written>> fixed_;  // by type, where all values have one size
    std::vector<std::string_view> keys_;         // of the maps being read, outermost first
    bool repeats_key_ = false;
};

}  // namespace sim_bridge::detail
