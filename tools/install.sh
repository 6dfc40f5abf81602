# shellcheck shell=bash
# Sourced by test.sh: installs what the tests need and this machine lacks.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/hiveprep
mkdir -p "$cache"
export PATH=$PATH:$cache/geckodriver/bin

has() { command -v "$1" >/dev/null; }

packages=()
for need in chromium:chromium firefox-esr:firefox-esr javac:default-jdk-headless node:nodejs npm:npm git:git curl:curl unzip:unzip; do
  has "${need%:*}" || packages+=("${need#*:}")
done
if ((${#packages[@]})); then
  if ! has apt-get; then
    echo "Please install: ${packages[*]}" >&2
    exit 1
  fi
  as_root=(env DEBIAN_FRONTEND=noninteractive)
  ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" apt-get install -qq -y --no-install-recommends "${packages[@]}" >/dev/null
fi

# pyspark carries Hive's jars as well as Spark's.
if [[ -z ${SPARK_HOME:-} ]]; then
  find_spark() { find "$cache/pyspark" -maxdepth 5 -type d -path '*/pyspark/jars' -printf '%h\n' -quit 2>/dev/null || true; }
  if [[ -z $(find_spark) ]]; then
    if has micromamba; then
      micromamba create -q -y -p "$cache/pyspark" -c conda-forge --no-deps pyspark=4.1.2
    else
      python3 -m pip install -q --no-deps --target "$cache/pyspark" pyspark==4.1.2
    fi
  fi
  SPARK_HOME=$(find_spark)
  export SPARK_HOME
fi

if ! has geckodriver && has micromamba; then
  micromamba create -q -y -p "$cache/geckodriver" -c conda-forge geckodriver
fi

if [[ tools/package-lock.json -nt tools/node_modules/.package-lock.json ]]; then
  npm ci --prefix tools --no-audit --no-fund --silent
fi
