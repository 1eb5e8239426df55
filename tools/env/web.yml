# What the browser build adds: the compiler, and Rust to build the shader translator.
channels: [conda-forge]
dependencies:
  - emscripten=4.0.9
  - rust=1.96.0
