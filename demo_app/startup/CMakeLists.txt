# What the main() of each of the kit's programs starts with. It is in no library.
add_library(uikit_startup STATIC data_folder.cpp utf8_console.cpp)
uikit_configure_target(uikit_startup)
target_link_libraries(uikit_startup PRIVATE uikit::io $<$<PLATFORM_ID:Windows>:shell32>)
