#!/usr/bin/env bash
# Fails if any of the given libraries calls a function that each platform rounds in its own way.
set -euo pipefail

symbols=$(nm --undefined-only "$@")
inexact=' U (a?(sin|cos|tan)h?|atan2|sincos|exp(2|10|m1)?|log(2|10|1p)?|pow|cbrt|hypot|rand)[fl]?$'
if grep -E "$inexact" <<<"$symbols"; then
  echo "These must come from core/exact.hpp instead." >&2
  exit 1
fi
# Proves that the libraries were really read.
grep -q 'exact3sin' <<<"$symbols"
