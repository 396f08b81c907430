# The parsers need nothing of the searches, which are slow to build under the sanitizers.
file(GLOB_RECURSE parser_sources CONFIGURE_DEPENDS ../src/model/*.cpp ../src/robots/*.cpp ../src/formats/*.cpp
     ../src/cli/judge/*_input.cpp ../src/cli/judge/judge_cases.cpp)
add_library(gridhelm_parsers STATIC ${parser_sources})
target_include_directories(gridhelm_parsers PUBLIC ../include ../src)
target_link_libraries(gridhelm_parsers PUBLIC fmt::fmt yaml-cpp::yaml-cpp nlohmann_json::nlohmann_json PNG::PNG
                      FastFloat::fast_float utf8cpp::utf8cpp)

add_custom_target(fuzzers)
file(GLOB targets CONFIGURE_DEPENDS *.cpp)
foreach(source ${targets})
  get_filename_component(name ${source} NAME_WE)
  add_executable(fuzz_${name} ${source})
  target_link_libraries(fuzz_${name} PRIVATE gridhelm_parsers -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_${name})
endforeach()
