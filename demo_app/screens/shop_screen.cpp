#include <demo_app/screens/item_browser.hpp>
#include <demo_app/screens/screen.hpp>
#include <demo_app/ui/item_card.hpp>
#include <demo_app/ui/widgets.hpp>
#include <uikit/imgui/badge.hpp>
#include <uikit/imgui/list.hpp>
#include <uikit/imgui/navigation.hpp>
#include <uikit/imgui/text.hpp>

#include <algorithm>
#include <optional>
#include <string>
#include <tuple>
#include <unordered_map>
#include <utility>

namespace demo {
namespace {

using namespace ui;

class ShopScreen final : public Screen {
public:
    explicit ShopScreen(ScreenContext context) : Screen(context) {
        changes_ = inventory().subscribe([this] {
            checked_.reset();
            stock_changed_ = true;
        });
    }

    void draw() override {
        {
            const Panel panel("goods", {-em(17) - ImGui::GetStyle().ItemSpacing.x, 0});
            draw_tabs();
            if (tab_ == Tab::buy && std::exchange(stock_changed_, false)) list_each_item_once();
            if (tab_ == Tab::craft) {
                draw_recipes();
            } else {
                draw_shelf();
            }
            start_focus_here();
        }
        ImGui::SameLine();
        const Panel panel("deal");
        const uikit::Index row = (tab_ == Tab::craft ? recipes_ : shelf().rows).selection().first();
        if (row == uikit::no_row) {
            paragraph(tr("Choose something from the list."));
        } else if (tab_ == Tab::craft) {
            draw_craft(static_cast<std::size_t>(row));
        } else {
            draw_deal(shelf().browser.view()[row]);
        }
    }

    void opened(std::string_view section) override {
        if (section == "buy") tab_ = Tab::buy;
        if (section == "sell") tab_ = Tab::sell;
        if (section == "craft") tab_ = Tab::craft;
    }

    [[nodiscard]] bool animating() const override { return is_busy_; }

private:
    enum class Tab { buy, sell, craft };

    /// The shop's goods, or the player's.
    struct Shelf {
        Shelf(const ScreenContext& context, std::string_view name, uikit::BagId bag)
            : browser(context, name, bag) {
            rows.show(browser.view().rows());
        }

        ItemBrowser browser;
        uikit::VirtualList rows{{.selection = uikit::SelectionMode::single, .follow_start = true}};
    };

    [[nodiscard]] const uikit::Inventory& inventory() const { return game().bags.inventory(); }
    [[nodiscard]] const Market& market() const { return game().market; }

    [[nodiscard]] uikit::Count owned(uikit::ItemId item) const {
        return inventory()[game().bags.bag_for(item)].count(item);
    }
    [[nodiscard]] uikit::Count price_of(uikit::ItemId item) const {
        return tab_ == Tab::buy ? market().buy_price(item) : market().sell_price(item);
    }

    Shelf& shelf() {
        const bool buying = tab_ == Tab::buy;
        std::optional<Shelf>& shelf = buying ? for_sale_ : own_;
        if (!shelf && buying) shelf.emplace(context(), "shop: buy", market().shop());
        if (!shelf) shelf.emplace(context(), "shop: sell", game().bags.bag());
        return *shelf;
    }

    /// Gear does not stack, so the shop has an entry for each sword. Its shelf shows the first.
    void list_each_item_once() {
        Shelf& goods = shelf();
        listed_.clear();
        for (const uikit::Entry& entry : inventory()[market().shop()]) {
            listed_.try_emplace(entry.item, entry.id);
        }
        goods.browser.view().filter_by([this](const uikit::Entry& entry) {
            const auto first = listed_.find(entry.item);
            return first != listed_.end() && first->second == entry.id;
        });
        // Buying may have taken the very entry that was selected.
        if (const auto same = listed_.find(wanted_); same != listed_.end()) {
            goods.rows.selection().pick(goods.browser.view().row_of(same->second));
        }
    }

