#include <demo_app/screens/dots/roster.hpp>
#include <demo_app/screens/screen.hpp>
#include <demo_app/ui/icons.hpp>
#include <demo_app/ui/widgets.hpp>
#include <uikit/imgui/badge.hpp>
#include <uikit/imgui/dots_panel.hpp>
#include <uikit/imgui/list.hpp>
#include <uikit/imgui/navigation.hpp>
#include <uikit/imgui/text.hpp>

#include <algorithm>
#include <cstddef>
#include <iterator>

namespace demo {
namespace {

using namespace ui;

/// A roster of its own, to play with beside the panel that explains it.
class DotsScreen final : public Screen {
public:
    explicit DotsScreen(ScreenContext context) : Screen(context) {
        roster_.dots.set_debug(true);
        roster_.dots.set_recording(true);
    }

    void draw() override {
        if (roster_.dots.backlog() > 0) recounted_ = roster_.dots.backlog();
        roster_.dots.flush();
        {
            const Panel panel("roster",
                              {std::max(em(28), ImGui::GetContentRegionAvail().x * 0.56F), 0});
            draw_menu();
            draw_events();
            draw_cards();
            draw_hero(roster_.heroes[selected_]);
        }
        ImGui::SameLine();
        const Panel panel("panel");
        const Sized small(TextSize::small);
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, em(0.35F, 0.15F));
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, em(0.4F, 0.25F));
        panel_.draw(roster_.dots, translator());
        ImGui::PopStyleVar(2);
    }

    [[nodiscard]] bool animating() const override {
        return cards_.moving() || roster_.dots.backlog() > 0;
    }

private:
    void badge(uikit::Dot dot,
               uikit::imgui::BadgeShape shape = uikit::imgui::BadgeShape::count) const {
        const Sized small(TextSize::small);
        uikit::imgui::badge(roster_.dots, dot, {.shape = shape}, translator());
    }

    /// Continues the line if there is room, as words do.
    static void wrap_before(std::string_view text) {
        ImGui::SameLine();
        if (ImGui::GetContentRegionAvail().x < text_width(text) + em(2)) ImGui::NewLine();
    }

    /// A button with a node's badge. It stands out if the last jump led to that node.
    bool dot_button(std::string_view text, uikit::Dot dot) {
        const bool pressed = choice_button(text, dot == cause_ && roster_.dots.top(dot));
        if (dot == to_focus_) {
            uikit::imgui::focus_item();
            to_focus_ = {};
        }
        badge(dot);
        return pressed;
    }

    void draw_menu() {
        uikit::RedDots& dots = roster_.dots;
        if (dot_button(tr("Home"), dots.find("home"))) jump_to_cause(dots.find("home"));
        ImGui::SameLine();
        if (dot_button(tr("Team"), dots.find("team"))) jump_to_cause(dots.find("team"));
        ImGui::SameLine();
        if (dot_button(tr("Event shop"), dots.find("event shop")))
            dots.mark_seen(dots.find("event shop"));
        ImGui::SameLine();
        if (dot_button(tr("Free item"), dots.find("free item")))
            dots.mark_seen(dots.find("free item"));
        ImGui::SameLine();
        if (dot_button(tr("Mail"), dots.find("mail"))) dots.set("mail", 0);
        wrap_before(tr("Heroes"));
        if (dot_button(tr("Heroes"), dots.find("heroes"))) jump_to_cause(dots.find("heroes"));
        ImGui::Separator();
    }

    void jump_to_cause(uikit::Dot from) {
        const uikit::DotTarget target = roster_.dots.first_lit(from);
        const uikit::Dot event_shop = roster_.dots.find("event shop");
        const bool is_offer = target.module == roster_.dots.find("event shop.offers");
        cause_ = to_focus_ = is_offer ? event_shop : target.module;
        if (target.tag == 0) return;  // not a hero's
        selected_ = static_cast<std::size_t>(target.tag - 1);
        cards_.selection().pick(target.tag - 1);
        cards_.scroll_to(target.tag - 1, uikit::Align::nearest);
    }

