find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB tests CONFIGURE_DEPENDS *_test.cpp)
add_executable(lowbeam_tests ${tests})
target_link_libraries(lowbeam_tests PRIVATE lowbeam_app GTest::gmock_main SDL3::SDL3 stb)
target_compile_options(lowbeam_tests PRIVATE ${LOWBEAM_WARNINGS} -O1)
target_compile_definitions(lowbeam_tests PRIVATE "LOWBEAM_PROGRAM=\"$<TARGET_FILE:lowbeam>\""
  "LOWBEAM_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
target_precompile_headers(lowbeam_tests PRIVATE ${LOWBEAM_HEAVY_HEADERS} <gmock/gmock.h>
  <app/session.hpp>)
add_dependencies(lowbeam_tests lowbeam)
gtest_discover_tests(lowbeam_tests DISCOVERY_MODE PRE_TEST)

add_test(NAME Determinism.NothingCallsLibm COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/no_libm.sh"
  $<TARGET_FILE:lowbeam_core> $<TARGET_FILE:lowbeam_world> $<TARGET_FILE:lowbeam_mesh>
  $<TARGET_FILE:lowbeam_physics> $<TARGET_FILE:lowbeam_sim> $<TARGET_FILE:lowbeam_game>
  $<TARGET_FILE:bullet>)
add_test(NAME Window.KeysDriveTheCar COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/window.sh"
  $<TARGET_FILE:lowbeam> driving)
add_test(NAME Window.AnUnlockOutlastsARestart COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/window.sh"
  $<TARGET_FILE:lowbeam> progress)
add_test(NAME Window.ClosesAfterItsSeconds COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/window.sh"
  $<TARGET_FILE:lowbeam> unattended)
set_tests_properties(Window.KeysDriveTheCar Window.AnUnlockOutlastsARestart
  Window.ClosesAfterItsSeconds
  PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)

add_executable(play_tape play_tape.cpp)
target_link_libraries(play_tape PRIVATE lowbeam_app)

add_test(NAME Engine.AnExampleOutsideTheCheckoutUsesThePackage
  COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/engine_package.sh" "${PROJECT_SOURCE_DIR}"
  "${PROJECT_BINARY_DIR}" "${CMAKE_CXX_COMPILER}" "${CMAKE_PREFIX_PATH}")

add_subdirectory(fuzz)
