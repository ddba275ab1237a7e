#include <demo_app/game/bag_commands.hpp>
#include <demo_app/screens/item_browser.hpp>
#include <demo_app/screens/screen.hpp>
#include <demo_app/ui/icons.hpp>
#include <demo_app/ui/item_card.hpp>
#include <demo_app/ui/widgets.hpp>
#include <uikit/imgui/badge.hpp>
#include <uikit/imgui/bag_grid.hpp>
#include <uikit/imgui/text.hpp>

#include <array>
#include <cstdio>
#include <optional>
#include <set>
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
        for (const uikit::ItemId item : catalog.items()) tabs_.insert(catalog.category_of(item));
    }

    void draw() override {
        {
            const Panel panel("items", {-em(15) - ImGui::GetStyle().ItemSpacing.x, 0});
            draw_tabs();
            browser_.draw_controls();
            draw_grid();
            draw_footer();
        }
        ImGui::SameLine();
        ImGui::BeginGroup();
        draw_equipment();
        draw_details();
        ImGui::EndGroup();

        // Only now, since a command may change what the lines above were reading.
        if (const auto command = std::exchange(pending_, {})) command();
    }

    void opened(std::string_view section) override {
        if (!section.empty()) wanted_tab_ = content().catalog.find_category(section);
    }

private:
    [[nodiscard]] const uikit::Inventory& inventory() const { return game().bags.inventory(); }
    [[nodiscard]] const uikit::Bag& bag() const { return inventory()[game().bags.bag()]; }

    template <class Command>
    void send_later(Command command) {
        pending_ = [this, command] { send(command); };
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
        draw_tab(tr("All"), std::nullopt, fresh.dot());
        for (const std::size_t index : tabs_) {
            const std::string& category = categories[index];
            if (category != "currency")
                draw_tab(Content::category_title(category), index, fresh.dot(category));
        }
        wanted_tab_.reset();
        ImGui::EndTabBar();
    }

    void draw_tab(std::string_view title, std::optional<std::size_t> category, uikit::Dot dot) {
        ImGui::PushID(category ? static_cast<int>(*category) : -1);
        const bool wanted = category && category == wanted_tab_;
        const bool shown = ImGui::BeginTabItem(uikit::imgui::Label(title, "tab").c_str(), nullptr,
                                               wanted ? ImGuiTabItemFlags_SetSelected : 0);
        if (ImGui::IsItemVisible()) {
            const Sized small(TextSize::small);
            uikit::imgui::badge(game().services.dots, dot, {}, translator());
        }
        if (shown) ImGui::EndTabItem();
        ImGui::PopID();
        if (!shown || std::exchange(tab_, category) == category) return;
        browser_.view().filter_by(
            [&catalog = content().catalog, category](const uikit::Entry& entry) {
                return !category || catalog.category_of(entry.item) == *category;
            });
    }

    void draw_grid() {
        const char* empty = browser_.is_searching()
                                ? tr("Nothing here has that name.")
                                : tr("Nothing here yet. Win a battle for loot.");
        react_to(uikit::imgui::bag_grid("grid", grid_,
                                        {.size = {0, -ImGui::GetFrameHeightWithSpacing()},
                                         .cell_size = em(4.8F, 4.7F),
                                         .stretch = true,
                                         .empty_text = empty}));
    }

    void react_to(const uikit::imgui::BagGridEvents& events) {
        const uikit::Entry* hovered = inventory().find(events.hovered);
        if (hovered != nullptr && hovered->is_new) send(MarkItemSeen{hovered->id});
        if (events.move) send_later(*events.move);
        if (const uikit::Entry* entry = inventory().find(events.activated)) act_on(*entry);
        if (const uikit::Entry* clicked = inventory().find(events.clicked);
            clicked && is_worn(*clicked)) {
            chosen_gear_ = clicked->id;
            grid_.cells().selection().clear();
        }
    }

    void draw_footer() {
        ImGui::AlignTextToFramePadding();
        uikit::imgui::text_disabled(tr("{0} shown", Grouped(browser_.view().count()).c_str()));

        const bool has_million = game().million.in_bag();
        const char* tidy = tr("Tidy");
        const char* seen = tr("All seen");
        const char* million = has_million ? tr("Remove the million") : tr("Add a million");
        const ImGuiStyle& style = ImGui::GetStyle();
        same_line_at_right(text_width(tidy) + text_width(seen) + text_width(million) +
                           6 * style.FramePadding.x + 2 * style.ItemSpacing.x);
        if (ImGui::Button(tidy)) send_later(TidyBag{});
        ImGui::SameLine();
        ImGui::BeginDisabled(bag().new_count() == 0);
        if (ImGui::Button(seen)) send_later(MarkAllItemsSeen{});
        ImGui::EndDisabled();
        ImGui::SameLine();
        if (!ImGui::Button(million)) return;
        if (has_million) {
            send_later(RemoveMillion{});
        } else {
            send_later(AddMillion{});
        }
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
            react_to(uikit::imgui::bag_grid(equipment.slots()[index].name, gear_[index],
                                            {.size = {side, side}, .cell_size = {side, side}}));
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
        const uikit::Entry* entry = chosen();
        if (entry == nullptr) {
            paragraph(
                tr("Click an item to see it. Drag to move or stack, with Shift for half. "
                   "Right-click for more. Space picks an item up, and the arrows carry it."));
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

    ItemBrowser browser_{content(), inventory(), game().bags.bag()};
    uikit::imgui::BagGrid grid_{inventory(), browser_.view(), hooks("")};
    std::vector<uikit::imgui::BagGrid> gear_;
    std::set<std::size_t> tabs_;
    std::optional<std::size_t> tab_;
    std::optional<std::size_t> wanted_tab_;
    uikit::EntryId chosen_gear_;
    uikit::Callback<void()> pending_;
};

}  // namespace

std::unique_ptr<Screen> make_bag_screen(ScreenContext context) {
    return std::make_unique<BagScreen>(context);
}

}  // namespace demo
