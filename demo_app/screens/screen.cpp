#include <demo_app/screens/screen.hpp>

#include <algorithm>
#include <vector>

namespace demo {

std::span<const ScreenInfo> all_screens() {
    static const std::vector<ScreenInfo> screens{
        {"home",
         "home",
         {"Home", "主页"},
         {"Red dots lead to whatever waits for you.", "跟着红点走，就能找到待办的事。"},
         make_home_screen},
        {"battle",
         "swords",
         {"Battle", "战斗"},
         {"Drag to select your units, and right click to send them.",
          "拖动框选单位，右键下达命令。"},
         make_battle_screen},
        {"bag",
         "bag",
         {"Bag", "背包"},
         {"Double-click an item to wear or use it.", "双击物品即可穿戴或使用。"},
         make_bag_screen},
        {"shop",
         "shop",
         {"Shop", "商店"},
         {"Buy, sell, or craft gear from your loot.", "买卖物品，或用战利品打造装备。"},
         make_shop_screen},
        {"quests",
         "scroll",
         {"Quests", "任务"},
         {"Finish a quest, then claim its reward here.", "完成任务后，在这里领取奖励。"},
         make_quests_screen},
        {"mail",
         "mail",
         {"Mail", "邮件"},
         {"Attachments wait here until your bag has room.", "背包放不下的附件会一直保留。"},
         make_mail_screen},
        {"inspector",
         "lens",
         {"Inspector", "检视器"},
         {"Scrub the battle, then click a unit and one of its fields.",
          "拖动时间轴，再点选单位及其字段。"},
         make_inspector_screen},
        {"lists",
         "list",
         {"Lists", "列表"},
         {"Use the wheel, a drag, the keys or a gamepad.", "滚轮、拖动、键盘和手柄都可以使用。"},
         make_lists_screen},
        {"settings",
         "sliders",
         {"Settings", "设置"},
         {"F1 opens the developer overlay on any screen.", "在任何界面按 F1 可打开开发者面板。"},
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
