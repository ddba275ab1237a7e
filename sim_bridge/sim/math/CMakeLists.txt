target_sources(uikit_sim_bridge PRIVATE
    angle.cpp
    decimal.cpp
    detail/wide.cpp
    vec2.cpp
)
