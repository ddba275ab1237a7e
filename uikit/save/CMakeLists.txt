target_sources(uikit_uikit PRIVATE
    detail/durable_file.cpp
    detail/envelope.cpp
    save_game.cpp
    section.cpp
)
