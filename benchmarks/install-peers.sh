#!/usr/bin/env bash
# Installs CmdStan and NumPyro from conda-forge into DIR, for the `peers` benchmark, and builds
# CmdStan for speed on this machine. Needs micromamba, mamba or conda. Safe to run again.
#
#   DIR/cmdstan-tuned   a copy of CmdStan with the fastest settings
#   DIR/numpyro         an environment of its own with NumPyro
#   DIR/emcee           one with emcee, for the `ensemble` benchmark
#   DIR/arviz           one with ArviZ, for the `scaling` benchmark
set -euo pipefail

if [[ $# -lt 1 || $1 == -* ]]; then
  echo "usage: $0 DIR [cmdstan] [numpyro] [emcee] [arviz]   (all, unless some are named)" >&2
  exit 2
fi
prefix=$(realpath -m "$1")
shift
peers=("$@")
[[ ${#peers[@]} -gt 0 ]] || peers=(cmdstan numpyro emcee arviz)

install_into() {
  local conda verb=create
  conda=$(command -v micromamba || command -v mamba || command -v conda) || {
    echo "$0: found none of micromamba, mamba and conda" >&2
    exit 1
  }
  [[ ! -d $1/conda-meta ]] || verb=install
  "$conda" "$verb" --yes --quiet --prefix "$1" --override-channels --channel conda-forge "$2"
}

install_cmdstan() {
  local tuned=$prefix/cmdstan-tuned
  [[ -d $prefix/bin/cmdstan ]] || install_into "$prefix" cmdstan
  if [[ ! -d $tuned ]]; then
    rm -rf "$tuned.partial"
    cp -a "$prefix/bin/cmdstan" "$tuned.partial"
    # These were compiled for a generic processor, and must match the programs they are linked to.
    rm -f "$tuned.partial"/src/cmdstan/main*.o
    cat >>"$tuned.partial/make/local" <<SETTINGS
CXX=$(echo "$prefix"/bin/*-conda-*-g++)
STANCFLAGS+=--O1
STAN_NO_RANGE_CHECKS=true
CXXFLAGS+=-march=native
PRECOMPILED_HEADERS=true
SETTINGS
    mv "$tuned.partial" "$tuned"
  fi
  # One example builds what all programs share, so that no timed compilation pays for it.
  # An active conda environment sets these variables to -O2 and a processor of 2004.
  env -u CXXFLAGS -u CPPFLAGS "$prefix/bin/make" --silent -C "$tuned" examples/bernoulli/bernoulli
}

for peer in "${peers[@]}"; do
  case $peer in
    cmdstan) install_cmdstan ;;
    numpyro) [[ -x $prefix/numpyro/bin/python ]] || install_into "$prefix/numpyro" numpyro ;;
    emcee) [[ -x $prefix/emcee/bin/python ]] || install_into "$prefix/emcee" emcee ;;
    arviz) [[ -x $prefix/arviz/bin/python ]] || install_into "$prefix/arviz" arviz ;;
    *) echo "$0: no peer is called $peer; there are cmdstan, numpyro, emcee and arviz" >&2 && exit 2 ;;
  esac
  echo "$peer is ready in $prefix"
done
