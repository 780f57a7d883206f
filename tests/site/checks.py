"""What is checked on every page. Each function returns what it found wrong."""

import re

from axe_playwright_python.sync_playwright import Axe

ENGLISH = re.compile(
    r"\b(Toggle|Search|Launch|Link to|Skip to|Back to|Show|Hide|Click|Copy|Download|"
    r"Previous|Next|Contents|Main|Page|Home|Color mode|Settings|Open|Source|By|"
    r"Sidebar|Fullscreen|Print|Light|Dark|logo)\b"
)


def bad_formulas(page):
    return page.evaluate(
        """() => {
        const all = selector => [...document.querySelectorAll(selector)];
        const prose = document.querySelector('.bd-article').cloneNode(true);
        const verbatim = 'pre, code, .math, .cell_output, .sig';
        prose.querySelectorAll(verbatim).forEach(e => e.remove());
        const markup = /.{0,30}(\\$|\\\\[a-z]+|\\*\\*|:::|\\]\\().{0,30}/g;
        return [
            ...all('.math').filter(e => !e.querySelector('mjx-container')),
            ...all('mjx-merror, mjx-mtext[style*="red"]'),
        ].map(e => e.textContent).concat(prose.textContent.match(markup) ?? []);
        }"""
    )


def settle(page):
    """Bring the page to rest: folds fade in, and the sidebar slides after a resize."""
    page.evaluate(
        """async () => {
        await document.fonts.ready;
        for (const _ of [1, 2, 3, 4, 5]) {
            await new Promise(requestAnimationFrame);
            document.getAnimations()
                .filter(move => move.effect.getComputedTiming().endTime < Infinity)
                .forEach(move => move.finish());
        }
        }"""
    )


def cut_off(page):
    """What is wider than its box with no sign of it, or clips a raised symbol."""
    settle(page)
    return page.evaluate(
        """() => {
        const all = kinds => [...document.querySelectorAll(`article :is(${kinds})`)]
            .filter(e => e.checkVisibility());
        const edge = document.querySelector('article').getBoundingClientRect().right;
        const box = e => e.getBoundingClientRect();
        return [
            ...all('.stream pre, .text_plain pre')
                .filter(e => e.scrollWidth > e.clientWidth),
            ...all('table, mjx-math')
                .filter(e => box(e).right > edge + 1 && !e.closest('.gz-scrolls')),
            ...all('.math, mjx-container')
                .filter(e => getComputedStyle(e).overflowY !== 'visible')
                .filter(e => [...e.querySelectorAll('.mjx-c22A4')]
                    .some(sign => box(sign).top < box(e).top + 2)),
        ].map(e => e.parentElement.textContent.slice(0, 80));
        }"""
    )


def english(page):
    labels = page.evaluate(
        """() => {
        const names = ['title', 'aria-label', 'placeholder', 'alt', 'data-bs-title',
                       'data-tooltip', 'data-bs-original-title'];
        const labels = [...document.querySelectorAll('body *:not(mjx-container *)')]
            .flatMap(e => names.map(name => e.getAttribute(name) ?? ''));
        const frame = document.body.cloneNode(true);
        frame.querySelectorAll('article, script, style').forEach(e => e.remove());
        const folds = [...document.querySelectorAll('details.hide > summary')];
        const lines = [frame, ...folds].flatMap(e => e.textContent.split('\\n'));
        return lines.concat(labels);
        }"""
    )
    return sorted({label.strip() for label in labels if ENGLISH.search(label)})


