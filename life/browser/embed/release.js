/* Which version of the site to load from. A deploy removes the folder that a cached or long-open page names. */
const release = { folder: "{{app}}", pinned: false };

async function newestFolder() {
  const response = await fetch(new URL("version.json", SITE), { cache: "no-store" });
  return (await response.json()).app;
}

/** Calls `load` with the address of the app's folder, and once more if it fails and the site has moved on. */
async function loadFromRelease(load) {
  const tried = release.folder;
  try {
    return await load(new URL(`${tried}/`, SITE));
  } catch (error) {
    const newest = await newestFolder().catch(() => null);
    if (!newest || newest === tried) throw error;
    if (release.pinned) throw new Error("Life has been updated, and this page needs a reload");
    release.folder = newest;
    return load(new URL(`${newest}/`, SITE));
  }
}

/** Says so if the address answers, but not to this page. A browser reports that just as it does being offline. */
async function closedHost(url) {
  const answers = (mode) => fetch(url, { mode }).then(() => true, () => false);
  const isClosed = !(await answers("cors")) && (await answers("no-cors"));
  return isClosed ? `${url.host} does not send the CORS header Access-Control-Allow-Origin, so this page may not read its files` : "";
}
