#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the image.
set -euo pipefail
source_dir="$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)"
cd "$source_dir"
export DEBIAN_FRONTEND=noninteractive

apt_install() {
    if ! command -v apt-get > /dev/null; then
        echo "This image has no apt-get. Choose an Ubuntu base image, or one that already has: $*" >&2
        exit 1
    fi
    apt-get update -q
    apt-get install -y -q --no-install-recommends "$@"
}

# Ubuntu 20.04 has Python 3.8, and nothing new enough in apt. py-rattler, conda's own installer, needs only pip.
install_newer_python() {
    if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 8))'; then
        echo "This image has $(python3 --version), which is too old. Choose Ubuntu 20.04 or later as the base image." >&2
        exit 1
    fi
    echo "This image has $(python3 --version), and dicegrader needs 3.10. Installing a newer one from conda-forge."
    python3 -m venv installer
    installer/bin/python -m pip install -q --upgrade pip
    installer/bin/python -m pip install -q 'py-rattler==0.25.*'
    installer/bin/python - << 'END'
import asyncio
from rattler import VirtualPackage, install, solve

async def main():
    packages = await solve(["conda-forge"], ["python=3.12"], virtual_packages=VirtualPackage.detect())
    await install(packages, "python", show_progress=False)

asyncio.run(main())
END
    rm -rf installer
}

python3 -c 'import ensurepip, venv' 2> /dev/null || apt_install python3 python3-venv
python3 -c 'import ctypes; ctypes.CDLL("libseccomp.so.2")' 2> /dev/null || apt_install libseccomp2
# The release that the zip was built with comes first, so that students' code compiles here as it did there.
if ! javac -version 2>&1 | grep -Eq '^javac (1[1-9]|[2-9][0-9])'; then
    apt_install "openjdk-$(cat jdk-release)-jdk-headless" || apt_install openjdk-17-jdk-headless ||
        apt_install default-jdk-headless
fi

python=python3
if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 10))'; then
    install_newer_python
    python="$source_dir/python/bin/python3"
fi

"$python" -m venv venv
venv/bin/python -m pip install -q -r requirements.txt
venv/bin/python -m compileall -q dicegrader javarand
venv/bin/python -m dicegrader.gradescope.autograder prepare "$(dirname "$source_dir")"
