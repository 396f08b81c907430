include(GoogleTest)

# One program for each folder of src/.
foreach(layer model robots search planner formats draw cli)
  file(GLOB sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  if(sources)
    add_executable(${layer}_tests ${sources})
    gridhelm_compile_in_groups(${layer}_tests)
    target_include_directories(${layer}_tests PRIVATE ${PROJECT_SOURCE_DIR}/src .)
    target_compile_options(${layer}_tests PRIVATE -O1)
    target_link_libraries(${layer}_tests PRIVATE gridhelm GTest::gtest_main fmt::fmt hwy::hwy)
    gtest_discover_tests(${layer}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
  endif()
endforeach()
target_sources(cli_tests PRIVATE ../src/cli/pipeline.cpp ../src/cli/judge/board_solver.cpp)

# tests/docs runs these, and compares what they print with their Python twins.
file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*.cpp)
foreach(source ${examples})
  get_filename_component(name ${source} NAME_WE)
  add_executable(example_${name} ${source})
  set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)
  target_link_libraries(example_${name} PRIVATE gridhelm)
endforeach()

# What tests/cli runs in place of a program for another CPU.
if(CMAKE_CROSSCOMPILING_EMULATOR AND TARGET gridhelm_cli)
  list(JOIN CMAKE_CROSSCOMPILING_EMULATOR "' '" emulator)
  file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/gridhelm-emulated
       CONTENT "#!/bin/sh\nexec '${emulator}' '$<TARGET_FILE:gridhelm_cli>' \"$@\"\n"
       FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endif()
