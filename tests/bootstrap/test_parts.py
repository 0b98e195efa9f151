"""uv's settings, the causes of failures, and the progress line."""

import io
import sys

import pytest

from bootstrap import causes, steps
from bootstrap.uv_settings import like_pip


def test_pips_settings_reach_uv_and_the_nearest_one_wins():
    settings = like_pip(
        ":env:.cert='C:\\\\Our certificates\\\\school.pem'\n"
        ":env:.proxy=''\n"
        "install.index-url='https://pupil:secret@school.example/simple'\n"
        "global.index-url='https://old.example/simple'\n"
        "global.extra-index-url='\\nhttps://a.example\\nhttps://b.example'\n"
        "global.find-links='/wheels /more'\n"
        "global.cert='old.pem'\n"
        "global.trusted-host='a.example'\n"
        "global.proxy='http://proxy.example:3128'\n"
        "global.constraint='allowed.txt'\n"
        "global.timeout='60'\n"
        "list.format='columns'\n"
    )
    assert settings.variables == {
        "UV_DEFAULT_INDEX": "https://pupil:secret@school.example/simple",
        "UV_EXTRA_INDEX_URL": "https://a.example https://b.example",
        "UV_FIND_LINKS": "/wheels,/more",
        "UV_INSECURE_HOST": "a.example",
        "SSL_CERT_FILE": "C:\\Our certificates\\school.pem",
        "HTTP_PROXY": "http://proxy.example:3128",
        "HTTPS_PROXY": "http://proxy.example:3128",
    }
    assert "--constraint=allowed.txt" in settings.options and "secret" not in str(settings.options)


@pytest.mark.parametrize("name", ["no-index", "require-hashes", "keyring-provider", "brand-new"])
def test_a_setting_that_uv_would_not_obey_leaves_the_work_to_pip(name):
    assert like_pip(f"global.{name}='true'") is None


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("OSError: [Errno 28] No space left on device", "disk is full"),
        ("[Errno 122] Disk quota exceeded\nFailed building wheel for x", "disk is full"),
        ("[WinError 5] Access is denied: 'zmq.pyd'", "could not be written"),
        ("this system does not have Windows Long Path support enabled", "too long for Windows"),
        ("python: No module named ensurepip", "python3-venv"),
        ("connection broken by 'SSLError([SSL: CERTIFICATE_VERIFY_FAILED]'", "not trusted"),
        ("connection broken\nERROR: No matching distribution found for x", "not be reached"),
        ("connection broken\nERROR: Failed building wheel for pyyaml", "The library pyyaml has no"),
        ("Something new", "The lines above say why."),
    ],
)
def test_the_cause_is_the_installers_own(output, cause):
    report = causes.report(output)
    assert cause in report and output.splitlines()[-1] in report


@pytest.mark.parametrize("terminal", [True, False])
def test_a_long_step_shows_what_it_is_doing(terminal, tmp_path, monkeypatch):
    class Screen(io.StringIO):
        def isatty(self):
            return terminal

        def write(self, text):
            if "Downloading" in text:
                (tmp_path / "seen").touch()
            return super().write(text)

    monkeypatch.setattr(sys, "stdout", screen := Screen())
    monkeypatch.setattr(sys, "__stdout__", screen)
    monkeypatch.setattr(steps, "_NEW_LINE_SECONDS", 0)
    waits_to_be_seen = """
import os, time
print("Downloading", flush=True)
for _ in range(6000):
    if os.path.exists("seen"):
        exit()
    time.sleep(0.01)
exit(1)
"""
    steps.run("Installing", [sys.executable, "-c", waits_to_be_seen], tmp_path)
    shown = screen.getvalue()
    assert shown.startswith("- Installing\n") and shown.split()[-2:] == ["s", "done"]
    assert (shown.count("\n") == 2) == ("\r" in shown) == terminal
