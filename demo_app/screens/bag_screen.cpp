#include <demo_app/game/bag_commands.hpp>
#include <demo_app/screens/item_browser.hpp>
#include <demo_app/screens/sale_draft.hpp>
#include <demo_app/screens/screen.hpp>
#include <demo_app/ui/icons.hpp>
#include <demo_app/ui/item_card.hpp>
#include <demo_app/ui/widgets.hpp>
#include <uikit/imgui/badge.hpp>
#include <uikit/imgui/bag_grid.hpp>
#include <uikit/imgui/navigation.hpp>
#include <uikit/imgui/text.hpp>

#include <array>
#include <optional>
#include <set>
#include <utility>
#include <vector>

namespace demo {
namespace {

using namespace ui;

class BagScreen final : public Screen {
public:
    explicit BagScreen(ScreenContext context) : Screen(context) {
        for (const Equipment::GearSlot& slot : game().equipment.slots()) {
            gear_.emplace_back(inventory(), slot.bag, hooks(slot.name));
        }
        // Not all of the catalog's categories, since a reload may have left one without items.
        const uikit::Catalog& catalog = content().catalog;
        for (const uikit::ItemId item : catalog.items()) {
            if (item != content().gold) tabs_.insert(catalog.category_of(item));
        }
        uikit::ListOptions options = grid_.cells().options();
        options.selection = uikit::SelectionMode::multiple;
        grid_.cells().set_options(options);
    }

    void draw() override {
        {
            const Panel panel("items", {-em(15) - ImGui::GetStyle().ItemSpacing.x, 0});
            draw_tabs();
            browser_.draw_controls();
            draw_tools();
            draw_grid();
            draw_capacity();
        }
        ImGui::SameLine();
        ImGui::BeginGroup();
        draw_equipment();
        const bool drafts_sale = sale_.busy();  // its dialog shows in the frame after the last
        draw_details();
        ImGui::EndGroup();

        is_busy_ = browser_.view().busy() || grid_.cells().animating() || drafts_sale || pending_;
        // Only now, since a command may change what the lines above were reading.
        if (const auto command = std::exchange(pending_, {})) command();
    }

    [[nodiscard]] bool animating() const override { return is_busy_; }

private:
    [[nodiscard]] const uikit::Inventory& inventory() const { return game().bags.inventory(); }
    [[nodiscard]] const uikit::Bag& bag() const { return inventory()[game().bags.bag()]; }

    template <class Command>
    void send_later(Command command) {
        pending_ = [this, command = std::move(command)] { send(command); };
    }

    uikit::imgui::BagGridHooks hooks(std::string_view slot) {
        return {.cell = [this, slot](const uikit::Entry* entry,
                                     ImVec2 size) { draw_cell(entry, size, slot); },
                .tooltip =
                    [this](const uikit::Entry& entry) { item_card(content(), entry.item, em(13)); },
                .menu = [this](const uikit::Entry& entry) { draw_menu(entry); }};
    }

    void draw_cell(const uikit::Entry* entry, ImVec2 size, std::string_view slot) const {
        if (entry != nullptr) {
            item_cell(content(), *entry, size, game().services.dots.switch_on(new_items_switch));
            return;
        }
        ImDrawList& canvas = *ImGui::GetWindowDrawList();
        const ImVec2 at = ImGui::GetCursorScreenPos();
        canvas.AddRectFilled(at, {at.x + size.x, at.y + size.y}, color::raised, size.x / 7);
        const std::string_view outline = slot == "weapon"  ? "sword"
                                         : slot == "charm" ? "ring"
                                                           : slot;
        draw_icon(canvas, outline, {at.x + size.x / 5, at.y + size.y / 5}, size.x * 3 / 5,
                  color::line);
        canvas.AddRectFilled(at, {at.x + size.x, at.y + size.y}, with_alpha(color::raised, 0.6F),
                             size.x / 7);
    }

