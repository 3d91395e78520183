# Shared by the scripts: installs what is missing, and nothing else.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$root/.venv
python=${PYTHON:-python3}
unset PYTHONDONTWRITEBYTECODE # or each launch and each child process would compile the whole program again

gl_packages=(libegl1 libgl1 libgl1-mesa-dri)
window_packages=(fonts-dejavu-core libdbus-1-3 libfontconfig1 libglib2.0-0 libxcb-cursor0 libxcb-icccm4
    libxcb-keysyms1 libxcb-shape0 libxkbcommon-x11-0)

is_installed() {
    # Newer releases add t64 to the names of some libraries.
    [[ $(dpkg-query -W -f '<${db:Status-Status}>' "$1" "$1t64" 2>/dev/null) == *'<installed>'* ]]
}

install_system_packages() {
    command -v apt-get >/dev/null || return 0 # elsewhere, `tonewright doctor` says what is missing
    local name missing=() sudo=()
    for name in "$@"; do is_installed "$name" || missing+=("$name"); done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "Installing system packages: ${missing[*]}" >&2
    if [ "$(id -u)" != 0 ]; then
        if ! command -v sudo >/dev/null; then
            echo "That needs root, and sudo is not here. As root, run: apt-get install ${missing[*]}" >&2
            exit 1
        fi
        sudo=(sudo)
    fi
    "${sudo[@]}" apt-get update -qq >&2
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Arguments go to `uv sync`.
install_python_packages() {
    if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        echo "Tonewright needs Python 3.11 or later. Name one with PYTHON=python3.11." >&2
        exit 1
    fi
    if [ ! -x "$root/.tools/bin/uv" ]; then
        "$python" -c 'import ensurepip' 2>/dev/null ||
            install_system_packages "$("$python" -c 'import sys; print("python3.%d-venv" % sys.version_info[1])')"
        echo "Installing Python packages into $venv" >&2
        "$python" -m venv "$root/.tools"
        "$root/.tools/bin/python" -m pip install --quiet uv >&2
    fi
    # Compiled now, so that no launch pays for it.
    UV_PROJECT_ENVIRONMENT=$venv VIRTUAL_ENV='' "$root/.tools/bin/uv" sync --quiet --inexact --compile-bytecode \
        --project "$root" --python "$("$python" -c 'import sys; print(sys.executable)')" "$@" >&2
}

install_engines() {
    install_system_packages chromium godot3
    command -v npm >/dev/null || install_system_packages npm
    mkdir -p "$root/.tools/engines"
    cp "$root/tests/engines/package.json" "$root/.tools/engines/"
    npm install --silent --no-package-lock --no-audit --no-fund --prefix "$root/.tools/engines" >&2
}
