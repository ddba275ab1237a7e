#pragma once

#include <sim_bridge/inspector/detail/widgets.hpp>
#include <sim_bridge/state/schema.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace sim_bridge::detail {

/// A value's parts as a table of names and values that unfolds.
class FieldTree {
public:
    struct Contents {
        const Namer& namer;
        Value value;
        std::string_view path;    ///< Where `value` lies.
        std::string_view chosen;  ///< The path of the part to mark, and to unfold when it is new.
        /// What each part is compared with: an earlier value, or that of `other_run`.
        Value counterpart{};
        const OtherRun* other_run = nullptr;  ///< Gets a column of its own.
        /// Draws the chosen part's value, if it returns true. References are then no links.
        std::optional<uikit::CallbackRef<bool(const Value&)>> editor{};
    };
    struct Click {
        std::string path;
        EntityRef link;  ///< The entity whose name was clicked, if one was.
    };

    explicit FieldTree(PanelContext& context) : context_(context) {}

    std::optional<Click> draw(const Contents& contents, float height);

private:
    void draw_parts(const Value& value, const Value& counterpart);
    void draw_pages(const Value& table, const Value& counterpart);
    void draw_part(const Part& part, const Value& counterpart);
    bool draw_value(const Namer& namer, const Value& value, ImVec4 color, EntityRef& link);
    void set_text(const Namer& namer, const Value& value);

    PanelContext& context_;
    const Contents* contents_ = nullptr;  // during `draw`
    std::optional<Click> click_;
    std::string path_;
    std::string text_;
    std::string revealed_;
    bool reveals_ = false;
};

}  // namespace sim_bridge::detail
