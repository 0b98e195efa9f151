"""Tells uv what pip has been told, since uv reads none of pip's settings.

A school may send pip to an index of its own, or through a proxy. uv must not go round that.
"""

import ast
from typing import NamedTuple

# Addresses go in variables, because they may hold a password and others can see a command line.
_VARIABLES = {
    "index-url": ["UV_DEFAULT_INDEX"],
    "proxy": ["HTTP_PROXY", "HTTPS_PROXY"],
    "cert": ["SSL_CERT_FILE"],
    "client-cert": ["SSL_CLIENT_CERT"],
}
_LISTS = {
    "extra-index-url": ("UV_EXTRA_INDEX_URL", " "),
    "trusted-host": ("UV_INSECURE_HOST", " "),
    "find-links": ("UV_FIND_LINKS", ","),
}
# These have no bearing on what is installed, or on where it comes from.
_HARMLESS = {
    *("timeout", "default-timeout", "retries", "resume-retries", "cache-dir", "no-cache-dir"),
    *("quiet", "verbose", "progress-bar", "no-color", "no-input", "no-warn-script-location"),
    *("disable-pip-version-check", "no-python-version-warning", "root-user-action"),
    *("user", "config-file", "require-virtualenv", "break-system-packages"),
}
_SECTIONS = ["global", "install", ":env:"]  # Each overrules those before it.


class Settings(NamedTuple):
    options: list[str]
    variables: dict[str, str]


def like_pip(listing: str) -> Settings | None:
    """uv's settings for what `pip config list` printed, or None if uv could not obey them all."""
    # As pip does, trust the system's certificates, and take a version from any index that has it.
    options = ["--system-certs", "--index-strategy=unsafe-best-match"]
    variables: dict[str, str] = {}
    for name, value in _in_force(listing).items():
        if name in _VARIABLES:
            variables |= dict.fromkeys(_VARIABLES[name], value)
        elif name in _LISTS:
            variable, separator = _LISTS[name]
            variables[variable] = separator.join(value.split())
        elif name == "constraint":
            options += [f"--constraint={each}" for each in value.split()]
        elif name not in _HARMLESS:
            return None
    return Settings(options, variables)


def _in_force(listing: str) -> dict[str, str]:
    sections: dict[str, dict[str, str]] = {section: {} for section in _SECTIONS}
    for line in listing.splitlines():
        key, _, quoted = line.partition("=")
        section, _, name = key.partition(".")
        if section in sections and (value := ast.literal_eval(quoted)):
            sections[section][name] = value
    return {name: value for section in sections.values() for name, value in section.items()}
