#include <demo_app/game/requests.hpp>
#include <demo_app/screens/shell.hpp>
#include <demo_app/ui/icons.hpp>
#include <demo_app/ui/widgets.hpp>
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

/// What the kit is, a way into each of its three jobs, and the game that is built on it.
class HomeScreen final : public Screen {
public:
    using Screen::Screen;

    void draw() override {
        const ImVec2 room = ImGui::GetContentRegionAvail();
        const ImVec2 gap = ImGui::GetStyle().ItemSpacing;
        const float card_height = em(12.5F);
        draw_banner(room.y - card_height - em(4.2F) - 2 * gap.y);
        card_size_ = {std::floor((room.x - 2 * margin() - 2 * gap.x) / 3), card_height};
        ImGui::Indent(margin());
        draw_jobs();
        draw_game();
    }

private:
    /// Room for a focus ring.
    static float margin() { return em(0.25F); }

    static void draw_banner(float height) {
        const ImVec2 from = ImGui::GetCursorScreenPos();
        ImGui::Dummy({ImGui::GetContentRegionAvail().x, height});
        const ImVec2 to = ImGui::GetItemRectMax();
        ImDrawList& canvas = *ImGui::GetWindowDrawList();
        canvas.PushClipRect(from, to, true);
        paint_landscape(canvas, from, to);
        canvas.PopClipRect();

        const ImVec2 at{from.x + em(1.6F), from.y + std::floor((height - em(7.4F)) / 2)};
        {
            const Sized sized(TextSize::title);
            draw_text(at, color::text, tr("A UI systems kit for games"));
        }
        draw_wrapped({at.x, at.y + em(2.8F)}, color::text,
                     tr("uikit is a C++20 library for red dots, huge lists, bags, and battles that "
                        "you can rewind. This small game is its index: the foot of each screen "
                        "names the file to copy from, and its page in the manual."),
                     em(27));
    }

    static void draw_wrapped(ImVec2 at, ImU32 tint, const char* text, float width) {
        ImGui::GetWindowDrawList()->AddText(nullptr, 0, at, tint, text, nullptr, width);
    }

    void draw_jobs() {
        if (job_card("gem", color::red, tr("Dots that explain themselves"),
                     tr("200 heroes whose red dots follow their data. Hover a dot to see why it "
                        "is lit, or press it to go to its cause."),
                     tr("Open the roster"))) {
            send(OpenScreen{"dots"});
        }
        start_focus_here();
        ImGui::SameLine();
        if (job_card("bag", color::gold, tr("A million items"),
                     tr("Scroll, search, sort and sell from one bag. A frame draws only what is "
                        "in view. One button takes them out again."),
                     tr("Fill the bag"))) {
            if (!game().million.in_bag()) send(AddMillion{});
            send(OpenScreen{"bag"});
        }
        ImGui::SameLine();
        if (job_card("lens", color::blue, tr("A battle to scrub and fork"),
                     tr("Go back to any tick, ask why a unit did that, then change a value and "
                        "run both futures."),
                     tr("Open the inspector"))) {
            if (game().arena.match() == nullptr) send(StartBattle{.at_once = true});
            send(OpenScreen{"inspector"});
        }
    }

    /// One large button.
    bool job_card(const char* picture, ImU32 tint, const char* title, const char* text,
                  const char* action) const {
        ImGui::PushStyleColor(ImGuiCol_Button, color::panel);
        ImGui::PushStyleColor(ImGuiCol_ButtonHovered, color::raised);
        const bool pressed = ImGui::Button(uikit::imgui::Label("", picture).c_str(), card_size_);
        ImGui::PopStyleColor(2);

        const ImVec2 at{ImGui::GetItemRectMin().x + em(1), ImGui::GetItemRectMin().y + em(1)};
        const float width = card_size_.x - em(2);
        draw_icon(*ImGui::GetWindowDrawList(), picture, at, em(2.6F), tint);
        {
            const Sized sized(TextSize::heading);
            draw_wrapped({at.x + em(3.3F), at.y + title_inset(title, width - em(3.3F))},
                         color::text, title, width - em(3.3F));
        }
        draw_wrapped({at.x, at.y + em(3.6F)}, color::muted, text, width);
        draw_text({at.x, ImGui::GetItemRectMax().y - em(2)}, tint, action);
        return pressed;
    }

    /// Centres a title of one line or two on its picture.
    static float title_inset(const char* title, float width) {
        return std::floor((em(2.6F) - ImGui::CalcTextSize(title, nullptr, false, width).y) / 2);
    }

    /// These four badges are all that the menu's Home counts.
    void draw_game() const {
        ImGui::Dummy(em(0, 0.1F));
        uikit::imgui::text_disabled(tr("Or play: equip your squad, and win loot. Victories: {0}",
                                       Grouped(game().stats.count("win")).c_str()));
        const float gaps = 4 * ImGui::GetStyle().ItemSpacing.x + margin();
        const ImVec2 size{std::floor((ImGui::GetContentRegionAvail().x - gaps) / 5), em(1.9F)};
        if (primary_button(tr("To battle"), size)) {
            if (game().arena.match() == nullptr) send(StartBattle{});
            send(OpenScreen{"battle"});
        }
        for (const std::string_view screen : {"bag", "shop", "quests", "mail"}) {
            const ScreenInfo& info = *find_screen(screen);
            ImGui::SameLine();
            if (uikit::imgui::button(tr(info.title), size)) {
                send(OpenScreen{info.name, screen == "shop" ? "craft" : ""});
            }
            screen_badge(game().services, screen);
        }
    }

    ImVec2 card_size_;
};

}  // namespace

std::unique_ptr<Screen> make_home_screen(ScreenContext context) {
    return std::make_unique<HomeScreen>(context);
}

}  // namespace demo
