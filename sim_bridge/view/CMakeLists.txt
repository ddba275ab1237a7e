target_sources(uikit_sim_bridge PRIVATE detail/changes.cpp)
