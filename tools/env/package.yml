# For ./run package alone.
channels: [conda-forge]
dependencies:
  - patchelf=0.18.0
