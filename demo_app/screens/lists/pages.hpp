#pragma once

#include <demo_app/screens/screen.hpp>

#include <memory>

/// The tabs of the Lists screen. Each file is an example of one kind of list.
namespace demo {

std::unique_ptr<Screen> make_endless_page(ScreenContext context);
std::unique_ptr<Screen> make_chat_page(ScreenContext context);
std::unique_ptr<Screen> make_tree_page(ScreenContext context);
std::unique_ptr<Screen> make_groups_page(ScreenContext context);
std::unique_ptr<Screen> make_leaderboard_page(ScreenContext context);
std::unique_ptr<Screen> make_carousel_page(ScreenContext context);
std::unique_ptr<Screen> make_icons_page(ScreenContext context);
std::unique_ptr<Screen> make_table_page(ScreenContext context);
std::unique_ptr<Screen> make_team_page(ScreenContext context);

}  // namespace demo
