/* Says why the app cannot run. It is written into index.html, so that it works when no other file does. */
(() => {
"use strict";
const root = document.documentElement;
const element = (id) => document.getElementById(id);
let failing = false;

/** After a deploy, a cached copy of this page names folders that are gone. */
async function isOutOfDate() {
  // A reload has already asked the host, so another could only loop.
  if (performance.getEntriesByType("navigation")[0]?.type === "reload") return false;
  const response = await fetch(location.href, { cache: "reload" });
  return response.ok && !(await response.text()).includes("{{app}}/");
}

function show(text) {
  root.dataset.state = "failed";
  delete root.dataset.running;
  if (!element("message-action")) return document.body.replaceChildren(text); // the page itself was cut short
  element("toast").className = "notice error";
  element("message").textContent = text;
  Object.assign(element("message-action"), { hidden: false, textContent: "Reload", onclick: () => location.reload() });
}

/** Only the first cause is shown, since the rest follow from it. */
window.lifeFailed = async (cause) => {
  if (failing) return;
  failing = true;
  const clause = cause.replace(/\.$/, "");
  if (root.dataset.state === "ready") show(`Life has stopped: ${clause}. Reload to go on from your saved work.`);
  else if (await isOutOfDate().catch(() => false)) location.reload();
  else show(`Life could not run: ${clause}. Check your connection and reload. Your saved work is untouched.`);
};

document.addEventListener("DOMContentLoaded", () => window.lifeShell || lifeFailed("its scripts could not be loaded"));
})();
