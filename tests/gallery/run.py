"""Uses the gallery of a modded demo in headless Chromium: run.py N64ASSET"""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from PIL import Image
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import Select, WebDriverWait

N64ASSET = os.path.abspath(sys.argv.pop(1))
ODD_NAME = "<img src=x onerror=document.title='broken'> <!--<script> #?%'&\"牛"


def open_browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ("headless", "disable-gpu", "disable-background-networking", "disable-component-update",
                 "disable-sync", "no-first-run", "window-size=1280,800"):
        options.add_argument(f"--{flag}")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


class Gallery(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.root = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.n64asset("init", ".")
        cls.n64asset("extract", "demo")
        picture = Image.new("RGB", (32, 32))
        picture.putpixel((0, 0), (255, 255, 255))
        (cls.root / "assets/objects/object_cow").mkdir(parents=True)
        picture.save(cls.root / "assets/objects/object_cow/gCowNoseTex.png")
        many = cls.root / "extracted/demo/assets/many"
        many.mkdir()
        picture.save(many / f"{ODD_NAME}.rgba16.png")
        for index in range(11000):
            os.link(many / f"{ODD_NAME}.rgba16.png", many / f"gMany{index:05}.i8.png")
        cls.n64asset("gallery", "demo")
        cls.browser = cls.enterClassContext(open_browser())

    @classmethod
    def n64asset(cls, *words):
        subprocess.run([N64ASSET, *words], cwd=cls.root, check=True, stdout=subprocess.DEVNULL)

    def setUp(self):
        self.browser.get((self.root / "build/demo/gallery/index.html").as_uri())

    def tearDown(self):
        self.assertEqual([entry for entry in self.browser.get_log("browser") if entry["level"] == "SEVERE"], [])

    def one(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def wait_for(self, script):
        WebDriverWait(self.browser, 60).until(lambda browser: browser.execute_script(f"return {script}"))

    def test_only_the_rows_in_view_exist_and_their_pictures_load(self):
        self.assertLess(len(self.all(".tile")), 100)
        self.wait_for("document.querySelector('.tile img').naturalWidth == 32")
        self.one("#grid").send_keys(Keys.END)
        self.assertLess(len(self.all(".tile")), 100)
        self.assertTrue(self.one(".tile[aria-selected=true]").is_displayed())

    def test_search_and_filters_combine(self):
        self.one("#search").send_keys("COW tex")
        Select(self.one("#format")).select_by_value("ci8")
        Select(self.one("#size")).select_by_value("32×32")
        Select(self.one("#tlut")).select_by_value("gCowTLUT")
        Select(self.one("#folder")).select_by_value("objects")
        self.assertEqual(len(self.all(".tile")), 3)
        self.one("#changed").click()
        self.assertEqual([tile.text.split()[0] for tile in self.all(".tile")], ["gCowNoseTex"])

    def test_a_change_is_shown_through_the_three_point_filter(self):
        self.one("#changed").click()
        self.assertEqual(len(self.all("figure")), 4)
        self.assertEqual(len(self.all(".siblings button")), 2)
        self.assertIn("1024 of 2048 bytes", self.one("dl").text)
        self.wait_for("document.querySelector('canvas').width == 320")
        red_at = "return document.querySelector('canvas').getContext('2d').getImageData(...arguments, 1, 1).data[0]"
        # A quarter of the way from the white texel in both directions is half white. Past the diagonal there is none,
        # where a four-point filter would still have some.
        self.assertAlmostEqual(self.browser.execute_script(red_at, 7, 7), 128, delta=1)
        self.assertEqual(self.browser.execute_script(red_at, 10, 10), 0)

    def test_the_keyboard_copies_a_command_that_works_for_any_name(self):
        self.one("#grid").send_keys("/")
        self.browser.switch_to.active_element.send_keys("onerror", Keys.ARROW_DOWN)
        self.assertEqual(self.one("h2").text, ODD_NAME)
        self.wait_for("document.querySelector('figure img').naturalWidth == 32")
        self.browser.switch_to.active_element.send_keys(Keys.ENTER)
        self.wait_for("document.getElementById('copy').textContent.startsWith('Copied')")
        self.one("#search").send_keys(Keys.CONTROL, "a", "v")
        command = self.one("#search").get_property("value")
        subprocess.run(["sh", "-c", command], cwd=self.root, check=True, stdout=subprocess.DEVNULL,
                       env={"PATH": f"{os.path.dirname(N64ASSET)}:{os.environ['PATH']}"})
        self.assertTrue((self.root / f"assets/many/{ODD_NAME}.rgba16.png").exists())
        self.assertEqual(self.browser.title, "demo textures")

    def test_the_theme_switches(self):
        before = self.one("body").value_of_css_property("background-color")
        self.one("#theme").click()
        self.assertNotEqual(self.one("body").value_of_css_property("background-color"), before)


if __name__ == "__main__":
    unittest.main()
