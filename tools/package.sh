# shellcheck shell=bash
# `./run package`: archives to ship, each with the licences of what it holds.

# copy_conda_licence FILE FOLDER: those of the package that installed FILE in the native tools.
copy_conda_licence() {
  local record unpacked name
  record=$(grep -lF "\"$1\"" "$toolchain"/native/conda-meta/*.json)
  unpacked=$(node -p 'require(process.argv[1]).extracted_package_dir' "$record")
  name=$(node -p 'require(process.argv[1]).name' "$record")
  mkdir -p "$2/$name"
  find "$unpacked" -type f \( -path '*/info/licenses/*' -o -path '*/share/licenses/*' \) \
    -exec cp {} "$2/$name/" \;
  [[ -n $(ls -A "$2/$name") ]] || die "Found no licence for $name in $unpacked"
}

# Of what is compiled into both the program and the site.
copy_engine_licences() {
  mkdir -p "$1"
  cp "$root/LICENSE" "$1/lowbeam.txt"
  cp "$toolchain/font/package/LICENSE" "$1/barlow.txt"
  copy_conda_licence include/glm/glm.hpp "$1"
  copy_conda_licence include/nlohmann/json.hpp "$1"
  copy_source_licences "$1" bullet stb tinygltf
}

# copy_source_licences FOLDER NAME...: of libraries that CMake was given or fetched as source.
copy_source_licences() {
  local name file
  for name in "${@:2}"; do
    for file in "$toolchain/debian/$name/LICENSE.txt" \
      "$toolchain"/debian/*/usr/share/doc/lib"$name"*-dev/copyright \
      "$root"/build/*/_deps/"$name"-src/LICENSE*; do
      [[ -f $file ]] && cp "$file" "$1/$name.txt" && continue 2
    done
    die "Found no licence for $name"
  done
}

copy_site_licences() {
  local emscripten
  emscripten=$(em-config EMSCRIPTEN_ROOT)
  copy_engine_licences "$1"
  cp "$emscripten/LICENSE" "$1/emscripten.txt"
  cp "$emscripten/system/lib/libc/musl/COPYRIGHT" "$1/musl.txt"
  cp "$emscripten/system/lib/libcxx/LICENSE.TXT" "$1/libcxx.txt"
}

# The Vulkan loader and the drivers are the system's own.
lay_out_program() {
  local folder=$1 library
  mkdir -p "$folder/lib"
  cp "$lowbeam" "$folder/"
  cp -r "$root"/{README.md,docs,cars} "$folder/"
  copy_engine_licences "$folder/licences"
  copy_source_licences "$folder/licences" osmium protozero
  copy_conda_licence include/CLI/CLI.hpp "$folder/licences"
  while read -r library; do
    strip --strip-unneeded -o "$folder/lib/$library" "$toolchain/native/lib/$library"
    copy_conda_licence "lib/$library" "$folder/licences"
  done < <(ldd "$lowbeam" | awk 'index($0, ".toolchain/native/") { print $1 }')
  # shellcheck disable=SC2016 # the loader expands it
  "$toolchain/package/bin/patchelf" --set-rpath '$ORIGIN/lib' "$folder/lowbeam"
}

package() {
  local folder="$root/build/package" version
  need_environment package
  build_native lowbeam
  finish_site
  version=$("$lowbeam" --version)
  local program="lowbeam-${version##* }-linux-$HOSTTYPE" site="lowbeam-${version##* }-site"
  rm -rf "$folder"
  lay_out_program "$folder/$program"
  tar -C "$folder" --owner=0 --group=0 -czf "$folder/$program.tar.gz" "$program"
  rm -r "${folder:?}/$program"
  (cd "$root/build/site" && cmake -E tar cf "$folder/$site.zip" --format=zip -- *)
  say "Made $program.tar.gz and $site.zip in $folder"
}
