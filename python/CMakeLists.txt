# Assembles the package in this folder of the build tree, which can then go on PYTHONPATH.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_DIR
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)
set(package ${CMAKE_CURRENT_BINARY_DIR}/gridhelm)
file(MAKE_DIRECTORY ${package})

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
nanobind_add_module(gridhelm_core NB_SUPPRESS_WARNINGS ${sources})
gridhelm_compile_in_groups(gridhelm_core)
target_compile_options(nanobind-static PRIVATE -w)
set_target_properties(gridhelm_core PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
target_compile_definitions(gridhelm_core PRIVATE GRIDHELM_VERSION="${PROJECT_VERSION}")
target_include_directories(gridhelm_core PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(gridhelm_core PRIVATE gridhelm fmt::fmt)

file(GLOB package_files CONFIGURE_DEPENDS gridhelm/*.py gridhelm/py.typed)
foreach(file ${package_files})
  configure_file(${file} ${package} COPYONLY)
endforeach()

nanobind_add_stub(gridhelm_python MODULE gridhelm._core OUTPUT ${package}/_core.pyi INCLUDE_PRIVATE
                  PYTHON_PATH ${CMAKE_CURRENT_BINARY_DIR} DEPENDS gridhelm_core)

if(SKBUILD)
  install(TARGETS gridhelm_core DESTINATION gridhelm COMPONENT python)
  install(FILES ${package}/_core.pyi DESTINATION gridhelm COMPONENT python)
  install(TARGETS gridhelm_cli DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT python)
endif()
