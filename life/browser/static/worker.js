/* Loads Pyodide and hands every message to Python. */
const RUNTIME = new URL("../{{runtime}}/pyodide/", import.meta.url);
const SIZES = {{sizes}};
const SITE_PACKAGES = "/lib/python3.14/site-packages";

const waiting = [];
onmessage = ({ data }) => waiting.push(data);

/** Start all the large downloads at once, count their bytes, and let Pyodide have the responses. */
function download() {
  const total = Object.values(SIZES).reduce((sum, size) => sum + size);
  const network = self.fetch.bind(self);
  const responses = new Map();
  let [received, told] = [0, 0];
  const counted = Object.keys(SIZES).map(async (path) => {
    const url = new URL(path, import.meta.url).href;
    const request = network(url).catch(() => null).then((response) => {
      if (!response?.ok) throw new Error(`${path.split("/").pop()} could not be loaded`);
      return response;
    });
    const copy = request.then((response) => response.clone());
    responses.set(url, copy.then(() => request));
    const reader = (await copy).body.getReader();
    for (let part; !(part = await reader.read()).done; ) {
      received += part.value.length;
      if (received - told > total / 100) postMessage({ progress: Math.min(0.99, (told = received) / total) });
    }
  });
  self.fetch = (url, options) => {
    const response = responses.get(String(url));
    responses.delete(String(url));
    return response ?? network(url, options);
  };
  return Promise.all(counted).then(() => postMessage({ progress: 0.99 }));
}

/** The browser's side of saving a picture. GIF frames arrive one by one, and the last has the file's name. */
let gif;
const files = {
  bytes: (board, name, data) => postMessage({ board, name, blob: new Blob([data]) }),
  async png(board, name, rgba, width) {
    const image = new ImageData(new Uint8ClampedArray(rgba.buffer), width);
    const canvas = new OffscreenCanvas(width, image.height);
    canvas.getContext("2d").putImageData(image, 0, 0);
    postMessage({ board, name, blob: await canvas.convertToBlob() });
  },
  gifFrame(board, name, pixels, width, palette, delay, first) {
    if (first) gif = import(new URL("../gifenc.js", RUNTIME)).then(({ GIFEncoder }) => GIFEncoder());
    gif.then((encoder) => {
      encoder.writeFrame(pixels, width, pixels.length / width, { delay, palette: first ? palette : null });
      if (name) encoder.finish(), files.bytes(board, name, encoder.bytes());
    }, () => name && postMessage({ board, text: JSON.stringify({ status: {}, events: [{ event: "message", error: "gif", text: "The GIF encoder could not be loaded." }] }) }));
  },
};

async function start() {
  const downloaded = download();
  const archive = async (url) => (await fetch(url)).arrayBuffer();
  const [pyodide, numpy, life] = await Promise.all([
    import(new URL("pyodide.mjs", RUNTIME)).then(({ loadPyodide }) => loadPyodide({ indexURL: RUNTIME.href })),
    archive(new URL("packages.zip", RUNTIME)),
    archive(new URL("life.zip", import.meta.url)),
    downloaded,
  ]);
  pyodide.runPython("import gc; gc.disable()"); // start-up makes no garbage worth looking for
  for (const zip of [numpy, life]) pyodide.unpackArchive(zip, "zip", { extractDir: SITE_PACKAGES });
  if (self.name === "console") pyodide.unpackArchive(await archive(new URL("console.zip", RUNTIME)), "zip", { extractDir: SITE_PACKAGES });
  self.pyodide = pyodide; // for the browser's developer tools, and the tests
  const receive = pyodide.pyimport(`life.browser.worker.${self.name}`).start(files);
  pyodide.runPython("gc.enable()");
  postMessage({ progress: 1 });
  onmessage = ({ data: { board, text, data, canvas } }) => receive(board, text, data, canvas);
  for (const data of waiting) onmessage({ data });
}

start().catch((error) => postMessage({ failure: error.message.trim().split("\n").pop() }));