    /// How many a row stands for.
    [[nodiscard]] uikit::Count count_of(const uikit::Entry& entry) const {
        return tab_ == Tab::buy ? inventory()[market().shop()].count(entry.item) : entry.count;
    }

    void draw_tabs() {
        const auto tab = [this](Tab which, const char* title) {
            if (which != Tab::buy) ImGui::SameLine();
            if (choice_button(title, tab_ == which, {em(5), 0})) tab_ = which;
        };
        tab(Tab::buy, tr("Buy"));
        tab(Tab::sell, tr("Sell"));
        tab(Tab::craft, tr("Craft"));
        const Sized small(TextSize::small);
        uikit::imgui::badge(game().services.dots, "shop.craft", {}, translator());
    }

    /// The tile, the name and the count. It leaves the cursor at the room on the right.
    void draw_row(const uikit::Amount& goods, float room_at_right) const {
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const ImVec2 size = ImGui::GetContentRegionAvail();
        const float pad = em(0.2F);
        const float middle = corner.y + (size.y - ImGui::GetTextLineHeight()) / 2;
        const float right = corner.x + size.x - room_at_right - em(0.5F);
        draw_item(*ImGui::GetWindowDrawList(), content(), goods.item,
                  {corner.x + pad, corner.y + pad}, size.y - 2 * pad);
        ImGui::SetCursorScreenPos({corner.x + size.y + em(0.3F), middle});
        ImGui::PushClipRect(corner, {right - pad, corner.y + size.y}, true);
        label(content().name_of(goods.item));
        if (goods.count > 1) {
            ImGui::SameLine();
            ImGui::TextDisabled("×%s", Grouped(goods.count).c_str());
        }
        ImGui::PopClipRect();
        ImGui::SetCursorScreenPos({right, middle});
    }

    void draw_shelf() {
        Shelf& shown = shelf();
        ImGui::PushID(static_cast<int>(tab_));
        shown.browser.draw_controls();
        shown.rows.set_row_size(em(2.4F));
        const auto draw_goods = [&](uikit::Index row) {
            const uikit::Entry& entry = shown.browser.view()[row];
            const uikit::Count price = price_of(entry.item);
            draw_row({entry.item, count_of(entry)}, price_tag_width(price));
            price_tag(price,
                      tab_ == Tab::buy && price > owned(content().gold) ? color::red : color::text);
        };
        const char* empty = tab_ == Tab::buy ? tr("Sold out. Each win brings new stock.")
                                             : tr("You have nothing to sell.");
        if (shown.browser.is_searching()) empty = tr("Nothing here has that name.");
        if (shown.browser.view().busy()) empty = "";
        const uikit::imgui::ListEvents events =
            uikit::imgui::list("shelf", shown.rows, draw_goods, {.empty_text = empty});
        if (events.selection_changed) count_ = 1;
        is_busy_ = shown.browser.view().busy() || shown.rows.animating();
        row_activated_ = events.activated != uikit::no_row;
        ImGui::PopID();
    }

    void draw_recipes() {
        recipes_.set_count(std::ssize(content().recipes));
        recipes_.set_row_size(em(2.4F));
        const auto events = uikit::imgui::list("recipes", recipes_, [this](uikit::Index row) {
            const auto recipe = static_cast<std::size_t>(row);
            draw_row(content().recipes[recipe].gives.front(), em(4));
            ImGui::Dummy({em(4), ImGui::GetTextLineHeight()});
            const Sized small(TextSize::small);
            uikit::imgui::badge(game().services.dots, market().craft_dot(recipe),
                                {.label = translator().translate("Ready", "recipe"),
                                 .place = uikit::imgui::BadgePlace::inside,
                                 .color = color::green,
                                 .text_color = color::backdrop},
                                translator());
        });
        is_busy_ = recipes_.animating();
        row_activated_ = events.activated != uikit::no_row;
    }

