"""Installs packages from conda-forge into a folder: `conda.py FOLDER PLATFORM PACKAGE...`."""

import asyncio
import sys

import rattler


async def install(folder: str, platform: str, *packages: str) -> None:
    wanted = rattler.Platform(platform)
    windows = rattler.GenericVirtualPackage(
        rattler.PackageName("__win"), rattler.Version("10"), rattler.BuildString("0")
    )
    system = [windows] if wanted.is_windows else rattler.VirtualPackage.detect()
    platforms = [wanted, rattler.Platform("noarch")]
    records = await rattler.solve(
        ["conda-forge"], packages, platforms=platforms, virtual_packages=system
    )
    await rattler.install(records, folder, platform=wanted, show_progress=False)


asyncio.run(install(*sys.argv[1:]))
