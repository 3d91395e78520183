# Shared by the scripts that need Windows: conda-forge's Windows Python under Debian's Wine, kept in .tools/wine.
#
#   install_windows_python
#   install_windows_packages FOLDER ARGUMENT...    what `uv pip install` takes: names, wheels, -r FILE
#   windows_python FOLDER ARGUMENT...              Python, with the packages in FOLDER and no others
#   in_wine FOLDER PROGRAM.exe ARGUMENT...         any program, with no Python in reach
#
# FOLDER is the caller's own, and also holds its drive C:, since one Wine cannot serve two displays at once.
# Windows and OpenGL need a display; xvfb-run will do.
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

wine_home=$(realpath -m "$root/.tools/wine")
wine_system=$wine_home/prefix/drive_c/windows/system32
windows_python_version=3.11 # 3.12's `platform` module crashes Wine 8

windows_path() {
    local path
    path=$(realpath -m "$1")
    echo "Z:${path//\//\\}"
}

# Where the packages of FOLDER lie.
windows_site() {
    realpath -m "$1/Python${windows_python_version/./}/site-packages"
}

# with_wine FOLDER COMMAND... A crash ends the program, and opens no debugger.
with_wine() {
    WINEPREFIX=$(realpath -m "$1/prefix") WINEDEBUG=${WINEDEBUG:--all} \
        WINEDLLOVERRIDES='mscoree=d;mshtml=d;winedbg.exe=d;winemenubuilder.exe=d;mscms=n,b;ucrtbase=n,b' "${@:2}"
}

# Links take no room, and the registry is all that Wine rewrites.
copy_prefix() {
    [ ! "$1/prefix/ready" -nt "$wine_home/ready" ] || return 0
    mkdir -p "$1"
    rm -rf "$1/prefix"
    cp --archive --link "$wine_home/prefix" "$1" 2>/dev/null || cp --archive "$wine_home/prefix" "$1"
    cp --remove-destination "$wine_home"/prefix/*.reg "$1/prefix"
    touch "$1/prefix/ready"
}

# Pipes stand between the program and the terminal, since Python refuses some of the handles that Wine makes of one.
in_wine() {
    (
        set -o pipefail
        copy_prefix "$1"
        # Wine's services would keep the pipes open after the program ends, so they are started first.
        with_wine "$1" wine cmd /c exit </dev/null &>/dev/null
        { : | with_wine "$1" wine "${@:2}" 2>&1 >&3 3>&- | cat >&2; } 3>&1 | cat
    )
}

windows_python() {
    PYTHONUSERBASE=$(windows_path "$1") WINEPATH=$(windows_path "$wine_home/python/Library/bin") \
        in_wine "$1" "$wine_home/python/python.exe" "${@:2}"
}

install_windows_packages() {
    [ -x "$root/.tools/bin/uv" ] || install_python_packages
    "$root/.tools/bin/uv" pip install --quiet --target "$(windows_site "$1")" --python "$root/.tools/bin/python" \
        --python-version "$windows_python_version" --python-platform x86_64-pc-windows-msvc --only-binary :all: \
        "${@:2}" >&2
}

# Builds a wheel of the working tree in FOLDER, and prints its path. A copy is built, so that no stale file gets in.
build_wheel() {
    rm -rf "$1/source" "$1/wheel"
    mkdir -p "$1/source"
    git -C "$root" ls-files -z --cached --others --exclude-standard |
        tar --create --directory "$root" --null --ignore-failed-read --files-from - | tar --extract --directory "$1/source"
    "$root/.tools/bin/uv" build --quiet --wheel --python "$root/.tools/bin/python" --out-dir "$1/wheel" "$1/source" >&2
    echo "$1"/wheel/*.whl
}

# Builds NAME.dll in Wine's system folder, from the C on standard input and any further inputs.
build_system_library() {
    x86_64-w64-mingw32-gcc -shared -o "$wine_system/$1.dll" "${@:2}" -x c -
}

# What Windows 10 has, the packages need, and Wine 8 lacks. None of it belongs in a download.
complete_wine() {
    # Libraries written in Rust draw their random numbers here.
    build_system_library bcryptprimitives <<'C'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE into, SIZE_T count) { return RtlGenRandom(into, count); }
C
    # Qt asks for the display's colour profile, and does without one.
    build_system_library mscms <<'C'
#define FAILS(name) __declspec(dllexport) long long name(void) { return 0; }
FAILS(CloseColorProfile) FAILS(GetColorProfileFromHandle) FAILS(OpenColorProfileW) FAILS(WcsCreateIccProfile)
C
    # Qt links to the system's ICU, whose functions carry no version. Each is forwarded to conda-forge's, which do.
    local libraries=$wine_home/python/Library/bin common
    rm "$libraries/icuuc.dll"
    cp "$libraries"/icudt?*.dll "$libraries"/icuuc?*.dll "$wine_system"
    common=$(basename "$libraries"/icuuc?*.dll .dll)
    x86_64-w64-mingw32-objdump --private-headers "$libraries/$common.dll" |
        awk -v library="$common" -v version="_${common#icuuc}" '
            BEGIN { print "EXPORTS" }
            $NF ~ "^(u|ucnv|UCNV)_.*" version "$" {
                print substr($NF, 1, length($NF) - length(version)), "=", library "." $NF
            }' >"$wine_home/icuuc.def"
    build_system_library icuuc "$wine_home/icuuc.def" </dev/null
    # numpy calls the complex functions of Microsoft's C library.
    rm "$wine_system/ucrtbase.dll"
    cp "$wine_home/python/ucrtbase.dll" "$wine_system"
}

install_windows_python() {
    install_system_packages "${gl_packages[@]}" fonts-dejavu-core gcc-mingw-w64-x86-64-win32 wine wine64 xauth xvfb
    local program lock
    for program in wine x86_64-w64-mingw32-gcc; do
        if ! command -v "$program" >/dev/null; then
            echo "$program is not installed. This needs Wine 8 or later and MinGW-w64's C compiler." >&2
            exit 1
        fi
    done
    mkdir -p "$wine_home"
    exec {lock}>"$wine_home/lock"
    flock "$lock"
    if [ ! -e "$wine_home/ready" ]; then
        if ! command -v micromamba >/dev/null; then
            echo "micromamba is not installed. It fetches Python for Windows from conda-forge." >&2
            echo "Put it on the PATH (see https://mamba.readthedocs.io), and run this again." >&2
            exit 1
        fi
        echo "Installing Python for Windows into $wine_home" >&2
        rm -rf "$wine_home/python" "$wine_home/prefix"
        micromamba create --yes --quiet --prefix "$wine_home/python" --platform win-64 \
            --override-channels --channel conda-forge "python=$windows_python_version" icu >&2
        with_wine "$wine_home" env -u DISPLAY wine winecfg -v win10 &>"$wine_home/setup.log" # also makes the prefix
        with_wine "$wine_home" wineserver --wait
        complete_wine
        touch "$wine_home/ready"
    fi
    exec {lock}>&-
}
