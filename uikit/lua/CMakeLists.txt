set(sources
    detail/convert.cpp
    detail/handle.cpp
    detail/kept.cpp
    detail/method.cpp
    detail/runtime.cpp
    detail/script_graph.cpp
    dots.cpp
    lists.cpp
    lua.cpp
    values.cpp
    views.cpp
)
set(models uikit::red_dot uikit::save uikit::search)

# Makes uikit_<lua>_module, which is <lua>/uikit.so, from the objects of the library uikit_<lua>.
function(uikit_add_lua_module lua)
    set(module uikit_${lua}_module)
    add_library(${module} MODULE $<TARGET_OBJECTS:uikit_${lua}>)
    target_link_libraries(${module} PRIVATE ${models})
    set_target_properties(${module} PROPERTIES
        PREFIX "" OUTPUT_NAME uikit LIBRARY_OUTPUT_DIRECTORY ${uikit_program_root}/${lua}
        LINKER_LANGUAGE CXX WINDOWS_EXPORT_ALL_SYMBOLS ON)
    # The module must use the Lua that loads it, and never a second copy.
    if(WIN32)
        target_link_libraries(${module} PRIVATE uikit_dep::${lua})
    elseif(APPLE)
        target_link_options(${module} PRIVATE LINKER:-undefined,dynamic_lookup)
    endif()
    if(NOT PROJECT_IS_TOP_LEVEL)
        set_target_properties(${module} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
endfunction()

uikit_add_library(lua INSTALL_AS_SOURCE PUBLIC ${models} uikit_dep::lua SOURCES ${sources})
if(NOT TARGET uikit::lua)
    return()
endif()
uikit_add_lua_module(lua)

# The kit's own build does it all again for LuaJIT, which is the Lua of LÖVE.
if(PROJECT_IS_TOP_LEVEL)
    uikit_find(luajit PKG_CONFIG luajit)
endif()
if(TARGET uikit_dep::luajit)
    add_library(uikit_luajit STATIC ${sources})
    target_link_libraries(uikit_luajit PUBLIC ${models} uikit_dep::luajit)
    set_target_properties(uikit_luajit PROPERTIES POSITION_INDEPENDENT_CODE ON)
    uikit_configure_target(uikit_luajit)
    uikit_add_lua_module(luajit)
endif()