    /// Leaves room below for the reason and the button.
    static void begin_card() { ImGui::BeginChild("card", {0, -em(4.8F)}); }

    void draw_deal(const uikit::Entry& entry) {
        begin_card();
        item_card(content(), entry.item, ImGui::GetContentRegionAvail().x);
        ImGui::Separator();
        uikit::imgui::text_disabled(tr("You have {0}", Grouped(owned(entry.item)).c_str()));
        const int most = static_cast<int>(std::min<uikit::Count>(count_of(entry), 9999));
        if (most > 1) {
            ImGui::AlignTextToFramePadding();
            label(tr("How many"));
            ImGui::SameLine();
            ImGui::SetNextItemWidth(-FLT_MIN);
            ImGui::SliderInt("##count", &count_, 1, most);
        }
        count_ = std::clamp(count_, 1, most);
        const uikit::Count total = total_price(price_of(entry.item), count_);
        label(tab_ == Tab::buy ? tr("You pay") : tr("You get"));
        same_line_at_right(price_tag_width(total));
        price_tag(total, color::text);
        ImGui::EndChild();

        if (tab_ == Tab::buy) {
            wanted_ = entry.item;
            offer(Buy{entry.item, count_}, entry.id.index, tr("Buy now"));
        } else {
            offer(Sell{entry.id, count_}, entry.id.index, tr("Sell now"));
        }
    }

    void draw_craft(std::size_t index) {
        const uikit::Recipe& recipe = content().recipes[index];
        begin_card();
        item_card(content(), recipe.gives.front().item, ImGui::GetContentRegionAvail().x);
        ImGui::Separator();
        for (const uikit::Amount& ingredient : recipe.takes) {
            amount(content(), ingredient);
            const uikit::Count held = owned(ingredient.item);
            const Grouped digits(held);
            same_line_at_right(text_width(digits.c_str()));
            ImGui::AlignTextToFramePadding();
            label(digits.c_str(), held >= ingredient.count ? color::green : color::red);
        }
        ImGui::EndChild();
        offer(Craft{index}, index, tr("Craft now"));
    }

    /// The button for a deal, under the reason why its dry run fails, if it does.
    template <class Deal>
    void offer(const Deal& deal, std::size_t subject, const char* title) {
        const Question question{tab_, subject, count_, language};
        if (std::exchange(checked_, question) != question) {
            const auto allowed = market().dry_run(deal);
            why_not_ = allowed ? "" : game().bags.explain(allowed.error()).message();
        }
        const float height = em(1.8F);
        ImGui::BeginChild("why not", {0, -height - ImGui::GetStyle().ItemSpacing.y});
        paragraph(why_not_, color::red);
        ImGui::EndChild();
        ImGui::BeginDisabled(!why_not_.empty());
        const bool pressed = primary_button(title, {-FLT_MIN, height});
        ImGui::EndDisabled();
        if (row_activated_ && why_not_.empty()) uikit::imgui::focus_item();
        if (pressed) send(deal);
    }

    using Question = std::tuple<Tab, std::size_t, int, Language>;

    Tab& tab_ = context().memory.of<Tab>("shop: tab");
    std::optional<Shelf> for_sale_;
    std::optional<Shelf> own_;
    uikit::VirtualList recipes_{{.selection = uikit::SelectionMode::single}};
    std::unordered_map<uikit::ItemId, uikit::EntryId> listed_;
    uikit::ItemId wanted_;  // the last that was selected on the shop's shelf
    bool stock_changed_ = true;
    bool is_busy_ = false;
    bool row_activated_ = false;
    int count_ = 1;
    std::optional<Question> checked_;  // what `why_not_` answers, so that a frame words nothing
    std::string why_not_;
    uikit::Subscription changes_;
};

}  // namespace

std::unique_ptr<Screen> make_shop_screen(ScreenContext context) {
    return std::make_unique<ShopScreen>(context);
}

}  // namespace demo
