# In layer order: a folder includes only those above it.

# These need only the standard library.
add_subdirectory(core)
add_subdirectory(text)
add_subdirectory(events)
add_subdirectory(binding)
add_subdirectory(task)
add_subdirectory(red_dot)
add_subdirectory(list)
add_subdirectory(selection)
add_subdirectory(inventory)

add_subdirectory(search)
add_subdirectory(io)
add_subdirectory(log)
add_subdirectory(dot_file)
add_subdirectory(save)
add_subdirectory(tables)

uikit_add_library(uikit PUBLIC
    uikit::binding
    uikit::dot_file
    uikit::log
    uikit::save
    uikit::search
    uikit::selection
    uikit::tables
    uikit::task
)

add_subdirectory(tables/xlsx)
add_subdirectory(imgui)
add_subdirectory(lua)
