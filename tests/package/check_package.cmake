# Builds and runs the project in game/, with the kit taken by WAY. It does so first on a machine that
# seems to have no package, and then with everything.
cmake_minimum_required(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)

function(configure_game hide_libraries)
    foreach(package IN ITEMS PkgConfig nlohmann_json Iconv utf8proc imgui xxHash libzip pugixml SDL2)
        list(APPEND hidden -DCMAKE_DISABLE_FIND_PACKAGE_${package}=${hide_libraries})
    endforeach()
    run(${CMAKE_COMMAND} -S ${CMAKE_CURRENT_LIST_DIR}/game -B game -G ${GENERATOR}
        -DCMAKE_CXX_COMPILER=${COMPILER} -DCMAKE_CXX_COMPILER_LAUNCHER=${LAUNCHER}
        -DCMAKE_CXX_FLAGS=${FLAGS} -DCMAKE_UNITY_BUILD=ON -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
        -DWAY=${WAY} -DKIT=${kit} -DMENUS_ONLY=${hide_libraries} ${hidden})
    set(printed "${printed}" PARENT_SCOPE)
endfunction()

set(data ${KIT_SOURCE}/demo_app/data)
if(WAY STREQUAL "add_subdirectory")
    set(kit ${KIT_SOURCE})
elseif(WAY STREQUAL "FetchContent")
    publish_kit(kit)
else()
    run(${CMAKE_CPACK_COMMAND} --config ${KIT_BUILD}/CPackConfig.cmake -B ${WORK}/archive)
    file(GLOB archive ${WORK}/archive/uikit-*)
    file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION "${WORK}/un packed")
    file(GLOB kit "${WORK}/un packed/*")
    set(data ${kit}/share/uikit)

    file(GLOB_RECURSE package_files ${kit}/*.cmake)
    foreach(file IN LISTS package_files)
        file(READ ${file} text)
        string(FIND "${text}" ${KIT_SOURCE}/ found)
        if(NOT found EQUAL -1)
            message(FATAL_ERROR "${file} refers to the source tree")
        endif()
    endforeach()

    run(${kit}/bin/uikit-tables check ${data}/items.csv)
    expect("no problems")
    run(${kit}/bin/uikit-battle run --ticks 10 --json)
    expect("\"hash\"")
    run(${kit}/bin/uikit-demo --headless --screen home --frames 2)
    run(${kit}/bin/uikit-battle run --ticks 10 --record ten.replay)
    run(${kit}/bin/uikit-inspect ten.replay --headless --select "Knight 0")
    expect("type: Knight")
endif()

configure_game(ON)
run(${CMAKE_COMMAND} --build game)
run(${WORK}/game/menus_only)
expect("^3 potions, dot 1, first row 999990\n$")

configure_game(OFF)
run(${CMAKE_COMMAND} --build game)
run(${WORK}/game/game ${data}/battle/skirmish.json ${KIT_SOURCE}/tests/tables/data/written_by/libreoffice.xlsx)
expect("^[1-9][0-9]* kinds of loot, the dot is lit, 2 rows in the workbook\n$")

file(STRINGS ${WORK}/game/compile_commands.json printed REGEX "\"command\".*uikit_(imgui|inspector_panels|battle_panels)\\.dir")
foreach(library IN ITEMS imgui inspector_panels battle_panels)
    expect("game_imconfig[^;]*uikit_${library}\\.dir")
endforeach()
