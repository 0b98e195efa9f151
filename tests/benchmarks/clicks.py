"""Times a click until its repaint, in Chromium: `python -m tests.benchmarks.clicks`."""

import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from tests.support import jupyter
from tests.support.clicks import button

# Clicks, waits for the text of `watched` to change, then for that frame to be drawn.
TIMED_CLICK = """(target, watched) => new Promise(resolve => {
    const node = target.closest(".dd-root").querySelector(watched);
    const before = node.textContent, start = performance.now();
    const observer = new MutationObserver(() => {
        if (node.textContent === before) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    });
    observer.observe(node, {childList: true, subtree: true, characterData: true});
    target.click();
})"""


def timed(target, watched):
    target.page.wait_for_timeout(450)
    return target.evaluate(TIMED_CLICK, watched)


def report(name, times):
    print(
        f"{name}: median {median(times):.0f} ms, slowest {max(times):.0f} ms"
        f", in {len(times)} clicks"
    )


def play_deal(board, adviser):
    board.get_by_label("Adviser").set_checked(adviser)
    picks, offers = [timed(button(board, "1"), ".dd-prompt")], []
    for count in 6, 5, 4, 3, 2, 1, 1, 1, 1:
        picks += [
            timed(board.locator(".dd-case:enabled").last, ".dd-stage") for _ in range(count - 1)
        ]
        offers.append(
            timed(board.locator(".dd-case:enabled").last, ".dd-advice" if adviser else ".dd-stage")
        )
        picks.append(timed(button(board, "No Deal"), ".dd-prompt"))
    picks.append(timed(board.locator(".dd-case:enabled").last, ".dd-stage"))
    if adviser:
        report("An offer with advice", offers)
    else:
        report("Deal or No Deal", picks + offers)


if __name__ == "__main__":
    with (
        sync_playwright() as playwright,
        tempfile.TemporaryDirectory() as home,
        jupyter.serve(Path(home)) as server,
    ):
        games = ["deal.Game(deal.Rules.standard(twist=True), seed=1)"] * 2 + ["war.Game(seed=1)"]
        name = server.write(
            [f"import ddlab\nfrom ddlab import deal, war\nddlab.play({g})" for g in games]
        )
        page = jupyter.launch_chromium(playwright).new_page(
            viewport={"width": 1280, "height": 1000}
        )
        notebook = jupyter.Notebook.open(page, server, name)
        for index, adviser in enumerate([False, True]):
            play_deal(notebook.run(index).locator(".dd-root"), adviser)
        step = button(notebook.run(2), "Next play")
        step.scroll_into_view_if_needed()
        report("War", [timed(step, ".dd-split") for _ in range(26)])
