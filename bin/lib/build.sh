# shellcheck shell=bash
# What the scripts of a checkout share. LADLE_HOME is the checkout's root.

ladle_java() {
  echo "${JAVA_HOME:+$JAVA_HOME/bin/}java"
}

ladle_require_build_tools() {
  if ! command -v mvn >/dev/null || ! command -v "${JAVA_HOME:+$JAVA_HOME/bin/}javac" >/dev/null; then
    echo "Building Ladle needs JDK 17 and Maven 3.8. On Debian: apt-get install openjdk-17-jdk-headless maven" >&2
    exit 1
  fi
}

ladle_is_built() {
  local stamp=$LADLE_HOME/$1/target/.built
  [[ -e $stamp && -z $(cd "$LADLE_HOME" && find . \( -name target -o -name .git -o -name test \) -prune -o \
    \( -name pom.xml -o -path '*/src/*' \) -newer "$stamp" -print -quit) ]]
}

# Builds a module and those that it needs, unless no source has changed since the last time.
ladle_build() {
  ladle_is_built "$1" && return
  ladle_require_build_tools
  (
    cd "$LADLE_HOME" || exit
    if command -v flock >/dev/null; then
      flock 9
      ladle_is_built "$1" && exit
    fi
    echo "Building Ladle. The first time, this downloads its libraries." >&2
    if ! log=$(mvn --batch-mode --quiet package --projects "$1" --also-make \
      -Dmaven.test.skip -Dladle.skipArchive 2>&1 </dev/null); then
      echo "$log" >&2
      exit 1
    fi
    touch "$1/target/.built"
  ) 9>"$LADLE_HOME/.build.lock"
}
