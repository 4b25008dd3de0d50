# shellcheck shell=bash
# Installing what the other scripts need. They source this file from the project's root.

fail() {
    echo "$*" >&2
    exit 1
}

has() {
    command -v "$1" >/dev/null
}

find_python() {
    local python
    for python in ${PYTHON:-python3 python3.11 python3.12 python3.13 python3.14 python}; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$python"
            return
        fi
    done
    fail "Tiến Lên needs Python 3.11 or newer; found: $("${PYTHON:-python3}" --version 2>/dev/null || echo none)."
}

# install_python FILE: makes .venv if needed, and installs FILE if it has changed since the last time.
install_python() {
    local python wanted stamp=".venv/installed-$1"
    if [ ! -x .venv/bin/python ] || [ ! -e .venv/bin/pip ]; then
        python=$(find_python) || exit
        rm -f .venv/installed-*
        "$python" -m venv .venv >/dev/null ||
            fail "Could not make .venv. On Debian or Ubuntu: sudo apt install python3-venv"
    fi
    wanted=$(cat requirements.txt "$1")
    if [ ! -f "$stamp" ] || [ "$(<"$stamp")" != "$wanted" ]; then
        echo "Installing $1 into .venv" >&2
        .venv/bin/python -m pip install --quiet --disable-pip-version-check -r "$1" ||
            fail "Could not install $1: see pip's message above."
        echo "$wanted" >"$stamp"
    fi
}

install_debian() {
    [ $# -gt 0 ] || return 0
    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    [ "$(id -u)" = 0 ] || as_root=(sudo "${as_root[@]}")
    has apt-get && has "${as_root[0]}" || fail "Please install these, then run this again: $*"
    echo "Installing with apt: $*" >&2
    "${as_root[@]}" apt-get update -qq || true # One dead source need not stop us.
    "${as_root[@]}" apt-get install -qq -y --no-install-recommends "$@" >/dev/null ||
        fail "Please install these, then run this again: $*"
}

missing_servers() {
    has initdb || compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null || echo postgresql
    has redis-server || has valkey-server || echo redis-server
}

install_servers() {
    # shellcheck disable=SC2046
    install_debian $(missing_servers)
}
