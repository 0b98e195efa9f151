"""Says why an installation failed and how to mend it, from what the installer printed."""

import re

_LINES_SHOWN = 12
# The first that matches counts. Without a connection pip also says that it found no version, so
# that cause comes last.
_CAUSES = {
    r"No space left|not enough space on the disk|quota exceeded": (
        "The disk is full. Free about 1 GB, or move this folder to another disk."
    ),
    r"Long Path|filename or extension is too long": (
        "This folder's path is too long for Windows. Move it nearer to the top of the drive."
    ),
    r"No module named '?ensurepip|ensurepip is (?:not available|disabled)": (
        "This Python comes without pip. On Debian or Ubuntu, run: sudo apt install python3-venv"
    ),
    r"Permission denied|Access is denied|Read-only file system|used by another process": (
        "A file could not be written. Stop any ddlab that is still running. If that does not help, "
        "copy this folder to a place of your own, such as Documents."
    ),
    r"Failed building wheel for|metadata-generation-failed|build wheel did not run successfully": (
        "{library} has no ready-made build for this Python on this computer, and building it "
        "failed. docs/installing.md lists the Pythons and systems that work."
    ),
    r"CERTIFICATE_VERIFY_FAILED|TLS CA certificate bundle": (
        "The package index's certificate is not trusted, as often happens on a school's network. "
        "Ask whoever runs the network for pip's `cert` setting, or try another network."
    ),
    # A new pip reports a dead proxy in the same words as a dead index.
    r"connection broken|Max retries exceeded|timed out|Connection (?:broken|reset)|to connect to": (
        "The package index could not be reached. Check your internet connection, any `index-url` "
        "or `proxy` that `pip config list` shows, and HTTPS_PROXY if you have set it."
    ),
    r"No matching distribution|Could not find a version|ResolutionImpossible": (
        "The package index did not offer a version that requirements.lock names. If `pip config "
        "list` shows your school's index, it may be behind or need a password. Otherwise see "
        "docs/installing.md for the Pythons and systems that work."
    ),
}


def report(output: str) -> str:
    """The installer's last words, and under them the cause. No cause is guessed."""
    last_words = [line for line in output.splitlines() if line.strip()][-_LINES_SHOWN:]
    cause = next(
        (cause for pattern, cause in _CAUSES.items() if re.search(pattern, output)),
        "The lines above say why.",
    )
    built = re.findall(r"Failed building wheel for (\S+)|([\w.-]+)-\d[\w.]*\.tar\.gz", output)
    cause = cause.format(library=f"The library {''.join(built[-1])}" if built else "A library")
    indented = "".join(f"    {line}\n" for line in last_words)
    return f"\n{indented}\nddlab could not be set up. {cause}\nThen run the same command again."
