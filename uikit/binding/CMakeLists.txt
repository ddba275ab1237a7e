target_sources(uikit_uikit PRIVATE
    commands.cpp
    observable.cpp
)
