"""Plays the sites that .ci/browser built in Chromium, and checks their replays with the native programs.

Usage: browser.py [CHECK...]. Screenshots are left in target/sites/screenshots.
"""

import functools
import gzip
import itertools
import json
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, ViewportSize, expect, sync_playwright

SITES = Path("target/sites")
GRIDGAME = "target/debug/gridgame"
FUSE = "target/debug/examples/fuse"
LARGEST_SITE = 4_000_000
PATIENCE_SECONDS = 120
DESKTOP: ViewportSize = {"width": 1180, "height": 760}
PHONE: ViewportSize = {"width": 390, "height": 760}

Line = dict[str, Any]
Finger = tuple[int, int]


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: Any) -> None:
        pass


def parse(text: str) -> list[Line]:
    return [json.loads(line) for line in text.splitlines()]


def inputs(lines: list[Line]) -> list[str]:
    return [line["input"] for line in lines if "input" in line]


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True, check=False)


def verify(replay: Path) -> None:
    result = run(GRIDGAME, "verify", replay)
    assert result.returncode == 0, result.stderr


class Player:
    """A fresh browser profile. The page is one canvas, so the stored recording tells what has happened."""

    def __init__(self, browser: Browser, address: str, folder: Path) -> None:
        self.browser, self.address, self.folder = browser, address, folder
        self.errors: list[str] = []

    def visit(self, site: str, size: ViewportSize = DESKTOP) -> None:
        self.page = self.browser.new_page(viewport=size, has_touch=size == PHONE, is_mobile=size == PHONE)
        self.page.set_default_timeout(PATIENCE_SECONDS * 1000)
        self.page.on("pageerror", lambda error: self.errors.append(error.message))
        self.devtools = self.page.context.new_cdp_session(self.page)
        self.page.goto(f"{self.address}/{site}")
        self.await_start()

    def reload(self) -> None:
        self.page.reload()
        self.await_start()

    def await_start(self) -> None:
        self.page.wait_for_selector("#status", state="hidden")
        self.frames(4)

    def frames(self, count: int = 2) -> None:
        for _ in range(count):
            self.page.evaluate("new Promise(requestAnimationFrame)")

    def press(self, *keys: str) -> None:
        for key in keys:
            self.page.keyboard.press(key)
            self.frames()

    def choose(self, game: str) -> None:
        names = [line.split()[0] for line in run(GRIDGAME, "list").stdout.splitlines()]
        self.press(*["ArrowDown"] * names.index(game), "Enter")

    def type(self, text: str) -> None:
        self.press("/", *text, "Enter")

    def touch(self, *steps: list[Finger]) -> None:
        """Puts fingers down at the first step, and moves them through the others."""
        for number, fingers in enumerate(steps):
            points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(fingers)]
            kind = "touchMove" if number else "touchStart"
            self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            self.frames()

    def lift(self) -> None:
        self.devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        self.frames()

    def recording(self) -> list[Line]:
        items: dict[str, str] = self.page.evaluate("({...localStorage})")
        newest = max((key.partition("#")[0] for key in items), default="")
        pieces = [*range(len(items)), "tail"]
        return parse("".join(items.get(f"{newest}#{piece}", "") for piece in pieces))

    def until(self, is_done: Callable[[list[Line]], bool], act: Callable[[], None] = lambda: None) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not is_done(self.recording()):
            assert time.monotonic() < deadline, f"stuck at {self.recording()[-3:]}"
            act()
            self.frames()

    def until_turn(self, turn: int, act: Callable[[], None] = lambda: None) -> None:
        self.until(lambda lines: len(inputs(lines)) >= turn, act)

    def download(self, act: Callable[[], None] | None = None) -> Path:
        """Takes the last line of the pause menu, unless `act` starts the download."""
        with self.page.expect_download() as download:
            act() if act else self.press("Escape", "End", "Enter")
        path = self.folder / download.value.suggested_filename
        download.value.save_as(path)
        return path

    def open(self, replay: Path) -> None:
        with self.page.expect_file_chooser() as chooser:
            self.press("End", "Enter")
        chooser.value.set_files(replay)
        self.frames(10)

    def screenshot(self, name: str) -> None:
        self.page.screenshot(path=SITES / "screenshots" / f"{name}.png")


def size(_: Player) -> None:
    sizes = {
        site: sum(len(gzip.compress(file.read_bytes())) for file in (SITES / site).rglob("*.*"))
        for site in ("fuse", "launcher")
    }
    print(f"bytes after gzip: {sizes}")
    assert sizes["fuse"] < LARGEST_SITE


