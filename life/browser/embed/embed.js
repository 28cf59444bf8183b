/* Life's embed script, which defines <life-board>. It works as a classic script and as a module. */
(() => {
"use strict";
if (customElements.get("life-board")) return;
const script = document.currentScript ?? [...document.scripts].findLast(({ src }) => /\/embed\.js([?#]|$)/.test(src));
const SITE = new URL(".", script.src).href;
const FIGURE_CSS = {{figure_css}};
const FIGURE_HTML = {{figure_html}};
{{scripts}}
})();
