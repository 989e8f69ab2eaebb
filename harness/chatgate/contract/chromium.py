"""Finding a Chromium, and starting it so that it stays off the network."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from playwright.sync_api import Browser, Playwright, sync_playwright

HOW_TO_GET_A_BROWSER = (
    "no Chromium was found: run `python -m playwright install --with-deps chromium`, "
    "install your system's chromium package, or set CHATGATE_CHROMIUM to a browser's path"
)

_FEATURES_OFF = (
    # Each new context would start these in processes of their own, which nearly doubles the cost of a page.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "PreloadTopChromeWebUI", "SpareRendererForSitePerProcess"),
    # This list replaces Playwright's. These of it keep the browser quiet and a page's requests as they are.
    *("MediaRouter", "OptimizationHints", "NetworkTimeServiceQuerying", "PreconnectToSearch", "AimEnabled"),
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "AvoidCorsURLLoaderRestartOnRedirect"),
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "PaintHolding", "LensOverlay"),
    "ThirdPartyStoragePartitioning",
)
LAUNCH_ARGUMENTS = (
    f"--disable-features={','.join(_FEATURES_OFF)}",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-sync",
    "--no-pings",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    # Request interception does not see a preconnect or a DNS prefetch. This stops them too.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)


def find_chromium() -> str | None:
    """The browser named by CHATGATE_CHROMIUM, else one on PATH, else Playwright's own download."""
    if chosen := os.environ.get("CHATGATE_CHROMIUM"):
        return shutil.which(chosen)
    for name in ("chromium", "chromium-browser", "google-chrome"):
        if path := shutil.which(name):
            return path
    # A thread can run only one Playwright, and the caller's may be running already.
    with ThreadPoolExecutor(1) as thread:
        download = thread.submit(_playwright_download).result()
    return download if Path(download).is_file() else None


def launch(playwright: Playwright, executable: str) -> Browser:
    return playwright.chromium.launch(executable_path=executable, args=LAUNCH_ARGUMENTS)


def _playwright_download() -> str:
    with sync_playwright() as playwright:
        return playwright.chromium.executable_path
