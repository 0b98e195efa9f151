"""A game in Firefox. Playwright drives only its own build, so this uses Selenium."""

import shutil

import pytest
from selenium import webdriver
from selenium.common import ElementClickInterceptedException, StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from ddlab import deal
from tests.support import jupyter


@pytest.fixture
def firefox(tmp_path):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox")
    options.add_argument("--headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(tmp_path))
    service = webdriver.FirefoxService(shutil.which("geckodriver"))
    with webdriver.Firefox(options, service) as browser:
        browser.set_window_size(1366, 900)
        yield browser


def test_a_game_is_played_to_the_end_and_saved(firefox, tmp_path):
    mid_repaint = [ElementClickInterceptedException, StaleElementReferenceException]
    until = WebDriverWait(firefox, 120, 0.05, mid_repaint).until

    def shown(selector):
        return [n for n in firefox.find_elements(By.CSS_SELECTOR, selector) if n.is_displayed()]

    def click(label, within=".dd-root"):
        def clicked(_):
            found = firefox.execute_script(
                """return [...document.querySelectorAll(arguments[0])].find(
                    node => node.textContent.trim() === arguments[1] && node.offsetParent)""",
                f"{within} button:enabled",
                label,
            )
            return found and not found.click()

        until(clicked, f"No button says {label}")

    with jupyter.serve(tmp_path) as server:
        name = server.write(["import ddlab\nddlab.play()"])
        firefox.get(f"{server.address}/notebooks/{name}?token={server.token}")
        until(lambda _: firefox.execute_script(f"return ({jupyter.IS_IDLE})()"))
        firefox.execute_script("jupyterapp.commands.execute('notebook:run-all-cells')")
        click("16")
        until(lambda _: shown(".dd-root input[placeholder=optional]"))[0].send_keys("7")
        click("Start")
        cases = iter(range(1, 17))
        for number, count in enumerate([7, 5, 3, 1]):  # The first click keeps case 1.
            if number:
                click("No Deal")
            for _ in range(count):
                click(str(next(cases)), ".dd-cases:not(.dd-waiting)")
        won = deal.Game(deal.Rules.standard(16), seed=7)._contents[0]
        ending = f"Your case, number 1, held ${won:,.0f}."
        until(lambda _: any(ending in node.text for node in shown(".dd-stage-text")), ending)
        click("Save game")
        saved = tmp_path / "deal-game.json"
        until(lambda _: saved.exists() and saved.stat().st_size)
    assert deal.Game.load(saved).winnings == won
