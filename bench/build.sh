# Builds epsim and the benchmarks, and sets java_home. The scripts beside it source it from the project's root.
# The launcher builds its own jar, and says which JDK it picks. Everything is measured on that one.
settings=$(EPSIM_JAVA_OPTS=-XshowSettings:properties ./epsim --version 2>&1) || { echo "$settings" >&2; exit 70; }
java_home=$(sed -n 's/^ *java\.home = //p' <<<"$settings")

JAVA_HOME=$java_home mvn -B -q -Dquick -Pbench -pl bench -am package >&2 </dev/null
