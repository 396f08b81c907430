# Most of the time that a small file takes to compile goes into the standard library's and fmt's headers, so the files
# of each folder are compiled as one. `make lint` turns this off, and so sees that each file also stands alone.
option(GRIDHELM_UNITY "Compile the files of each folder together" ON)

function(gridhelm_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${GRIDHELM_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    # Highway includes such a file in itself, once for each SIMD target.
    file(STRINGS ${source} includes_itself REGEX "define HWY_TARGET_INCLUDE")
    if(NOT includes_itself)
      file(RELATIVE_PATH path ${CMAKE_CURRENT_SOURCE_DIR} ${source})
      string(REGEX MATCH "^(src/)?([a-z]+)/" folder ${path})
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP all_${CMAKE_MATCH_2})
    endif()
  endforeach()
endfunction()
