#include <demo_app/game/requests.hpp>
#include <demo_app/screens/shell.hpp>
#include <demo_app/ui/icons.hpp>
#include <demo_app/ui/marks.hpp>
#include <demo_app/ui/widgets.hpp>
#include <uikit/imgui/badge.hpp>
#include <uikit/imgui/text.hpp>

#include <algorithm>
#include <cmath>

namespace demo {
namespace {

using namespace ui;

/// Dusk over three ridges, with a row of banners on the nearest.
void paint_landscape(ImDrawList& canvas, ImVec2 from, ImVec2 to) {
    constexpr ImU32 night = IM_COL32(28, 32, 62, 255);
    constexpr ImU32 dusk = IM_COL32(150, 84, 84, 255);
    const ImVec2 size{to.x - from.x, to.y - from.y};
    canvas.AddRectFilledMultiColor(from, to, night, mix(night, dusk, 0.3F), dusk,
                                   mix(night, dusk, 0.3F));
    canvas.AddCircleFilled({from.x + size.x * 0.78F, from.y + size.y * 0.5F}, size.y * 0.2F,
                           mix(color::gold, dusk, 0.25F), 64);

    const auto ridge = [&](float layer, float x) {
        const float wave =
            std::sin(x * (9 - 2 * layer) + 2 * layer) + 0.4F * std::sin(x * 23 + layer);
        return ImVec2(from.x + size.x * x,
                      from.y + size.y * (0.62F + 0.13F * layer + (0.06F - 0.02F * layer) * wave));
    };
    const ImDrawListFlags flags = canvas.Flags;
    for (const float layer : {0.0F, 1.0F, 2.0F}) {
        const ImU32 shade = mix(mix(night, dusk, 0.25F), color::backdrop, 0.1F + 0.38F * layer);
        constexpr int steps = 96;
        canvas.Flags &= ~ImDrawListFlags_AntiAliasedFill;  // or the strips would show seams
        for (int step = 0; step < steps; ++step) {
            const ImVec2 a = ridge(layer, static_cast<float>(step) / steps);
            const ImVec2 b = ridge(layer, static_cast<float>(step + 1) / steps);
            canvas.AddQuadFilled(a, b, {b.x, to.y}, {a.x, to.y}, shade);
            canvas.AddLine(a, b, shade, 1.5F);
        }
        canvas.Flags = flags;
    }
    for (const float x : {0.62F, 0.7F, 0.78F, 0.86F, 0.94F}) {
        const ImVec2 foot = ridge(2, x);
        const ImVec2 top{foot.x, foot.y - size.y * 0.24F};
        canvas.AddLine(foot, top, color::backdrop, em(0.14F));
        canvas.AddTriangleFilled(top, {top.x + size.y * 0.12F, top.y + size.y * 0.04F},
                                 {top.x, top.y + size.y * 0.08F}, color::blue);
    }
}

class HomeScreen final : public Screen {
public:
    using Screen::Screen;

    void draw() override {
        const ImVec2 room = ImGui::GetContentRegionAvail();
        draw_banner(std::max(em(11), room.y - em(14.2F)));
        card_width_ = std::floor((room.x - 3 * ImGui::GetStyle().ItemSpacing.x) / 4);
        draw_card("bag", &HomeScreen::draw_bag_links);
        ImGui::SameLine();
        draw_card("quests", &HomeScreen::draw_quest_links);
        ImGui::SameLine();
        draw_card("mail", &HomeScreen::draw_mail_links);
        ImGui::SameLine();
        draw_card("shop", &HomeScreen::draw_shop_links);
    }

private:
    void draw_banner(float height) const {
        const Panel panel("banner", {0, height}, ImGuiWindowFlags_NoScrollbar);
        const ImVec2 from = ImGui::GetWindowPos();
        const ImVec2 to{from.x + ImGui::GetWindowWidth(), from.y + height};
        ImDrawList& canvas = *ImGui::GetWindowDrawList();
        canvas.PushClipRect(from, to);
        paint_landscape(canvas, from, to);
        canvas.PopClipRect();

        ImGui::SetCursorPos({em(2), (height - em(8.4F)) / 2});
        ImGui::BeginGroup();
        label(tr("Raiders hold the road"), color::text, TextSize::title);
        label(tr("Equip your squad, win a battle, and the loot lands in your bag."));
        ImGui::Spacing();
        if (primary_button(tr("To battle"), em(9, 2.3F))) {
            if (game().arena.match() == nullptr) send(StartBattle{});
            send(OpenScreen{"battle"});
        }
        ImGui::SameLine(0, em(1));
        ImGui::SetCursorPosY(ImGui::GetCursorPosY() + em(0.3F));
        uikit::imgui::text(tr("Victories: {0}", Grouped(game().stats.count("win")).c_str()));
        ImGui::EndGroup();
    }

    void draw_card(std::string_view screen, void (HomeScreen::*draw_links)() const) const {
        const ScreenInfo* info = find_screen(screen);
        const Panel panel(info->name.c_str(), {card_width_, 0});
        if (ImGui::Selectable("##open", false, 0, {0, em(1.8F)})) send(OpenScreen{info->name});
        screen_badge(game().services, screen);
        const ImVec2 corner = ImGui::GetItemRectMin();
        draw_icon(*ImGui::GetWindowDrawList(), info->icon,
                  {corner.x + em(0.2F), corner.y + em(0.3F)}, em(1.6F), color::gold);
        {
            const Sized sized(TextSize::heading);
            draw_text({corner.x + em(2.2F), corner.y + em(0.4F)}, color::text, tr(info->title));
        }
        ImGui::Separator();
        (this->*draw_links)();
    }

    /// One level below a card's own badge, and a way straight to that part of the screen.
    void draw_link(std::string_view text, uikit::Dot dot, std::string_view screen,
                   std::string_view section = {}) const {
        if (uikit::imgui::button(text, {-FLT_MIN, 0})) {
            send(OpenScreen{std::string(screen), std::string(section)});
        }
        const Sized small(TextSize::small);
        uikit::imgui::badge(game().services.dots, dot, {.kinds = quest_marks}, translator());
    }

    void draw_bag_links() const {
        for (const std::string_view category : {"gear", "potion", "material", "treasure"}) {
            draw_link(Content::category_title(category), game().bags.new_items().dot(category),
                      "bag", category);
        }
    }

    void draw_quest_links() const {
        const uikit::RedDots& dots = game().services.dots;
        draw_link(tr("New quests"), dots.find("quests.new"), "quests");
        draw_link(tr("Rewards"), dots.find("quests.rewards"), "quests");
    }

    void draw_mail_links() const {
        const uikit::RedDots& dots = game().services.dots;
        draw_link(tr("Unread"), dots.find("mail.unread"), "mail");
        draw_link(tr("Attachments"), dots.find("mail.attachments"), "mail");
    }

    void draw_shop_links() const {
        const uikit::RedDots& dots = game().services.dots;
        draw_link(tr("Buy"), {}, "shop", "buy");
        draw_link(tr("Sell"), {}, "shop", "sell");
        draw_link(tr("Craft"), dots.find("shop"), "shop", "craft");
    }

    float card_width_ = 0;
};

}  // namespace

std::unique_ptr<Screen> make_home_screen(ScreenContext context) {
    return std::make_unique<HomeScreen>(context);
}

}  // namespace demo
