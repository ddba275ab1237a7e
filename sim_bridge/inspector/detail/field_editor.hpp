#pragma once

#include <sim_bridge/inspector/detail/field_tree.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sim_bridge::detail {

/// A snapshot's fields as a tree, in which a click on one turns its value into a box. What is typed
/// takes effect when the box is left, or at `commit`.
class FieldEditor {
public:
    explicit FieldEditor(PanelContext& context) : tr_(context.tr), tree_(context) {}

    /// Starts on a copy of `edited`. Parts that differ from `original` are highlighted.
    void open(const Snapshot& original, const Snapshot& edited, std::string_view chosen = {});
    /// Draws the part at `under` into the rest of the window. `world` looks at the state whose
    /// entities the values may name.
    void draw(const Namer& world, std::string_view under);
    /// Applies what has been typed. False if that was refused, which `draw` then explains.
    bool commit(const Namer& world);
    /// Sets a field as if `text` had been typed there.
    bool set(const Namer& world, std::string_view path, std::string_view text);

    [[nodiscard]] const Snapshot& edited() const noexcept { return edited_; }
    [[nodiscard]] bool is_changed() const noexcept { return edited_ != original_; }
    /// A number that changes whenever `edited` does.
    [[nodiscard]] std::uint64_t version() const noexcept { return version_; }

private:
    bool draw_box(const Namer& world, const Value& value);
    void draw_choices(const Namer& world, const Value& value);

    const uikit::Translator& tr_;
    FieldTree tree_;
    Snapshot original_;
    Snapshot edited_;
    std::uint64_t version_ = 0;
    std::string chosen_;
    std::string text_;
    std::string problem_;
    std::vector<std::string> choices_;
    bool typed_ = false;  // `text_` is yet to be applied
    bool typing_ = false;
    bool wants_focus_ = false;
};

}  // namespace sim_bridge::detail
