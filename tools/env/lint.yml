# The static checks of `./run lint`.
channels: [conda-forge]
dependencies:
  - clang-tools=22.1.0
  - shellcheck=0.11.0
