"""Opening a page and recording whatever goes wrong on it."""

REPOSITORY = "https://github.com/esempio/generalizzare"
PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True}


class Visit:
    def __init__(self, browser, base, address, **options):
        self.problems = []
        self.page = page = browser.new_page(reduced_motion="reduce", **options)
        page.set_default_timeout(90_000)
        page.route(lambda url: not url.startswith(base), self._refuse)
        page.on("pageerror", lambda error: self.problems.append(f"script: {error}"))
        page.on("console", self._console)
        page.on("response", self._response)
        page.goto(base + address)
        page.evaluate("document.fonts.ready.then(() => null)")

    def unfold(self):
        self.page.evaluate(
            "document.querySelectorAll('article details').forEach(d => d.open = true)"
        )

    def _refuse(self, route):
        self.problems.append(f"outside the site: {route.request.url}")
        route.abort()

    def _console(self, message):
        if message.type == "error":
            self.problems.append(f"console: {message.text} {message.location['url']}")

    def _response(self, response):
        if response.status >= 400:
            self.problems.append(f"{response.status}: {response.url}")