    /// What happens in a live game. Each only changes data.
    void draw_events() {
        const Sized small(TextSize::small);
        const auto next_button = [](const auto& text) {
            wrap_before(text);
            return uikit::imgui::button(text);
        };
        if (uikit::imgui::button(tr("Earn gold")))
            roster_.gold.set(std::min(roster_.gold.get() + 300, 999'999));
        if (next_button(tr("Find loot"))) roster_.find_loot();
        if (next_button(tr("Next day"))) roster_.next_day();
        if (next_button(tr("Server mail")))
            roster_.dots.set("mail", roster_.dots.value("mail") + 1);
        if (next_button(tr("Player level {0}", roster_.level.get()))) {
            roster_.level.set(roster_.level.get() % 25 + 5);
        }
        wrap_before(tr("Event"));
        if (bool open = roster_.event_is_open.get(); ImGui::Checkbox(tr("Event"), &open)) {
            roster_.event_is_open.set(open);
        }
        paragraph(tr("{0} gold. The last change recounted {1} of {2} nodes.",
                     Grouped(roster_.gold.get()).c_str(),
                     Grouped(static_cast<std::int64_t>(recounted_)).c_str(),
                     Grouped(node_count_).c_str()));
    }

    void draw_cards() {
        uikit::ListOptions options = cards_.options();
        options.row_size = options.cell_size = em(3.2F);
        options.spacing = em(0.3F);
        cards_.set_options(options);
        const uikit::imgui::ListEvents events = uikit::imgui::grid(
            "cards", cards_,
            [this](uikit::Index cell) { draw_card(static_cast<std::size_t>(cell)); },
            {.size = {0, -em(9.6F)}});
        if (events.clicked != uikit::no_row) selected_ = static_cast<std::size_t>(events.clicked);
        if (events.activated != uikit::no_row) {
            const Roster::Hero& hero = roster_.heroes[static_cast<std::size_t>(events.activated)];
            jump_to_cause(hero.card);
            if (!to_focus_) to_focus_ = hero.level_up;
        }
    }

    void draw_card(std::size_t index) {
        const Roster::Hero& hero = roster_.heroes[index];
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const ImVec2 size = ImGui::GetContentRegionAvail();
        ImDrawList& canvas = *ImGui::GetWindowDrawList();
        canvas.AddRectFilled(corner, {corner.x + size.x, corner.y + size.y},
                             index == selected_ ? color::chosen : color::raised, em(0.3F));
        draw_icon(canvas, "shield", {corner.x + size.x / 2 - em(0.8F), corner.y + em(0.4F)},
                  em(1.6F), hero.stats.get().in_team ? color::gold : color::muted);
        ImGui::Dummy(size);
        if (uikit::imgui::has_focus()) selected_ = index;
        // A hero counts as one however many of its buttons are lit, so its card has no number.
        badge(hero.card, uikit::imgui::BadgeShape::dot);

        const Grouped number(hero.number);
        const float baseline = corner.y + em(2.1F);
        const Sized small(TextSize::small);
        draw_text({corner.x + (size.x - text_width(number.c_str())) / 2, baseline}, color::muted,
                  number.c_str());
    }

    void draw_hero(Roster::Hero& hero) {
        ImGui::AlignTextToFramePadding();
        label(tr("Hero {0}, level {1}", hero.number, hero.stats.get().level));
        ImGui::SameLine();
        if (bool in_team = hero.stats.get().in_team; ImGui::Checkbox(tr("In the team"), &in_team)) {
            hero.stats.edit([&](Roster::Stats& stats) { stats.in_team = in_team; });
        }
        if (dot_button(tr("Level up"), hero.level_up)) roster_.level_up(hero);
        ImGui::SameLine();
        if (dot_button(tr("Ascend"), hero.ascend)) roster_.ascend(hero);

        const Sized small(TextSize::small);
        for (std::size_t slot = 0; slot < Roster::slot_count; ++slot) {
            if (slot > 0) ImGui::SameLine();
            if (dot_button(tr("Slot {0}", slot + 1), hero.gear[slot]))
                roster_.wear_best(hero, slot);
        }
        if (!roster_.dots.info(hero.all_skills).open) {
            return paragraph(tr("Skills unlock at player level 10."));
        }
        for (std::size_t skill = 0; skill < Roster::skill_count; ++skill) {
            if (skill > 0) ImGui::SameLine();
            if (dot_button(tr("Skill {0}", skill + 1), hero.skills[skill]))
                roster_.improve_skill(hero, skill);
        }
    }

    Roster roster_;
    std::int64_t node_count_ = std::ssize(roster_.dots.nodes());
    std::size_t recounted_ = 0;
    std::size_t selected_ = 0;
    uikit::Dot cause_;
    uikit::Dot to_focus_;  // whose button takes the focus when it is next drawn
    uikit::VirtualList cards_{
        {.count = std::ssize(roster_.heroes), .cell_size = 58, .stretch = true}};
    uikit::imgui::DotsPanel panel_;
};

}  // namespace

std::unique_ptr<Screen> make_dots_screen(ScreenContext context) {
    return std::make_unique<DotsScreen>(context);
}

}  // namespace demo
