# shellcheck shell=bash
# `./run lint [--fix]`. Every warning is an error.

lint() {
  need_environment lint
  build_native lowbeam
  export PATH="$toolchain/lint/bin:$PATH"
  cd "$root" || exit
  local format=(--dry-run --Werror)
  [[ ${1:-} == --fix ]] && format=(-i)

  say "clang-format"
  find src tests -name '*.[ch]pp' -print0 | xargs -0 clang-format "${format[@]}"
  say "shellcheck"
  shellcheck --external-sources --check-sourced run .ci/run tests/*.sh
  say "clang-tidy"
  tidy native "^$root/(src|tests)/"
}

# Checks the files of one build whose paths match a pattern.
tidy() {
  node -p 'require(process.argv[1]).map((entry) => entry.file).join("\n")' \
    "$root/build/$1/compile_commands.json" | grep -E "$2" |
    xargs -d '\n' -P "$(nproc)" -n 4 clang-tidy --quiet -p "build/$1" "${@:3}"
}
