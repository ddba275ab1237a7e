target_sources(uikit_uikit PRIVATE
    assert.cpp
    detail/file.cpp
    detail/text.cpp
    result.cpp
)
