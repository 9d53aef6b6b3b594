"""Time moves on the table, in Chromium: `python tools/table_speed.py`, after `make docs`.

Each game is played hot-seat at its largest table, by tapping at random what is marked as legal.
A move is timed from its last tap until the answer is in the page.
"""

import os
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from rulespec.games import BUILT_IN, find_game

SITE = Path(__file__).parents[1] / "build/html"
MOVES = 40
PLAY = """async (moves) => {
  const table = document.getElementById("rt-table"), times = [];
  const answered = () => new Promise((resolve) => {
    const watch = () => table.hasAttribute("aria-busy") || resolve();
    new MutationObserver(watch).observe(table, { attributeFilter: ["aria-busy"] });
  });
  while (times.length < moves) {
    const buttons = table.querySelectorAll(".rt-legal, [data-do*=seat]");
    if (!buttons.length) break;
    await new Promise((resolve) => setTimeout(resolve, 200));
    const [link, start, done] = [location.hash, performance.now(), answered()];
    buttons[Math.floor(Math.random() * buttons.length)].click();
    await done;
    if (location.hash !== link) times.push(performance.now() - start);
  }
  return times;
}"""


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


def main():
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=SITE))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 390, "height": 780})
        page.set_default_timeout(180_000)
        for game in map(find_game, BUILT_IN):
            page.goto(f"http://127.0.0.1:{server.server_port}/{game.name}/table.html#play")
            page.wait_for_selector("#rt-table[data-kept]")
            started = page.evaluate("performance.now()") / 1000
            page.get_by_label("Players").select_option(str(game.players[-1]))
            page.get_by_role("button", name="Deal").click()
            page.wait_for_selector(".rt-panel")
            times = page.evaluate(PLAY, MOVES)
            print(
                f"{game.title}: ready in {started:.0f} s; of {len(times)} moves the first took "
                f"{times[0]:.0f} ms, the median {median(times):.0f}, the slowest {max(times):.0f} "
                f"(load average {os.getloadavg()[0]:.1f})"
            )


if __name__ == "__main__":
    main()
