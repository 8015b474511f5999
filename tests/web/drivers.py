"""The system's Firefox and WebKit behind one interface. Playwright drives only its own builds.

Firefox speaks WebDriver BiDi, and WebKit classic WebDriver. Their input actions are the same.
"""

import itertools
import json
import os
import shutil
import subprocess
import time
from abc import ABC, abstractmethod
from contextlib import ExitStack, contextmanager, suppress

import httpx
import psutil
from websockets.sync.client import connect

from tools.processes import HOST, Process, free_port, wait_until

PATIENCE = 60
KEYS = {"Enter": "\ue006", "ArrowUp": "\ue013"}

_DOUBLE_CLICK_SECONDS = 0.7

# Null until the element is there and has stood still for two frames, since the cube turns.
_CENTRE = """async (selector, text) => {
  const element = [...document.querySelectorAll(selector)].find(
    (each) => text === null || each.textContent.trim() === text,
  );
  if (!element) return null;
  const centre = () => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return width && [x + width / 2, y + height / 2];
  };
  element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  const before = centre();
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  return before && `${before}` === `${centre()}` ? before.map(Math.round) : null;
}"""

_FIREFOX_PREFERENCES = {
    # With no names and no proxy, none of Firefox's own services can be reached.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
}


class Driver(ABC):
    """One window. A `function` is the source of one in JavaScript, which takes and gives JSON."""

    _last_click = None

    @abstractmethod
    def open(self, url): ...

    @abstractmethod
    def resize(self, width, height):
        """Give the page this much room."""

    @abstractmethod
    def _evaluate(self, promise): ...

    @abstractmethod
    def _perform(self, source): ...

    def evaluate(self, function, *arguments):
        call = f"(async () => ({function})(...{json.dumps(arguments)}))()"
        return json.loads(self._evaluate(f"{call}.then((value) => JSON.stringify(value ?? null))"))

    def wait_for(self, function, *arguments):
        """Its first result that is true."""
        deadline = time.monotonic() + PATIENCE
        while not (value := self.evaluate(function, *arguments)):
            if time.monotonic() > deadline:
                shown = self.evaluate("() => document.body.innerText")
                raise TimeoutError(f"{function} stayed false for {arguments}, on:\n{shown}")
            time.sleep(0.02)
        return value

    def click(self, selector, text=None):
        """With the pointer, at the centre of the first match, or of the first with this text."""
        x, y = centre = self.wait_for(_CENTRE, selector, text)
        if centre == self._last_click:
            time.sleep(_DOUBLE_CLICK_SECONDS)
        self._last_click = centre
        actions = [
            {"type": "pointerMove", "x": x, "y": y, "duration": 0},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        self._perform({"type": "pointer", "id": "mouse", "actions": actions})

    def press(self, key):
        """A character, or one of KEYS."""
        actions = [{"type": kind, "value": KEYS.get(key, key)} for kind in ("keyDown", "keyUp")]
        self._perform({"type": "key", "id": "keyboard", "actions": actions})


class _Firefox(Driver):
    def __init__(self, socket):
        self._socket, self._ids = socket, itertools.count()
        self._call("session.new", capabilities={})
        self._context = self._call("browsingContext.create", type="tab")["context"]

    def open(self, url):
        self._call("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def resize(self, width, height):
        viewport = {"width": width, "height": height}
        self._call("browsingContext.setViewport", context=self._context, viewport=viewport)

    def _evaluate(self, promise):
        target = {"context": self._context}
        outcome = self._call(
            "script.evaluate", expression=promise, target=target, awaitPromise=True
        )
        assert outcome["type"] == "success", outcome
        return outcome["result"]["value"]

    def _perform(self, source):
        self._call("input.performActions", context=self._context, actions=[source])

    def _call(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        message = json.loads(self._socket.recv(PATIENCE))  # no event is subscribed to
        assert message["type"] == "success", message
        return message["result"]


class _WebKit(Driver):
    def __init__(self, http, process):
        self._http, self._process, self._session = http, process, "/session"
        self._session += f"/{self._call('', capabilities={})['sessionId']}"

    def open(self, url):
        self._call("/url", url=url)

    def resize(self, width, height):
        frame = self.evaluate("() => [outerWidth - innerWidth, outerHeight - innerHeight]")
        self._call("/window/rect", width=width + frame[0], height=height + frame[1])
        self.wait_for("(x, y) => innerWidth === x && innerHeight === y", width, height)

    def _evaluate(self, promise):
        return self._call("/execute/sync", script=f"return {promise}", args=[])

    def _perform(self, source):
        self._call("/actions", actions=[source])

    def _call(self, path, **fields):
        response = self._http.post(self._session + path, json=fields)
        assert response.is_success, f"{response.text}\n{self._process.log}"
        return response.json()["value"]


class _Browser(Process):
    """It has a home of its own, no proxy, and children that must end with it."""

    def __init__(self, command, port, folder, **variables):
        environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8"}
        super().__init__(command, port, folder, environment | variables)

    def kill(self):
        children = []
        if self.exit_status is None:
            children = psutil.Process(self._child.pid).children(recursive=True)
        super().kill()
        for child in children:
            with suppress(psutil.NoSuchProcess):
                child.kill()


def _program(name):
    path = shutil.which(name)
    assert path, f"this test needs {name} on PATH; scripts/test --full installs it"
    return path


@contextmanager
def firefox(folder):
    port, profile = free_port(), folder / "profile"
    profile.mkdir()
    lines = (f"user_pref({json.dumps(each)[1:-1]});\n" for each in _FIREFOX_PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    options = ["--headless", "--no-remote", "--profile", profile, f"--remote-debugging-port={port}"]
    with _Browser([_program("firefox-esr"), *options], port, folder) as process:
        # The port opens before the protocol is served on it.
        wait_until(lambda: "WebDriver BiDi listening" in process.log, "Firefox", PATIENCE)
        url = f"ws://{HOST}:{port}/session"
        patience = {"open_timeout": PATIENCE, "ping_interval": None}
        with connect(url, proxy=None, max_size=None, **patience) as socket:
            yield _Firefox(socket)


@contextmanager
def _display():
    """Xvfb picks a free number, and prints it once it is ready."""
    command = [_program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    command += ["-screen", "0", "1920x1200x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            number = server.stdout.readline().strip()
            assert number, "Xvfb ended as it started"
            yield f":{number}"
        finally:
            server.terminate()


@contextmanager
def webkit(folder):
    port = free_port()
    with ExitStack() as stack:
        process = _Browser(
            [_program("WebKitWebDriver"), f"--host={HOST}", f"--port={port}"],
            port,
            folder,
            DISPLAY=stack.enter_context(_display()),
            DBUS_SESSION_BUS_ADDRESS="disabled:",  # or a bus is started, and outlives the browser
            WEBKIT_DISABLE_COMPOSITING_MODE="1",  # Xvfb has no GPU
        )
        stack.enter_context(process)
        http = httpx.Client(base_url=f"http://{HOST}:{port}", timeout=PATIENCE, trust_env=False)
        yield _WebKit(stack.enter_context(http), process)
