target_sources(uikit_sim_bridge PRIVATE
    detail/loader.cpp
    detail/rule_file.cpp
    detail/rule_tables.cpp
    scenario.cpp
)
