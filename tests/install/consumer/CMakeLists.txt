cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

if(GRIDHELM_CHECKOUT)
  add_subdirectory(${GRIDHELM_CHECKOUT} gridhelm)
else()
  find_package(gridhelm 0.1 CONFIG REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE gridhelm::gridhelm)
