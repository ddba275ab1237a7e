#include <demo_app/screens/screen.hpp>

#include <uikit/imgui/navigation.hpp>

#include <algorithm>
#include <utility>
#include <vector>

namespace demo {

void Screen::show(const char* id, ImVec2 size, bool just_opened) {
    wants_focus_ = just_opened;
    ImGui::BeginChild(id, size);
    draw();
    ImGui::EndChild();
    start_focus_here();
}

void Screen::start_focus_here() {
    if (std::exchange(wants_focus_, false)) uikit::imgui::focus_item();
}

std::span<const ScreenInfo> all_screens() {
    using uikit::translatable;
    static const std::vector<ScreenInfo> screens{
        {"home", "home", translatable("Home"),
         translatable("Hover any badge to see why it is lit."), "demo_app/screens/home_screen.cpp",
         "docs/client.md", make_home_screen},
        {"dots", "gem", translatable("Dots"),
         translatable("200 heroes, and not one dirty mark. Click Home to go to its cause."),
         "demo_app/screens/dots/roster.cpp", "docs/guide_red_dots.md", make_dots_screen},
        {"bag", "bag", translatable("Bag"),
         translatable("Double-click an item, or press Enter, to wear or use it."),
         "demo_app/screens/bag_screen.cpp", "docs/guide_huge_list.md", make_bag_screen},
        {"lists", "list", translatable("Lists"),
         translatable("Use the wheel, a drag, the keys or a gamepad."),
         "demo_app/screens/lists_screen.cpp", "docs/lists.md", make_lists_screen},
        {"battle", "swords", translatable("Battle"),
         translatable("Drag to select your units, and right click to send them."),
         "demo_app/screens/battle/battle_screen.cpp", "docs/battle.md", make_battle_screen},
        {"inspector", "lens", translatable("Inspector"),
         translatable("Scrub the battle, then click a unit and one of its fields."),
         "demo_app/screens/inspector_screen.cpp", "docs/guide_inspect_battle.md",
         make_inspector_screen},
        {"shop", "shop", translatable("Shop"),
         translatable("Buy, sell, or craft gear from your loot."),
         "demo_app/screens/shop_screen.cpp", "docs/inventory.md", make_shop_screen},
        {"quests", "scroll", translatable("Quests"),
         translatable("Finish a quest, then claim its reward here."),
         "demo_app/screens/quests_screen.cpp", "docs/red_dots.md", make_quests_screen},
        {"mail", "mail", translatable("Mail"),
         translatable("Attachments wait here until your bag has room."),
         "demo_app/screens/mail_screen.cpp", "docs/inventory.md", make_mail_screen},
        {"settings", "sliders", translatable("Settings"),
         translatable("F1 opens the developer overlay on any screen."),
         "demo_app/screens/settings_screen.cpp", "docs/translation.md", make_settings_screen},
    };
    return screens;
}

const ScreenInfo* find_screen(std::string_view name) {
    const auto screens = all_screens();
    const auto found = std::find_if(screens.begin(), screens.end(),
                                    [&](const ScreenInfo& screen) { return screen.name == name; });
    return found != screens.end() ? &*found : nullptr;
}

}  // namespace demo
