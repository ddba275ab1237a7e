#pragma once

#include <demo_app/screens/screen.hpp>

#include <memory>

/// The tabs of the Lists screen. Each file is an example of one kind of list.
namespace demo {

std::unique_ptr<Screen> make_endless_page(Link link);
std::unique_ptr<Screen> make_chat_page(Link link);
std::unique_ptr<Screen> make_sections_page(Link link);
std::unique_ptr<Screen> make_carousel_page(Link link);
std::unique_ptr<Screen> make_icons_page(Link link);
std::unique_ptr<Screen> make_table_page(Link link);

}  // namespace demo
