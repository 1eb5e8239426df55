lowbeam_module(core)
target_link_libraries(lowbeam_core PUBLIC headers)
target_compile_features(lowbeam_core PUBLIC cxx_std_20)
target_compile_options(lowbeam_core INTERFACE -ffp-contract=off)

lowbeam_module(world USES core FOLDERS city
  PRECOMPILE <world/world.hpp>)
lowbeam_embed(lowbeam_world built_in_worlds
  forest "${PROJECT_SOURCE_DIR}/worlds/forest/world.json"
  metro "${PROJECT_SOURCE_DIR}/worlds/metro/world.json"
  coast "${PROJECT_SOURCE_DIR}/worlds/coast/world.json")

lowbeam_module(mesh USES world snapshot FOLDERS car city
  PRECOMPILE <mesh/mesh.hpp> <world/world.hpp>)

lowbeam_module(physics USES core)
target_link_libraries(lowbeam_physics PRIVATE bullet)

lowbeam_module(snapshot USES core)

lowbeam_module(sim USES world mesh physics snapshot FOLDERS mission traffic
  PRECOMPILE <sim/simulation.hpp>)

lowbeam_module(audio USES snapshot)

lowbeam_module(game USES sim audio FOLDERS build
  PRECOMPILE <sim/simulation.hpp>)
foreach(car coupe pickup runabout hot-hatch saloon tourer rally supercar van)
  list(APPEND cars ${car} "${PROJECT_SOURCE_DIR}/cars/${car}.json")
endforeach()
lowbeam_embed(lowbeam_game built_in_cars ${cars})

lowbeam_module(canvas USES core)
target_link_libraries(lowbeam_canvas PRIVATE stb)
lowbeam_embed(lowbeam_canvas built_in_fonts typeface "${LOWBEAM_FONT}")

if(EMSCRIPTEN)
  lowbeam_module(platform USES core)
  lowbeam_module(gpu USES core FOLDERS webgl webgpu)
else()
  lowbeam_module(platform USES core FOLDERS sdl)
  target_link_libraries(lowbeam_platform PRIVATE SDL3::SDL3 stb)
  lowbeam_module(gpu USES core FOLDERS webgpu)
  target_link_libraries(lowbeam_gpu PRIVATE wgpu::native)
  target_compile_definitions(lowbeam_gpu PRIVATE "LOWBEAM_LAVAPIPE_MANIFEST=\"${LAVAPIPE_MANIFEST}\"")
endif()

lowbeam_module(render USES world mesh gpu snapshot canvas FOLDERS city land
  PRECOMPILE <render/stage.hpp> <world/world.hpp>)
lowbeam_shaders(lowbeam_render
  COMMON
    air_cones air_shafts air_sum bloom_shrink bloom_sum car caster contact develop
    far_ground far_trees foliage glazing glow grass ground leaf_caster lettering overlay people proxy traffic
    facade piece sign built built_caster openwork
    marker rain_in_place sky smear solid traces
    groves meadow terrain water
    fixture steam street wire
  WEBGPU_ONLY rain_move rain_moved)

if(EMSCRIPTEN)
  lowbeam_module(import USES world mesh canvas PRECOMPILE <world/world.hpp>)
else()
  lowbeam_module(import USES world mesh canvas FOLDERS heights osm PRECOMPILE <world/world.hpp>)
  target_link_libraries(lowbeam_import PRIVATE TIFF::TIFF osmium)
endif()
target_link_libraries(lowbeam_import PRIVATE stb tinygltf)

lowbeam_module(ui USES game canvas platform)

lowbeam_module(app USES game render ui platform import FOLDERS screens build
  PRECOMPILE <app/game.hpp>)

set_target_properties(lowbeam_app PROPERTIES EXPORT_NAME engine)
add_library(lowbeam::engine ALIAS lowbeam_app)

if(EMSCRIPTEN)
  # The download has a limit. Little of a frame's time is spent in the first of these, and the
  # others pass on only the rare error, which may leak what they held.
  foreach(module app canvas game import ui)
    target_compile_options(lowbeam_${module} PRIVATE -Oz)
  endforeach()
  foreach(module audio canvas mesh physics render sim ui)
    target_compile_options(lowbeam_${module} PRIVATE -fignore-exceptions)
  endforeach()
  target_compile_options(bullet PRIVATE -fignore-exceptions)

  add_executable(lowbeam app/web/exports.cpp app/web/float_digits.cpp)
  set_source_files_properties(app/web/float_digits.cpp PROPERTIES COMPILE_OPTIONS
    "-fno-lto;-fno-virtual-function-elimination;-fno-whole-program-vtables")
  target_link_options(lowbeam PRIVATE LINKER:--wrap=_ZNSt3__220__d2fixed_buffered_nEPcS0_dj
    LINKER:--wrap=_ZNSt3__218__d2exp_buffered_nEPcS0_dj)
  # Binaryen would otherwise fold a whole frame into one function, which a browser is slow to optimise.
  target_link_options(lowbeam PRIVATE -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=200)
  target_compile_options(lowbeam PRIVATE -Oz)
  set_target_properties(lowbeam PROPERTIES OUTPUT_NAME engine-core)
  target_link_options(lowbeam PRIVATE --no-entry  -sEXPORT_ES6 -sENVIRONMENT=web -sFILESYSTEM=0
    -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=48MB -sSTACK_SIZE=1MB -sDYNAMIC_EXECUTION=0
    -sUSE_WEBGPU -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_TRACK_ERRORS=0
    -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0
    -sEXPORTED_RUNTIME_METHODS=ccall,UTF8ToString,specialHTMLTargets,HEAPU8)

  add_executable(sound-core app/web/sound_exports.cpp)
  target_link_libraries(sound-core PRIVATE lowbeam_audio)
  target_compile_options(sound-core PRIVATE ${LOWBEAM_WARNINGS})
  target_link_options(sound-core PRIVATE --no-entry -sSTANDALONE_WASM -sMALLOC=emmalloc
    -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=8MB)
  set_target_properties(sound-core PROPERTIES SUFFIX .wasm
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
  add_dependencies(lowbeam shaders sound-core)
else()
  file(GLOB commands CONFIGURE_DEPENDS app/cli/*.cpp)
  add_executable(lowbeam ${commands})
  target_link_libraries(lowbeam PRIVATE CLI11::CLI11)
  target_precompile_headers(lowbeam PRIVATE ${LOWBEAM_HEAVY_HEADERS} <nlohmann/json.hpp>
    <app/cli/commands.hpp> <app/session.hpp>)
  target_compile_definitions(lowbeam PRIVATE "LOWBEAM_VERSION=\"${PROJECT_VERSION}\"")
endif()
if(NOT PROJECT_IS_TOP_LEVEL)
  set_target_properties(lowbeam PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
target_link_libraries(lowbeam PRIVATE lowbeam_app)
target_compile_options(lowbeam PRIVATE ${LOWBEAM_WARNINGS})
set_target_properties(lowbeam PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