# A lesson has thousands of words and tokens in a few dozen looks, and axe takes
# milliseconds to measure the contrast of each: it gets two of each look. A look is a
# kind of element, its letters, and every box around it that paints or leaves the flow.
_SAMPLE = """() => {
    const seen = new Map(), boxes = new Map([[null, '']]);
    const drawn = 'html, body, body *:not(mjx-container *)';
    const paint = style => [style.backgroundColor, style.backgroundImage, style.opacity,
        style.mixBlendMode, style.filter, style.position].join();
    const blank = 'rgba(0, 0, 0, 0),none,1,normal,none,static';
    for (const e of document.querySelectorAll(drawn)) {
        const style = getComputedStyle(e), own = paint(style);
        const box = own === blank ? '' : ` > ${e.tagName} ${own}`;
        boxes.set(e, boxes.get(e.parentElement) + box);
        const texts = [...e.childNodes].filter(node => node instanceof Text);
        const words = texts.map(node => node.data).join(' ').match(/\\w+/g);
        if (!words || !e.checkVisibility()) continue;
        const look = [boxes.get(e), e.tagName, e.className, style.color, style.font,
            style.textShadow, words.join('').length > 1].join();
        seen.set(look, [...seen.get(look) ?? [], e].slice(0, 2));
    }
    window.samples = [...seen.values()];
    return [...seen.keys()].join('\\0');
}"""
_AUDIT = """async ([only, within, wanted]) => {
    const all = selector => document.querySelectorAll(selector);
    all('[data-sample]').forEach(e => delete e.dataset.sample);
    for (const look of wanted) samples[look].forEach(e => e.dataset.sample = look);
    const tokens = '.highlight pre span:not([data-sample], :has(*))';
    all(tokens).forEach(e => e.replaceWith(e.textContent));
    document.body.normalize();
    // MathJax draws each glyph with its own element, and keeps MathML for readers.
    // axe would visit the glyphs even if told to exclude them, so only their box stays,
    // in em to suit any window. `cut_off` and `tall_sliders` look inside those left.
    const em = e => parseFloat(getComputedStyle(e).fontSize);
    [...all('mjx-math:not(:has(.mjx-c22A4), figcaption *)')]
        .filter(e => e.checkVisibility())
        .map(e => [e, e.getBoundingClientRect(), em(e)])
        .forEach(([e, { width, height }, size]) => {
            e.replaceChildren();
            e.style.cssText = `width: ${width / size}em; height: ${height / size}em`;
        });
    axe.configure({ rules: [{ id: 'color-contrast', selector: '[data-sample]' }] });
    // Each rule walks the whole page, slowly: leave out those with nothing to look at.
    const rules = only ?? axe._audit.rules
        .filter(rule => rule.enabled && ['serious', 'critical'].includes(rule.impact))
        .filter(rule => !rule.tags.some(tag => axe._audit.tagExclude.includes(tag)))
        .filter(rule => document.querySelector(rule.selector))
        .map(rule => rule.id);
    // Preloading makes axe fetch the style sheets again, which would count as the
    // page's own requests. It serves only the rules on autoplay and orientation.
    const options = { preload: false, selectors: false, elementRef: true };
    const found = await axe.run(within, { ...options, runOnly: rules });
    const good = found.passes.find(rule => rule.id === 'color-contrast')?.nodes ?? [];
    return [
        found.violations.flatMap(rule => rule.nodes.slice(0, 3).map(node =>
            [rule.id, node.html.slice(0, 150), node.failureSummary.slice(0, 250)])),
        good.map(node => Number(node.element.dataset.sample)),
    ];
}"""


def serious_violations(page, only=None, within="html", legible=None):
    """What axe finds serious or critical. It leaves most formulas blank.

    Pages of one site can share a set `legible`, which gathers the looks whose contrast
    has been measured and found good. Those are not measured again.
    """
    legible = set() if legible is None else legible
    settle(page)
    page.evaluate(Axe().axe_script)
    looks = page.evaluate(_SAMPLE).split("\0")
    wanted = [number for number, look in enumerate(looks) if look not in legible]
    violations, good = page.evaluate(_AUDIT, [only, within, wanted])
    if not violations:
        legible.update(looks[number] for number in good)
    return violations


def stuck_sliders(page):
    """Move each handle from end to end with the keyboard."""
    stuck = []
    for box in page.locator(".gz-slider").all():
        frame = box.locator(".gz-frame:visible")
        for handle in box.locator("input").all():
            start, seen = handle.input_value(), []
            for key in ("Home", "End"):
                handle.press(key)
                frame.locator("img").evaluate("picture => picture.decode()")
                picture = frame.locator("img").get_attribute("src")
                seen.append((picture, frame.locator("figcaption").inner_text()))
            if seen[0][0] == seen[1][0] or seen[0][1] == seen[1][1]:
                stuck.append((handle.get_attribute("aria-label"), seen[0][1]))
            handle.fill(start)
    return stuck


def tall_sliders(page):
    """The frames that do not fit under the header with their handles and caption."""
    return page.evaluate(
        """() => [...document.querySelectorAll('.gz-slider')].flatMap(box => {
        const root = getComputedStyle(document.documentElement);
        const room = innerHeight - parseFloat(root.scrollPaddingTop);
        const captions = [...box.querySelectorAll('figcaption')];
        const shown = captions.find(e => e.checkVisibility());
        const own = shown.innerHTML;
        const tall = captions.map(e => e.innerHTML).filter(text => {
            shown.innerHTML = text;
            return box.offsetHeight > room;
        });
        shown.innerHTML = own;
        return tall;
        })"""
    )
