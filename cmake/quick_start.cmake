# A small plan takes less time than loading shared libraries does, so the program takes in those that the system also
# has as archives. They come first on the link line; --as-needed then drops the shared ones.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()

# Links the archive that lies beside an imported shared library, if there is one.
function(gridhelm_prefer_archive target)
  if(NOT TARGET ${target})
    return()
  endif()
  get_target_property(imported ${target} IMPORTED)
  if(imported)
    get_target_property(shared ${target} LOCATION)
    string(REGEX REPLACE "\\.so[.0-9]*$" ".a" archive ${shared})
    if(EXISTS ${archive})
      target_link_libraries(gridhelm_cli PRIVATE ${archive})
    endif()
  endif()
endfunction()

foreach(target yaml-cpp::yaml-cpp PNG::PNG ZLIB::ZLIB)
  gridhelm_prefer_archive(${target})
endforeach()
target_link_options(gridhelm_cli PRIVATE LINKER:--as-needed LINKER:--gc-sections)
