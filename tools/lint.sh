# shellcheck shell=bash
# `./run lint [--fix]`. Every warning is an error.

# tidy PRESET PATTERN [FLAGS]: checks the files of one build whose paths match.
tidy() {
  node -p 'require(process.argv[1]).map((entry) => entry.file).join("\n")' \
    "$root/build/$1/compile_commands.json" | grep -E "^$root/($2)" |
    xargs -d '\n' -P "$(nproc)" -n 8 clang-tidy --quiet -p "build/$1" \
      "--extra-arg=-resource-dir=$(clang++ -print-resource-dir)" "${@:3}"
}

lint() {
  need_environment lint
  build_native all # clang-tidy reads the tests' precompiled headers too
  need_web
  build web lowbeam
  export PATH="$toolchain/lint/bin:$PATH"
  cd "$root" || exit
  local format=(--dry-run --Werror)
  [[ ${1:-} == --fix ]] && format=(-i)

  say "clang-format"
  find src tests examples -name '*.[ch]pp' -print0 | xargs -0 clang-format "${format[@]}"
  say "shellcheck"
  shellcheck --external-sources --check-sourced run .ci/run tests/*.sh
  say "ESLint"
  eslint --max-warnings 0 "$@"
  say "tsc"
  for project in web web/page examples tools; do tsc --project "$project"; done
  say "clang-tidy"
  tidy native 'src|tests'
  local sysroot
  sysroot="$(em-config CACHE)/sysroot"
  tidy web 'src/(app/web|gpu/webgl|.*/browser_)' --extra-arg=--no-default-config \
    --extra-arg=--target=wasm32-emscripten "--extra-arg=--sysroot=$sysroot" \
    "--extra-arg=-isystem$sysroot/include/compat"
}
