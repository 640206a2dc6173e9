# Shared by the scripts. Source it; it moves to the root of the checkout.
# shellcheck shell=bash disable=SC2034
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
root=$PWD
build=${FERMIGRAPH_BUILD:-build}
tools=$root/build/tools

say() { printf '==> %s\n' "$*" >&2; }
have() { command -v "$1" >/dev/null; }

# Installs the Debian or Ubuntu packages that are missing. Elsewhere it only names them.
need_packages() {
  if ! have apt-get; then
    say "this needs your system's equivalents of the Debian packages: $*"
    return
  fi
  local package missing=() offered=() sudo=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  say "installing ${missing[*]}"
  if ((EUID != 0)); then
    have sudo || { say "ask an administrator for: apt-get install ${missing[*]}"; exit 1; }
    sudo=(sudo)
  fi
  "${sudo[@]}" apt-get update -qq
  for package in "${missing[@]}"; do
    if apt-cache show "$package" >/dev/null 2>&1; then
      offered+=("$package")
    else
      say "this release has no $package"
    fi
  done
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${offered[@]}" >/dev/null
}

# Installs Python packages into build/tools, away from the system's.
need_python_packages() {
  local requirement missing=()
  if [[ ! -x $tools/bin/pip ]]; then
    need_packages python3 python3-venv
    python3 -m venv "$tools"
  fi
  for requirement in "$@"; do
    grep -qxFs "$requirement" "$tools/installed" || missing+=("$requirement")
  done
  ((${#missing[@]})) || return 0
  say "installing ${missing[*]} into build/tools"
  "$tools/bin/pip" install --quiet --disable-pip-version-check --no-compile "${missing[@]}"
  printf '%s\n' "${missing[@]}" >>"$tools/installed"
}

# Installs what builds the Python package. The versions are those of pyproject.toml.
need_package_tools() {
  need_packages python3-dev
  need_python_packages 'scikit-build-core>=1.0' 'nanobind>=3.1,<4'
}

# Builds the tests, the benchmarks and the Python package too. Arguments go to CMake.
build_everything() {
  need_packages doctest-dev
  need_package_tools
  scripts/build -DFERMIGRAPH_TESTS=ON -DFERMIGRAPH_PYTHON_PACKAGE=ON \
    -DFERMIGRAPH_PYTHON="$tools/bin/python" "$@"
}

# Sets $cmake to a CMake that is new enough.
find_cmake() {
  cmake=cmake
  local found
  found=$(cmake --version 2>/dev/null | awk 'NR == 1 {print $3}') || true
  if ! printf '4.4\n%s\n' "$found" | sort -CV; then
    need_python_packages 'cmake>=4.4'
    cmake=$tools/bin/cmake
  fi
}
