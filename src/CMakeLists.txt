lowbeam_module(core SOURCES error.cpp exact.cpp json_reader.cpp)
target_link_libraries(lowbeam_core PUBLIC headers)

lowbeam_module(world USES core SOURCES
  ground.cpp road_graph.cpp site_frame.cpp station.cpp sun.cpp survey.cpp town.cpp woods.cpp world.cpp
  world_file.cpp)
lowbeam_embed(lowbeam_world built_in_worlds forest "${PROJECT_SOURCE_DIR}/worlds/forest/world.json")

lowbeam_module(mesh USES world SOURCES coupe.cpp mesh.cpp plants.cpp props.cpp shell.cpp wheel.cpp)

lowbeam_module(physics USES core SOURCES rigid_world.cpp)
target_link_libraries(lowbeam_physics PRIVATE bullet)

lowbeam_module(snapshot USES core)

lowbeam_module(sim USES world mesh physics snapshot SOURCES
  assists.cpp autopilot.cpp car.cpp drivetrain.cpp route.cpp scenery.cpp simulation.cpp tyre.cpp
  weather.cpp)

lowbeam_module(game USES sim SOURCES camera_rig.cpp drive.cpp sky.cpp)

lowbeam_module(canvas USES core SOURCES canvas.cpp glyph_atlas.cpp)
target_link_libraries(lowbeam_canvas PRIVATE stb)
lowbeam_embed(lowbeam_canvas built_in_fonts typeface "${LOWBEAM_FONT}")

if(EMSCRIPTEN)
  lowbeam_module(platform USES core)
  lowbeam_module(gpu USES core SOURCES
    webgl/resources.cpp webgl/webgl_device.cpp webgpu/browser_device.cpp webgpu/webgpu_device.cpp)
else()
  lowbeam_module(platform USES core SOURCES sdl/window.cpp)
  target_link_libraries(lowbeam_platform PRIVATE SDL3::SDL3)
  lowbeam_module(gpu USES core SOURCES webgpu/native_device.cpp webgpu/webgpu_device.cpp)
  target_link_libraries(lowbeam_gpu PRIVATE "${WGPU_NATIVE}")
  target_compile_definitions(lowbeam_gpu PRIVATE "LOWBEAM_LAVAPIPE_MANIFEST=\"${LAVAPIPE_MANIFEST}\"")
endif()

lowbeam_module(render USES world mesh gpu snapshot canvas SOURCES
  atmosphere.cpp car.cpp darkroom.cpp depth_maps.cpp draw_lists.cpp far_land.cpp frustum.cpp
  grass.cpp ground.cpp headlights.cpp lamp_grid.cpp leaf_textures.cpp lettering.cpp ortho_box.cpp
  picture.cpp pipelines.cpp rain.cpp renderer.cpp scene.cpp sites.cpp stage.cpp sun_shadows.cpp
  surface_textures.cpp tiles.cpp tree_portraits.cpp wildlife.cpp woods.cpp)
lowbeam_shaders(lowbeam_render
  COMMON
    air_cones air_shafts air_sum bloom_shrink bloom_sum car caster contact develop
    far_ground far_trees foliage glow grass ground leaf_caster lettering overlay
    rain_in_place sky smear solid
  WEBGPU_ONLY rain_move rain_moved)

lowbeam_module(ui USES game canvas SOURCES hud.cpp menu.cpp touch_controls.cpp)

lowbeam_module(app USES game render ui platform SOURCES
  bindings.cpp frame_stats.cpp governor.cpp interface.cpp options.cpp session.cpp)

if(EMSCRIPTEN)
  add_executable(lowbeam app/web/exports.cpp)
  set_target_properties(lowbeam PROPERTIES OUTPUT_NAME engine-core)
  target_link_options(lowbeam PRIVATE --no-entry  -sEXPORT_ES6 -sENVIRONMENT=web -sFILESYSTEM=0
    -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=48MB -sSTACK_SIZE=1MB -sDYNAMIC_EXECUTION=0
    -sUSE_WEBGPU -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_TRACK_ERRORS=0
    -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0
    -sEXPORTED_RUNTIME_METHODS=ccall,UTF8ToString,specialHTMLTargets)
else()
  add_executable(lowbeam
    app/cli/bench.cpp app/cli/check.cpp app/cli/load.cpp app/cli/main.cpp app/cli/play.cpp
    app/cli/render.cpp app/cli/sim.cpp)
  target_link_libraries(lowbeam PRIVATE CLI11::CLI11 stb)
  target_compile_definitions(lowbeam PRIVATE "LOWBEAM_VERSION=\"${PROJECT_VERSION}\"")
endif()
target_link_libraries(lowbeam PRIVATE lowbeam_app)
target_compile_options(lowbeam PRIVATE ${LOWBEAM_WARNINGS})
set_target_properties(lowbeam PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
