# Most of the time that a small file takes to compile goes into the standard library's and fmt's headers, so files are
# compiled in a few large groups.
option(GRIDHELM_UNITY "Compile files in groups" ON)

# The files of a target whose paths match one of the patterns form a group, and all others form one more.
function(gridhelm_compile_in_groups target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${GRIDHELM_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  foreach(source ${sources})
    file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${source})
    set(group rest)
    foreach(pattern ${ARGN})
      if(path MATCHES ${pattern})
        string(MAKE_C_IDENTIFIER ${pattern} group)
      endif()
    endforeach()
    # Highway includes such a file in itself, once for each SIMD target.
    file(STRINGS ${source} includes_itself REGEX "define HWY_TARGET_INCLUDE")
    if(NOT includes_itself)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()
