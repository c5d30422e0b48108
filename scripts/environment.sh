# Sourced by the other scripts. `need EXTRAS` leaves the package and those extras in .venv.
# With LOWEST_VERSIONS=1 it is .venv-lowest, with each dependency at its bound in pyproject.toml.
root="$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)"
venv="$root/.venv${LOWEST_VERSIONS:+-lowest}"

find_python() {
    local name
    for name in ${PYTHON:+"$PYTHON"} python3 python3.14 python3.13 python3.12 python3.11 python; do
        if "$name" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$name"
            return
        fi
    done
    echo "sudokulens needs Python 3.11 or later. Install it, or name it in PYTHON." >&2
    return 2
}

need() {
    # Each installed extra leaves a stamp. It holds the path too, since an editable install breaks
    # when the checkout moves.
    local extra wanted python outdated=
    wanted="$root $(cat "$root"/{pyproject.toml,setup.py,src/sudokulens/solvers/native/*} | cksum)"
    for extra in ${1//,/ }; do
        [[ "$(cat "$venv/installed-$extra" 2>/dev/null)" == "$wanted" ]] || outdated=1
    done
    if [[ -z "$outdated" ]]; then
        return
    fi
    echo "Setting up $venv (once)..." >&2
    if ! "$venv/bin/python" -m pip --version >/dev/null 2>&1; then
        python="$(find_python)"
        "$python" -m venv --clear "$venv" >&2
    fi
    local install=(install --quiet --disable-pip-version-check -e "$root[$1]")
    if [[ -n "${LOWEST_VERSIONS:-}" ]]; then
        "$venv/bin/python" "$root/scripts/lowest_versions.py" "$root/pyproject.toml" >"$venv/pins.txt"
        install+=(--constraint "$venv/pins.txt")
    fi
    "$venv/bin/python" -m pip "${install[@]}" >&2
    for extra in ${1//,/ }; do
        echo "$wanted" >"$venv/installed-$extra"
    done
}

apt_install() {
    local as_root=()
    [[ $EUID -eq 0 ]] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@"
}
