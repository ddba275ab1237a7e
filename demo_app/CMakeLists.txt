add_subdirectory(platform)

add_library(uikit_client_theme STATIC ui/theme.cpp)
uikit_configure_target(uikit_client_theme)
target_link_libraries(uikit_client_theme PUBLIC uikit_dep::imgui)

add_subdirectory(inspect)

# Everything but main, so that the UI tests drive the real client.
add_library(uikit_client STATIC
    app.cpp
    frame_meter.cpp
    game/arena.cpp
    game/bag_commands.cpp
    game/bag_jobs.cpp
    game/content.cpp
    game/debug_log.cpp
    game/equipment.cpp
    game/game.cpp
    game/load_content.cpp
    game/mailbox.cpp
    game/market.cpp
    game/million.cpp
    game/player_bags.cpp
    game/player_stats.cpp
    game/quests.cpp
    game/rewards.cpp
    game/save_slot.cpp
    game/settings.cpp
    screens/bag_screen.cpp
    screens/battle/art.cpp
    screens/battle/battle_choice.cpp
    screens/battle/battle_screen.cpp
    screens/battle/camera.cpp
    screens/battle/emblems.cpp
    screens/battle/field.cpp
    screens/battle/ground.cpp
    screens/battle/hud.cpp
    screens/battle/order_menu.cpp
    screens/battle/popups.cpp
    screens/battle/replay_list.cpp
    screens/battle/side_panel.cpp
    screens/battle/skill_bar.cpp
    screens/battle/spells.cpp
    screens/battle/units.cpp
    screens/dots/roster.cpp
    screens/dots_screen.cpp
    screens/home_screen.cpp
    screens/inspector_screen.cpp
    screens/item_browser.cpp
    screens/lists/carousel_page.cpp
    screens/lists/chat_page.cpp
    screens/lists/endless_page.cpp
    screens/lists/groups_page.cpp
    screens/lists/icons_page.cpp
    screens/lists/leaderboard_page.cpp
    screens/lists/relic.cpp
    screens/lists/table_page.cpp
    screens/lists/team_page.cpp
    screens/lists/tree_page.cpp
    screens/lists_screen.cpp
    screens/mail_screen.cpp
    screens/notices.cpp
    screens/overlay.cpp
    screens/quests_screen.cpp
    screens/sale_draft.cpp
    screens/screen.cpp
    screens/settings_screen.cpp
    screens/shell.cpp
    screens/shop_screen.cpp
    tour.cpp
    ui/icons.cpp
    ui/item_card.cpp
    ui/widgets.cpp
)
uikit_configure_target(uikit_client)
target_link_libraries(uikit_client PUBLIC
    uikit_client_platform
    uikit_client_theme
    uikit::imgui
    uikit::inspector
    uikit::sim_bridge
    uikit::xlsx
    uikit_dep::fmt
)

uikit_add_program(uikit-demo main.cpp platform/allocation_count.cpp)
target_link_libraries(uikit-demo PRIVATE uikit_client uikit_dep::cli11)
