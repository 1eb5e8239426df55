cmake_minimum_required(VERSION 3.28)
project(postcard LANGUAGES CXX)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

if(LOWBEAM_GIT)
  include(FetchContent)
  FetchContent_Declare(lowbeam GIT_REPOSITORY "${LOWBEAM_GIT}" GIT_TAG main)
  FetchContent_MakeAvailable(lowbeam)
else()
  find_package(lowbeam 0.1 REQUIRED)
endif()

add_executable(postcard main.cpp)
target_link_libraries(postcard PRIVATE lowbeam::engine)
