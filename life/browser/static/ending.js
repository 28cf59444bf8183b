function reportFailure(error) {
  // A Python error's message is a whole traceback.
  postMessage({ failure: String(error?.message ?? error).trim().split("\n").pop() });
}

/** The page gets no event when a worker ends, so it waits for a lock that is held until then. */
function makeEndingKnown() {
  const holdForEver = ({ name }) => new Promise(() => postMessage({ lock: name }));
  navigator.locks?.request(`life:worker:${crypto.randomUUID()}`, holdForEver).catch(() => {});
  // There are no locks on plain HTTP, or where site data is blocked.
  const close = self.close.bind(self);
  self.close = () => {
    reportFailure("its worker closed");
    close();
  };
}
