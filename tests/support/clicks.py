"""Playing the boards in a browser, as a person would."""

from playwright.sync_api import expect

expect.set_options(timeout=30_000)


def wait_until(page, condition, seconds=20):
    """For what `expect` cannot see, such as a file or the kernel."""
    for _ in range(seconds * 10):
        if condition():
            return
        page.wait_for_timeout(100)
    raise AssertionError(f"It did not happen in {seconds} seconds.")


def button(board, label):
    return board.get_by_role("button", name=label, exact=True)


def prompt(board):
    return board.locator(".dd-prompt")


def pick(board, case=None):
    """Click this case, or else the last shut one, and wait until it has responded."""
    shut = board.locator(".dd-case:enabled")
    expect(board.locator(".dd-cases:not(.dd-waiting)")).to_be_visible()
    count = shut.count()
    (shut.last if case is None else button(board, str(case))).click()
    expect(shut).to_have_count(count - 1)


def open_cases(board, count):
    for _ in range(count):
        pick(board)


def play_to_round(board, schedule):
    """Keep case 1, and refuse every offer until these rounds have been opened."""
    expect(prompt(board)).to_contain_text("Choose a case")
    pick(board, 1)
    for number, count in enumerate(schedule):
        if number:
            button(board, "No Deal").click()
        open_cases(board, count)


def upload(board, path):
    with board.page.expect_file_chooser() as chooser:
        board.get_by_role("button", name="Open a file").click()
    chooser.value.set_files(path)


def download(board, label):
    with board.page.expect_download() as started:
        button(board, label).click()
    return started.value.path()
