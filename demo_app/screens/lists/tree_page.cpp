#include <demo_app/screens/lists/pages.hpp>
#include <demo_app/screens/lists/relic.hpp>
#include <demo_app/ui/widgets.hpp>
#include <uikit/imgui/list.hpp>
#include <uikit/imgui/text.hpp>
#include <uikit/imgui/tree.hpp>
#include <uikit/list/tree_view.hpp>

#include <array>

namespace demo {
namespace {

using namespace ui;
using uikit::Index;
using uikit::RowKey;

/// A tower's floors, their rooms, and the relics in each. Every floor's first room is a vault of a
/// million. Nothing is stored: a node's key says where it is.
class TreePage final : public Screen {
public:
    explicit TreePage(ScreenContext context) : Screen(context) { rows_.show(tower_); }

    void draw() override {
        draw_controls();
        rows_.set_row_size(em(1.8F));
        uikit::imgui::list("tower", rows_, [this](Index row) { draw_row(tower_[row]); });
    }

    [[nodiscard]] bool animating() const override { return rows_.animating(); }

private:
    // A key is the numbers of the floor, the room and the relic, each from 1, in 20 bits apiece.
    static constexpr RowKey level_size = RowKey{1} << 20U;

    static RowKey child_of(RowKey node, Index index) {
        return (node == uikit::tree_root ? 0 : node * level_size) + static_cast<RowKey>(index) + 1;
    }

    static Index children_of(RowKey node) {
        if (node == uikit::tree_root) return 100;
        if (node >= level_size * level_size) return 0;
        const bool is_vault = node > level_size && node % level_size == 1;
        return is_vault ? 1'000'000 : static_cast<Index>(3 + node % 5);
    }

    static void draw_row(const uikit::TreeRow& node) {
        const float top = ImGui::GetCursorScreenPos().y;
        const float height = ImGui::GetContentRegionAvail().y;
        const int number = static_cast<int>(node.index) + 1;
        if (node.depth == 0) return uikit::imgui::tree_row(node, tr("Floor {0}", number));
        if (node.depth == 1) {
            if (number == 1) {
                uikit::imgui::tree_row(node, tr("Vault"));
            } else {
                uikit::imgui::tree_row(node, tr("Room {0}", number));
            }
            ImGui::SameLine();
            return label(Grouped(node.children).c_str(), color::muted);
        }
        uikit::imgui::tree_row(node);
        Relic(static_cast<Index>(node.key)).draw({ImGui::GetItemRectMin().x, top}, height);
    }

    void draw_controls() {
        if (uikit::imgui::button(tr("Close all"))) tower_.open_to_depth(0);
        ImGui::SameLine();
        if (uikit::imgui::button(tr("Open floors"))) tower_.open_to_depth(1);
        ImGui::SameLine();
        if (uikit::imgui::button(tr("Find the lost relic"))) {
            const RowKey floor = child_of(uikit::tree_root, 49);
            const RowKey vault = child_of(floor, 0);
            const Index row = tower_.reveal(std::array{floor, vault, child_of(vault, 654'320)});
            rows_.selection().pick(row);
            rows_.scroll_to(row, uikit::Align::center, 0.5F);
        }
        ImGui::SameLine();
        uikit::imgui::text_disabled(tr("{0} rows, {1} selected, {2} more hidden",
                                       Grouped(rows_.count()).c_str(),
                                       Grouped(rows_.selection().count()).c_str(),
                                       Grouped(rows_.selection().hidden_count()).c_str()));
    }

    uikit::TreeView tower_{{.child_count = children_of, .child = child_of, .sections = true}};
    uikit::VirtualList rows_{{.selection = uikit::SelectionMode::multiple, .motion_seconds = 0.2F}};
};

}  // namespace

std::unique_ptr<Screen> make_tree_page(ScreenContext context) {
    return std::make_unique<TreePage>(context);
}

}  // namespace demo
