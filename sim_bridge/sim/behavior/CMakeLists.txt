target_sources(uikit_sim_bridge PRIVATE
    detail/compile.cpp
    detail/program.cpp
    leaf_args.cpp
    run.cpp
    tree.cpp
    trees.cpp
)
