find_package(GTest CONFIG REQUIRED)

# One program for each folder of src/.
foreach(layer model robots search planner formats draw)
  file(GLOB sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  if(sources)
    add_executable(${layer}_tests ${sources})
    target_include_directories(${layer}_tests PRIVATE ${PROJECT_SOURCE_DIR}/src .)
    target_compile_options(${layer}_tests PRIVATE -O1)
    target_link_libraries(${layer}_tests PRIVATE gridhelm GTest::gtest_main fmt::fmt hwy::hwy)
    add_test(NAME ${layer} COMMAND ${layer}_tests)
  endif()
endforeach()
