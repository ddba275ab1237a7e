target_sources(uikit_sim_bridge PRIVATE
    detail/hash.cpp
    detail/parse.cpp
    detail/schema.cpp
    detail/walk.cpp
    diff.cpp
    snapshot.cpp
    value.cpp
    value_text.cpp
)
