# Runs PROGRAM, which must succeed and print what the file EXPECTED holds.
execute_process(COMMAND ${EMULATOR} ${PROGRAM} OUTPUT_VARIABLE printed COMMAND_ERROR_IS_FATAL ANY)
file(READ ${EXPECTED} expected)
if(NOT printed STREQUAL expected)
    message(FATAL_ERROR "The example printed\n${printed}\nbut ${EXPECTED} holds\n${expected}")
endif()
