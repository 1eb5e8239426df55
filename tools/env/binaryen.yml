# Emscripten's package brings Binaryen 117, which lacks options that it passes when optimising.
channels: [conda-forge]
dependencies:
  - binaryen=121
