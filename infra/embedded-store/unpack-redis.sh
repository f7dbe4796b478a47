#!/bin/sh
# Unpacks the distribution's own Redis into the folder $1, which needs apt but not root.
set -eu
target=$1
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
apt-get -qq -c "$work/apt.conf" install --download-only --reinstall --no-install-recommends redis-tools
for package in "$work"/cache/archives/*.deb; do dpkg -x "$package" "$work/root"; done

# The server and the checker are one binary, which goes by the name that it is called by.
ln -s redis-check-rdb "$work/root/usr/bin/redis-server"
cat >"$work/root/redis-server" <<'LAUNCHER'
#!/bin/sh
root=$(dirname "$0")
LD_LIBRARY_PATH=$(printf '%s:' "$root"/usr/lib/*-linux-*)/usr/lib exec "$root/usr/bin/redis-server" "$@"
LAUNCHER
chmod +x "$work/root/redis-server"
"$work/root/redis-server" --version >/dev/null

# Of two runs at once, the first one's folder stays.
mv -T "$work/root" "$target" 2>/dev/null || test -x "$target/redis-server"
