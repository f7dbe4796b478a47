#!/bin/sh
# Usage: unpack-program.sh FOLDER NAME BINARY VERSION_FLAG PACKAGE...
# Unpacks the distribution's packages, and their missing dependencies, into FOLDER. This needs apt, but not root.
# FOLDER/NAME then runs BINARY, a path in those packages, under that name.
set -eu
target=$1 name=$2 binary=$3 version_flag=$4
shift 4
mkdir -p "$(dirname "$target")"
work=$(mktemp -d "$target.XXXXXX")
trap 'rm -rf "$work"' EXIT
trap 'exit 1' INT TERM
mkdir -p "$work/lists/partial" "$work/cache/archives/partial" "$work/root"

# The system's hooks are cleared, since they may clean or rewrite folders that are not ours.
cat >"$work/apt.conf" <<CONF
Dir::State::Lists "$work/lists";
Dir::Cache "$work/cache";
Debug::NoLocking "true";
APT::Sandbox::User "$(id -un)";
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
CONF
apt-get -qq -c "$work/apt.conf" update
apt-get -qq -c "$work/apt.conf" install --download-only --reinstall --no-install-recommends "$@"
for package in "$work"/cache/archives/*.deb; do dpkg -x "$package" "$work/root"; done

named=$(dirname "$binary")/$name
test "$named" = "$binary" || ln -s "$(basename "$binary")" "$work/root/$named"
cat >"$work/root/$name" <<LAUNCHER
#!/bin/sh
root=\$(dirname "\$0")
libraries=\$(printf '%s:' "\$root"/lib/*-linux-* "\$root"/usr/lib/*-linux-* "\$root"/usr/lib/*-linux-*/pulseaudio)
LD_LIBRARY_PATH=\${libraries%:} exec "\$root/$named" "\$@"
LAUNCHER
chmod +x "$work/root/$name"
"$work/root/$name" "$version_flag" >/dev/null

# If two runs race, the folder of the first to finish is kept.
mv -T "$work/root" "$target" 2>/dev/null || test -x "$target/$name"