    void draw_tabs() {
        if (!ImGui::BeginTabBar("categories", ImGuiTabBarFlags_FittingPolicyScroll)) return;
        const uikit::NewItemDots& fresh = game().bags.new_items();
        const auto categories = content().catalog.categories();
        draw_tab(tr("All"), std::nullopt, {});  // the other badges add up to the menu's
        for (const std::size_t index : tabs_) {
            const std::string& category = categories[index];
            draw_tab(Content::category_title(category), index, fresh.dot(category));
        }
        ImGui::EndTabBar();
    }

    void draw_tab(std::string_view title, std::optional<std::size_t> category, uikit::Dot dot) {
        ImGui::PushID(category ? static_cast<int>(*category) : -1);
        const bool shown = ImGui::BeginTabItem(uikit::imgui::Label(title, "tab").c_str());
        if (ImGui::IsItemVisible()) {
            const Sized small(TextSize::small);
            uikit::imgui::badge(game().services.dots, dot, {}, translator());
        }
        if (shown) ImGui::EndTabItem();
        ImGui::PopID();
        if (!shown || std::exchange(tab_, category) == category) return;
        if (!category) return browser_.view().filter_by({});
        browser_.view().filter_by(
            [&catalog = content().catalog, category](const uikit::Entry& entry) {
                return catalog.category_of(entry.item) == *category;
            });
    }

    void draw_grid() {
        const char* empty = browser_.is_searching()
                                ? tr("Nothing here has that name.")
                                : tr("Nothing here yet. Win a battle for loot.");
        const uikit::imgui::BagGridEvents events =
            uikit::imgui::bag_grid("grid", grid_,
                                   {.size = {0, -ImGui::GetTextLineHeightWithSpacing()},
                                    .cell_size = em(4.8F, 4.7F),
                                    .stretch = true,
                                    .empty_text = browser_.view().busy() ? "" : empty,
                                    .tooltip_on_focus = false,
                                    .toggle_cells = selecting_});
        start_focus_here();

        uikit::Selection& selection = grid_.cells().selection();
        // The details follow the gamepad, whose arrows leave a list's selection alone.
        const bool has_keys = events.hovered && uikit::imgui::focus_visible();
        if (has_keys && !selecting_ && selection.count() <= 1 && !ImGui::GetIO().KeyCtrl &&
            !selection.contains(selection.focus())) {
            selection.pick(selection.focus());
        }
        react_to(events);
    }

    void react_to(const uikit::imgui::BagGridEvents& events) {
        const uikit::Entry* hovered = inventory().find(events.hovered);
        if (hovered != nullptr && hovered->is_new) send(MarkItemSeen{hovered->id});
        if (events.move) send_later(*events.move);
        if (const uikit::Entry* entry = inventory().find(events.activated)) act_on(*entry);
        const uikit::Entry* chosen =
            uikit::imgui::focus_visible() ? hovered : inventory().find(events.clicked);
        if (chosen != nullptr && is_worn(*chosen)) {
            chosen_gear_ = chosen->id;
            grid_.cells().selection().clear();
        }
    }

    /// Above the grid, where the keys reach them without passing a million cells.
    void draw_tools() {
        if (choice_button(tr("Select many"), selecting_)) {
            selecting_ = !selecting_;
            grid_.cells().selection().clear();
        }
        ImGui::SameLine();
        if (uikit::imgui::button(tr("Tidy"))) send_later(TidyBag{});
        ImGui::SameLine();
        ImGui::BeginDisabled(bag().new_count() == 0);
        if (uikit::imgui::button(tr("All seen"))) send_later(MarkAllItemsSeen{});
        ImGui::EndDisabled();

        const bool has_million = game().million.in_bag();
        const char* million = has_million ? tr("Remove the million") : tr("Add a million");
        same_line_at_right(text_width(million) + 2 * ImGui::GetStyle().FramePadding.x);
        if (!ImGui::Button(uikit::imgui::Label(million, "million").c_str())) return;
        if (has_million) {
            send_later(RemoveMillion{});
        } else {
            send_later(AddMillion{});
        }
    }