def replays(player: Player) -> None:
    """A game outlives its page, verifies natively, and opens in another browser."""
    player.visit("launcher/")
    player.screenshot("launcher")
    for turn in (8, 40):
        player.choose("2048")
        player.press("Enter")
        player.until_turn(turn, lambda: player.press("ArrowLeft", "ArrowDown", "ArrowRight", "ArrowUp"))
        if turn == 8:
            first = player.recording()
            player.reload()
    player.press("Tab", ",", ",")
    player.page.mouse.click(500, 300, button="right")
    player.frames(10)
    player.screenshot("debugger")
    replay = player.download()
    verify(replay)
    assert parse(replay.read_text())[:9] == first[:9], "the game was not continued"

    saved = player.folder / "saved on Windows.jsonl"
    saved.write_text(replay.read_text(), encoding="utf-8-sig", newline="\r\n")
    player.visit("launcher/")
    player.open(saved)
    player.press("p", "End", "Enter")
    player.until_turn(
        len(inputs(parse(replay.read_text()))) + 1,
        lambda: player.press("ArrowLeft", "ArrowDown", "ArrowRight", "ArrowUp"),
    )
    assert player.recording()[:9] == first[:9], "the replay was not taken over"


def bots(player: Player) -> None:
    """Bots think in a worker, and choose as they do natively."""
    player.visit("launcher/")
    player.choose("tictactoe")
    player.press("ArrowDown", "ArrowDown", "ArrowDown", "Enter")
    player.until(lambda lines: any("status" in line for line in lines))
    assert player.page.workers
    lines, native = player.recording(), player.folder / "native.jsonl"
    seats = [f"--bot={seat}={bot}" for seat, bot in lines[0]["bots"].items()]
    run(GRIDGAME, "run", "tictactoe", f"--seed={lines[0]['seed']}", *seats, "--record", native)
    assert lines[1:] == parse(native.read_text())[1:]


def swipe(player: Player) -> None:
    player.visit("launcher/", PHONE)
    player.choose("2048")
    player.screenshot("phone-menu")
    player.press("Enter")
    for start, end in (((80, 250), (310, 250)), ((200, 370), (200, 130)), ((310, 250), (80, 250))):
        player.touch([start], [end])
        player.lift()
    player.until_turn(1)
    assert set(inputs(player.recording())) <= {"right", "up", "left"}
    player.screenshot("phone-2048")


def pad(player: Player) -> None:
    """Two thumbs run and jump at once."""
    player.visit("launcher/", PHONE)
    player.choose("platformer")
    player.press("Enter")
    player.page.touchscreen.tap(200, 100)
    player.frames(4)
    player.touch([(156, 465), (354, 465)])
    player.until(lambda lines: any("right" in held and "jump" in held for held in inputs(lines)))
    player.screenshot("phone-platformer")
    player.lift()
    verify(player.download())


def network(player: Player) -> None:
    """The page joins by a link, and takes turns with a native host."""
    hosted = player.folder / "hosted.jsonl"
    command = [GRIDGAME, "host", "tictactoe", "--bot=random", f"--record={hosted}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as host:
        try:
            assert host.stdout
            player.visit(f"launcher/#{host.stdout.readline().split()[-1]}")
            cells = (f"{x},{y}" for x, y in itertools.cycle(itertools.product(range(3), repeat=2)))
            player.until(lambda lines: any("status" in line for line in lines), lambda: player.type(next(cells)))
            assert host.wait(PATIENCE_SECONDS) == 0
            assert player.recording()[1:] == parse(hosted.read_text())[1:]
        finally:
            host.kill()


def panic(player: Player) -> None:
    """The replay of a panic repeats it natively, and the game goes on after a reload."""
    player.visit("fuse/")
    player.press("ArrowDown", "ArrowDown", "Enter")
    player.type("3,0")
    player.until_turn(1)
    player.type("9,0")
    expect(player.page.get_by_role("status")).to_contain_text("the fuse was too short")
    player.screenshot("panic")
    replay = player.download(player.page.get_by_role("link").click)
    complaint = run(FUSE, "verify", replay).stderr
    assert "turn 2" in complaint and "the fuse was too short" in complaint, complaint
    player.reload()
    player.press("Enter")
    player.type("1,0")
    player.until(lambda lines: inputs(lines) == ["3,0", "1,0"])
    player.errors = [error for error in player.errors if "unreachable" not in error]


def main() -> None:
    checks = {check.__name__: check for check in (size, replays, bots, swipe, pad, network, panic)}
    server = ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(QuietHandler, directory=SITES))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        software_gl = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=software_gl)
        for name in sys.argv[1:] or checks:
            player = Player(browser, f"http://127.0.0.1:{server.server_port}", Path(folder))
            try:
                checks[name](player)
                assert not player.errors, player.errors
            except Exception:
                if browser.contexts:
                    player.screenshot("failure")
                raise
            for context in browser.contexts:
                context.close()
            print(f"{name}: fine", flush=True)


if __name__ == "__main__":
    main()
