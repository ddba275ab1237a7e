# Everything but the window, so that the tests drive the real viewer.
add_library(uikit_viewer STATIC viewer.cpp)
uikit_configure_target(uikit_viewer)
target_link_libraries(uikit_viewer PUBLIC uikit::inspector_panels)

uikit_add_program(uikit-inspect main.cpp)
target_link_libraries(uikit-inspect PRIVATE
    uikit_viewer uikit_client_platform uikit_client_theme uikit_dep::cli11)