    void draw_capacity() {
        uikit::imgui::text_disabled(tr("{0} shown", Grouped(browser_.view().count()).c_str()));
        if (const BagJobs& jobs = game().bag_jobs; jobs.busy()) {
            ImGui::SameLine(0, em(1.5F));
            label(tr(jobs.label()), color::gold);
            ImGui::SameLine();
            meter(jobs.progress(), em(5), color::gold);
            return;
        }
        const uikit::Slot used = bag().size();
        const uikit::Slot slots = bag().limits().slots;
        const bool full = used >= slots;
        const uikit::Translation text =
            full ? tr("Full: {0} of {0} slots", Grouped(slots).c_str())
                 : tr("{0} of {1} slots", Grouped(used).c_str(), Grouped(slots).c_str());
        same_line_at_right(text_width(text) + em(6) + ImGui::GetStyle().ItemSpacing.x);
        label(text, full ? color::red : color::muted);
        ImGui::SameLine();
        meter(full ? 1 : static_cast<float>(used) / static_cast<float>(slots), em(6),
              full ? color::red : color::gold);
    }

    void draw_equipment() {
        const Panel panel("equipment", {0, em(10.2F)}, ImGuiWindowFlags_NoScrollbar);
        const Equipment& equipment = game().equipment;
        ImGui::AlignTextToFramePadding();
        label(tr("The squad wears"));
        for (const uikit::Entry& potion : equipment.potions()) {
            ImGui::SameLine(0, em(0.2F));
            icon("potion", ImGui::GetFrameHeight(), rarity_color(content().rarity_of(potion.item)));
            uikit::imgui::tooltip(content().name_of(potion.item));
        }
        const float side = em(3.2F);
        for (std::size_t index = 0; index < gear_.size(); ++index) {
            if (index > 0) ImGui::SameLine();
            react_to(uikit::imgui::bag_grid(
                equipment.slots()[index].name, gear_[index],
                {.size = {side, side}, .cell_size = {side, side}, .tooltip_on_focus = false}));
            gear_[index].cells().selection().clear();
        }
        const Bonus bonus = equipment.bonus();
        if (bonus == Bonus{}) {
            label(tr("Drag gear here to wear it."), color::muted, TextSize::small);
        }
        bonus_lines(bonus, ImGui::GetContentRegionAvail().x);
    }

    /// The grid's selection, which keys move too, or else the gear that was last clicked.
    [[nodiscard]] const uikit::Entry* chosen() const {
        if (grid_.selected() != nullptr) return grid_.selected();
        const uikit::Entry* gear = inventory().find(chosen_gear_);
        return gear != nullptr && is_worn(*gear) ? gear : nullptr;
    }

    [[nodiscard]] bool is_worn(const uikit::Entry& entry) const { return entry.bag != bag().id(); }

    void draw_details() {
        const Panel panel("details");
        if (selecting_ || sale_.busy() || grid_.cells().selection().count() > 1) return draw_sale();
        const uikit::Entry* entry = chosen();
        if (entry == nullptr) {
            paragraph(
                tr("Click an item to see it, with Ctrl or Shift for many. Drag to move or stack. "
                   "Right-click for more. Space or Y picks an item up, and the arrows carry it."));
            return;
        }
        if (entry->is_new) send(MarkItemSeen{entry->id});
        const float buttons = 2 * ImGui::GetFrameHeightWithSpacing();
        ImGui::BeginChild("card", {0, -buttons});
        item_card(content(), entry->item, ImGui::GetContentRegionAvail().x);
        {
            const Sized small(TextSize::small);
            uikit::imgui::text_disabled(
                tr("In the bag: {0}", Grouped(bag().count(entry->item)).c_str()));
        }
        ImGui::EndChild();

        if (const char* action = action_for(*entry)) {
            if (primary_button(action, {-FLT_MIN, 0})) act_on(*entry);
        } else {
            ImGui::Dummy({0, ImGui::GetFrameHeight()});
        }
        if (uikit::imgui::button(sell_label(*entry, 1), {-FLT_MIN, 0}))
            send_later(Sell{entry->id, 1});
    }

