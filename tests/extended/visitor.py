"""Selenium in few words. Every look waits for the page, in the frame on show if there is one."""

from selenium.common import WebDriverException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait


class Visitor:
    def __init__(self, driver):
        self.driver = driver

    def open(self, url):
        self.driver.switch_to.default_content()
        self.driver.get("about:blank")  # or a change after the # would load nothing
        self.driver.get(url)

    def reload(self):
        self.open(self.driver.current_url)

    def until(self, is_so, what):
        def look(driver):
            driver.switch_to.default_content()
            for frame in driver.find_elements(By.CSS_SELECTOR, "iframe:not([inert])"):
                driver.switch_to.frame(frame)
            return is_so()

        return WebDriverWait(self.driver, 120, 0.1, [WebDriverException]).until(look, f"Never saw {what}")

    def find(self, selector):
        return self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector), selector)

    def sees(self, selector, text):
        self.until(lambda: text in self.driver.find_element(By.CSS_SELECTOR, selector).text, text)

    def is_at(self, step):
        self.find(f'#step[data-step="{step}"]')

    def has_address(self, part):
        self.until(lambda: part in self.run("return top.location.href"), part)

    def click(self, selector):
        self.find(selector).click()

    def press(self, key):
        self.until(lambda: self.run("return document.readyState") == "complete", "the page loaded")
        ActionChains(self.driver).send_keys(key).perform()

    def run(self, script, *values):
        return self.driver.execute_script(script, *values)
