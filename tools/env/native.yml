# Everything a native build and its tests need.
channels: [conda-forge]
dependencies:
  - clangxx=22.1.0
  - lld=22.1.0
  - cmake=4.4.4
  - ninja=1.13.2
  - ccache=4.14
  - wgpu-native=27.0.4.0
  - webgpu-headers=0.0.0.2024.11.12.bac5208
  - mesa-lavapipe=26.2.3
  - libvulkan-loader=1.4.357.0
  - sdl3=3.4.18
  - libtiff=4.7.2
  - zlib=1.3.2
  - expat=2.8.5
  - glm=1.0.3
  - nlohmann_json=3.12.0
  - cli11=2.7.2
  - gtest=1.18.0
  - xdotool=4.20260303.1
  - nodejs=24.16.0
  - woff2=1.0.2
  - libstdcxx-devel_linux-64=16.2.0
  - sysroot_linux-64=2.34
