# The static checks of `./run lint`.
channels: [conda-forge]
dependencies:
  - clang-tools=22.1.0
  - libclang-cpp22.1=22.1.0  # the compiler's own, or clang-tidy cannot read its precompiled headers
  - shellcheck=0.11.0
