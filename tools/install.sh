# shellcheck shell=bash
# Sourced by test.sh: installs what the tests need and this machine lacks.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/hiveprep
mkdir -p "$cache"
export PATH=$PATH:$cache/geckodriver/bin

has() { command -v "$1" >/dev/null; }

packages=()
for need in chromium:chromium firefox-esr:firefox-esr javac:default-jdk-headless node:nodejs npm:npm git:git mvn:maven curl:curl unzip:unzip; do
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

export HIVEPREP_TOOLS=$cache

# from_conda FOLDER FILE PACKAGE... installs packages unless the folder has the file.
from_conda() {
  [[ -e $cache/$1/$2 ]] && return
  if ! has micromamba; then
    echo "Please install micromamba, for: ${*:3}" >&2
    exit 1
  fi
  micromamba create -q -y -p "$cache/$1" -c conda-forge "${@:3}"
}
from_conda java8 bin/javac openjdk=8
from_conda readers bin/trino-server trino-server=434 pyarrow
has geckodriver || from_conda geckodriver bin/geckodriver geckodriver
if [[ -z ${SPARK_HOME:-} ]]; then
  from_conda pyspark conda-meta/history --no-deps pyspark=4.1.2 # it carries Spark's jars and commands
  SPARK_HOME=$(find "$cache/pyspark" -maxdepth 5 -type d -path '*/pyspark/jars' -printf '%h\n' -quit)
  export SPARK_HOME
fi

# Each Hive logs through Log4j 2, so Hadoop's bindings are left out, as is its second, shaded client.
for hive in hive2 hive3 hive4; do
  if [[ tools/hive/pom.xml -nt $cache/$hive/installed ]]; then
    rm -rf "${cache:?}/$hive"
    mvn -q -B -f tools/hive/pom.xml -P $hive dependency:copy-dependencies -DoutputDirectory="$cache/$hive" \
      -DexcludeArtifactIds=slf4j-log4j12,slf4j-reload4j,reload4j,log4j,hadoop-client-api,hadoop-client-runtime
    touch "$cache/$hive/installed"
  fi
done

if [[ tools/package-lock.json -nt tools/node_modules/.package-lock.json ]]; then
  npm ci --prefix tools --no-audit --no-fund --silent
fi
