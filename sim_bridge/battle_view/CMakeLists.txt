target_sources(uikit_sim_bridge PRIVATE
    combat_log.cpp
    log_lines.cpp
    orders.cpp
    scene.cpp
    wording.cpp
)
if(TARGET uikit_inspector)
    target_sources(uikit_inspector PRIVATE log_panel.cpp why_panels.cpp)
    if(CMAKE_UNITY_BUILD)
        uikit_unify_by_folder(uikit_inspector)  # its own folder did so before these were added
    endif()
endif()
