# For ./run package alone.
channels: [conda-forge]
dependencies:
  - patchelf=0.19.2
