# shellcheck shell=bash
# Installs what the commands of ./run need, all under .toolchain/. Each step is skipped once done.

toolchain="$root/.toolchain"
naga_version=30.0.1
font_package=@fontsource/barlow-semi-condensed@5.3.1

say() { printf '%s\n' "$*" >&2; }

die() {
  say "$*"
  exit 1
}

# Makes the environment that tools/env/NAME.yml describes, again whenever that file changes.
need_environment() {
  local spec="$root/tools/env/$1.yml" prefix="$toolchain/$1"
  if ! cmp -s "$spec" "$prefix/installed.yml"; then
    command -v micromamba >/dev/null ||
      die "Lowbeam installs its tools with micromamba, which is not on PATH. To get it, see
https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html"
    say "Installing the $1 tools into $prefix"
    rm -rf "$prefix"
    micromamba create --yes --quiet --override-channels --channel conda-forge \
      --prefix "$prefix" --file "$spec" >&2 || die "micromamba could not install $spec"
    cp "$spec" "$prefix/installed.yml"
  fi
}

# The libraries that come from Debian's archive, with private package lists so that no root is needed.
fetch_debian_sources() (
  local work="$toolchain/debian.partial"
  rm -rf "$work"
  mkdir -p "$work"/{lists/partial,parts,bullet}
  cd "$work" || exit
  for list in /etc/apt/sources.list /etc/apt/sources.list.d/debian.sources; do
    [[ -f $list ]] || continue
    sed -E 's/^Types:.*/Types: deb deb-src/; s/^deb (.*)/deb \1\ndeb-src \1/' "$list" \
      >"parts/${list##*/}"
  done
  local apt=(apt-get -qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$work/parts"
    -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work" -o APT::Sandbox::User=root)
  "${apt[@]}" update
  "${apt[@]}" source --download-only bullet
  "${apt[@]}" download libstb-dev libtinygltf-dev libosmium2-dev libprotozero-dev
  tar -xf bullet_*.orig.tar.* -C bullet --strip-components=1
  dpkg -x libstb-dev_*.deb stb
  dpkg -x libtinygltf-dev_*.deb tinygltf
  dpkg -x libosmium2-dev_*.deb osmium
  dpkg -x libprotozero-dev_*.deb osmium
  rm -rf lists parts ./*.bin "$toolchain/debian"
  mv "$work" "$toolchain/debian"
)

# Sets `source_options` for CMake. Without them it fetches the upstream releases.
need_sources() {
  source_options=()
  grep -qs '^ID=debian' /etc/os-release || return 0
  if [[ ! -d $toolchain/debian/osmium ]]; then
    say "Fetching the libraries that are built from source"
    fetch_debian_sources >&2
  fi
  source_options=("-DFETCHCONTENT_SOURCE_DIR_BULLET=$toolchain/debian/bullet"
    "-DFETCHCONTENT_SOURCE_DIR_STB=$toolchain/debian/stb/usr/include/stb"
    "-DFETCHCONTENT_SOURCE_DIR_TINYGLTF=$toolchain/debian/tinygltf/usr/include"
    "-DFETCHCONTENT_SOURCE_DIR_OSMIUM=$toolchain/debian/osmium/usr"
    "-DFETCHCONTENT_SOURCE_DIR_PROTOZERO=$toolchain/debian/osmium/usr")
}

need_font() {
  local folder="$toolchain/font"
  [[ -f $folder/font.ttf ]] && return
  mkdir -p "$folder"
  tar -xzf "$folder/$(npm pack --silent --pack-destination "$folder" "$font_package")" -C "$folder"
  cp "$folder/package/files/barlow-semi-condensed-latin-600-normal.woff2" "$folder/font.woff2"
  woff2_decompress "$folder/font.woff2" >&2
}

need_native() {
  need_environment native
  export PATH="$toolchain/native/bin:$PATH"
  export CCACHE_DIR="${CCACHE_DIR:-$toolchain/ccache}"
  export CCACHE_SLOPPINESS=pch_defines,time_macros # or it passes over precompiled headers
  export CCACHE_DEPEND=1                           # or each miss is preprocessed twice
  need_sources
  need_font
}

need_sanitizers() {
  need_native
  need_environment sanitize
  local common="exitcode=99:external_symbolizer_path='$toolchain/sanitize/bin/llvm-symbolizer'"
  export LSAN_OPTIONS="$common:suppressions='$root/tests/driver_leaks.txt':print_suppressions=0"
  export UBSAN_OPTIONS="$common:print_stacktrace=1"
  export VK_LOADER_DISABLE_DYNAMIC_LIBRARY_UNLOADING=1 # or a driver's globals look like leaks
}

# For `cmake -C`, so that a project which uses the engine gets the same compiler and libraries.
write_cmake_settings() {
  local option
  for option in "${source_options[@]}" "-DCMAKE_CXX_COMPILER=$toolchain/native/bin/clang++" \
    "-DCMAKE_PREFIX_PATH=$toolchain/native;$root/build/engine" \
    "-DLOWBEAM_FONT=$toolchain/font/font.ttf"; do
    option=${option#-D}
    printf 'set(%s [[%s]] CACHE STRING "")\n' "${option%%=*}" "${option#*=}"
  done
}

need_node_packages() {
  local folder="$toolchain/node"
  export NODE_PATH="$folder/node_modules" PATH="$folder/node_modules/.bin:$PATH"
  cmp -s "$root/package.json" "$folder/installed.json" && return
  say "Installing the Node packages"
  mkdir -p "$folder"
  cp "$root/package.json" "$folder/"
  npm install --prefix "$folder" --silent --no-package-lock --no-audit --no-fund >&2
  cp "$root/package.json" "$folder/installed.json"
}

# The baseline's scripts are copied beside their packages, where `import` looks.
need_baseline() {
  local folder="$toolchain/baseline"
  mkdir -p "$folder"
  cp "$root"/bench/baseline/* "$folder/"
  cmp -s "$folder/package.json" "$folder/installed.json" && return
  say "Installing the baseline's packages"
  npm install --prefix "$folder" --silent --no-package-lock --no-audit --no-fund >&2
  cp "$folder/package.json" "$folder/installed.json"
}

need_web() {
  need_native
  need_environment web
  need_environment binaryen
  need_node_packages
  export PATH="$PATH:$toolchain/web/bin"
  [[ $("$toolchain/naga/bin/naga" --version 2>/dev/null) == "$naga_version" ]] && return
  say "Building the shader translator"
  # Unoptimised, it builds in a fraction of the time and still runs in a blink.
  PATH="$toolchain/web/bin:$PATH" CARGO_PROFILE_RELEASE_OPT_LEVEL=0 \
    cargo install naga-cli --quiet --locked --version "$naga_version" --root "$toolchain/naga"
}

# For the programs that conda-forge lacks. Tests that need one report themselves skipped without it.
need_system_program() {
  local program=$1 package=$2
  command -v "$program" >/dev/null && return
  if [[ $EUID -eq 0 ]] && command -v apt-get >/dev/null; then
    say "Installing $package"
    apt-get -qq update
    DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends "$package" >/dev/null
  else
    say "$program is missing, so the tests that need it are skipped. Install the $package package."
  fi
}
