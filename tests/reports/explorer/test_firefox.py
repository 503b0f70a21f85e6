"""The explorer in Firefox, which is driven by its own protocol, Marionette."""

import json
import os
import shutil
import socket
import subprocess
import time

import pytest

from drunkard_reports.explorer.parts import respond

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
pytestmark = [
    pytest.mark.skipif(not FIREFOX, reason="no firefox"),
    pytest.mark.xdist_group("explorer"),
]

PATIENCE = 300  # seconds, for a busy machine
PREFERENCES = {
    "marionette.port": 0,  # any that is free
    # The rest keep Firefox from making connections of its own.
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "app.normandy.enabled": False,
    "app.shield.optoutstudies.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.update.enabled": False,
    "browser.startup.homepage_override.mstone": "ignore",
    "browser.topsites.contile.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
}
SHOWN_AND_EXPECTED = """const [name, expected, done] = arguments;
const part = document.querySelector(`[data-part="${name}"]`);
const look = setInterval(() => {
    const halted = !document.querySelector("#resume").hidden;
    if (part.ariaBusy !== "false" && !halted) return;
    clearInterval(look);
    const shown = halted ? document.querySelector("#doing") : part;
    const { body } = new DOMParser().parseFromString(expected, "text/html");
    done([shown, body].map(({ textContent }) => textContent.trim()));
}, 100);"""


class Marionette:
    """Each message is its length, a colon, and JSON."""

    def __init__(self, connection):
        self.stream = connection.makefile("rwb")
        self.receive()

    def receive(self):
        length = b""
        while (digit := self.stream.read(1)).isdigit():
            length += digit
        return json.loads(self.stream.read(int(length)))

    def ask(self, command, **parameters):
        message = json.dumps([0, 0, f"WebDriver:{command}", parameters]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        *_, error, answer = self.receive()
        assert error is None
        return answer


@pytest.fixture
def firefox(tmp_path):
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items())
    (tmp_path / "user.js").write_text("".join(lines))
    command = [FIREFOX, "--headless", "--marionette", "--no-remote", "--profile", tmp_path]
    # A release ignores `services.settings.server` without this variable.
    variables = os.environ | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1", "HOME": str(tmp_path)}
    with subprocess.Popen([*command, "about:blank"], env=variables) as process:
        try:
            port, deadline = tmp_path / "MarionetteActivePort", time.monotonic() + PATIENCE
            while not (port.exists() and port.read_text()):
                assert process.poll() is None and time.monotonic() < deadline
                time.sleep(0.1)
            with socket.create_connection(("127.0.0.1", int(port.read_text())), PATIENCE) as line:
                session = Marionette(line)
                session.ask("NewSession", timeouts={"script": 1000 * PATIENCE})
                yield session
        finally:
            process.terminate()


def test_firefox_works_out_what_the_compiled_kernels_do(firefox, address):
    rules = "deck=52&face_down=3&pickup=random&players=3"
    firefox.ask("Navigate", url=f"{address}#{rules}")
    for name in ("ending", "length"):
        html = respond(name, rules, lambda *_: None)
        answer = firefox.ask("ExecuteAsyncScript", script=SHOWN_AND_EXPECTED, args=[name, html])
        shown, expected = answer["value"]
        assert "drunkard " in expected  # an answer, with its command
        assert shown == expected
