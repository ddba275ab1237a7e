# A game that takes red dots and lists from the git URL in KIT, and needs nothing installed.
cmake_minimum_required(VERSION 3.25)
project(dots_and_lists LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(uikit GIT_REPOSITORY ${KIT} GIT_TAG main)
FetchContent_MakeAvailable(uikit)

add_executable(mailbox mailbox.cpp)
target_link_libraries(mailbox PRIVATE uikit::list uikit::red_dot)

add_executable(menus_only EXCLUDE_FROM_ALL ../game/menus_only.cpp)
target_link_libraries(menus_only PRIVATE uikit::inventory)
