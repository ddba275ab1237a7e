#include <demo_app/game/requests.hpp>
#include <demo_app/screens/screen.hpp>
#include <demo_app/ui/widgets.hpp>
#include <uikit/imgui/text.hpp>

namespace demo {
namespace {

using namespace ui;

class SettingsScreen final : public Screen {
public:
    using Screen::Screen;

    void draw() override {
        {
            const Panel panel("general", {ImGui::GetContentRegionAvail().x / 2, 0});
            draw_language();
            draw_zoom();
            draw_tables();
            draw_new_game();
        }
        ImGui::SameLine();
        const Panel panel("dots");
        draw_switches();
    }

private:
    void draw_language() const {
        heading(tr("Language"));
        if (choice_button("English", language == Language::english, em(6, 1.8F))) {
            send(SetLanguage{Language::english});
        }
        ImGui::SameLine();
        if (choice_button("中文", language == Language::chinese, em(6, 1.8F))) {
            send(SetLanguage{Language::chinese});
        }
        ImGui::Dummy(em(0, 0.5F));
    }

    void draw_zoom() const {
        heading(tr("Size"));
        int percent = Settings::least_zoom;
        for (const char* text : {"75%", "100%", "125%", "150%"}) {
            if (percent > Settings::least_zoom) ImGui::SameLine();
            if (choice_button(text, game().settings.zoom().get() == percent, em(4, 1.8F))) {
                send(SetZoom{percent});
            }
            percent += 25;
        }
        paragraph(tr("It never grows past what the window can hold."));
        ImGui::Dummy(em(0, 0.5F));
    }

    void draw_tables() const {
        heading(tr("Tables"));
        if (uikit::imgui::button(tr("Reload the tables"))) send(ReloadTables{});
        paragraph(
            tr("Edit a table in the game's data folder, then reload. A bad edit shows its "
               "errors and changes nothing. Drop an item table or a replay on the window to "
               "open it."));
    }

    void draw_new_game() const {
        ImGui::Dummy(em(0, 0.5F));
        if (uikit::imgui::button(tr("New game"))) ImGui::OpenPopup("new game");
        if (confirm("new game", tr("Start a new game?"),
                    tr("Your items, gold, quests and mail start again, and any battle ends. Your "
                       "settings and replays stay."),
                    tr("Start again"))) {
            send(NewGame{});
        }
        ImGui::SameLine();
        if (uikit::imgui::button(tr("Developer overlay"))) send(OpenOverlay{});
    }

    void draw_switches() const {
        heading(tr("Red dots"));
        draw_switch(new_items_switch, tr("New items in the bag"));
        draw_switch(craftable_switch, tr("Things that can be crafted"));
        draw_switch(new_quests_switch, tr("New quests"));
        draw_switch(complete_quests_switch, tr("Completed quests"));
        draw_switch(unread_mail_switch, tr("Unread mail"));
        draw_switch(attachments_switch, tr("Unclaimed attachments"));
        ImGui::Separator();
        if (bool on = game().services.dots.debug();
            ImGui::Checkbox(tr("Hover a badge to see why it is lit"), &on)) {
            send(ExplainBadges{on});
        }
    }

    void draw_switch(Switch which, const char* text) const {
        if (bool on = game().services.dots.switch_on(which); ImGui::Checkbox(text, &on)) {
            send(SetSwitch{which, on});
        }
    }
};

}  // namespace

std::unique_ptr<Screen> make_settings_screen(ScreenContext context) {
    return std::make_unique<SettingsScreen>(context);
}

}  // namespace demo
