#!/bin/sh
# Creates .venv, and finds or installs Chromium and Node. Run it from the project's root.
set -eu

install_packages() {
    cat pyproject.toml constraints.txt | cmp -s - .venv/installed-from && return
    echo "Installing chatgate into .venv" >&2
    [ -x .venv/bin/python ] || "${PYTHON:-python3}" -m venv .venv
    .venv/bin/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[dev]'
    cat pyproject.toml constraints.txt >.venv/installed-from
}

has_chromium() {
    .venv/bin/python -c 'import sys; from chatgate.contract.chromium import find_chromium; sys.exit(not find_chromium())'
}

# Debian's own build where we may install packages, and else Playwright's.
install_chromium() {
    has_chromium && return
    echo "Installing Chromium" >&2
    if [ "$(id -u)" = 0 ] && grep -qs '^ID=debian' /etc/os-release; then
        apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends chromium fonts-dejavu-core >/dev/null
    else
        .venv/bin/python -m playwright install chromium ||
            echo "No Chromium: its checks will be blocked. Install it, or set CHATGATE_CHROMIUM." >&2
    fi
}

# Only the real products need Node.
install_node() {
    node -e 'process.exit(parseInt(process.versions.node) >= 22 ? 0 : 1)' 2>/dev/null && return
    if command -v micromamba >/dev/null; then
        echo "Installing Node 22 into .venv/node" >&2
        micromamba create --quiet --yes --prefix "$PWD/.venv/node" --channel conda-forge nodejs=22 >/dev/null
    else
        echo "No Node 22 and no micromamba to get it with: install either before you judge Qwen's packages." >&2
    fi
}

install_packages
install_chromium
install_node