    void draw_sale() {
        const uikit::Selection& selection = grid_.cells().selection();
        heading(tr("{0} selected", Grouped(selection.count()).c_str()));
        if (selecting_) paragraph(tr("A click, Enter or A selects a stack, or lets it go."));
        ImGui::BeginDisabled(selection.empty());
        const bool pressed = primary_button(tr("Sell the selection"), {-FLT_MIN, 0});
        ImGui::EndDisabled();
        if (uikit::imgui::button(tr("Select all"), {-FLT_MIN, 0})) {
            grid_.cells().selection().select_all();
        }
        if (pressed) sale_.start();
        if (sale_.work()) ImGui::OpenPopup("sale");
        const Grouped stacks(sale_.stacks());
        if (confirm(
                "sale", tr("Stacks to sell: {0}", stacks.c_str()),
                tr("You get {0} gold, and cannot buy them back.", Grouped(sale_.price()).c_str()),
                tr("Sell them"))) {
            send_later(sale_.take());
            grid_.cells().selection().clear();
            selecting_ = false;
        }
    }

    void draw_menu(const uikit::Entry& entry) {
        const char* action = action_for(entry);
        if (action != nullptr && ImGui::MenuItem(action)) act_on(entry);
        if (ImGui::MenuItem(sell_label(entry, 1).c_str())) send_later(Sell{entry.id, 1});
        if (entry.count == 1) return;
        if (ImGui::MenuItem(sell_label(entry, entry.count).c_str()))
            send_later(Sell{entry.id, entry.count});
        ImGui::Separator();
        if (const auto split = uikit::imgui::split_controls(entry, tr("Split"))) send_later(*split);
    }

    [[nodiscard]] uikit::Translation sell_label(const uikit::Entry& entry,
                                                uikit::Count count) const {
        return tr("Sell {0} for {1} gold", Grouped(count).c_str(),
                  Grouped(total_price(game().market.sell_price(entry.item), count)).c_str());
    }

    /// What a double click does, or null.
    [[nodiscard]] const char* action_for(const uikit::Entry& entry) const {
        const Equipment& equipment = game().equipment;
        if (is_worn(entry)) return tr("Take off");
        if (equipment.slot_for(entry.item)) return tr("Equip");
        if (equipment.is_potion(entry.item)) return tr("Drink");
        return equipment.is_chest(entry.item) ? tr("Open") : nullptr;
    }

    void act_on(const uikit::Entry& entry) {
        if (is_worn(entry)) {
            send_later(Unequip{entry.id});
        } else if (game().equipment.slot_for(entry.item)) {
            send_later(Equip{entry.id});
        } else if (action_for(entry) != nullptr) {
            send_later(UseItem{entry.id});
        }
    }

    ItemBrowser browser_{context(), "bag", game().bags.bag()};
    uikit::imgui::BagGrid grid_{inventory(), browser_.view(), hooks("")};
    std::vector<uikit::imgui::BagGrid> gear_;
    std::set<std::size_t> tabs_;
    std::optional<std::size_t> tab_;
    uikit::EntryId chosen_gear_;
    bool is_busy_ = false;
    bool selecting_ = false;  // Enter and the gamepad select stacks, in place of using them
    SaleDraft sale_{game().market, browser_.view(), grid_.cells().selection()};
    uikit::Callback<void()> pending_;
};

}  // namespace

std::unique_ptr<Screen> make_bag_screen(ScreenContext context) {
    return std::make_unique<BagScreen>(context);
}

}  // namespace demo
