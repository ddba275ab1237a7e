#include <demo_app/screens/item_browser.hpp>

#include <demo_app/ui/theme.hpp>
#include <demo_app/ui/widgets.hpp>
#include <uikit/imgui/text.hpp>

#include <array>

namespace demo {

ItemBrowser::ItemBrowser(const ScreenContext& context, std::string_view name, uikit::BagId bag)
    : content_(*context.game.content),
      bag_(context.game.bags.inventory()[bag]),
      budget_(context.game.services.budget),
      view_(context.game.bags.inventory(), bag,
            {.text = [this](const uikit::Entry& entry) { return content_.name_of(entry.item); },
             .has_time = [this] { return has_time(); }}),
      choices_(context.memory.of<Choices>(name)) {
    if (choices_.order != Order::slots) sort();
}

bool ItemBrowser::has_time() const {
    return bag_.size() < 2000 || budget_.now() < deadline_;
}

void ItemBrowser::draw_controls() {
    deadline_ = budget_.now() + budget_.left_for(bag_.size());
    if (std::exchange(language_, language) != language) {  // so every name has changed
        view_.refilter();
        if (choices_.order == Order::name) sort();
    }
    ImGui::SetNextItemWidth(-ui::em(8) - ImGui::GetStyle().ItemSpacing.x);
    uikit::imgui::search_box("search", choices_.query, tr("Search"));
    view_.search(choices_.query);
    if (view_.busy()) draw_progress();

    const std::array orders{tr("Unsorted"), tr("By name"), tr("By rarity"), tr("By price"),
                            tr("By count")};
    int order = static_cast<int>(choices_.order);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (ImGui::Combo("##order", &order, orders.data(), static_cast<int>(orders.size()))) {
        choices_.order = static_cast<Order>(order);
        sort();
    }
}

void ItemBrowser::draw_progress() const {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const ImVec2 min = ImGui::GetItemRectMin();
    const ImVec2 max = ImGui::GetItemRectMax();
    const float done = view_.progress();
    canvas.AddRectFilled({min.x, max.y - ui::em(0.15F)}, {min.x + (max.x - min.x) * done, max.y},
                         ui::color::gold);
    const auto text = tr("Working... {0}%", static_cast<int>(100 * done));
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    ui::draw_text({max.x - padding.x - ui::text_width(text), min.y + padding.y}, ui::color::muted,
                  text);
}

void ItemBrowser::sort() {
    const uikit::Catalog& catalog = content_.catalog;
    const auto by = [&](auto key_of) {
        return uikit::by_item(catalog, [&](uikit::ItemId a, uikit::ItemId b) {
            return std::pair(key_of(a), a) < std::pair(key_of(b), b);
        });
    };
    switch (choices_.order) {
        case Order::slots: view_.sort_by({}); break;
        case Order::name:
            view_.sort_by(by([&](auto item) { return content_.name_of(item); }));
            break;
        case Order::rarity:
            view_.sort_by(by([&](auto item) { return -content_.rarity_of(item); }));
            break;
        case Order::price:
            view_.sort_by(by([&](auto item) { return -catalog[item].price; }));
            break;
        case Order::count:
            view_.sort_by_key([](const uikit::Entry& entry) { return entry.count; },
                              {.descending = true});
            break;
    }
}

}  // namespace demo
