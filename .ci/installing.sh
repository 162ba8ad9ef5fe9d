# shellcheck shell=bash
# How the steps install what they need.

# Installs those of these packages that are missing.
from_debian() {
  local package missing=()
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# Makes an environment in the folder that is named first.
from_conda_forge() {
  if ! command -v micromamba >/dev/null; then
    echo "This step needs micromamba on the path." >&2
    return 1
  fi
  micromamba create --quiet --yes --override-channels --channel conda-forge --prefix "$@"
}

# Pifia with its test and lint tools, in .venv.
python_tools() {
  [[ ! -e $SCRATCH/has-python-tools ]] || return 0
  python3 -m venv .venv
  .venv/bin/pip install --quiet -e ".[test,lint]"
  touch "$SCRATCH/has-python-tools"
}

browser_tools() {
  [[ ! -e $SCRATCH/has-browser-tools ]] || return 0
  command -v npm >/dev/null || from_debian nodejs npm
  command -v chromium >/dev/null || from_debian chromium
  npm ci --prefix tests --no-audit --no-fund
  touch "$SCRATCH/has-browser-tools"
}
