#pragma once

#include <uikit/list/rows.hpp>
#include <uikit/text/translator.hpp>

#include <imgui.h>

#include <optional>
#include <string_view>

namespace demo {

/// Something to put in a row. Any number stands for one, always the same, so no list stores them.
class Relic {
public:
    explicit Relic(uikit::Index number);

    /// In the client's language. It lives as long as this object.
    [[nodiscard]] std::string_view name() const { return *name_; }
    [[nodiscard]] std::string_view icon() const { return icon_; }
    [[nodiscard]] ImU32 color() const;
    [[nodiscard]] int price() const { return price_; }

    /// Its picture and name, on one line of a row that is `height` tall and starts at `corner`.
    void draw(ImVec2 corner, float height) const;

private:
    std::optional<uikit::Translation> name_;
    std::string_view icon_;
    int rarity_ = 0;
    int price_ = 0;
};

}  // namespace demo
