"""Chromium from PATH, for the demo's test and for screenshots."""

import shutil

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
# No name resolves, so the browser can reach nothing but the address that it is given.
LAUNCH = {
    "executable_path": CHROMIUM,
    "args": [
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
        "--no-proxy-server",
    ],
}
