// Runs in every frame before the page's own scripts. It knows nothing of any product's markup.
(() => {
  addEventListener(
    "securitypolicyviolation",
    (event) => event.isTrusted && __chatgateViolation(event.effectiveDirective, event.blockedURI),
    true,
  );

  const { setTimeout, requestAnimationFrame } = window;
  const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
  const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const all = (selector) => [...document.querySelectorAll(selector)];
  const style = (element) => getComputedStyle(element);
  const SLACK = 3;

  // The part of the page that an element's ancestors let a reader see without scrolling any of them.
  function windowOf(element, known) {
    const chain = [];
    for (; element && !known.has(element); element = element.parentElement) chain.push(element);
    let box = known.get(element);
    for (const each of chain.reverse()) {
      const { overflowX, overflowY, clipPath, clip, backgroundColor, backgroundImage, display } = style(each);
      const root = document.documentElement;
      box = { ...(box ?? { left: -scrollX, top: -scrollY, right: Infinity, bottom: Infinity, ground: "" }) };
      const scrollsViewport = each === root || (each === document.body && style(root).overflow === "visible");
      if (scrollsViewport) {
        if (/hidden|clip/.test(overflowX)) box.right = innerWidth;
        if (/hidden|clip/.test(overflowY)) box.bottom = innerHeight;
      } else if ((overflowX !== "visible" || overflowY !== "visible") && !/^(inline|contents)$/.test(display)) {
        const own = each.getBoundingClientRect();
        if (overflowX !== "visible") [box.left, box.right] = [Math.max(box.left, own.left), Math.min(box.right, own.right)];
        if (overflowY !== "visible") [box.top, box.bottom] = [Math.max(box.top, own.top), Math.min(box.bottom, own.bottom)];
      }
      if (/^inset\((50|100)%/.test(clipPath) || /^rect\([01]px, [01]px/.test(clip)) box.bottom = -Infinity;
      if (backgroundImage !== "none") box.ground = "";
      else if (backgroundColor.startsWith("rgb(")) box.ground = backgroundColor;
      known.set(each, box);
    }
    return box;
  }

  function isLegible(element, box) {
    while (style(element).display === "contents") element = element.parentElement;
    const { color, fontSize } = style(element);
    const shown = element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    return shown && parseFloat(fontSize) >= 4 && color !== box.ground && !/^rgba\(.*, 0\)$/.test(color);
  }

  function fits(rect, box) {
    const slack = Math.max(SLACK, Math.min(rect.height, 24) / 3);
    const across = rect.left >= box.left - SLACK && rect.right <= box.right + SLACK;
    return across && rect.top >= box.top - slack && rect.bottom <= box.bottom + slack;
  }

  const probe = {
    // Waits until a page that draws itself has stopped changing, and for longer while `words` are absent.
    async settle({ scripted, words }) {
      let quiet = 0;
      const observer = new MutationObserver(() => (quiet = 0));
      observer.observe(document, { subtree: true, childList: true, characterData: true });
      const has = (word) =>
        all("body > :not(script)").some((element) => element.textContent.includes(word));
      for (let tick = 0; scripted && tick < 200 && quiet < (words.every(has) ? 3 : 30); tick++, quiet++) {
        await pause(40);
        await frame();
      }
      observer.disconnect();
      await frame();
    },

    // The text that a reader can see with no click: laid out, legible and not cut off by any box.
    text() {
      const known = new Map();
      const range = document.createRange();
      const walker = document.createTreeWalker(document.body ?? document, NodeFilter.SHOW_TEXT);
      const parts = [];
      for (let node; (node = walker.nextNode()); ) {
        const element = node.parentElement;
        if (element.localName === "script" || !node.data.trim()) {
          parts.push(" ");
          continue;
        }
        const box = windowOf(element, known);
        const details = element.localName === "details" && !element.open;
        range.selectNodeContents(node);
        const rect = !details && isLegible(element, box) && range.getBoundingClientRect();
        if (!rect || !rect.width) continue;
        if (fits(rect, box)) {
          parts.push(node.data);
          continue;
        }
        // Kept white space may hang out of its box, so the words decide.
        for (const word of node.data.matchAll(/\S+/g)) {
          range.setStart(node, word.index);
          range.setEnd(node, word.index + word[0].length);
          const place = range.getBoundingClientRect();
          if (place.top > box.bottom || word.index > 20000) break;
          if (fits(place, box)) parts.push(` ${word[0]} `);
        }
      }
      return parts.join("");
    },

    elements() {
      const isDrawn = (element, least) => {
        const { width, height } = element.getBoundingClientRect();
        return width >= least && height >= least && element.checkVisibility({ visibilityProperty: true });
      };
      const images = all("img").filter((image) => isDrawn(image, 1));
      const isVector = (image) => image.src.startsWith("data:image/svg");
      return {
        links: all("a[href], area[href]").map((link) => link.getAttribute("href")),
        hints: all("link[rel~=preconnect i], link[rel~=dns-prefetch i]").map((link) => link.href),
        pictures: images.filter((image) => image.naturalWidth).map((image) => [image.naturalWidth, image.naturalHeight]),
        drawings: [...all("svg, canvas"), ...images.filter(isVector)].filter((each) => isDrawn(each, 40)).length,
        formulas: all("math, [role=math]").length,
        editors: all("textarea, select, input, [contenteditable]")
          .filter((each) => isDrawn(each, 1) && each.matches(":read-write:not([type=search])"))
          .map((each) => each.localName),
        controls: all("button, [role=button], input[type=submit], input[type=button]")
          .filter((each) => isDrawn(each, 1) && !each.disabled)
          .map((each) => (each.ariaLabel || each.innerText || each.value || "").trim()),
        marked: all("[data-chatgate-live]").map((each) => each.localName),
        ran: document.documentElement.hasAttribute("data-chatgate-ran"),
      };
    },

    // Does what a reader would: opens what is closed, works each control, and scrolls to the end.
    async explore() {
      for (const image of all("img[loading=lazy], iframe[loading=lazy]")) image.loading = "eager";
      const foldable = all("details");
      const toggle = () => foldable.forEach((each) => (each.open = !each.open));
      if (foldable.length <= 300) toggle();
      await frame();
      for (const each of foldable) each.open = true;
      const controls = all("button, [role=button], [aria-expanded], input[type=checkbox], input[type=radio]");
      for (const control of new Set([...controls.slice(0, 30), ...controls.slice(-30)])) control.click?.();
      scrollTo(0, document.documentElement.scrollHeight);
      await frame();
      scrollTo(0, 0);
      await frame();
    },

    // Printing has no deadline, so a handler that never returns is met here first.
    rehearsePrint() {
      for (const name of ["beforeprint", "afterprint"]) dispatchEvent(new Event(name));
    },

    copy() {
      document.execCommand("selectAll");
      const text = getSelection().toString();
      getSelection().removeAllRanges();
      return text;
    },

    find(words) {
      const found = words.filter((word) => (getSelection().removeAllRanges(), find(word, true)));
      getSelection().removeAllRanges();
      return found;
    },

    // Tries what the policy must forbid, and returns what got through.
    async challenge(url) {
      const through = [];
      const element = document.documentElement.appendChild(document.createElement("i"));
      element.setAttribute("onclick", "this.id = 'ran'");
      element.click();
      if (element.id) through.push("an inline event handler ran");
      element.remove();
      const picture = new Image();
      picture.src = `${url}picture`;
      await Promise.allSettled([picture.decode(), fetch(`${url}fetch`)]);
      await frame();
      return through;
    },
  };
  Object.defineProperty(window, "__chatgate", { value: probe });
})();
