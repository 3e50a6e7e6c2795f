# shellcheck shell=bash
# What the other scripts share.

# shellcheck disable=SC2034
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(build-essential pkg-config libasound2-dev libudev-dev libwayland-dev libxkbcommon-dev)
window_packages=(libxkbcommon-x11-0 libxcursor1 libxi6 libvulkan1 mesa-vulkan-drivers)

# On Debian and its relatives, installs those of the packages that are missing.
install_packages() {
    command -v apt-get >/dev/null || return 0
    local package missing=() as_root=()
    for package in "$@"; do
        dpkg-query --show --showformat '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing system packages${as_root[*]:+ with sudo}: ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}" >&2
}

prepare_to_build() {
    if ! command -v cargo >/dev/null; then
        echo "error: cargo was not found. Install Rust 1.95 or later from https://rustup.rs" >&2
        exit 1
    fi
    install_packages "${build_packages[@]}" "${window_packages[@]}"
}

# Runs a command that opens windows, on a virtual screen when there is no real one.
with_display() {
    if [[ $OSTYPE != linux* || -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]]; then
        "$@"
    else
        install_packages xvfb xauth
        xvfb-run --auto-servernum --server-args '-screen 0 1920x1080x24' "$@"
    fi
}
