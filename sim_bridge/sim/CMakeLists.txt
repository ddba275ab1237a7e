target_sources(uikit_sim_bridge PRIVATE
    attributes.cpp
    blackboard.cpp
    detail/slots.cpp
    formula.cpp
    modifier.cpp
    world.cpp
)
