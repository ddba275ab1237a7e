#include <demo_app/screens/screen.hpp>

#include <algorithm>
#include <vector>

namespace demo {

std::span<const ScreenInfo> all_screens() {
    static const std::vector<ScreenInfo> screens{
        {"home", "home", uikit::translatable("Home"),
         uikit::translatable("Red dots lead to whatever waits for you."), make_home_screen},
        {"battle", "swords", uikit::translatable("Battle"),
         uikit::translatable("Drag to select your units, and right click to send them."),
         make_battle_screen},
        {"bag", "bag", uikit::translatable("Bag"),
         uikit::translatable("Double-click an item to wear or use it."), make_bag_screen},
        {"shop", "shop", uikit::translatable("Shop"),
         uikit::translatable("Buy, sell, or craft gear from your loot."), make_shop_screen},
        {"quests", "scroll", uikit::translatable("Quests"),
         uikit::translatable("Finish a quest, then claim its reward here."), make_quests_screen},
        {"mail", "mail", uikit::translatable("Mail"),
         uikit::translatable("Attachments wait here until your bag has room."), make_mail_screen},
        {"inspector", "lens", uikit::translatable("Inspector"),
         uikit::translatable("Scrub the battle, then click a unit and one of its fields."),
         make_inspector_screen},
        {"dots", "gem", uikit::translatable("Dots"),
         uikit::translatable("200 heroes, and not one dirty mark. Click Home to go to its cause."),
         make_dots_screen},
        {"lists", "list", uikit::translatable("Lists"),
         uikit::translatable("Use the wheel, a drag, the keys or a gamepad."), make_lists_screen},
        {"settings", "sliders", uikit::translatable("Settings"),
         uikit::translatable("F1 opens the developer overlay on any screen."),
         make_settings_screen},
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
