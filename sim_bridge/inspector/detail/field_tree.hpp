#pragma once

#include <sim_bridge/inspector/detail/widgets.hpp>
#include <sim_bridge/state/schema.hpp>

#include <string>
#include <string_view>

namespace sim_bridge::detail {

/// A value's parts as a table of names and values that unfolds.
class FieldTree {
public:
    explicit FieldTree(const uikit::Translator& tr) : tr_(tr) {}

    /// Highlights what differs from `before`. `value` lies at `path`, and a click puts a part's
    /// path in `chosen` and returns true.
    bool draw(const Value& value, const Value& before, std::string_view path, std::string& chosen,
              float height);

private:
    void draw_parts(const Value& value, const Value& before);
    void draw_part(const Part& part, const Value& before);

    const uikit::Translator& tr_;
    std::string path_;
    std::string text_;
    std::string* chosen_ = nullptr;
    bool clicked_ = false;
};

}  // namespace sim_bridge::detail
