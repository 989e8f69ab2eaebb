"""Bundles the real `WebShellTranscript` into one script, as a host that embeds it would."""

import subprocess
from hashlib import sha256
from pathlib import Path

from chatgate.contract.errors import InputError
from chatgate.contract.files import write_whole
from chatgate.targets.npm import installed, node_program

_ESBUILD_VERSION = "0.25.12"
_BUNDLE_SECONDS = 300
_ENTRY = """
import { createElement } from "react";
import { createRoot } from "react-dom/client";
import { WebShellTranscript } from "@qwen-code/web-shell/transcript";

let root;
window.chatgateMount = (blocks, renderMode) => {
  root ??= createRoot(document.getElementById("root"));
  root.render(createElement(WebShellTranscript, { blocks, renderMode, theme: "light", language: "en" }));
};
"""


def bundle(package: Path, *, keep: bool) -> str:
    """`keep` saves the script beside the package's node_modules, for one that never changes."""
    project = package.parents[2]
    saved = project / f"component-{sha256(_ENTRY.encode()).hexdigest()[:12]}.js"
    if keep and saved.exists():
        return saved.read_text(encoding="utf-8")
    esbuild = installed("esbuild", _ESBUILD_VERSION) / "node_modules" / "esbuild" / "bin" / "esbuild"
    options = ["--bundle", "--minify", "--log-level=error", '--define:process.env.NODE_ENV="production"']
    try:
        script = subprocess.run(
            [node_program("node"), str(esbuild), *options],
            input=_ENTRY.encode(),
            cwd=project,
            capture_output=True,
            check=True,
            timeout=_BUNDLE_SECONDS,
        ).stdout
    except subprocess.SubprocessError as error:
        said = (getattr(error, "stderr", None) or b"").decode(errors="replace")[:300]
        raise InputError(f"the Web Shell could not be bundled: {said}") from error
    if keep:
        write_whole(saved, script)
    return script.decode()
