uikit_add_library(state HEADERS_OF uikit_dep::xxhash
    PUBLIC uikit::core
    PRIVATE uikit::io
    SOURCES
        detail/check_bytes.cpp
        detail/check_names.cpp
        detail/entity_index.cpp
        detail/name_book.cpp
        detail/parse.cpp
        detail/random_engine.cpp
        detail/text_diff.cpp
        diff.cpp
        fixed_text.cpp
        namer.cpp
        namer_entities.cpp
        names.cpp
        rows.cpp
        schema.cpp
        snapshot.cpp
        value.cpp
        value_text.cpp
)
if(TARGET uikit_state)
    # The macros that declare fields use __VA_OPT__.
    target_compile_options(uikit_state PUBLIC $<$<CXX_COMPILER_ID:MSVC>:/Zc:preprocessor>)
endif()
